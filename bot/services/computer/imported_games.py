"""Keeping the computer's advice away from a live game that somebody has exported and imported again."""

from bot.game.refusals import TableError
from bot.game.table import Table
from bot.services.repository import Repository
from bot.store import listings
from bot.store.database import Transaction
from bot.values.rows import Game, User


class StillPlayedError(TableError):
    pass


async def check_may_advise(tx: Transaction, table: Table) -> None:
    """House rules can be edited in a record without changing much, so games are matched by their board."""
    game = table.game
    if game.imported is None:
        return
    if set(await listings.unaided_with(tx, board_line(game))) - {game.id}:
        raise StillPlayedError


def board_line(game: Game) -> str:
    return next(line for line in (game.setup or game.imported or "").splitlines() if line.startswith("board:"))


async def check_may_consult(repository: Repository, table: Table, asker: User | None = None) -> None:
    """The same, outside a transaction. An original is also closed to an ``asker`` who plays its copy without hints.

    It stays open to the rest, or anyone could take a game's analysis from its players by importing it.
    """
    game = table.game
    async with repository.database.read() as tx:
        await check_may_advise(tx, table)
        if asker and game.setup and await listings.is_continued_unaided(tx, board_line(game), by=asker.discord_id):
            raise StillPlayedError
