"""Wires the help and the tutorial into the bot."""

from bot.feature import Feature
from bot.features.tutorial.store.tutorial import PERSONAL
from bot.features.tutorial.ui import commands, help_pages, tutorial
from bot.ui.commands.parts import Once
from bot.ui.messages.button_ids import Action

FEATURE = Feature(
    commands=[commands.Help, commands.Tutorial],
    buttons={
        Action.HELP: help_pages.press_help,
        Action.TUTORIAL: Once(tutorial.press_tutorial, when=tutorial.opens_a_game),
    },
    personal=PERSONAL,
)
