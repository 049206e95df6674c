"""Where the computer may answer a move that is only being tried."""

from bot.game.refusals import TableError
from bot.game.table import Table
from bot.services.computer import imported_games
from bot.services.computer.computer_moves import NoHintsError
from bot.services.repository import Repository
from bot.store import listings
from bot.values.rows import Status


async def check(repository: Repository, table: Table | None) -> None:
    """Where hints are on, after the game, and on a set-up that is no game's."""
    if table is None:
        return
    if not table.offers_hints and table.game.status is not Status.OVER:
        raise NoHintsError
    async with repository.database.read() as tx:
        await imported_games.check_may_advise(tx, table)
        # With chosen dice, a sandbox of the original can follow its copy move for move.
        if await listings.is_continued_unaided(tx, imported_games.board_line(table.game)):
            raise imported_games.StillPlayedError


async def is_fair(repository: Repository, table: Table | None) -> bool:
    try:
        await check(repository, table)
    except TableError:
        return False
    return True
