"""Tournaments, with their entrants and their pairings."""

from dataclasses import dataclass, fields

from bot.features.tournaments.model.rows import (
    Entrant,
    Happening,
    HappeningKind,
    Pairing,
    Phase,
    Tournament,
    Withdrawal,
)
from bot.store import outbox, people
from bot.store.database import Row, Transaction
from bot.values.personal import PersonalData
from bot.values.posts import Place, Post
from bot.values.rows import Game, GameId, PlayerId
from rules import Seat

_COLUMNS = [
    field.name for field in fields(Tournament) if field.name not in ("id", "entrants", "pairings", "happenings")
]
_UNFINISHED = "phase IN ('sign-up', 'running')"
_TOOK_A_TURN = (
    "EXISTS (SELECT 1 FROM log t WHERE t.game_id = g.id AND t.seat = {} AND t.kind = 'move' AND t.body LIKE '% turn %')"
)
_ENTRANTS = (
    f"SELECT e.*, {people.COLUMNS} FROM entrants e JOIN players p ON p.id = e.player_id"
    " LEFT JOIN identities i ON i.player_id = p.id AND i.guild_id = ? WHERE tournament_id = ? ORDER BY seed"
)
PERSONAL = PersonalData(
    download={
        "tournaments": "SELECT tournament_id, guild_id, name, season, seed, withdrawal, withdrawn_in, played,"
        " (SELECT count(*) FROM entrants e WHERE e.tournament_id = id AND e.removed_by = :player) AS withdrawn_by_you"
        " FROM entrants JOIN tournaments ON id = tournament_id WHERE player_id = :player",
        "pairings": "SELECT tournament_id, stage, pool, game_id, iif(first_id = :player, first_points, second_points)"
        " AS points, forfeited_by IS :player AS forfeited FROM entrants CROSS JOIN pairings USING (tournament_id)"
        " WHERE player_id = :player AND :player IN (first_id, second_id)",
    },
)


class TournamentDue:
    """A tournament has something to do."""


@dataclass(frozen=True, slots=True)
class Ended:
    """A game that is over, and that its pairing does not show yet."""

    number: int
    result: str
    absence: str | None
    seat: Seat | None
    """The one that dropped out, if any."""
    origin: str | None
    took_a_turn: tuple[bool, bool]
    """By seat."""


async def get(tx: Transaction, guild_id: int | None, tournament_id: int) -> Tournament | None:
    """With a server, only if it is that server's."""
    row = await tx.first(
        "SELECT * FROM tournaments WHERE id = ? AND guild_id = coalesce(?, guild_id)", [tournament_id, guild_id]
    )
    if row is None:
        return None
    tournament = _bare(row)
    entrants = await tx.run(_ENTRANTS, [tournament.guild_id, tournament_id])
    pairings = await tx.run("SELECT * FROM pairings WHERE tournament_id = ? ORDER BY number", [tournament_id])
    tournament.entrants = {row["player_id"]: _entrant(row) for row in entrants}
    tournament.pairings = {row["number"]: _pairing(row) for row in pairings}
    return tournament


async def of_server(tx: Transaction, guild_id: int) -> list[Tournament]:
    """The latest first, without entrants or pairings."""
    return list(map(_bare, await tx.run("SELECT * FROM tournaments WHERE guild_id = ? ORDER BY id DESC", [guild_id])))


def _bare(row: Row) -> Tournament:
    tournament = Tournament(id=row["id"], **{name: row[name] for name in _COLUMNS})
    tournament.phase = Phase(tournament.phase)
    return tournament


def _entrant(row: Row) -> Entrant:
    why = Withdrawal(row["withdrawal"]) if row["withdrawal"] else None
    return Entrant(people.from_row(row), row["seed"], why, row["withdrawn_in"], bool(row["played"]), row["removed_by"])


def _pairing(row: Row) -> Pairing:
    return Pairing(
        number=row["number"],
        stage=row["stage"],
        pool=row["pool"],
        pair=(row["first_id"], row["second_id"]),
        begun=bool(row["begun"]),
        game_id=row["game_id"],
        points=None if row["first_points"] is None else (row["first_points"], row["second_points"]),
        forfeited_by=row["forfeited_by"],
        forfeit=bool(row["forfeit"]),
    )


async def insert(tx: Transaction, tournament: Tournament) -> int:
    (row,) = await tx.run(
        f"INSERT INTO tournaments ({', '.join(_COLUMNS)}) VALUES ({', '.join('?' * len(_COLUMNS))}) RETURNING id",
        [getattr(tournament, name) for name in _COLUMNS],
    )
    return int(row["id"])


