"""Wires the history, replays and analyses into the bot."""

from bot.feature import Feature
from bot.features.review.ui import analysis, closing_post, commands, history, replay
from bot.features.review.ui.actions import ReviewAction
from bot.ui.board.additions import Additions
from bot.ui.commands.parts import Once

FEATURE = Feature(
    commands=[commands.Review],
    buttons={
        ReviewAction.HISTORY: history.press_history,
        ReviewAction.REPLAY: Once(replay.press_replay, when=lambda press: press.argument),
        ReviewAction.ANALYSIS: analysis.press_analysis,
    },
    additions=Additions(to_post=[closing_post.under_post]),
)
