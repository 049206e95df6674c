"""Keeping the stored ratings in step with the finished games."""

from bot.features.ratings import model, store
from bot.game.table import Table
from bot.services.events import GameOver
from bot.services.repository import UnitOfWork
from bot.store.database import Transaction
from bot.values.rows import PlayerId, Skill


async def on_game_end(work: UnitOfWork, end: GameOver) -> None:
    await rate(work.tx, end.table)


async def present(tx: Transaction, guild_id: int, player: PlayerId) -> Skill:
    latest = await store.skills(tx, guild_id, player, most=1)
    return latest[0] if latest else model.UNRATED


async def rate(tx: Transaction, table: Table) -> None:
    """Add a finished game to the ratings, if it counts. Its log is not needed."""
    if not table.game.rated:
        return
    starters = (chair.starter_id for chair in table.chairs if chair.starter_id)
    before = {player: await present(tx, table.game.guild_id, player) for player in starters}
    for player, skill in model.rated(table, before).items():
        await store.add_skill(tx, table.game, player, skill)
