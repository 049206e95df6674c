"""One game's rows: the game itself, its seats, its log and its votes."""

from collections.abc import Iterable
from dataclasses import astuple, dataclass, fields
from operator import itemgetter

from bot.store import people, servers
from bot.store.database import Row, Statement, Transaction
from bot.values.checkpoints import Checkpoint
from bot.values.clock import Cause, Clock, Pings
from bot.values.quiet_hours import QuietHours
from bot.values.rows import Chair, Entry, Game, GameId, ServerSettings, Status, Vote

_GAME = [field.name for field in fields(Game) if field.name not in ("clock", "pings")]
_CHAIR = [field.name for field in fields(Chair) if field.name != "person"]
_game_in, _chair_in = itemgetter(*_GAME), itemgetter(*_CHAIR)
_ROW = "SELECT * FROM games WHERE id = ?"
_SEATS = (
    f"SELECT s.*, {people.COLUMNS} FROM games g JOIN seats s ON s.game_id = g.id"
    " LEFT JOIN players p ON p.id = s.player_id"
    " LEFT JOIN identities i ON i.player_id = p.id AND i.guild_id = g.guild_id WHERE g.id = ? ORDER BY s.seat"
)
_VOTES = "SELECT motion, subject, voter, spent, refused, due FROM votes WHERE game_id = ?"
_SERVER = "SELECT servers.* FROM games JOIN servers USING (guild_id) WHERE games.id = ?"
_UNTOLD = (
    "SELECT 1 FROM games g JOIN outbox ON game_id = g.id WHERE g.id = ? AND"
    " (kind = 'board' AND waiting_seq BETWEEN first_seq AND last_seq OR kind IN ('restored', 'resumed', 'moved'))"
)
_UNLESS_KNOWN = "game_id = (SELECT id FROM games WHERE id = ? AND version IS NOT ?)"
_LOG = f"SELECT seq, kind, seat, body, at, player_id, origin, absence FROM log WHERE {_UNLESS_KNOWN} ORDER BY seq"
_CHECKPOINT = f"SELECT seq, position, digest FROM checkpoints WHERE {_UNLESS_KNOWN}"


@dataclass(slots=True)
class Parts:
    chairs: list[Chair]
    votes: set[Vote]
    server: ServerSettings
    untold: bool
    """Whether the post that first calls the player to act, or says that the game goes on, is still in the outbox."""
    log: list[Entry]
    checkpoint: Checkpoint | None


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
    game = Game(clock=clock, pings=pings, **dict(zip(_GAME, _game_in(row), strict=True)))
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
    row = await tx.first(_ROW, [game_id])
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
    row = to_row(game)
    await tx.run(f"INSERT INTO games ({', '.join(row)}) VALUES ({', '.join('?' * len(row))})", list(row.values()))


async def update(tx: Transaction, before: Game, game: Game) -> None:
    """Write only the columns that changed, which leaves the other columns' indexes alone."""
    if game == before:
        return
    stored = to_row(before)
    if changed := {name: value for name, value in to_row(game).items() if value != stored[name]}:
        assignments = ", ".join(f"{name} = ?" for name in changed)
        await tx.each(f"UPDATE games SET {assignments} WHERE id = ?", [[*changed.values(), game.id]])


async def parts(tx: Transaction, game: Game, *, with_log: bool) -> Parts:
    return _parts(*await tx.together(*_queries(game.id, None if with_log else game.version)))


async def with_parts(tx: Transaction, game_id: GameId, known_version: int | None) -> tuple[Game, Parts] | None:
    """Both in one trip. The log is left out if the game is still at the version that is known."""
    found, *rest = await tx.together((_ROW, [game_id]), *_queries(game_id, known_version))
    return (from_row(found[0]), _parts(*rest)) if found else None


def _queries(game_id: GameId, known_version: int | None) -> list[Statement]:
    return [
        *((sql, [game_id]) for sql in (_SEATS, _VOTES, _SERVER, _UNTOLD)),
        *((sql, [game_id, known_version]) for sql in (_LOG, _CHECKPOINT)),
    ]


def _parts(*rows: list[Row]) -> Parts:
    seats, votes, server, untold, log, checkpoints = rows
    return Parts(
        list(map(_chair, seats)),
        {Vote(*row) for row in votes},
        servers.from_rows(server),
        bool(untold),
        list(map(Entry._make, log)),
        Checkpoint(*checkpoints[0]) if checkpoints else None,
    )


def _chair(row: Row) -> Chair:
    seat, *rest = _chair_in(row)
    return Chair(seat, people.from_row(row) if row["player_id"] else None, *rest)


async def put_chairs(tx: Transaction, game_id: GameId, before: list[Chair], seated: list[Chair]) -> None:
    """While everyone keeps their seat, only the columns that changed are written."""
    if list(map(_holder, before)) == list(map(_holder, seated)):
        for old, new in zip(before, seated, strict=True):
            if old is not new and (changed := [name for name in _CHAIR if getattr(old, name) != getattr(new, name)]):
                sql = f"UPDATE seats SET {', '.join(f'{name} = ?' for name in changed)} WHERE game_id = ? AND seat = ?"
                await tx.each(sql, [[*(getattr(new, name) for name in changed), game_id, new.seat]])
        return
    await tx.each("DELETE FROM seats WHERE game_id = ?", [[game_id]])
    await tx.each(
        f"INSERT INTO seats (game_id, player_id, {', '.join(_CHAIR)}) VALUES (?, ?{', ?' * len(_CHAIR)})",
        ([game_id, c.person and c.person.id, *(getattr(c, name) for name in _CHAIR)] for c in seated),
    )


async def put_draft(tx: Transaction, game: Game, chair: Chair) -> None:
    """With the time of the activity. It is dropped if the game has moved on, which would have cleared it."""
    unmoved, values = "id = ? AND version = ? AND status = 'playing'", [game.id, game.version]
    await tx.each(
        f"UPDATE seats SET draft = ? WHERE seat = ? AND game_id = (SELECT id FROM games WHERE {unmoved})",
        [[chair.draft, chair.seat, *values]],
    )
    await tx.each(f"UPDATE games SET active_at = max(active_at, ?) WHERE {unmoved}", [[game.active_at, *values]])


def _holder(chair: Chair) -> tuple[int, int | None]:
    return chair.seat, chair.person.id if chair.person else None


async def append(tx: Transaction, game_id: GameId, entries: Iterable[Entry]) -> None:
    await tx.each(
        "INSERT INTO log (game_id, seq, kind, seat, body, at, player_id, origin, absence)"
        " VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
        ([game_id, e.seq, e.kind, e.seat, e.body, e.at, e.player_id, e.origin, e.absence] for e in entries),
    )


async def put_checkpoint(tx: Transaction, game_id: GameId, checkpoint: Checkpoint | None) -> None:
    if checkpoint is None:
        await tx.each("DELETE FROM checkpoints WHERE game_id = ?", [[game_id]])
    else:
        row = game_id, checkpoint.seq, checkpoint.position, checkpoint.digest
        await tx.each("REPLACE INTO checkpoints VALUES (?, ?, ?, ?)", [row])


async def put_votes(tx: Transaction, game_id: GameId, cast: Iterable[Vote]) -> None:
    await tx.run("DELETE FROM votes WHERE game_id = ?", [game_id])
    await tx.each("INSERT INTO votes VALUES (?, ?, ?, ?, ?, ?, ?)", ([game_id, *astuple(vote)] for vote in cast))
