"""Whoever is affected is told, and a question says what yes would do."""

import pytest

from bot.values.rows import Status
from rules import Phase, Side
from rules.state import Ending, Result
from tests.bot.club import DAY, HOUR, labels
from tests.bot.fair_play.doing import all_take_a_turn, name, ratings, record_text


def last_told(club, member, *about):
    """Whether the latest post pings this member, and names those."""
    sent = club.sent()[-1]
    return member.id in sent.pings and not sent.silent and all(name(someone) in sent.content for someone in about)


async def make_moderator(club, member):
    moderator = await club.moderator()
    roles = club.env.backend.get_member(club.guild.id, moderator.id).role_ids
    club.env.backend.get_member(club.guild.id, member.id).role_ids.extend(roles)


async def test_a_resignation_out_of_turn_is_told_by_name_and_the_name_stays_with_the_moves(club):
    await club.begin(3)
    await all_take_a_turn(club)
    leaver = await club.other()
    stayers = [member for member in await club.seated() if member is not leaver]
    await club.confirm(leaver, "resign")
    assert [last_told(club, member, leaver) for member in stayers] == [True, True]
    pages = [(await club.say(club.eve, "history", turn=turn)).content for turn in (1, 2, 3)]
    assert sum(f"{name(leaver)} sent" in page for page in pages) == 1
    assert name(leaver) in (await club.exported()).names


async def test_a_question_about_scoring_names_the_winner_and_who_has_answered(club):
    await club.begin(3)
    state = await club.play_until(lambda state: state.castles(Side.BLACK) != state.castles(Side.GREY))
    white, black, grey = await club.seated()
    leader, side = (black, Side.BLACK) if state.castles(Side.BLACK) > state.castles(Side.GREY) else (grey, Side.GREY)
    await club.confirm(white, "resign")
    await club.tap(black, club.post(), "Score it")
    assert last_told(club, grey, white, black)
    assert f"{name(leader)} ({side}) would win" in club.post().content
    await club.tap(grey, club.post(), "Agree")
    assert ((await club.state()).result.winners, last_told(club, white, leader)) == ((side,), True)


async def test_an_empty_seat_does_not_win_even_if_it_leads_and_no_two_buttons_read_alike(club):
    def leads(state, side):
        return all(state.castles(side) > state.castles(other) for other in Side if other is not side)

    await club.begin(3)
    state = await club.play_until(lambda state: any(leads(state, side) for side in Side))
    by_side = dict(zip(Side, await club.seated(), strict=True))
    leader, resigner, last = sorted(Side, key=state.castles, reverse=True)
    await club.tap(by_side[leader], await club.say(by_side[leader], "substitute"), "Open my seat")
    await club.confirm(by_side[resigner], "resign")
    offer = await club.say(by_side[last], "substitute")
    assert len(set(labels(offer))) == len(labels(offer)) == 6
    await club.decide(by_side[last], offer, "Score it")
    assert (await club.state()).result.winners == (last,)


async def test_a_vote_is_carried_when_its_last_voter_leaves_the_server(club):
    await club.begin(3)
    first, second, third = await club.seated()
    await club.confirm(first, "end")
    await club.tap(second, club.post(), "Agree")
    club.guild.remove_member(third)
    await club.wait(7 * HOUR)
    assert (await club.state()).result == Result(Ending.ABANDONED)
    assert last_told(club, first)


@pytest.mark.parametrize("button", ["Open seat", "Wait", "Claim"])
async def test_a_late_player_is_told_what_was_decided_and_by_whom(club, button):
    await club.begin(pace="2h")
    late, other = await club.seated()
    await club.wait(3 * HOUR)
    posted = len(club.sent())
    await (club.tap if button == "Wait" else club.decide)(other, club.post(), button)
    assert (len(club.sent()), last_told(club, late, late, other)) == (posted + 1, True)


async def test_a_declined_takeback_is_told_and_is_asked_once_for_a_position(club):
    await club.begin()
    asker, other = await club.seated()
    await club.pass_play()
    await club.say(asker, "takeback")
    await club.tap(other, club.post(), "Decline")
    assert last_told(club, asker, other)
    posted = len(club.sent())
    await club.say(asker, "takeback")
    assert len(club.sent()) == posted
    await club.pass_play()
    await club.say(asker, "takeback")
    assert labels(club.post()) == ["Agree", "Decline"]


async def test_whoever_loses_a_plan_to_a_takeback_is_told_without_giving_the_plan_away(club):
    await club.begin(3)
    await club.play_until(lambda state: state.phase is Phase.TURN and state.done == 1)
    mover = await club.actor()
    await club.pass_play()
    planner, third = (member for member in await club.seated() if member is not mover)
    await club.tap(planner, await club.say(planner, "plan"), "Plan ")
    await club.say(mover, "takeback")
    question = club.post()
    for member in (planner, third):
        await club.tap(member, question, "Agree")
    assert set(club.sent()[-1].pings) == {mover.id, planner.id}
    assert not any(chair.plan for chair in (await club.table()).chairs)


