"""Seeks, and those who wait for them."""

from collections.abc import Collection
from dataclasses import astuple

from bot.features.club.model.rows import Seek, Seeker
from bot.store import people
from bot.store.database import Transaction
from bot.values.personal import PersonalData
from bot.values.rows import PlayerId

_SEEKERS = (
    f"SELECT w.id, w.seek_id, w.lapses_at, s.guild_id, s.channel_id, s.players, s.pace, w.resting_since,"
    f" {people.COLUMNS} FROM seekers w JOIN seeks s ON s.id = w.seek_id JOIN players p ON p.id = w.player_id"
    " LEFT JOIN identities i ON i.player_id = p.id AND i.guild_id = s.guild_id"
)
PERSONAL = PersonalData(
    download={
        "seeks": "SELECT guild_id, channel_id, players, pace, lapses_at FROM seekers JOIN seeks ON seeks.id = seek_id"
        " WHERE player_id = :player",
    },
)


async def _seekers(tx: Transaction, condition: str, *values: float) -> list[Seeker]:
    rows = await tx.run(f"{_SEEKERS} WHERE {condition}", values)
    found = [
        Seeker(r["id"], r["seek_id"], Seek(*r[3:7]), people.from_row(r), r["lapses_at"], r["resting_since"])
        for r in rows
    ]
    return sorted(found, key=lambda seeker: seeker.id)


async def everyone(tx: Transaction) -> list[Seeker]:
    return await _seekers(tx, "TRUE")


async def of_server(tx: Transaction, guild_id: int) -> list[Seeker]:
    return await _seekers(tx, "s.guild_id = ?", guild_id)


async def of_seek(tx: Transaction, seek_id: int) -> list[Seeker]:
    return await _seekers(tx, "w.seek_id = ?", seek_id)


async def of_player(tx: Transaction, player: PlayerId) -> list[Seeker]:
    return await _seekers(tx, "w.player_id = ?", player)


async def lapsed(tx: Transaction, now: float) -> list[Seeker]:
    return await _seekers(tx, "w.lapses_at <= ? AND w.resting_since IS NULL", now)


async def next_lapse(tx: Transaction) -> float | None:
    at: float | None = (await tx.run("SELECT min(lapses_at) FROM seekers WHERE resting_since IS NULL"))[0][0]
    return at


async def add(tx: Transaction, seek: Seek) -> int:
    sql = "INSERT INTO seeks (guild_id, channel_id, players, pace) VALUES (?, ?, ?, ?) RETURNING id"
    return int((await tx.run(sql, astuple(seek)))[0]["id"])


async def join(tx: Transaction, seek_id: int, player: PlayerId, lapses_at: float) -> int:
    sql = "INSERT INTO seekers (seek_id, player_id, lapses_at) VALUES (?, ?, ?) RETURNING id"
    return int((await tx.run(sql, [seek_id, player, lapses_at]))[0]["id"])


async def put_times(tx: Transaction, seeker: Seeker) -> None:
    sql = "UPDATE seekers SET lapses_at = ?, resting_since = ? WHERE id = ?"
    await tx.run(sql, [seeker.lapses_at, seeker.resting_since, seeker.id])


async def remove(tx: Transaction, seeker: Seeker) -> bool:
    """Returns whether they were the last, so that their seek has gone too."""
    await tx.run("DELETE FROM seekers WHERE id = ?", [seeker.id])
    sql = "DELETE FROM seeks WHERE id = :seek AND NOT EXISTS (SELECT 1 FROM seekers WHERE seek_id = :seek) RETURNING id"
    return bool(await tx.run(sql, {"seek": seeker.seek_id}))


async def playing(tx: Transaction, guild_id: int, player_ids: Collection[PlayerId]) -> set[frozenset[PlayerId]]:
    """The pairs in which one of these players shares a running game of the server."""
    pairs: set[frozenset[PlayerId]] = set()
    for player in player_ids:
        rows = await tx.run(
            "SELECT DISTINCT other.player_id FROM seats own CROSS JOIN games g ON g.id = own.game_id"
            " CROSS JOIN seats other ON other.game_id = g.id AND other.player_id != own.player_id"
            " WHERE own.player_id = ? AND g.guild_id = ? AND g.status = 'playing'",
            [player, guild_id],
        )
        pairs |= {frozenset((player, row[0])) for row in rows}
    return pairs
