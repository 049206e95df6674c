from bot.features.review.ui.actions import ReviewAction
from rules import Phase
from tests.bot.club import controls


async def visit_a_review(club):
    await club.begin(rounds=4)
    for command in ("analysis", "history"):
        await club.say(club.eve, command)
    await club.play_until(Phase.OVER)
    close = club.post()
    await club.press(club.ada, await club.say(club.ada, "history", turn=1), ReviewAction.HISTORY, "last")
    await club.say(club.ada, "replay")
    replay = await club.press(club.ada, close, ReviewAction.REPLAY)
    await club.ada.click(replay, custom_id=controls(replay)[0]["custom_id"])
    point = await club.press(club.ada, await club.press(club.ada, close, ReviewAction.ANALYSIS), ReviewAction.ANALYSIS)
    await club.press(club.ada, point, ReviewAction.ANALYSIS)
    for command in ("history", "replay", "analysis"):
        await club.suggest(club.ada, command, "game")
