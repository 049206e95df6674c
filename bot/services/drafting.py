"""Keeping a draft. Most taps do only that, so they hold up the database's one writer for as short a time as can be."""

from bot.game import alarms, drafts, excuses
from bot.game.drafts import Draft
from bot.game.table import Table
from bot.services.repository import Caller, Repository
from bot.store import games
from bot.values.rows import GameId


async def save(repository: Repository, caller: Caller, game_id: GameId, version: int, draft: Draft) -> Table:
    """The table is read outside the transaction, unless it turns out to have more to save than the draft."""
    table = await repository.look(caller, game_id)
    table.check_version(version)
    drafts.save(table, draft)
    if _nothing_else_changes(table, caller):
        async with repository.transaction() as (tx, _):
            await games.put_draft(tx, table.game, table.player())
        return table
    async with repository.change(caller, game_id) as table:
        table.check_version(version)
        drafts.save(table, draft)
    return table


def _nothing_else_changes(table: Table, caller: Caller) -> bool:
    """Apart from the time of the last activity. That can only put an alarm off, and a timer may ring too early."""
    chairs, votes, person = list(table.chairs), set(table.votes), table.caller
    if not person or person.user != caller.user or excuses.is_unable(table, table.player()):
        return False
    alarms.settle(table)
    table.stored.active_at = table.game.active_at
    unchanged = (table.game, table.chairs, table.votes) == (table.stored, chairs, votes)
    return unchanged and not (table.new_entries or table.new_posts)
