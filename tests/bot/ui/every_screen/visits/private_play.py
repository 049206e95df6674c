from render.words.language import PSEUDO
from tests.bot.club import DAY
from tests.bot.private.circle import Circle


async def visit_several_private_games(club):
    circle = Circle(club)
    hal = circle.hal
    circle.spoken = dict.fromkeys(circle.spoken, PSEUDO.code)
    games = [await circle.open(hal, circle.fay, pace=DAY) for _ in range(6)]
    await club.press(hal, await club.say(hal, "board"), "in")
    for command in ("leave", "history", "substitute", "resume", "me language"):
        await club.say(hal, command)
    await club.say(hal, "substitute", game=games[0])
    await club.say(circle.ida, "board", game=games[0])
    for command in ("leave", "board", "resign", "end", "plan", "substitute", "takeback", "rematch"):
        await hal.autocomplete(f"carolus {command}", "game", "")
    club.beyond.close_dms(hal)
    await circle.bring_play_to(circle.fay, games[0])
    await circle.bring_play_to(hal, games[0])
    await club.confirm(circle.fay, "resign", game=games[1])
    for person in (hal, circle.fay):
        await club.say(person, "games")
    club.beyond.open_dms(hal)
    await club.say(hal, "me away", until="2 days")
    await club.wait(34 * DAY)
    await club.say(circle.fay, "resume", game=games[0])


async def visit_a_private_seat_that_was_left_open(club):
    circle = Circle(club)
    circle.spoken = dict.fromkeys(circle.spoken, PSEUDO.code)
    await circle.open(circle.hal, circle.fay)
    await club.press(circle.hal, await club.say(circle.hal, "substitute"), "vacate")
    await club.press(circle.hal, await club.say(circle.hal, "games"), "take")
