"""Wires the ratings into the bot."""

from bot.background.loop import Worker
from bot.feature import Core, Feature
from bot.features.ratings import store
from bot.features.ratings.services import rating_updates
from bot.features.ratings.ui import commands, statistics
from bot.features.ratings.ui.actions import RatingAction
from bot.services.events import GameOver
from bot.ui.commands.parts import Once


def _start(core: Core) -> list[Worker]:
    core.repository.events.react(GameOver, rating_updates.on_game_end)
    return []


FEATURE = Feature(
    commands=[commands.Ratings],
    buttons={
        RatingAction.LEADERBOARD: statistics.press_leaderboard,
        RatingAction.SHARE_STANDING: Once(statistics.press_share),
        RatingAction.SHOW_ME: statistics.press_show_me,
    },
    personal=store.PERSONAL,
    start=_start,
)
