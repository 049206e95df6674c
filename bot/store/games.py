"""One game's rows: the game itself, its seats, its log and its votes."""

from collections.abc import Iterable
from dataclasses import fields

from bot.store import people
from bot.store.database import Row, Transaction
from bot.store.rows import Chair, Entry, Game, GameId, Status, Vote

_GAME = [field.name for field in fields(Game)]
_CHAIR = [field.name for field in fields(Chair) if field.name != "person"]
_SEATS = (
    f"SELECT s.*, {people.COLUMNS} FROM seats s LEFT JOIN players p ON p.id = s.player_id"
    " LEFT JOIN identities i ON i.player_id = p.id AND i.guild_id = ? WHERE s.game_id = ? ORDER BY s.seat"
)
_LOG = "SELECT seq, kind, seat, body, at, player_id, origin FROM log WHERE game_id = ? ORDER BY seq"


def from_row(row: Row) -> Game:
    game = Game(**{name: row[name] for name in _GAME})
    game.status = Status(game.status)
    return game


async def get(tx: Transaction, game_id: GameId) -> Game | None:
    row = await tx.first("SELECT * FROM games WHERE id = ?", [game_id])
    return from_row(row) if row else None


async def in_channel(tx: Transaction, channel_id: int) -> Game | None:
    """The lobby or running game that holds a channel."""
    row = await tx.first("SELECT * FROM games WHERE channel_id = ? AND status IN ('lobby', 'playing')", [channel_id])
    return from_row(row) if row else None


async def latest_in_channel(tx: Transaction, channel_id: int) -> Game | None:
    """The channel's running game, or else the one that was played there last."""
    row = await tx.first(
        "SELECT * FROM games WHERE channel_id = ? AND status NOT IN ('lobby', 'cancelled')"
        " ORDER BY status = 'playing' DESC, coalesce(ended_at, waiting_since) DESC, rowid DESC LIMIT 1",
        [channel_id],
    )
    return from_row(row) if row else None


async def insert(tx: Transaction, game: Game) -> None:
    marks = ", ".join("?" * len(_GAME))
    await tx.run(f"INSERT INTO games ({', '.join(_GAME)}) VALUES ({marks})", [getattr(game, name) for name in _GAME])


async def update(tx: Transaction, before: Game, game: Game) -> None:
    """Write only the columns that changed, which leaves the other columns' indexes alone."""
    if changed := {name: getattr(game, name) for name in _GAME if getattr(game, name) != getattr(before, name)}:
        assignments = ", ".join(f"{name} = ?" for name in changed)
        await tx.each(f"UPDATE games SET {assignments} WHERE id = ?", [[*changed.values(), game.id]])


async def chairs(tx: Transaction, game: Game) -> list[Chair]:
    return list(map(_chair, await tx.run(_SEATS, [game.guild_id, game.id])))


async def parts(tx: Transaction, game: Game, *, with_log: bool) -> tuple[list[Chair], set[Vote], list[Entry]]:
    """A game's seats, its votes and, if it is wanted, its log."""
    seats, votes, *log = await tx.together(
        (_SEATS, [game.guild_id, game.id]),
        ("SELECT motion, subject, voter FROM votes WHERE game_id = ?", [game.id]),
        *([(_LOG, [game.id])] if with_log else []),
    )
    return list(map(_chair, seats)), {Vote(*row) for row in votes}, [Entry(*row) for rows in log for row in rows]


def _chair(row: Row) -> Chair:
    return Chair(person=people.from_row(row) if row["player_id"] else None, **{name: row[name] for name in _CHAIR})


async def put_chairs(tx: Transaction, game_id: GameId, seated: Iterable[Chair]) -> None:
    await tx.run("DELETE FROM seats WHERE game_id = ?", [game_id])
    await tx.each(
        f"INSERT INTO seats (game_id, player_id, {', '.join(_CHAIR)}) VALUES (?, ?{', ?' * len(_CHAIR)})",
        ([game_id, c.person and c.person.id, *(getattr(c, name) for name in _CHAIR)] for c in seated),
    )


async def append(tx: Transaction, game_id: GameId, entries: Iterable[Entry]) -> None:
    await tx.each(
        "INSERT INTO log (game_id, seq, kind, seat, body, at, player_id, origin) VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
        ([game_id, e.seq, e.kind, e.seat, e.body, e.at, e.player_id, e.origin] for e in entries),
    )


async def put_votes(tx: Transaction, game_id: GameId, cast: Iterable[Vote]) -> None:
    await tx.run("DELETE FROM votes WHERE game_id = ?", [game_id])
    await tx.each("INSERT INTO votes VALUES (?, ?, ?, ?)", ([game_id, v.motion, v.subject, v.voter] for v in cast))
