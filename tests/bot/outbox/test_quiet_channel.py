"""What a channel is spared, and the way from one game to the next."""

from bot.services.computer.computer_moves import Computers
from rules import Phase
from tests.bot.club import DAY, HOUR, controls, labels

RULE = "The lowest disc plays first."


async def test_discs_are_explained_for_two_rounds_and_then_behind_a_button(club):
    await club.begin()
    for round_ in (1, 2, 3):
        await club.play_until(lambda s, n=round_: (s.round, s.phase, s.done) == (n, Phase.DISC, 1))
        await club.wait(HOUR)  # Whoever has just named crowns is called only after a while.
        assert (RULE in club.post().content, "Compare discs" in labels(club.post())) == (round_ < 3, True)
    post = club.post()
    advice = await club.tap(await club.actor(), post, "Compare discs")
    assert (RULE in advice.content.splitlines()[0], len(advice.attachments), labels(advice)[0][:4]) == (True, 1, "Disc")
    assert RULE in (await club.tap(club.eve, club.post(), "Compare discs")).content
    await club.play_until(Phase.TURN)
    await club.wait(HOUR)
    assert RULE in (await club.tap(await club.actor(), post, "Compare discs")).content


async def test_a_turn_shares_its_post_with_the_computers_answer_unless_that_is_slow(club, monkeypatch):
    await club.say(club.ada, "new", computer="easy")
    await club.play_until(lambda s: s.phase is Phase.TURN and s.done == 0)
    before = len(club.sent())
    while len(club.sent()) == before:
        await club.move()
    (shared,) = club.sent()[before:]
    assert ("computer sent" in shared.content, shared.pings, shared.pictures) == (True, [club.ada.id], 1)

    await club.play_until(lambda s: s.phase is Phase.TURN and s.done == 0)
    before = len(club.sent())

    async def silent(*_):
        """As if it had crashed."""

    monkeypatch.setattr(Computers, "_move", silent)
    await club.pass_play()
    await club.restart()
    await club.wait(9)
    assert club.sent()[before:] == []
    await club.wait(2)
    (alone,) = club.sent()[before:]
    assert ("Ada sent" in alone.content, alone.pings, alone.pictures) == (True, [], 1)


async def test_a_finished_move_leads_to_the_game_that_has_waited_longest(club):
    rooms = [await club.new_channel() for _ in range(3)]
    for room in rooms:
        await club.begin(2, room)
        await club.play_until(Phase.DISC, room)
        while await club.actor(room) is not club.ada:
            await club.pass_play(room)
        await club.wait(HOUR)
    await club.say(club.bob, "new", invite=club.ada)
    games = []
    for room in rooms:
        while await club.actor(room) is club.ada:
            reply = await club.move(room)
        games += [c["custom_id"].split(":")[2] for c in controls(reply) if c.get("label") == "Next game"]
    assert games == [(await club.table(room)).game.id for room in (rooms[1], rooms[2], club.channel)]
    await club.say(club.ada, "leave")
    while await club.actor(rooms[0]) is not club.ada:
        await club.move(rooms[0])
    while await club.actor(rooms[0]) is club.ada:
        reply = await club.move(rooms[0])
    assert "Next" not in reply.content


async def test_my_games_give_the_round_my_castles_first_and_what_is_due(club):
    await club.begin()
    state = await club.play_until(lambda s: s.phase is Phase.TURN and len({*map(s.castles, s.seating.sides)}) == 2)
    castles = [state.castles(side) for side in state.seating.sides]
    for member, (own, other) in zip(await club.seated(), (castles, castles[::-1]), strict=True):
        row = (await club.say(member, "games")).content
        assert "a turn to take" in row
        assert (f"round {state.round}" in row, f"castles {own}–{other}" in row) == (True, True)


async def test_the_posts_plan_button_opens_ones_own_plan_and_changes_nothing(club):
    await club.begin()
    await club.play_until(lambda s: s.phase is Phase.TURN and s.done == 1)
    planner, post = await club.other(), club.post()
    await club.say(planner, "plan", discs="always 5, 4 or else 1")
    stored = await club.dump()
    plan = await club.tap(planner, post, "Plan")
    assert "from round 2 on: **5, 4 or else 1, every round**" in plan.content
    assert "none yet" in (await club.tap(await club.actor(), post, "Plan")).content
    assert await club.dump() == stored
    assert "for round 2" in (await club.tap(planner, plan, "Only this once")).content


async def waiting_for_ada(club, minutes, **options):
    """A game for each of these minutes, in which she was called then."""
    await club.say(club.ada, "me reminders", after="6h", where="dm")
    rooms, began = [], club.now()
    for minute in minutes:
        await club.wait(began + 60 * minute - club.now())
        rooms.append(await club.new_channel())
        await club.begin(2, rooms[-1], **options)
        while await club.actor(rooms[-1]) is not club.ada:
            await club.pass_play(rooms[-1])
    return rooms


def told_of(club, rooms):
    """For each direct message, which of the games its text or button links to."""
    messages = club.ada.user.dm_channel.history()
    return [[n for n, room in enumerate(rooms) if str(room.id) in f"{m.content} {controls(m)}"] for m in messages]


def reminded_in_channel(club, rooms):
    return [sum("Reminder" in sent.content for sent in club.sent(room)) for room in rooms]


async def test_reminders_within_half_an_hour_come_as_one_and_fall_back_one_by_one(club):
    rooms = await waiting_for_ada(club, [0, 0, 20, 50])
    await club.wait(7 * HOUR)
    assert told_of(club, rooms) == [[0, 1, 2], [3]]
    assert reminded_in_channel(club, rooms) == [0] * 4
    club.env.inject_error(
        "POST", f"/channels/{club.ada.user.dm_channel.id}/messages", status=403, code=50007, times=None
    )
    await club.wait(12 * HOUR)
    assert reminded_in_channel(club, rooms) == [1] * 4


async def test_last_calls_keep_their_time_and_a_game_that_she_cannot_see_is_left_out(club):
    rooms = await waiting_for_ada(club, [0, 0, 0, 10], pace="1 day")
    await club.say(club.ada, "me reminders", after="2d", where="dm")
    await club.deny(club.ada.id, rooms[2], view_channel=False)
    await club.wait(0.75 * DAY - 5 * 60)
    assert told_of(club, rooms) == [[0, 1]]
    assert "**Last call in 2 games.**" in club.ada.user.dm_channel.last_message.content.splitlines()[0]
    assert (await club.table(rooms[2])).acting.shut_out
    await club.wait(10 * 60)
    assert told_of(club, rooms) == [[0, 1], [3]]


async def test_more_reminders_than_fit_in_a_message_all_arrive_once(club):
    rooms = await waiting_for_ada(club, [0] * 11)
    await club.wait(7 * HOUR)
    told = told_of(club, rooms)
    assert (len(told), sorted(n for games in told for n in games)) == (2, list(range(11)))
