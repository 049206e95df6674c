"""The language that each player has chosen, which every tap asks for."""

from cachetools import LRUCache

from bot.store import people
from bot.store.database import Database
from bot.store.errors import StorageError

_REMEMBERED = 2000


class ChosenLanguages:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._kept: LRUCache[int, str | None] = LRUCache(_REMEMBERED)

    async def of(self, discord_id: int) -> str | None:
        """It is never worth failing for, so that a fault can still be worded."""
        kept = self._kept  # An answer that is overtaken by a change goes into the cache that has been dropped.
        if discord_id not in kept:
            try:
                async with self._database.read() as tx:
                    kept[discord_id] = await people.language(tx, discord_id)
            except StorageError:
                return None
        return kept[discord_id]

    def forget(self) -> None:
        self._kept = LRUCache(_REMEMBERED)
