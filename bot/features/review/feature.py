"""Wires the history, replays and analyses into the bot."""

from bot.feature import Feature
from bot.features.review.ui import analysis, commands, history, replay
from bot.ui.commands.parts import Once
from bot.ui.messages.button_ids import Action

FEATURE = Feature(
    commands=[commands.Review],
    buttons={
        Action.HISTORY: history.press_history,
        Action.REPLAY: Once(replay.press_replay, when=lambda press: press.argument),
        Action.ANALYSIS: analysis.press_analysis,
    },
)