async def test_only_an_invitee_can_decline_and_the_opener_is_told(club):
    await club.say(club.ada, "new", invite=club.bob)
    lobby, before = club.post(), await club.dump()
    await club.tap(club.ada, lobby, "Decline")
    assert await club.dump() == before
    await club.tap(club.bob, lobby, "Decline")
    assert (last_told(club, club.ada, club.bob), (await club.table()).game.status) == (True, Status.LOBBY)


async def test_no_seat_is_kept_for_someone_who_could_not_come(club):
    await club.deny(club.bob.id, view_channel=False)
    assert "cannot see" in (await club.say(club.ada, "new", invite=club.bob)).content
    assert "not in this server" in (await club.say(club.ada, "new", invite=club.env.create_user("zoe"))).content
    assert (await club.dump())["games"] == []


@pytest.mark.parametrize("deed", ["end", "award", "move"])
async def test_a_moderator_is_asked_first_and_is_reported_but_not_stored(club, deed):
    await club.begin()
    moderator, before = await club.moderator(), await club.dump()
    room = await club.new_channel() if deed == "move" else club.channel
    options = {"game": (await club.table()).game.id, **({"winner": "white"} if deed == "award" else {})}
    question = await club.say(moderator, f"carolus-admin {'move' if deed == 'move' else 'end'}", room, **options)
    assert await club.dump() == before
    posted = len(club.sent(room))
    await club.tap(moderator, question, labels(question)[0])
    news = club.sent(room)[posted:]
    assert "moderator" in news[0].content
    assert {pinged for sent in news for pinged in sent.pings} == {club.ada.id, club.bob.id}
    assert str(moderator.id) not in str(await club.dump())


@pytest.mark.parametrize("own_game", [False, True])
async def test_an_award_is_rated_unless_the_moderator_plays(club, own_game):
    await club.begin()
    await all_take_a_turn(club)
    moderator = club.ada if own_game else club.cy
    await make_moderator(club, moderator)
    await club.confirm(moderator, "carolus-admin end", winner="white")
    assert ((await club.state()).result.winners, bool(await ratings(club))) == ((Side.WHITE,), not own_game)


@pytest.mark.parametrize("matter", ["vote", "invitation", "seat"])
async def test_the_list_of_games_counts_whatever_waits_for_me_and_puts_it_on_top(club, matter):
    async def bobs_move(room):
        await club.begin(channel=room)
        if await club.actor(room) is club.ada:
            await club.pass_play(room)

    await bobs_move(await club.new_channel())
    await club.wait(HOUR)
    if matter == "invitation":
        await club.say(club.bob, "new", invite=club.ada)
    else:
        await bobs_move(club.channel)
        await club.confirm(club.bob, "end" if matter == "vote" else "substitute")
    title, _, first, *_ = (await club.say(club.ada, "games")).content.splitlines()
    assert ("1 of 2" in title, str(club.channel.id) in first) == (True, True)


@pytest.mark.parametrize(("why", "reason"), [("left", "no longer in the game"), ("silent", "seven days")])
async def test_a_claim_in_a_game_with_no_pace_gives_its_true_reason(club, why, reason):
    await club.begin()
    loser, claimant = await club.seated()
    await (club.confirm(loser, "substitute") if why == "left" else club.wait(7 * DAY + HOUR))
    await club.decide(claimant, await club.say(claimant, "substitute"), "Claim")
    assert (reason in club.post().content, "time" in club.post().content) == (True, False)
    assert name(loser) in await record_text(club)


async def test_a_dormant_game_says_so_and_a_moderator_can_end_it(club):
    await club.begin()
    await club.wait(31 * DAY)
    for command in ("end", "resign"):
        assert "dormant" in (await club.say(club.ada, command)).content
    await club.confirm(await club.moderator(), "carolus-admin end")
    assert (await club.table()).game.status is Status.OVER


async def test_an_erasure_announces_the_end_of_a_solo_game_and_renames_the_thread(club):
    # Discord lets a thread's creator rename it, but simcord asks for these permissions.
    await club.deny(club.bot.user.id, manage_threads=True, manage_channels=True)
    await club.say(club.ada, "new", computer="easy")
    await club.say(club.ada, "new", thread=True, invite=club.bob)
    (thread,) = club.channel.threads
    await club.say(club.bob, "join", thread)
    assert "Ada" in thread.name
    await club.confirm(club.ada, "me erase")
    assert ("Ada" in thread.name, "Bob" in thread.name) == (False, True)
    assert ("Game over" in club.post().content, (await club.table()).game.status) == (True, Status.OVER)


