"""A player with several games: the way from one to the next, a kept plan, and reminders that come as one."""

from bot.ui.messages.button_ids import Action
from rules import Phase
from rules.engine import legal_discs
from tests.bot.club import DAY, controls, shown


async def visit_two_games_at_once(club):
    rooms = [club.channel, await club.new_channel(), await club.new_channel()]
    for member in (club.ada, club.bob):
        await club.say(member, "me reminders", after="2d", where="dm")
    for room in rooms:
        await club.begin(2, room, pace="1 day")
    await club.wait(0.8 * DAY)
    await club.say(club.ada, "games")
    await club.play_until(Phase.TURN)
    mover = await club.actor()
    await club.press(mover, club.post(), Action.PLAN)
    kept = await club.say(mover, "plan", discs="1 2 always")
    await club.press(mover, kept, Action.PLAN)
    panel = await club.press(mover, await club.say(mover, "turn"), Action.DRAFT)
    (show,) = (c["custom_id"] for c in controls(panel) if c["custom_id"].endswith("/p"))
    shown(await mover.click(panel, custom_id=show))
    await club.press(mover, await club.say(mover, "games"), Action.OPEN)
    await club.play_until(lambda state: state.round == 3 and state.phase is Phase.DISC)
    await club.press(club.eve, club.post(), Action.BOARD)
    await club.say(mover, "games")


async def visit_the_list_from_elsewhere(club):
    ada, _ = await club.in_dm(club.ada)

    async def open_first():
        return await club.press(ada, await club.say(ada, "games"), Action.OPEN)

    await club.say(club.bob, "new", invite=club.ada)
    await club.press(ada, await open_first(), Action.JOIN)
    await club.confirm(club.bob, "end")
    await club.press(ada, await open_first(), Action.DECLINE)
    while await club.actor() is club.ada:
        await club.move()
    await open_first()
    await club.confirm(club.bob, "substitute")
    await open_first()
    await club.wait(600)
    club.env.inject_error("GET", "/guilds/*/members/*", status=503)
    await open_first()
    await club.deny(club.ada.id, view_channel=False)
    await open_first()
    await club.time_out(club.ada, DAY)
    await open_first()
    club.beyond.install(ada)  # Or else she would lose the commands with her last server.
    club.guild.remove_member(club.ada)
    await open_first()


async def visit_the_ways_on_from_a_move(club):
    ada, _ = await club.in_dm(club.ada)
    await club.say(club.ada, "new", computer="easy")
    state = await club.play_until(Phase.DISC)
    reply = await club.say(ada, "disc", number=max(legal_discs(state)), game=(await club.table()).game.id)
    await club.press(ada, reply, Action.OPEN)
    await club.confirm(club.ada, "resign")
    rooms = [await club.new_channel() for _ in range(3)]
    await club.say(club.bob, "new", rooms[2], invite=club.ada)
    for room in rooms[:2]:
        await club.begin(2, room)
    for room in rooms[:2] * 4:
        await club.move(room)
