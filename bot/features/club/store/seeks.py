"""Seeks, and those who wait for them."""

from dataclasses import astuple

from bot.features.club.model.rows import Seek, Seeker
from bot.store import people
from bot.store.database import Transaction
from bot.values.personal import PersonalData
from bot.values.rows import NO_SERVER, PlayerId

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


async def in_servers(tx: Transaction) -> list[Seeker]:
    return await _seekers(tx, "s.guild_id > ?", NO_SERVER)


async def get(tx: Transaction, seeker_id: int) -> Seeker | None:
    return next(iter(await _seekers(tx, "w.id = ?", seeker_id)), None)


async def for_as_many(tx: Transaction, seek: Seek) -> list[Seeker]:
    return await _seekers(tx, "s.guild_id = ? AND s.players = ?", seek.guild_id, seek.players)


async def twins(tx: Transaction, seeker: Seeker) -> list[Seeker]:
    """The other half of a seek that looks both in a server and everywhere."""
    both = "SELECT id FROM seekers WHERE widens = ? UNION SELECT widens FROM seekers WHERE id = ?"
    return await _seekers(tx, f"w.id IN ({both})", seeker.id, seeker.id)


async def others_waiting(tx: Transaction, player: PlayerId) -> int:
    """The people who seek across the bot, and are not away."""
    sql = (
        "SELECT count(DISTINCT player_id) FROM seeks s JOIN seekers ON seek_id = s.id"
        " WHERE guild_id = ? AND player_id != ? AND resting_since IS NULL"
    )
    return int((await tx.run(sql, [NO_SERVER, player]))[0][0])


async def to_rest_or_wake(tx: Transaction, now: float) -> list[Seeker]:
    """Across the bot."""
    changed = "(p.away_until > ?) != (w.resting_since IS NOT NULL)"
    return await _seekers(tx, f"s.guild_id = ? AND {changed}", NO_SERVER, now)


async def next_return(tx: Transaction) -> float | None:
    """Of a player whose seek across the bot rests."""
    sql = (
        "SELECT min(away_until) FROM seeks s JOIN seekers ON seek_id = s.id JOIN players p ON p.id = player_id"
        " WHERE guild_id = ? AND resting_since IS NOT NULL"
    )
    at: float | None = (await tx.run(sql, [NO_SERVER]))[0][0]
    return at


async def without_offer(tx: Transaction, lapsing_by: float) -> list[Seeker]:
    return await _seekers(tx, "w.lapses_at <= ? AND NOT w.offered AND w.resting_since IS NULL", lapsing_by)


async def first_lapse_without_offer(tx: Transaction) -> float | None:
    sql = "SELECT min(lapses_at) FROM seekers WHERE NOT offered AND resting_since IS NULL"
    at: float | None = (await tx.run(sql))[0][0]
    return at


async def put_offered(tx: Transaction, seeker_id: int, widens: int | None = None) -> None:
    await tx.run("UPDATE seekers SET offered = 1, widens = ? WHERE id = ?", [widens, seeker_id])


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
