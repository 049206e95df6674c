"""Substitutes, claims, takebacks and plans."""

import pytest

from rules import LayDisc, Phase, Side
from rules.state import Ending, Result
from tests.bot.club import DAY, HOUR, labels


async def agree_to_takeback(club, asker):
    await club.say(asker, "takeback")
    question = club.post()
    for member in await club.seated():
        if member is not asker:
            await club.tap(member, question, "Agree")


async def test_a_player_opens_their_seat_and_anyone_can_take_it(club):
    await club.begin()
    leaver, other = await club.actor(), await club.other()
    assert "No seat is open" in (await club.say(club.eve, "substitute")).content
    await club.tap(leaver, await club.say(leaver, "substitute"), "Open my seat")
    post = club.post()
    assert club.sent()[-1].pings == [other.id]
    assert labels(await club.say(other, "substitute")) == ["Take seat 1", "Seat a computer", "Claim the game"]
    assert "already have a seat" in (await club.tap(other, post, "Take seat")).content
    assert "Your move" in (await club.tap(club.eve, post, "Take seat")).content
    assert "not open" in (await club.tap(club.di, post, "Take seat")).content
    await club.pass_play()
    assert await club.seated() == [club.eve, other]


async def test_a_seat_can_be_opened_after_seven_days_if_all_the_others_agree(club):
    await club.begin(3)
    slow, second, third = await club.seated()
    await club.wait(7 * DAY - HOUR)
    assert labels(await club.say(second, "substitute")) == ["Open my seat"]
    await club.wait(2 * HOUR)
    await club.tap(second, await club.say(second, "substitute"), "Open seat 1")
    question = club.post()
    assert club.sent()[-1].pings == [third.id]
    assert "for the other players" in (await club.tap(slow, question, "Decline")).content
    await club.tap(third, question, "Agree")
    await club.say(club.eve, "substitute")
    assert await club.seated() == [club.eve, second, third]


@pytest.mark.parametrize("found_at", ["ping", "reminder"])
async def test_a_player_who_left_the_server_is_announced_and_their_seat_can_be_filled(club, found_at):
    await club.begin()
    stayer, leaver = await club.seated()
    await club.wait(HOUR)
    if found_at == "ping":
        club.guild.remove_member(leaver)
        await club.pass_play()
    else:
        await club.pass_play()
        club.guild.remove_member(leaver)
        await club.wait(DAY + HOUR)
    assert f"{leaver.user.global_name} has left the server" in club.post().content
    await club.decide(stayer, club.post(), "Open seat 2")
    await club.tap(club.eve, club.post(), "Take seat 2")
    assert await club.seated() == [stayer, club.eve]


async def test_a_player_who_is_only_missing_from_the_cache_is_pinged_as_usual(club):
    await club.begin()
    slow = await club.actor()
    assert club.bot.get_guild(club.guild.id).get_member(slow.id) is None
    club.env.inject_error("GET", "/guilds/*/members/*", status=500)
    await club.wait(4 * DAY)
    assert (club.pings(slow), "left" in club.post().content) == (3, False)


async def test_when_one_of_three_resigns_the_other_two_can_have_it_scored_between_them(club):
    await club.begin(3)
    state = await club.play_until(lambda s: s.castles(Side.BLACK) != s.castles(Side.GREY))
    white, black, grey = await club.seated()
    await club.tap(white, await club.say(white, "resign"), "Resign")
    assert "Take seat 1" in labels(club.post())
    await club.tap(black, club.post(), "Score it")
    await club.tap(grey, club.post(), "Agree")
    assert (await club.exported()).ended == Result(Ending.RESIGNED, (max(Side.BLACK, Side.GREY, key=state.castles),))


