"""One game's rows: the game itself, its seats, its log and its votes."""

from collections.abc import Iterable
from dataclasses import astuple, fields

from bot.store import people
from bot.store.database import Row, Transaction
from bot.values.clock import Cause, Clock, Pings
from bot.values.quiet_hours import QuietHours
from bot.values.rows import Chair, Entry, Game, GameId, Status, Vote

_GAME = [field.name for field in fields(Game) if field.name not in ("clock", "pings")]
_CHAIR = [field.name for field in fields(Chair) if field.name != "person"]


def from_row(row: Row) -> Game:
    clock = Clock(
        began=row["waiting_since"],
        allowed=row["clock_allowed"],
        used=row["clock_used"],
        since=row["clock_since"],
        causes=frozenset(map(Cause, row["clock_causes"].split())),
        ran_out=bool(row["clock_ran_out"]),
        quiet=QuietHours(row["clock_zone"], row["clock_quiet_from"], row["clock_quiet_until"]),
        confirmed=row["clock_confirmed"],
    )
    pings = Pings(row["told_at"], row["ping_due"], row["reminders"], bool(row["last_call"]), bool(row["overdue"]))
    game = Game(clock=clock, pings=pings, **{name: row[name] for name in _GAME})
    game.status = Status(game.status)
    return game


def to_row(game: Game) -> dict[str, object]:
    clock, pings = game.clock, game.pings
    return {name: getattr(game, name) for name in _GAME} | {
        "waiting_since": clock.began,
        "clock_allowed": clock.allowed,
        "clock_used": clock.used,
        "clock_confirmed": clock.confirmed,
        "clock_since": clock.since,
        "clock_causes": " ".join(sorted(clock.causes)),
        "clock_ran_out": clock.ran_out,
        "clock_zone": clock.quiet.zone,
        "clock_quiet_from": clock.quiet.start,
        "clock_quiet_until": clock.quiet.end,
        "told_at": pings.told_at,
        "ping_due": pings.owed_at,
        "reminders": pings.reminders,
        "last_call": pings.last_call,
        "overdue": pings.overdue,
    }


async def get(tx: Transaction, game_id: GameId) -> Game | None:
    row = await tx.first("SELECT * FROM games WHERE id = ?", [game_id])
    return from_row(row) if row else None


async def in_channel(tx: Transaction, channel_id: int) -> Game | None:
    """The lobby or running game that holds a channel."""
    row = await tx.first(
        "SELECT * FROM games WHERE nullif(channel_id, 0) = ? AND status IN ('lobby', 'playing')", [channel_id]
    )
    return from_row(row) if row else None


async def with_code(tx: Transaction, code: str) -> GameId | None:
    """The game whose lobby or open seat has it."""
    sql = "SELECT id FROM games WHERE code = :code UNION ALL SELECT game_id FROM seats WHERE code = :code"
    row = await tx.first(sql, {"code": code})
    return GameId(row[0]) if row else None


async def latest_in_channel(tx: Transaction, channel_id: int) -> Game | None:
    """The channel's running game, or else the one that was played there last."""
    row = await tx.first(
        "SELECT * FROM games WHERE channel_id = ? AND status NOT IN ('lobby', 'cancelled')"
        " ORDER BY status = 'playing' DESC, coalesce(ended_at, waiting_since) DESC, rowid DESC LIMIT 1",
        [channel_id],
    )
    return from_row(row) if row else None


async def insert(tx: Transaction, game: Game) -> None:
    row = to_row(game)
    await tx.run(f"INSERT INTO games ({', '.join(row)}) VALUES ({', '.join('?' * len(row))})", list(row.values()))


async def update(tx: Transaction, before: Game, game: Game) -> None:
    """Write only the columns that changed, which leaves the other columns' indexes alone."""
    if game == before:
        return
    stored = to_row(before)
    if changed := {name: value for name, value in to_row(game).items() if value != stored[name]}:
        assignments = ", ".join(f"{name} = ?" for name in changed)
        await tx.run(f"UPDATE games SET {assignments} WHERE id = ?", [*changed.values(), game.id])


async def chairs(tx: Transaction, game: Game) -> list[Chair]:
    rows = await tx.run(
        f"SELECT s.*, {people.COLUMNS} FROM seats s LEFT JOIN players p ON p.id = s.player_id"
        " LEFT JOIN identities i ON i.player_id = p.id AND i.guild_id = ? WHERE s.game_id = ? ORDER BY s.seat",
        [game.guild_id, game.id],
    )
    return [
        Chair(person=people.from_row(row) if row["player_id"] else None, **{name: row[name] for name in _CHAIR})
        for row in rows
    ]


async def put_chairs(tx: Transaction, game_id: GameId, seated: Iterable[Chair]) -> None:
    await tx.run("DELETE FROM seats WHERE game_id = ?", [game_id])
    await tx.run_many(
        f"INSERT INTO seats (game_id, player_id, {', '.join(_CHAIR)}) VALUES (?, ?{', ?' * len(_CHAIR)})",
        ([game_id, c.person and c.person.id, *(getattr(c, name) for name in _CHAIR)] for c in seated),
    )


async def log(tx: Transaction, game_id: GameId) -> list[Entry]:
    rows = await tx.run(f"SELECT {', '.join(Entry._fields)} FROM log WHERE game_id = ? ORDER BY seq", [game_id])
    return [Entry(*row) for row in rows]


async def append(tx: Transaction, game_id: GameId, entries: Iterable[Entry]) -> None:
    await tx.run_many(
        "INSERT INTO log (game_id, seq, kind, seat, body, at, player_id, origin, absence)"
        " VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
        ([game_id, e.seq, e.kind, e.seat, e.body, e.at, e.player_id, e.origin, e.absence] for e in entries),
    )


async def votes(tx: Transaction, game_id: GameId) -> set[Vote]:
    rows = await tx.run("SELECT motion, subject, voter, spent, refused, due FROM votes WHERE game_id = ?", [game_id])
    return {Vote(*row) for row in rows}


async def put_votes(tx: Transaction, game_id: GameId, cast: Iterable[Vote]) -> None:
    await tx.run("DELETE FROM votes WHERE game_id = ?", [game_id])
    await tx.run_many("INSERT INTO votes VALUES (?, ?, ?, ?, ?, ?, ?)", ([game_id, *astuple(vote)] for vote in cast))
