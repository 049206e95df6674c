"""Nobody can block a game for ever, and nobody is bound by what they did not choose."""

import pytest

from bot.values.rows import Status
from rules import Phase
from tests.bot.club import DAY, HOUR, labels
from tests.bot.fair_play.doing import all_take_a_turn, hours_left, name, ratings


async def with_one_late(club, players, pace="2h"):
    """The late player, an opponent, and the rest, ending with the late player's partner if they have one."""
    await club.begin(players, **({"pace": pace} if pace else {}))
    await all_take_a_turn(club)
    seated, state = await club.seated(), await club.state()
    side = {member: state.seating.side(seat) for seat, member in enumerate(seated, 1)}
    late = seated.pop(state.to_act - 1)
    await club.wait((2 * HOUR if pace else 7 * DAY) + 600)
    return late, *sorted(seated, key=lambda member: side[member] is side[late])


@pytest.mark.parametrize(("pace", "waits"), [("2h", 2 * HOUR), (None, 3 * DAY)])
async def test_a_partners_silence_counts_as_yes_after_one_more_pace(club, pace, waits):
    late, asker, _, partner = await with_one_late(club, 4, pace)
    await club.tap(asker, await club.say(asker, "substitute"), "Claim")
    assert f"From <t:{int(club.now() + waits)}:f>, silence counts as yes." in club.post().content
    await club.restart()
    await club.wait(waits - 60)
    assert (await club.table()).game.status is Status.PLAYING
    await club.wait(120)
    assert ("Nobody objected in time" in club.post().content, partner.id in club.sent()[-1].pings) == (True, True)
    assert (await ratings(club))[name(asker)] > (await ratings(club))[name(late)]


@pytest.mark.parametrize("button", ["Score it", "Open seat"])
async def test_a_refusal_seats_the_computer_and_the_game_stays_rated_and_without_hints(club, button):
    late, asker, refuser = await with_one_late(club, 3)
    seat = (await club.state()).to_act
    await club.tap(asker, club.post(), button)
    assert f"the computer takes seat {seat}" in (await club.tap(refuser, club.post(), "Decline")).content
    assert (club.sent()[-1].pings, f"Against it: {name(refuser)}." in club.post().content) == ([asker.id], True)
    await club.wait(2 * HOUR + 60)
    assert (await club.table()).chair(seat).computer
    assert any("could not agree" in sent.content and late.id in sent.pings for sent in club.sent())
    await club.confirm(refuser, "resign")
    await club.decide(asker, await club.say(asker, "substitute"), "Score it")
    assert set(await ratings(club)) == {"Ada", "Bob", "Cy"}


async def test_whoever_is_left_alone_with_the_computer_in_a_rated_game_gets_no_hints(club):
    await club.begin()
    await club.confirm(club.ada, "substitute")
    await club.decide(club.bob, await club.say(club.bob, "substitute"), "Seat a computer")
    await club.play_until(Phase.TURN)
    assert "Hint" not in labels(await club.say(club.bob, "turn"))


async def test_a_refuser_can_come_round_and_the_late_player_can_still_move(club):
    _, asker, refuser = await with_one_late(club, 3)
    await club.tap(asker, club.post(), "Score it")
    await club.tap(refuser, club.post(), "Decline")
    await club.pass_play()
    await club.wait(2 * HOUR + 600)
    assert not any(chair.computer for chair in (await club.table()).chairs)
    late = await club.actor()
    first, second = (member for member in await club.seated() if member is not late)
    await club.tap(first, club.post(), "Score it")
    await club.tap(second, club.post(), "Decline")
    await club.tap(second, club.post(), "Agree")
    assert (await club.table()).game.status is Status.OVER


async def test_one_of_several_who_wait_gives_more_time_only_once(club):
    _, asker, staller = await with_one_late(club, 3)
    await club.tap(staller, club.post(), "Wait")
    await club.wait(2 * HOUR + 60)
    assert "once" in (await club.tap(staller, club.post(), "Wait")).content
    await club.tap(asker, club.post(), "Wait")
    await club.wait(2 * HOUR + 60)
    assert "Wait" not in labels(club.post())


