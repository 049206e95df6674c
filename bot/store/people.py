"""Players, and the Discord users behind them."""

from dataclasses import astuple, fields
from functools import lru_cache
from operator import itemgetter

from bot.store.database import Row, Transaction
from bot.values.rows import NO_SERVER, Person, PlayerId, Preferences, User

_PREFERENCES = [field.name for field in fields(Preferences)]
COLUMNS = (
    "p.id AS person_id, i.discord_id, i.name, i.username, i.gone, i.direct_channel, i.spoken, i.guild_id AS known_in, "
    + ", ".join(f"p.{name}" for name in _PREFERENCES)
)
"""What ``from_row`` needs, from ``players p`` and ``identities i``."""
_MISNAMED = "discord_id = :discord_id AND guild_id = :guild AND (name, username) != (:name, :username)"
_preferences_in = itemgetter(*_PREFERENCES)
_preferences = lru_cache(maxsize=1)(Preferences)
"""Most players keep the usual ones, so the last serve again."""


class PreferencesChanged:
    """Anyone's."""


def from_row(row: Row) -> Person:
    discord_name = row["name"] if row["known_in"] == NO_SERVER else None
    user = User(row["discord_id"], row["name"], row["username"], discord_name) if row["discord_id"] else None
    preferences = _preferences(*_preferences_in(row))
    return Person(row["person_id"], user, bool(row["gone"]), preferences, row["direct_channel"], row["spoken"])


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


async def enrol(tx: Transaction, user: User, guild_id: int, spoken: str | None = None) -> Person:
    """The player behind a user, made if need be, with their names in this server brought up to date."""
    player = await player_id(tx, user.discord_id)
    if player is None:
        player = PlayerId((await tx.run("INSERT INTO players DEFAULT VALUES RETURNING id"))[0]["id"])
    await tx.run(
        "INSERT INTO identities (player_id, guild_id, discord_id, name, username, spoken, direct_channel)"
        " VALUES (:player, :guild, :discord_id, :name, :username, :spoken,"
        "  (SELECT max(direct_channel) FROM identities WHERE player_id = :player))"
        " ON CONFLICT (player_id, guild_id) DO UPDATE"
        " SET name = :name, username = :username, gone = 0, spoken = coalesce(:spoken, spoken)",
        {"player": player, "spoken": spoken, **_names(user, guild_id)},
    )
    return await get(tx, player, guild_id)


def _names(user: User, guild_id: int) -> dict[str, object]:
    name = user.known_in(guild_id).name
    return {"guild": guild_id, "discord_id": user.discord_id, "name": name, "username": user.username}


async def is_misnamed(tx: Transaction, user: User, guild_id: int) -> bool:
    """Whether this server has other names stored for the user. False if it has none."""
    return bool(await tx.first(f"SELECT 1 FROM identities WHERE {_MISNAMED}", _names(user, guild_id)))


async def rename(tx: Transaction, user: User, guild_id: int) -> None:
    """Unlike ``enrol``, it adds nobody."""
    await tx.run(f"UPDATE identities SET name = :name, username = :username WHERE {_MISNAMED}", _names(user, guild_id))


async def known_or_enrolled(tx: Transaction, user: User, guild_id: int) -> PlayerId:
    """For what is private, and so needs no name in this server."""
    return await player_id(tx, user.discord_id) or (await enrol(tx, user, guild_id)).id


async def put_preferences(tx: Transaction, player: PlayerId, preferences: Preferences) -> None:
    assignments = ", ".join(f"{name} = ?" for name in _PREFERENCES)
    await tx.run(f"UPDATE players SET {assignments} WHERE id = ?", [*astuple(preferences), player])
    tx.tell(PreferencesChanged())


async def put_gone(tx: Transaction, player: PlayerId, guild_id: int, gone: bool) -> None:
    await tx.run("UPDATE identities SET gone = ? WHERE player_id = ? AND guild_id = ?", [gone, player, guild_id])


async def direct_channel(tx: Transaction, discord_id: int) -> int | None:
    row = await tx.first("SELECT direct_channel FROM identities WHERE discord_id = ? LIMIT 1", [discord_id])
    return row["direct_channel"] if row else None


async def put_direct_channel(tx: Transaction, discord_id: int, channel_id: int) -> None:
    await tx.run("UPDATE identities SET direct_channel = ? WHERE discord_id = ?", [channel_id, discord_id])
