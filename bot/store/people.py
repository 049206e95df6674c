"""Players, and the Discord users behind them."""

from dataclasses import asdict, astuple, fields
from functools import lru_cache
from operator import itemgetter

from bot.store.database import Row, Transaction
from bot.values.rows import Person, PlayerId, Preferences, User

_PREFERENCES = [field.name for field in fields(Preferences)]
COLUMNS = (
    f"p.id AS person_id, i.discord_id, i.name, i.username, i.gone, {', '.join(f'p.{name}' for name in _PREFERENCES)}"
)
"""What ``from_row`` needs, from ``players p`` and ``identities i``."""
_MISNAMED = "discord_id = :discord_id AND guild_id = :guild AND (name, username) != (:name, :username)"
_preferences_in = itemgetter(*_PREFERENCES)
_preferences = lru_cache(maxsize=1)(Preferences)
"""Most players keep the usual ones, so the last serve again."""


class PreferencesChanged:
    """Anyone's."""


def from_row(row: Row) -> Person:
    user = User(row["discord_id"], row["name"], row["username"]) if row["discord_id"] else None
    return Person(row["person_id"], user, bool(row["gone"]), _preferences(*_preferences_in(row)))


async def player_id(tx: Transaction, discord_id: int) -> PlayerId | None:
    row = await tx.first("SELECT player_id FROM identities WHERE discord_id = ? LIMIT 1", [discord_id])
    return PlayerId(row["player_id"]) if row else None


async def language(tx: Transaction, discord_id: int) -> str | None:
    row = await tx.first(
        "SELECT language FROM identities JOIN players ON id = player_id WHERE discord_id = ? LIMIT 1", [discord_id]
    )
    return row["language"] if row else None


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


async def is_misnamed(tx: Transaction, user: User, guild_id: int) -> bool:
    """Whether this server has other names stored for the user. False if it has none."""
    return bool(await tx.first(f"SELECT 1 FROM identities WHERE {_MISNAMED}", {"guild": guild_id, **asdict(user)}))


async def rename(tx: Transaction, user: User, guild_id: int) -> None:
    """Unlike ``enrol``, it adds nobody."""
    await tx.run(
        f"UPDATE identities SET name = :name, username = :username WHERE {_MISNAMED}",
        {"guild": guild_id, **asdict(user)},
    )


async def known_or_enrolled(tx: Transaction, user: User, guild_id: int) -> PlayerId:
    """For what is private, and so needs no name in this server."""
    return await player_id(tx, user.discord_id) or (await enrol(tx, user, guild_id)).id


async def put_preferences(tx: Transaction, player: PlayerId, preferences: Preferences) -> None:
    assignments = ", ".join(f"{name} = ?" for name in _PREFERENCES)
    await tx.run(f"UPDATE players SET {assignments} WHERE id = ?", [*astuple(preferences), player])
    tx.tell(PreferencesChanged())


async def put_gone(tx: Transaction, player: PlayerId, guild_id: int, gone: bool) -> None:
    await tx.run("UPDATE identities SET gone = ? WHERE player_id = ? AND guild_id = ?", [gone, player, guild_id])
