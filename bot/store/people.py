"""Players, and the Discord users behind them."""

from bot.store.database import Row, Transaction
from bot.store.rows import Person, PlayerId, User

COLUMNS = "p.id AS person_id, i.discord_id, i.name, i.username"
"""What ``from_row`` needs, from ``players p`` and ``identities i``."""


def from_row(row: Row) -> Person:
    user = User(row["discord_id"], row["name"], row["username"]) if row["discord_id"] else None
    return Person(row["person_id"], user)


async def player_id(tx: Transaction, discord_id: int) -> PlayerId | None:
    row = await tx.first("SELECT player_id FROM identities WHERE discord_id = ? LIMIT 1", [discord_id])
    return PlayerId(row["player_id"]) if row else None


async def get(tx: Transaction, player: PlayerId, guild_id: int) -> Person:
    (row,) = await tx.run(
        f"SELECT {COLUMNS} FROM players p LEFT JOIN identities i ON i.player_id = p.id AND i.guild_id = ?"
        " WHERE p.id = ?",
        [guild_id, player],
    )
    return from_row(row)


async def enrol(tx: Transaction, user: User, guild_id: int) -> Person:
    """The player behind a user, made if need be, with their names in this server brought up to date."""
    player = await player_id(tx, user.discord_id)
    if player is None:
        player = PlayerId((await tx.run("INSERT INTO players DEFAULT VALUES RETURNING id"))[0]["id"])
    await tx.run(
        "REPLACE INTO identities (player_id, guild_id, discord_id, name, username) VALUES (?, ?, ?, ?, ?)",
        [player, guild_id, user.discord_id, user.name, user.username],
    )
    return await get(tx, player, guild_id)
