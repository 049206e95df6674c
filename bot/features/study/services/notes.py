"""A player's private note on a game. It belongs to the person, so it does not pass on with the seat."""

from bot.features.study import store
from bot.game.refusals import TableError
from bot.game.table import Table
from bot.services.repository import Repository
from bot.values.callers import Caller
from bot.values.rows import GameId, PlayerId

MAX_NOTE = 400


class NoteTooLongError(TableError):
    pass


class NotAPlayersNoteError(TableError):
    pass


def author(table: Table) -> PlayerId:
    """Anyone who plays in the game, or has."""
    if table.caller is None:
        raise NotAPlayersNoteError
    return table.caller.id


async def read(repository: Repository, table: Table) -> str:
    if table.caller is None:
        return ""
    async with repository.database.read() as tx:
        return await store.note(tx, table.caller.id, table.game.id)


async def write(repository: Repository, caller: Caller, game_id: GameId, text: str) -> Table:
    """An empty text deletes the note."""
    text = text.strip()
    if len(text) > MAX_NOTE:
        raise NoteTooLongError
    storable = text.encode(errors="replace").decode()  # Half an emoji is no UTF-8.
    async with repository.work() as work:
        table = await repository.tables.get(work.tx, caller, game_id)
        await store.put_note(work.tx, author(table), game_id, storable)
    return table
