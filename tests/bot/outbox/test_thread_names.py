"""An erased name leaves its thread, whatever stood in the way at first."""

import pytest

from tests.bot.club import DAY, HOUR


@pytest.fixture
async def thread(club):
    # Discord lets a thread's creator rename it, but simcord asks for these permissions.
    await club.deny(club.bot.user.id, manage_threads=True, manage_channels=True)
    await club.say(club.ada, "new", thread=True, invite=club.bob)
    (thread,) = club.channel.threads
    await club.say(club.bob, "join", thread)
    return thread


def tries(club, thread):
    return sum((r.method, r.path) == ("PATCH", f"/channels/{thread.id}") for r in club.env.http_requests)


@pytest.mark.parametrize(
    ("status", "code"), [(503, 0), (403, 160005), (403, 50013)], ids=["503", "locked", "forbidden"]
)
async def test_it_is_tried_again_after_a_restart_and_holds_up_no_post(club, thread, status, code):
    club.env.inject_error("PATCH", f"/channels/{thread.id}", status=status, code=code, times=None)
    await club.confirm(club.ada, "me erase")
    posted = len(club.sent(thread))
    await club.confirm(club.bob, "resign", thread)
    await club.wait(HOUR)
    assert ("Ada" in thread.name, len(club.sent(thread)) > posted, tries(club, thread) > 1) == (True, True, True)
    club.allow_posts()
    await club.restart()
    await club.wait(2 * HOUR)
    assert (thread.name, await club.waiting("name/")) == ("Carolus Magnus: Bob", [])


async def test_a_thread_that_is_deleted_is_given_up(club, thread):
    await club.delete_channel(thread)
    await club.confirm(club.ada, "me erase")
    await club.wait(DAY)
    assert await club.waiting("name/") == []


async def test_where_the_other_names_are_refused_it_is_named_after_nobody(club, thread):
    club.env.inject_error("PATCH", f"/channels/{thread.id}", status=400, code=200001, times=1)
    await club.confirm(club.ada, "me erase")
    assert thread.name == "Carolus Magnus"
