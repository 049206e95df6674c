"""Wires the puzzles into the bot."""

from bot.feature import Feature
from bot.features.puzzles import store
from bot.features.puzzles.ui import commands, daily_puzzle, solving
from bot.features.puzzles.ui.actions import PuzzleAction
from bot.features.puzzles.ui.settings import DailyPuzzle

FEATURE = Feature(
    commands=[commands.Puzzles],
    buttons={
        PuzzleAction.PUZZLE: solving.press_puzzle,
    },
    settings=[DailyPuzzle()],
    posts=[daily_puzzle.KIND],
    personal=store.PERSONAL,
)
