"""Wires the help and the tutorial into the bot."""

from bot.feature import Feature
from bot.features.tutorial.store import PERSONAL
from bot.features.tutorial.ui import commands, help_pages, newcomers, tutorial
from bot.features.tutorial.ui.actions import TutorialAction
from bot.ui.board.additions import Additions
from bot.ui.commands.parts import Once

FEATURE = Feature(
    commands=[commands.Help, commands.Tutorial],
    buttons={
        TutorialAction.HELP: help_pages.press_help,
        TutorialAction.TUTORIAL: Once(tutorial.press_tutorial, when=tutorial.opens_a_game),
    },
    additions=Additions(to_post=[newcomers.under_post]),
    personal=PERSONAL,
)
