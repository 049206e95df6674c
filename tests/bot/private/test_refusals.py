"""When Discord will not take a direct message."""

import pytest

from bot.game.clocks import deadlines
from bot.outbox.sender import BURST
from bot.ui.discord_api.direct_messages import DirectMessages
from bot.values.rows import Status
from rules import Phase
from tests.bot.club import DAY, HOUR, controls, labels


def openings(club):
    return sum((r.method, r.path) == ("POST", "/users/@me/channels") for r in club.env.http_requests)


async def tap_through(club, circle, person, game):
    """One decision, by the list of games and its buttons alone."""
    before = await circle.table(game)
    screen = await club.tap(person, await club.say(person, "games"), "1 ·")
    wanted = {Phase.DISC: [":disc:"], Phase.CROWNS: [":crowns:"], Phase.TURN: [":confirm:", ":draft:"]}
    for _ in range(20):
        live = [control for control in controls(screen) if not control.get("disabled")]
        control = next(c for kind in wanted[before.state.phase] for c in live if kind in c["custom_id"])
        if options := control.get("options"):
            screen = await club.pick(person, screen, next(o["value"] for o in options if not o.get("default")))
        else:
            screen = await club.tap(person, screen, control["label"])
        if (await circle.table(game)).game.version > before.game.version:
            return
    raise AssertionError(f"the taps led to no move: {labels(screen)}")


async def test_a_whole_game_in_which_every_direct_message_after_the_first_is_refused(club, circle):
    seated = circle.fay, circle.hal
    game = await circle.open(*seated, pace=DAY)
    club.beyond.close_dms(circle.fay)
    club.beyond.installs_open_dms = False  # Hal's are refused with the other code.
    while not (table := await circle.table(game)).state.result:
        assert not deadlines.has_run_out(table)
        await tap_through(club, circle, await circle.actor(game), game)
        await club.wait(2 * DAY if (await circle.table(game)).game.clock.causes else HOUR)
    assert [len(circle.posts(person)) for person in seated] == [1, 1]
    for person in seated:
        listed = await club.say(person, "games")
        assert "has ended" in listed.content
        assert "win" in (await club.tap(person, listed, f"#{game[:4]}")).content
        assert "has ended" not in (await club.say(person, "games")).content
    assert await club.waiting() == []


@pytest.fixture
async def unreachable(club, circle):
    """A game for three that waits for Fay, whose call was refused."""
    game = await circle.open(circle.fay, circle.hal, circle.ida, pace=DAY, rounds=9)
    await circle.bring_play_to(circle.hal, game)
    club.beyond.close_dms(circle.fay)
    await circle.bring_play_to(circle.fay, game)
    return game


async def test_the_others_are_told_and_can_decide_once_the_14_days_are_used(club, circle, unreachable):
    for person in (circle.hal, circle.ida):
        assert "does not let me write to Fay" in circle.last(person).content
    await club.wait(15 * DAY - HOUR)
    assert not deadlines.has_run_out(await circle.table(unreachable))
    await club.wait(2 * HOUR)
    await club.tap(circle.hal, circle.last(circle.hal), "Score it")
    await club.tap(circle.ida, circle.last(circle.ida), "Agree")
    assert (await circle.table(unreachable)).game.status is Status.OVER


async def test_opening_the_game_starts_the_clock_and_listing_it_does_not(club, circle, unreachable):
    await club.wait(3 * DAY)
    assert "does not let me write to you" in (await club.say(circle.fay, "games")).content
    assert deadlines.deadline(await circle.table(unreachable)) is None
    await club.say(circle.fay, "board")
    await club.wait(2 * HOUR)
    assert deadlines.deadline(await circle.table(unreachable)) == pytest.approx(club.now() + 22 * HOUR, abs=60)


async def test_the_call_arrives_once_they_allow_it_also_after_a_restart(club, circle, unreachable):
    await club.restart()
    club.beyond.open_dms(circle.fay)
    await club.wait(HOUR + 60)
    assert circle.last(circle.fay).content.startswith(f"<@{circle.fay.id}>")
    assert deadlines.deadline(await circle.table(unreachable))


async def test_too_fast_an_opening_passes_and_no_channel_is_opened_twice(club, circle):
    club.beyond.dm_openings = 1
    game = await circle.open(*circle.all)
    await club.wait(600)
    assert all(len(circle.posts(person)) == 1 for person in circle.all)
    assert not any(chair.shut_out for chair in (await circle.table(game)).chairs)
    await club.restart()
    before = openings(club)
    await circle.open(*circle.all)
    assert (openings(club), [len(circle.posts(person)) for person in circle.all]) == (before, [2] * 4)


async def test_a_remembered_channel_that_discord_does_not_know_is_opened_again(club, circle):
    await circle.open(circle.fay, circle.hal)
    async with club.database.write() as tx:
        await tx.run("UPDATE identities SET direct_channel = 12345")
    await circle.open(circle.fay, circle.hal)
    assert len(circle.posts(circle.fay)) == 2


async def test_direct_messages_are_opened_at_a_pace(club, circle):
    direct = DirectMessages(club.bot, club.bot.repository, BURST, club.bot.outbox.sender.wait_for_turn)
    club.bot.outbox.sender.direct = direct
    await circle.open(*circle.all)
    assert openings(club) < len(circle.all)
    for _ in range(10):
        await club.wait(1)
    assert [len(circle.posts(person)) for person in circle.all] == [1] * openings(club) == [1] * 4
