"""What members have drawn on their allowance. No row holds a Discord id or a player's number."""

from hashlib import sha256

from bot.store.database import Transaction

_SAME = "member = ? AND kind = ? AND subject = ?"


class Drawn:
    """A member has drawn on their allowance."""


def digest(*discord_ids: int) -> str:
    return sha256(" ".join(map(str, discord_ids)).encode()).hexdigest()[:32]


async def ends(tx: Transaction, member: int, kind: str, subject: str, now: float) -> list[float]:
    """When each draw that still counts stops counting, the latest first."""
    sql = f"SELECT until FROM draws WHERE {_SAME} AND until > ? ORDER BY until DESC"
    return [row["until"] for row in await tx.run(sql, [digest(member), kind, subject, now])]


async def add(tx: Transaction, member: int, kind: str, subject: str, until: float) -> None:
    sql = "INSERT INTO draws (member, kind, subject, until) VALUES (?, ?, ?, ?)"
    await tx.run(sql, [digest(member), kind, subject, until])
    tx.tell(Drawn())


async def give_back(tx: Transaction, member: int, kind: str, subject: str) -> None:
    sql = f"DELETE FROM draws WHERE id = (SELECT max(id) FROM draws WHERE {_SAME})"
    await tx.run(sql, [digest(member), kind, subject])


async def next_end(tx: Transaction) -> float | None:
    at: float | None = (await tx.run("SELECT min(until) FROM draws"))[0][0]
    return at


async def remove_ended(tx: Transaction, now: float, most: int) -> list[tuple[str, str]]:
    """Returns the kind and subject of each."""
    sql = "DELETE FROM draws WHERE id IN (SELECT id FROM draws WHERE until <= ? LIMIT ?) RETURNING kind, subject"
    return [(row["kind"], row["subject"]) for row in await tx.run(sql, [now, most])]


async def of_member(tx: Transaction, member: int) -> list[dict[str, object]]:
    rows = await tx.run("SELECT kind, subject, until FROM draws WHERE member = ? ORDER BY id", [digest(member)])
    return [dict(row) for row in rows]
