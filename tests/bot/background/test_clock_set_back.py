"""The host's clock is set back an hour while a retry is pending."""

import pytest

from bot.simulation import Simulation
from tests.bot.club import HOUR


@pytest.fixture(autouse=True)
def set_back(monkeypatch):
    now, by = Simulation.now, []
    monkeypatch.setattr(Simulation, "now", lambda self: now(self) - sum(by))
    return lambda: by.append(HOUR)


async def wait_a_minute(club):
    for _ in range(6):
        await club.wait(11)


async def test_a_games_post_is_tried_again(set_back, club):
    club.refuse_posts(403, 40004, times=1)
    await club.say(club.ada, "new")
    assert club.post() is None
    set_back()
    await wait_a_minute(club)
    assert club.post()


async def test_a_club_notice_is_tried_again(set_back, club):
    club.refuse_posts(429, times=5)
    await club.say(club.ada, "carolus-club seek")
    assert club.post() is None
    set_back()
    await wait_a_minute(club)
    assert "looking for a game" in club.post().content


async def test_threads_are_still_made(set_back, club):
    for member in club.members[:4]:
        await club.say(member, "carolus-club seek")
        if member is club.bob:
            set_back()
    await wait_a_minute(club)
    assert len((await club.dump())["games"]) == 2
