"""What is different about a tournament's game, and how a tournament ends whatever happens to its channel."""

from dataclasses import replace

import pytest

from bot.features.tournaments.model.rows import Phase
from bot.outbox import refusals
from bot.values.rows import Status
from rules import Turn
from tests.bot.club import DAY, HOUR, labels
from tests.playing import random_move


async def one_game(club, cup):
    """Of three players with one game at a time."""
    await cup.begin(games_at_once=1)
    (thread,) = await cup.threads()
    return thread, await club.actor(thread), await club.other(thread)


async def test_it_has_no_end_by_agreement_and_no_substitute(club, cup):
    thread, _, other = await one_game(club, cup)
    before = await club.dump()
    for member, command in ((other, "end"), (other, "substitute"), (club.eve, "substitute")):
        assert "This is a tournament game" in (await club.say(member, command, thread)).content
    refusal = await club.say(cup.moderator, "carolus-admin open-seat", thread, seat=1)
    assert "This is a tournament game" in refusal.content
    assert "gives both 0" in (await club.say(cup.moderator, "carolus-admin end", thread)).content
    assert await club.dump() == before
    assert not (await club.table(thread)).offers_hints


async def test_a_shared_win_gives_each_a_point_and_is_rated(club, cup):
    await cup.begin(games_at_once=1, rounds=5)
    (thread,) = await cup.threads()
    while not (state := await club.state(thread)).result:
        move = random_move(state, club.rng)
        if isinstance(move, Turn):  # Where neither has a clan at court, nobody builds.
            move = replace(move, placements=tuple(replace(paladin, tile="A") for paladin in move.placements))
        await club.type_move(move, thread)
    assert [game.points for game in (await cup.stored()).pairings.values()] == [(1, 1), None, None]
    assert len((await club.dump())["ratings"]) == 2


async def test_each_player_is_warned_once_and_then_forfeits(club, cup):
    thread, first, second = await one_game(club, cup)
    await club.wait(2 * DAY - HOUR)
    assert not cup.said("missed the deadline**", thread)
    await club.wait(2 * DAY)
    await club.pass_play(thread)
    await club.wait(3 * DAY)
    assert [sent.pings for sent in cup.said("missed the deadline**", thread)] == [[first.id], [second.id]]
    await club.pass_play(thread)
    await club.wait(2 * DAY - 60)
    assert (await club.table(thread)).game.status is Status.PLAYING
    await club.wait(120)
    (ending,) = cup.said("forfeits the game.", thread)
    assert sorted(ending.pings) == sorted([first.id, second.id])
    assert [game.points for game in (await cup.stored()).pairings.values()].count(None) == 2
    assert not cup.said("withdrawn")


@pytest.mark.parametrize(
    ("language", "words"), [("en", "forfeited the game."), ("de", "hat die Partie kampflos verloren.")]
)
async def test_the_club_channel_names_the_tournament_and_calls_a_forfeit_one(club, cup, language, words):
    hall = await club.new_channel()
    await club.say(cup.moderator, "carolus-admin settings", club_channel=hall, language=language)
    await cup.admin("new", name="Winter *Cup*", games_at_once=1)
    sign_up = club.post()
    for member in club.members[:3]:
        await club.tap(member, sign_up, labels(sign_up)[0])
    await cup.confirm("start")
    await club.wait(10)
    (thread,) = await cup.threads()
    late = (await club.table(thread)).acting.user.name
    while (await club.table(thread)).acting:
        await club.wait(DAY)
    head, verdict, _ = club.post(hall).content.split("\n")
    assert (r"· Winter \*Cup\* ·" in head, verdict.endswith(f"{late} {words}")) == (True, True)


async def test_absence_and_lack_of_access_share_fourteen_days_a_game(club, cup):
    thread, absent, _ = await one_game(club, cup)
    began = (await club.table(thread)).game.clock.began
    assert "at most 14 days a game" in (await club.say(absent, "me away", until="10 days")).content
    await club.deny(absent.id, view_channel=False)
    await club.wait(9 * DAY)
    await club.restart()
    await club.wait(5 * DAY - HOUR)
    assert (await club.table(thread)).game.clock.deadline is None
    await club.wait(2 * DAY)
    (notice,) = cup.said("runs again", thread)
    assert notice.pings == [absent.id]
    assert 16 * DAY - 60 < (await club.table(thread)).game.clock.deadline - began < 16 * DAY + 60
    await club.wait(3 * DAY)
    assert cup.said("forfeits the game.", thread)


async def test_nobody_is_warned_who_could_not_see_the_game_even_with_reminders_off(club, cup):
    thread, absent, _ = await one_game(club, cup)
    await club.say(absent, "me reminders", after="off")
    await club.deny(absent.id, view_channel=False)
    await club.wait(5 * DAY)
    assert (len(cup.said("cannot see this channel", thread)), cup.said("missed the deadline**", thread)) == (1, [])


async def test_a_deleted_or_locked_thread_is_made_again(club, cup):
    thread, actor, other = await one_game(club, cup)
    game = (await club.table(thread)).game.id
    await club.delete_channel(thread)
    await club.wait(5)
    (second,) = club.channel.threads
    await club.edit_thread(second, locked=True)
    await club.wait(5)
    third = club.channel.threads[-1]
    table = await club.table(third)
    assert (len(club.channel.threads), table.game.id, table.game.parked) == (2, game, None)
    assert (club.pings(actor, third), club.pings(other, third)) == (1, 1)
    assert table.game.clock.deadline


async def test_a_missing_permission_is_named_and_the_games_start_once_it_is_back(club, cup):
    await cup.open(club.members[:3])
    await club.deny(club.bot.user.id, create_public_threads=False)
    await cup.confirm("start")
    await club.wait(DAY)
    assert (len(cup.said("No game can start")), club.channel.threads) == (1, [])
    await club.deny(club.bot.user.id)
    await club.wait(HOUR + 10)
    assert (len(await cup.threads()), (await cup.stored()).trouble) == (3, None)


async def test_it_ends_even_if_the_bot_can_never_post_again(club, cup, monkeypatch):
    monkeypatch.setattr(refusals, "PROBE_SECONDS", DAY)
    thread, *_ = await one_game(club, cup)
    await club.deny(club.bot.user.id, send_messages_in_threads=False)
    await club.wait(32 * DAY)
    assert (await club.table(thread)).game.status is Status.OVER
    assert (0, 0) in [game.points for game in (await cup.stored()).pairings.values()]
    await club.wait(14 * DAY)
    assert ((await cup.stored()).phase, len(cup.said("is called off"))) == (Phase.CALLED_OFF, 1)


async def test_it_is_called_off_when_its_channel_is_deleted(club, cup):
    await one_game(club, cup)
    await club.delete_channel(club.channel)
    await club.wait(10)
    stored = await cup.stored()
    assert (stored.phase, stored.trouble) == (Phase.CALLED_OFF, "deleted")
    assert await club.waiting("tournament/") == []