async def test_a_question_waits_while_the_channel_is_shut_and_is_then_put_anew(club):
    thread = await club.new_channel()
    await club.begin(3, thread, pace="2h")
    _, asker, voter = await club.seated(thread)
    await club.wait(3 * HOUR)
    await club.tap(asker, club.post(thread), "Score it")
    await club.deny(club.env.backend.bot_user.id, thread, view_channel=False)
    await club.wait(DAY)
    await club.deny(club.env.backend.bot_user.id, thread)
    await club.wait(HOUR)
    asked = [sent.pings for sent in club.sent(thread) if "silence counts as yes" in sent.content]
    assert ((await club.table(thread)).game.status, asked) == (Status.PLAYING, [[voter.id]] * 2)


async def test_changing_ones_answer_again_and_again_is_posted_only_a_few_times(club):
    _, asker, _, fickle = await with_one_late(club, 4)
    await club.tap(asker, club.post(), "Claim")
    question, posted = club.post(), len(club.sent())
    for _ in range(15):
        await club.tap(fickle, question, "Decline")
        await club.tap(fickle, question, "Agree")
    assert len(club.sent()) - posted == 4


@pytest.mark.parametrize("players", [3, 4])
async def test_a_substitute_who_resigns_only_gives_the_seat_back(club, players):
    await club.begin(players)
    await all_take_a_turn(club)
    await club.confirm(club.ada, "substitute")
    await club.say(club.eve, "substitute")
    assert "only opens your seat" in (await club.say(club.eve, "resign")).content
    await club.confirm(club.eve, "resign")
    table = await club.table()
    assert (table.game.status, sum(chair.is_open for chair in table.chairs)) == (Status.PLAYING, 1)
    assert "cannot take a seat" in (await club.say(club.eve, "substitute")).content


@pytest.mark.parametrize("removed", [False, True])
async def test_after_an_erasure_a_seat_needs_a_yes_from_another_player(club, removed):
    await club.begin(pace="1 day")
    dodger, other = await club.seated()
    await club.wait(23 * HOUR)
    if removed:
        await club.confirm(await club.moderator(), "carolus-admin open-seat", seat=1)
    await club.confirm(dodger, "me erase")
    assert "needs a yes" in (await club.say(dodger, "substitute")).content
    request = club.post()
    assert (await club.seated(), club.sent()[-1].pings) == ([None, other], [other.id])
    for stranger in (dodger, club.eve):
        assert "not playing" in (await club.tap(stranger, request, "Let them play")).content
    await club.tap(other, request, "Let them play")
    assert (await club.seated(), await hours_left(club), club.sent()[-1].pings) == ([dodger, other], 24, [dodger.id])


@pytest.mark.parametrize("button", ["Claim", "Open seat"])
async def test_one_tap_beside_wait_is_never_final(club, button):
    _, other = await with_one_late(club, 2)
    before = (await club.table()).game.version
    question = await club.tap(other, club.post(), button)
    assert ("cannot be undone" in question.content, (await club.table()).game.version) == (True, before)
    await club.tap(other, question, "Yes")
    assert (await club.table()).game.version == before + 1


async def test_end_asks_its_caller_first_and_says_what_it_would_do(club):
    await club.begin()
    posted, question = len(club.sent()), await club.say(club.ada, "end")
    assert ("Ask Bob to end this game for good, with no result?" in question.content, len(club.sent())) == (
        True,
        posted,
    )
    await club.tap(club.ada, question, "Ask")
    assert club.sent()[-1].pings == [club.bob.id]


@pytest.mark.parametrize("request_", ["takeback", "end", "claim"])
async def test_a_request_that_lapsed_with_ones_own_move_says_so(club, request_):
    await club.begin(3, pace="2h")
    await all_take_a_turn(club)
    mover, asker = await club.actor(), await club.other()
    if request_ == "claim":
        await club.wait(3 * HOUR)
        await club.tap(asker, club.post(), "Score it")
    else:
        await (club.confirm if request_ == "end" else club.say)(asker, request_)
    question = club.post()
    await club.move()
    assert "That request lapsed when you moved." in (await club.tap(mover, question, "Agree")).content
    assert "lapsed with the next move" in (await club.tap(asker, question, "Decline")).content


async def test_a_resignation_that_a_move_overtook_is_not_called_done(club):
    await club.begin()
    mover = await club.actor()
    question = await club.say(mover, "resign")
    await club.move()
    assert "nothing changed" in (await club.tap(mover, question, "Resign")).content
