"""Replaying games' logs, and keeping the latest replays."""

import logging

from cachetools import LRUCache

from bot.game.history import History
from bot.values.checkpoints import Checkpoint
from bot.values.rows import Entry, Game, GameId
from rules.dice import SCHEME
from rules.records import FORMAT

log = logging.getLogger(__name__)
CACHED_GAMES = 200


class Histories:
    def __init__(self) -> None:
        self._kept: LRUCache[GameId, History] = LRUCache(CACHED_GAMES)

    def kept(self, game_id: GameId) -> History | None:
        """The game may have moved on since."""
        return self._kept.get(game_id)

    def keep(self, game: Game, history: History) -> None:
        self._kept[game.id] = history

    def replay(self, game: Game, entries: list[Entry], checkpoint: Checkpoint | None) -> History | None:
        """None if the game is damaged."""
        try:
            if (game.format, game.dice_scheme) != (FORMAT, SCHEME):
                raise ValueError(f"format {game.format} with dice {game.dice_scheme} is unknown")
            history = History.replayed(game.setup or "", entries, checkpoint)
            if history.version != game.version:
                raise ValueError(f"the log has {history.version} entries")
        except (ValueError, TypeError) as error:
            log.error("%r is damaged: %s", game, error)
            return None
        self.keep(game, history)
        return history