async def update(tx: Transaction, before: Tournament, after: Tournament, now: float) -> None:
    """Write what has changed, and the posts that tell of it."""
    own = after.id
    await tx.run(
        f"UPDATE tournaments SET {', '.join(f'{name} = ?' for name in _COLUMNS)} WHERE id = ?",
        [*(getattr(after, name) for name in _COLUMNS), own],
    )
    await tx.run_many(
        "DELETE FROM entrants WHERE tournament_id = ? AND player_id = ?",
        ([own, player] for player in before.entrants.keys() - after.entrants.keys()),
    )
    await tx.run_many(
        "REPLACE INTO entrants VALUES (?, ?, ?, ?, ?, ?, ?)",
        (
            [own, p, e.seed, e.withdrawal, e.withdrawn_in, e.played, e.removed_by]
            for p, e in after.entrants.items()
            if e != before.entrants.get(p)
        ),
    )
    await tx.run_many(
        "REPLACE INTO pairings VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        (
            [
                *(own, p.number, p.stage, p.pool, *p.pair, p.begun, p.game_id),
                *(*(p.points or (None, None)), p.forfeited_by, p.forfeit),
            ]
            for p in after.pairings.values()
            if p != before.pairings.get(p.number)
        ),
    )
    await outbox.add(tx, *(_post(after, happening, now) for happening in after.happenings))
    if after.due_at is not None:
        tx.tell(TournamentDue())


def _post(tournament: Tournament, happening: Happening, now: float) -> Post:
    place = Place(tournament.guild_id, tournament.channel_id)
    if happening.kind is HappeningKind.CALLED_OFF_DIRECTLY:
        place = Place(tournament.guild_id, player=PlayerId(happening.subject))
    values = {"tournament": tournament.id, "stage": happening.stage, "subject": happening.subject}
    return Post(happening.kind, f"tournament/{tournament.id}", place, now, values)


async def call_attention(tx: Transaction, tournament_id: int) -> None:
    await tx.run(f"UPDATE tournaments SET due_at = 0 WHERE id = ? AND {_UNFINISHED}", [tournament_id])
    tx.tell(TournamentDue())


async def put_off(tx: Transaction, tournament_id: int, until: float) -> None:
    await tx.run("UPDATE tournaments SET due_at = ? WHERE id = ?", [until, tournament_id])


async def unfinished_in(tx: Transaction, guild_id: int, channel_id: int) -> list[int]:
    sql = f"SELECT id FROM tournaments WHERE guild_id = ? AND channel_id = ? AND {_UNFINISHED}"
    return [row["id"] for row in await tx.run(sql, [guild_id, channel_id])]


async def entered_by(tx: Transaction, player: PlayerId) -> list[int]:
    """The unfinished ones."""
    rows = await tx.run(
        f"SELECT id FROM entrants JOIN tournaments ON id = tournament_id WHERE player_id = ? AND {_UNFINISHED}",
        [player],
    )
    return [row["id"] for row in rows]


async def ever_entered(tx: Transaction, player: PlayerId) -> list[Tournament]:
    """In every server, the latest first, without entrants or pairings."""
    rows = await tx.run(
        "SELECT t.* FROM entrants JOIN tournaments t ON id = tournament_id WHERE player_id = ? ORDER BY id DESC",
        [player],
    )
    return list(map(_bare, rows))


async def earliest(tx: Transaction) -> tuple[int, float] | None:
    row = await tx.first("SELECT id, due_at FROM tournaments WHERE due_at IS NOT NULL ORDER BY due_at LIMIT 1")
    return (row["id"], row["due_at"]) if row else None


async def newly_ended(tx: Transaction, tournament_id: int) -> list[Ended]:
    rows = await tx.run(
        f"SELECT number, result, absence, seat, origin, {_TOOK_A_TURN.format(1)} AS first,"
        f" {_TOOK_A_TURN.format(2)} AS second FROM pairings p JOIN games g ON g.id = p.game_id"
        " LEFT JOIN log l ON l.game_id = g.id AND seq = version AND kind = 'end'"
        " WHERE p.tournament_id = ? AND first_points IS NULL AND status = 'over'",
        [tournament_id],
    )
    return [
        Ended(r["number"], r["result"], r["absence"], r["seat"], r["origin"], (bool(r["first"]), bool(r["second"])))
        for r in rows
    ]


async def id_of_game(tx: Transaction, game: Game) -> int | None:
    """A game that went on after its tournament was called off is strict no longer, and belongs to none."""
    row = await tx.first("SELECT tournament_id FROM pairings WHERE game_id = ?", [game.id]) if game.strict else None
    return row["tournament_id"] if row else None


async def parked_games(tx: Transaction) -> list[GameId]:
    rows = await tx.run(
        "SELECT g.id FROM tournaments t CROSS JOIN pairings p ON p.tournament_id = t.id"
        " CROSS JOIN games g ON g.id = p.game_id"
        " WHERE phase = 'running' AND first_points IS NULL AND parked IS NOT NULL"
    )
    return [row["id"] for row in rows]


async def put_message(tx: Transaction, tournament_id: int, message_id: int) -> None:
    await tx.run("UPDATE tournaments SET message_id = ? WHERE id = ?", [message_id, tournament_id])