async def test_a_takeback_needs_consent_is_announced_stays_in_the_log_and_rerolls_nothing(club):
    await club.begin(3)
    before = await club.play_until(lambda s: s.phase is Phase.TURN and s.done == 0)
    mover = await club.actor()
    await club.pass_play()
    rolls = [play.roll for play in (await club.exported()).plays if play.roll]
    version = (await club.table()).game.version
    assert await club.state() != before
    await agree_to_takeback(club, mover)
    assert (await club.state(), (await club.table()).game.version) == (before, version + 1)
    assert ("took back a move" in club.post().content, club.sent()[-1].pings) == (True, [mover.id])
    await club.restart()
    await club.play_until(lambda s: s.round == 2)
    assert [play.roll for play in (await club.exported()).plays if play.roll][: len(rolls)] == rolls


async def first_turn_played(club):
    """Returns the player who lays first in round 2 and has played their turn, the other, and the reply."""
    await club.begin()
    await club.type_move(LayDisc((await club.play_until(Phase.DISC)).to_act, 1))
    await club.type_move(LayDisc((await club.play_until(Phase.DISC)).to_act, 5))
    first, second = await club.seated()
    while await club.actor() is first:
        reply = await club.move()
    return first, second, reply


async def test_a_plan_is_offered_after_a_turn_and_laid_with_the_move_that_triggers_it(club):
    first, _, reply = await first_turn_played(club)
    posts = len(club.sent())
    await club.tap(first, await club.tap(first, reply, "Plan 4"), "Plan 2")
    await club.restart()
    assert ("4 or else 2" in (await club.say(first, "plan")).content, len(club.sent())) == (True, posts)
    pings = club.pings(first)
    state = await club.play_until(lambda s: s.round == 2)
    assert (state.player(1).laid, state.to_act, club.pings(first)) == (4, 2, pings)
    assert (await club.table()).history.steps[-1].entry.origin == "plan"


@pytest.mark.parametrize(("plan", "laid"), [("3", None), ("if 3 then 4, if 2 then 1", 4)])
async def test_when_a_planned_disc_is_taken_the_next_choice_is_used_or_its_owner_is_pinged(club, plan, laid):
    first, second, _ = await first_turn_played(club)
    await club.say(second, "plan", discs=plan)
    assert "none yet" in (await club.say(first, "plan")).content
    await club.play_until(lambda s: s.round == 2)
    pings = club.pings(second)
    await club.type_move(LayDisc(1, 3))
    assert ((await club.state()).player(2).laid, (await club.table()).chair(2).plan) == (laid, "")
    assert club.pings(second) - pings == (laid is None)
    assert not any("plan" in sent.content.lower() for sent in club.sent())


async def test_answers_are_tapped_for_each_disc_that_the_opponent_holds(club):
    _, second, _ = await first_turn_played(club)
    screen = await club.tap(second, await club.say(second, "plan"), "Answer each")
    for theirs, own in [(2, 1), (3, 2), (4, 3), (5, 4)]:
        assert f"lays {theirs}, you lay" in screen.content
        screen = await club.tap(second, screen, f"Answer {own}")
    assert "will not hold disc 5" in (await club.say(second, "plan", discs="5")).content
    await club.play_until(lambda s: s.round == 2)
    await club.type_move(LayDisc(1, 4))
    assert (await club.state()).player(2).laid == 3
    assert "was for round 2" in (await club.tap(second, screen, "Clear plan")).content


async def test_a_player_who_is_back_in_the_server_cannot_be_claimed_against(club):
    await club.begin()
    leaver, stayer = await club.seated()
    club.guild.remove_member(leaver)
    await club.wait(DAY + HOUR)
    notice = club.post()
    club.guild.add_member(leaver.user)
    assert "not absent" in (await club.tap(stayer, notice, "Claim")).content


async def test_a_post_with_trouble_in_every_seat_still_fits_in_a_message(club):
    await club.begin(4)
    _, *leavers = await club.seated()
    await club.wait(8 * DAY)
    for leaver in leavers:
        await club.tap(leaver, await club.say(leaver, "substitute"), "Open my seat")
    assert (club.post().content.count("is open"), len(club.post().components)) == (3, 5)
