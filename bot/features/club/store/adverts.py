"""The seeks and seats that are on show. Each change adds a post, which brings the message up to date."""

from dataclasses import fields, replace

from bot.features.club.model.rows import Advert, ClubPost, lane_of
from bot.store import outbox
from bot.store.database import Transaction
from bot.values.posts import Place, Post
from bot.values.rows import GameId

_COLUMNS = [field.name for field in fields(Advert) if field.name != "id"]


class AdvertChanged:
    pass


async def _where(tx: Transaction, condition: str, value: object) -> list[Advert]:
    return [Advert(**row) for row in await tx.run(f"SELECT * FROM adverts WHERE {condition}", [value])]


async def get(tx: Transaction, advert_id: int) -> Advert | None:
    return next(iter(await _where(tx, "id = ?", advert_id)), None)


async def of_seek(tx: Transaction, seek_id: int) -> Advert | None:
    return next(iter(await _where(tx, "seek_id = ? AND NOT closed", seek_id)), None)


async def of_game(tx: Transaction, game_id: GameId) -> Advert | None:
    return next(iter(await _where(tx, "game_id = ? AND NOT closed", game_id)), None)


async def on_show(tx: Transaction, channel_id: int) -> list[Advert]:
    """Those that a channel shows, or is about to."""
    return await _where(tx, "channel_id = ? AND NOT closed ORDER BY id", channel_id)


async def lapsed(tx: Transaction, now: float) -> list[Advert]:
    return await _where(tx, "lapses_at <= ?", now)


async def next_lapse(tx: Transaction) -> float | None:
    at: float | None = (await tx.run("SELECT min(lapses_at) FROM adverts WHERE lapses_at IS NOT NULL"))[0][0]
    return at


async def add(tx: Transaction, advert: Advert) -> None:
    (row,) = await tx.run(
        f"INSERT INTO adverts ({', '.join(_COLUMNS)}) VALUES ({', '.join('?' * len(_COLUMNS))}) RETURNING id",
        [getattr(advert, name) for name in _COLUMNS],
    )
    await revise(tx, replace(advert, id=row["id"]))


async def revise(tx: Transaction, advert: Advert, *, closed: bool = False) -> None:
    """Its message is out of date."""
    if closed:
        await tx.run("UPDATE adverts SET closed = 1, lapses_at = NULL WHERE id = ?", [advert.id])
    place, values = Place(advert.guild_id, advert.channel_id), {"advert": advert.id}
    await outbox.add(
        tx, Post(ClubPost.ADVERT, lane_of(advert.channel_id), place, advert.made_at, values, due_at=advert.held_until)
    )
    tx.tell(AdvertChanged())


async def put_message(tx: Transaction, advert_id: int, message_id: int) -> None:
    await tx.run("UPDATE adverts SET message_id = ? WHERE id = ?", [message_id, advert_id])


async def remove(tx: Transaction, advert_id: int) -> None:
    await tx.run("DELETE FROM adverts WHERE id = ?", [advert_id])
