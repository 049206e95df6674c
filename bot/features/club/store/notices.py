"""The club's notices: an outbox for each channel, whose rows stay for as long as their messages may change."""

from dataclasses import fields, replace

from bot.features.club.model.rows import Notice, NoticeKind
from bot.store.database import Row, Transaction
from bot.values.rows import GameId, PlayerId

_COLUMNS = [field.name for field in fields(Notice) if field.name not in ("id", "whom")]


class NoticesChanged:
    pass


def _notice(row: Row) -> Notice:
    values = {name: row[name] for name in _COLUMNS}
    values |= {"kind": NoticeKind(row["kind"]), "closed": bool(row["closed"])}
    return Notice(id=row["id"], whom=tuple(PlayerId(int(player)) for player in row["whom"].split()), **values)


async def _first(tx: Transaction, condition: str, value: object) -> Notice | None:
    row = await tx.first(f"SELECT * FROM club_notices WHERE {condition}", [value])
    return _notice(row) if row else None


async def get(tx: Transaction, notice_id: int) -> Notice | None:
    return await _first(tx, "id = ?", notice_id)


async def of_seek(tx: Transaction, seek_id: int) -> Notice | None:
    return await _first(tx, "seek_id = ? AND NOT closed", seek_id)


async def vacancy_of(tx: Transaction, game_id: GameId) -> Notice | None:
    return await _first(tx, "game_id = ? AND kind = 'vacancy' AND NOT closed", game_id)


async def add(tx: Transaction, notice: Notice) -> None:
    await tx.run(
        f"INSERT INTO club_notices (whom, {', '.join(_COLUMNS)}) VALUES (?{', ?' * len(_COLUMNS)})",
        [" ".join(map(str, notice.whom)), *(getattr(notice, name) for name in _COLUMNS)],
    )
    tx.tell(NoticesChanged())


async def revise(tx: Transaction, notice: Notice, *, closed: bool = False) -> None:
    """Its message is out of date."""
    await tx.run(
        "UPDATE club_notices SET revision = revision + 1, due_at = coalesce(due_at, 0), closed = :closed,"
        " lapses_at = iif(:closed, NULL, lapses_at) WHERE id = :id",
        {"closed": closed, "id": notice.id},
    )
    tx.tell(NoticesChanged())


async def remove(tx: Transaction, notice: Notice) -> None:
    await tx.run("DELETE FROM club_notices WHERE id = ?", [notice.id])


async def owed(tx: Transaction) -> list[tuple[int, int, float]]:
    """For each channel: its id, its oldest notice that is owed, and the earliest time at which any of them is."""
    rows = await tx.run(
        "SELECT channel_id, min(id), min(due_at) FROM club_notices WHERE due_at IS NOT NULL GROUP BY channel_id"
    )
    return [(row[0], row[1], row[2]) for row in rows]


async def note_try(tx: Transaction, notice: Notice, at: float | None) -> None:
    await tx.run("UPDATE club_notices SET tried_at = ? WHERE id = ?", [at, notice.id])


async def note_sent(tx: Transaction, notice: Notice, message_id: int, *, current: bool) -> None:
    await tx.run(
        "UPDATE club_notices SET message_id = ?, refused_at = NULL, due_at = iif(revision = ? AND ?, NULL, 0)"
        " WHERE id = ?",
        [message_id, notice.revision, current, notice.id],
    )


async def postpone_channel(tx: Transaction, channel_id: int, now: float, until: float, give_up_before: float) -> None:
    owed_there = "channel_id = :channel AND due_at IS NOT NULL"
    values = {"channel": channel_id, "now": now, "until": until, "before": give_up_before}
    await tx.run(f"DELETE FROM club_notices WHERE {owed_there} AND refused_at <= :before", values)
    await tx.run(
        f"UPDATE club_notices SET due_at = :until, refused_at = coalesce(refused_at, :now) WHERE {owed_there}", values
    )


async def hasten_channel(tx: Transaction, channel_id: int) -> None:
    await tx.run("UPDATE club_notices SET due_at = 0 WHERE channel_id = ? AND due_at IS NOT NULL", [channel_id])
    tx.tell(NoticesChanged())


async def move(tx: Transaction, notice: Notice, channel_id: int) -> None:
    """Its message is deleted, and another is posted there."""
    await revise(tx, notice, closed=True)
    await add(tx, replace(notice, channel_id=channel_id, message_id=None, due_at=0, tried_at=None, refused_at=None))


async def on_show(tx: Transaction, channel_id: int) -> list[Notice]:
    """The seeks and seats that a channel shows, or is about to."""
    sql = "SELECT * FROM club_notices WHERE channel_id = ? AND kind IN ('seek', 'vacancy') AND NOT closed ORDER BY id"
    return [_notice(row) for row in await tx.run(sql, [channel_id])]


async def redirect(tx: Transaction, old_channel: int, new_channel: int | None) -> None:
    """Seeks, seats and what has not gone out follow the club channel. With none, a seek is shown where it was made."""
    for notice in await on_show(tx, old_channel):
        if notice.tried_at is not None:
            await move(tx, notice, old_channel)  # Now it has not gone out.
    unsent = "channel_id = :old AND due_at IS NOT NULL AND tried_at IS NULL AND NOT closed"
    target = "coalesce(:new, (SELECT channel_id FROM seeks WHERE id = seek_id))"
    values = {"old": old_channel, "new": new_channel}
    await tx.run(f"DELETE FROM club_notices WHERE {unsent} AND {target} IS NULL", values)
    await tx.run(f"UPDATE club_notices SET channel_id = {target}, due_at = 0 WHERE {unsent}", values)
    tx.tell(NoticesChanged())


async def lapsed(tx: Transaction, now: float) -> list[Notice]:
    return [_notice(row) for row in await tx.run("SELECT * FROM club_notices WHERE lapses_at <= ?", [now])]


async def next_lapse(tx: Transaction) -> float | None:
    at: float | None = (await tx.run("SELECT min(lapses_at) FROM club_notices WHERE lapses_at IS NOT NULL"))[0][0]
    return at
