"""The tables that players have just looked at, so that the taps of one turn need not each read the same rows."""

import copy
from collections.abc import Awaitable, Hashable
from dataclasses import dataclass, replace

from cachetools import LRUCache

from bot.game.table import Table
from bot.values.rows import GameId

_GAMES = 200
_SECONDS = 60
"""How late a change can be noticed that is not saved through the table, such as another player's new name."""


@dataclass(slots=True)
class _Look:
    caller: Hashable
    table: Table | None = None


class RecentLooks:
    def __init__(self) -> None:
        self._looks: LRUCache[GameId, _Look] = LRUCache(_GAMES)

    async def keep(self, caller: Hashable, game_id: GameId, loading: Awaitable[Table]) -> Table:
        look = self._looks[game_id] = _Look(caller)  # Put there first, so that a change while it loads drops it.
        table = await loading
        if table.game == table.stored:
            look.table = _copy(table, table.now)
        return table

    def again(self, caller: Hashable, game_id: GameId, now: float) -> Table | None:
        """Only for keeping a draft, since its own draft and its time of activity may be out of date."""
        look = self._looks.get(game_id)
        if look and look.table and look.caller == caller and 0 <= now - look.table.now < _SECONDS:
            return _copy(look.table, now)
        return None

    def drop(self, table: Table) -> None:
        self._looks.pop(table.game.id, None)


def _copy(table: Table, now: float) -> Table:
    game, chairs, votes = copy.copy(table.game), list(table.chairs), set(table.votes)
    return replace(table, game=game, chairs=chairs, votes=votes, now=now, new_entries=[], new_posts=[])
