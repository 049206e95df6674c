from bot.ui.messages.button_ids import Action
from tests.bot.club import DAY, HOUR


async def visit_a_time_out(club):
    await club.begin(pace="1 day")
    silenced, other = await club.seated()
    await club.say(other, "me away", until="1 day")
    await club.time_out(silenced, 28 * DAY)
    await club.wait(2 * DAY)
    await club.say(other, "games")
    await club.wait(14 * DAY)
    await club.press(other, await club.press(other, club.post(), Action.PUT, "claim 1"), Action.CARRY)


async def visit_questions_that_nobody_can_block(club):
    for motion, refused in (("claim", True), ("claim", False), ("open", False)):
        room = await club.new_channel()
        await club.begin(3, room, pace="2h")
        _, asker, voter = await club.seated(room)
        await club.wait(3 * HOUR)
        await club.press(asker, club.post(room), Action.PUT, f"{motion} 1")
        if refused:
            await club.press(voter, club.post(room), Action.DECLINE)
        await club.wait(3 * HOUR)


async def visit_a_seat_after_an_erasure(club):
    await club.begin()
    await club.confirm(club.ada, "me erase")
    await club.say(club.ada, "substitute")
    await club.press(club.bob, club.post(), Action.ADMIT)


async def visit_the_channel_that_a_game_leaves(club):
    await club.begin()
    game = (await club.table()).game.id
    await club.confirm(await club.moderator(), "carolus-admin move", await club.new_channel(), game=game)
