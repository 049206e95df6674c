"""The one answer to "may this caller reach this game?".

Anyone may in its channel, and a moderator anywhere in its server. Elsewhere the key is a seat, and Discord must confirm
that its player could move in the game's channel.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from cachetools import TTLCache

from bot.background.loop import SteadyClock
from bot.game.refusals import UnknownGameError, UnknownPrivateGameError
from bot.game.table import Table
from bot.values.callers import Caller
from bot.values.rows import Game, GameId, Status

TRUSTED_SECONDS = 120
"""How long a confirmation serves for looking and drafting. Whatever the other players would notice needs a new one."""


@dataclass
class UnconfirmedError(Exception):
    """No refusal yet: ask Discord, and try again with the game in ``Caller.confirmed``."""

    game: GameId


class Reach:
    def __init__(self, clock: Callable[[], float]) -> None:
        self._trusted: TTLCache[tuple[int, GameId], bool] = TTLCache(10_000, TRUSTED_SECONDS, SteadyClock(clock))

    def check(self, table: Table, caller: Caller) -> None:
        """Before anything of a table is shown."""
        game = table.game
        if game.private:
            _check_private(table, caller)
            return
        if _is_there(game, caller) or _looks_back(table, caller):
            return
        if caller.moderator or not table.own_chair:
            raise unknown(caller)
        if (caller.user.discord_id, game.id) not in self._trusted:
            _check_confirmed(game, caller)

    def trust(self, caller: Caller, game: GameId) -> None:
        self._trusted[caller.user.discord_id, game] = True

    def distrust(self, caller: Caller, game: GameId) -> None:
        self._trusted.pop((caller.user.discord_id, game), None)


@contextmanager
def changing(table: Table, caller: Caller | None) -> Iterator[None]:
    """Check what the block does at a table, before it is saved."""
    seated, votes = table.own_chair is not None, set(table.votes)
    yield
    # They are also there if they have just brought the game to their channel.
    if caller is None or table.game.private or _is_there(table.game, caller):
        return
    if not seated:
        raise UnknownGameError
    if table.new_entries or table.happenings or table.votes != votes:
        _check_confirmed(table.game, caller)


def unknown(caller: Caller | None) -> UnknownGameError:
    """It never shows whether the game exists."""
    return UnknownPrivateGameError() if caller and caller.private else UnknownGameError()


def _check_private(table: Table, caller: Caller) -> None:
    """It has no moderator and no spectator. Its lobby is open to whoever has its buttons."""
    game = table.game
    may_ask = game.status in (Status.LOBBY, Status.CANCELLED) or caller.admitted_to == game.id
    if caller.moderator or not (table.caller or may_ask):
        raise unknown(caller)


def _is_there(game: Game, caller: Caller) -> bool:
    return game.guild_id == caller.guild_id and (caller.moderator or game.channel_id == caller.channel_id)


def _looks_back(table: Table, caller: Caller) -> bool:
    """Within its server, a game stays open to all who have played in it, where they have no move to make."""
    game = table.game
    playing = table.own_chair and game.status in (Status.LOBBY, Status.PLAYING) and not game.parked
    return game.guild_id == caller.guild_id and table.caller is not None and not playing


def _check_confirmed(game: Game, caller: Caller) -> None:
    if game.id not in caller.confirmed:
        raise UnconfirmedError(game.id)
