"""Wires the ratings into the bot."""

from bot.background.loop import Worker
from bot.feature import Core, Feature
from bot.features.ratings.services import rating_updates
from bot.features.ratings.store import results
from bot.features.ratings.ui import commands, statistics
from bot.services.events import GameOver
from bot.ui.commands.parts import Once
from bot.ui.messages.button_ids import Action


def _start(core: Core) -> list[Worker]:
    core.repository.events.react(GameOver, rating_updates.on_game_end)
    return []


FEATURE = Feature(
    commands=[commands.Ratings],
    buttons={
        Action.LEADERBOARD: statistics.press_leaderboard,
        Action.SHARE_STANDING: Once(statistics.press_share),
    },
    personal=results.PERSONAL,
    start=_start,
)