@pytest.mark.parametrize("how", ["moved", "resumed"])
async def test_a_thread_that_a_game_leaves_loses_its_players_names(club, how):
    await club.deny(club.bot.user.id, manage_threads=True, manage_channels=True)
    await club.say(club.ada, "new", thread=True, invite=club.bob)
    (thread,) = club.channel.threads
    await club.say(club.bob, "join", thread)
    if how == "moved":
        await club.confirm(await club.moderator(), "carolus-admin move", game=(await club.table(thread)).game.id)
    else:
        await club.wait(31 * DAY)
        await club.say(club.ada, "resume")
    assert thread.name == "Carolus Magnus"
    assert (await club.actor()).id in club.sent()[-1].pings


async def test_a_thread_is_never_named_after_a_substitute(club):
    await club.deny(club.bot.user.id, manage_threads=True, manage_channels=True)
    await club.say(club.ada, "new", thread=True, invite=club.bob, invite2=club.cy)
    (thread,) = club.channel.threads
    for member in (club.bob, club.cy):
        await club.say(member, "join", thread)
    await club.confirm(club.cy, "substitute", thread)
    await club.tap(club.di, club.post(thread), "Take seat")
    await club.confirm(club.ada, "me erase")
    assert thread.name == "Carolus Magnus: Bob"


async def test_a_turn_that_is_taken_back_before_its_crowns_is_shown_in_the_question_alone(club):
    await club.begin()
    await club.play_until(lambda state: state.mid_turn)
    asker, other = await club.actor(), await club.other()
    await club.say(asker, "takeback")
    assert " sent " in club.post().content
    await club.tap(other, club.post(), "Agree")
    assert ("took back a move" in club.post().content, " sent " in club.post().content) == (True, False)


@pytest.mark.parametrize(
    ("ending", "verdict", "reason"),
    [
        ("resign", "Bob ({side}) wins.", "Ada resigned."),
        ("carolus-admin end", "There is no result.", "A moderator ended the game."),
    ],
)
async def test_a_closing_post_says_once_why_the_game_is_over(club, ending, verdict, reason):
    await club.begin()
    side = "white" if (await club.seated())[0] is club.bob else "black"
    await club.confirm(club.ada if ending == "resign" else await club.moderator(), ending)
    head, story = club.post().content.split("\n")[-2:]
    white, black = (member.user.global_name for member in await club.seated())
    assert head.endswith(f"**Game over.** {verdict.format(side=side)} Castles: 0 for {white}, 0 for {black}.")
    assert story == reason


@pytest.mark.parametrize("game", ["running", "over", "left"])
async def test_an_erasure_also_removes_the_quiet_hours_that_a_clock_had_kept(club, game):
    await club.begin(pace="1 day")
    other, sleeper = await club.seated()
    await club.say(sleeper, "me quiet", start="22:00", end="07:00", zone="Asia/Kathmandu")
    await club.pass_play()
    if game != "running":
        await (club.confirm(other, "resign") if game == "over" else club.confirm(sleeper, "substitute"))
    await club.confirm(sleeper, "me erase")
    assert "Kathmandu" not in str(await club.dump())


async def test_an_erasure_leaves_the_deadline_of_another_player(club):
    await club.begin(3, pace="8h")
    eraser, sleeper, _ = await club.seated()
    await club.say(sleeper, "me quiet", start="01:00", end="11:00", zone="UTC")
    await club.pass_play()
    await club.confirm(sleeper, "substitute")
    await club.confirm(eraser, "me erase")
    assert (await club.table()).game.clock.left(club.now()) == 12 * HOUR


async def test_no_takeback_is_asked_of_someone_who_has_left_the_server(club):
    await club.begin(3)
    asker, _, leaver = await club.seated()
    await club.pass_play()
    club.guild.remove_member(leaver)
    await club.say(asker, "takeback")
    assert ((await club.table()).votes, labels(club.post())[0]) == (set(), "Open seat 3")


async def test_a_last_call_is_made_even_if_another_player_is_found_gone_at_that_moment(club):
    await club.begin(3, pace="8h")
    slow, _, leaver = await club.seated()
    await club.confirm(slow, "end")  # An open question makes the bot look for its voters after six hours.
    club.guild.remove_member(leaver)
    await club.wait(7 * HOUR)
    assert [sent.pings for sent in club.sent() if "Last call" in sent.content] == [[slow.id]]


async def test_the_question_about_seating_a_computer_says_whose_result_it_is(club):
    await club.begin(3)
    leaver, asker, voter = await club.seated()
    await club.confirm(leaver, "substitute")
    await club.tap(asker, club.post(), "Seat a computer")
    assert (last_told(club, voter, asker), "whoever began" in club.post().content) == (True, True)


async def test_what_a_vote_did_is_put_down_to_all_its_voters(club):
    await club.begin(3, pace="2h")
    late, asker, voter = await club.seated()
    await club.wait(3 * HOUR)
    await club.tap(asker, club.post(), "Open seat")
    await club.tap(voter, club.post(), "Agree")
    assert (last_told(club, late), f"{name(asker)} and {name(voter)} opened" in club.post().content) == (True, True)
    assert "Open seat 1 is to" not in club.post().content
