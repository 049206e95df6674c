"""Opening puzzles. tests/bot/features/puzzles/test_solving.py reads each goal's answers in the pseudo-language."""

from bot.features.puzzles.ui.actions import PuzzleAction


async def visit_a_puzzle(club):
    panel = await club.say(club.ada, "learn puzzle")
    await club.press(club.ada, await club.press(club.ada, panel, PuzzleAction.PUZZLE), PuzzleAction.PUZZLE, "")


async def visit_the_daily_puzzles_setting(club):
    moderator = await club.moderator()
    await club.say(moderator, "carolus-admin settings", daily_puzzle=club.channel)
