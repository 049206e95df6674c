"""Wires the puzzles into the bot."""

from bot.feature import Feature
from bot.features.puzzles.store import puzzles
from bot.features.puzzles.ui import commands, daily_puzzle, solving
from bot.ui.messages.button_ids import Action

FEATURE = Feature(
    commands=[commands.Puzzles],
    buttons={
        Action.PUZZLE: solving.press_puzzle,
    },
    posts=[daily_puzzle.KIND],
    personal=puzzles.PERSONAL,
)
