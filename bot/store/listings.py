"""Questions about many games, answered without replaying any."""

from bot.store import games
from bot.store.database import Transaction
from bot.values.rows import Game, GameId, PlayerId

_UNFINISHED = "status IN ('lobby', 'playing', 'dormant')"
_OWN = "seats s CROSS JOIN games g ON g.id = s.game_id AND s.finished = 0"
"""With a condition on ``s.player_id``, this reads none of that player's finished games."""
_SEARCHED = (
    "lower(g.id || ' ' || coalesce(date(g.ended_at, 'unixepoch'), '') || ' ' || coalesce("
    "(SELECT group_concat(coalesce(i.name, s.computer), ' ') FROM seats s LEFT JOIN identities i"
    " ON i.player_id = s.player_id AND i.guild_id = g.guild_id WHERE s.game_id = g.id), ''))"
)
_MOST_WORDS = 12


def _closest_first(search: str) -> tuple[str, dict[str, str]]:
    """The start of an ORDER BY, with its values: by how much of the search a game's id, last day and players hold.

    It leaves no game out, since a label also has words that only the surface knows.
    """
    words = {
        f"word{n}": word for n, word in enumerate(sorted(search.replace("#", " ").split(), key=len)[-_MOST_WORDS:])
    }
    found = " + ".join(f"length(:{name}) * (instr(text, lower(:{name})) > 0)" for name in words)
    return f"(SELECT {found} FROM (SELECT {_SEARCHED} AS text)) DESC, " if words else "", words


async def of_player(tx: Transaction, player: PlayerId) -> list[Game]:
    """A player's unfinished games, the longest wait on top."""
    rows = await tx.run(
        f"SELECT g.* FROM {_OWN} WHERE s.player_id = ? ORDER BY status = 'dormant', waiting_since",
        [player],
    )
    return [games.from_row(row) for row in rows]


async def latest_private(tx: Transaction, player: PlayerId) -> Game | None:
    """Of the private games that a player has begun or sits in, the one that ended last."""
    row = await tx.first(
        "SELECT * FROM games WHERE id IN (SELECT game_id FROM seats WHERE player_id = :player"
        "   UNION SELECT game_id FROM seats WHERE starter_id = :player)"
        " AND +guild_id = 0 AND +status = 'over' ORDER BY ended_at DESC, rowid DESC LIMIT 1",
        {"player": player},
    )
    return games.from_row(row) if row else None


async def ended_untold(tx: Transaction, player: PlayerId) -> list[Game]:
    """The finished private games whose last posts this player's direct messages have refused."""
    rows = await tx.run(
        "SELECT DISTINCT g.* FROM outbox o INDEXED BY outbox_refused CROSS JOIN games g ON g.id = o.game_id"
        " CROSS JOIN seats s ON s.game_id = g.id AND +s.player_id = o.player_id AND s.shut_out"
        " WHERE o.guild_id = 0 AND refused_at IS NOT NULL AND o.player_id = ? AND status = 'over'",
        [player],
    )
    return [games.from_row(row) for row in rows]


async def with_a_code_after(tx: Transaction, player: PlayerId) -> list[GameId]:
    """The running private games with an open seat in which this player has had a seat, and has none now."""
    rows = await tx.run(
        "SELECT DISTINCT g.id FROM seats s INDEXED BY seats_by_code"
        " CROSS JOIN readers r ON r.player_id = :player AND r.game_id = s.game_id"
        " CROSS JOIN games g ON g.id = s.game_id WHERE s.code IS NOT NULL AND status = 'playing'"
        " AND NOT EXISTS (SELECT 1 FROM seats WHERE game_id = g.id AND +player_id = :player)"
        " ORDER BY waiting_since DESC",
        {"player": player},
    )
    return [row["id"] for row in rows]


async def may_wait_for(tx: Transaction, player: PlayerId, besides: GameId) -> list[Game]:
    """Those of a player's other games in which something may wait for them, the longest wait on top."""
    rows = await tx.run(
        f"SELECT g.* FROM {_OWN} WHERE s.player_id = ? AND g.id != ?"
        " AND status IN ('lobby', 'playing') AND parked IS NULL AND (NOT s.shut_out OR g.guild_id = 0)"
        " AND (s.seat = to_act OR s.kept OR overdue OR EXISTS (SELECT 1 FROM votes WHERE game_id = g.id)"
        "  OR EXISTS (SELECT 1 FROM seats o LEFT JOIN identities i ON i.player_id = o.player_id"
        "   AND i.guild_id = g.guild_id WHERE o.game_id = g.id AND o.computer IS NULL AND coalesce(i.gone, 1)))"
        " ORDER BY waiting_since",
        [player, besides],
    )
    return [games.from_row(row) for row in rows]


async def due_to_move(tx: Transaction, player: PlayerId, timer_by: float, most: int) -> list[GameId]:
    """The games in which a player is to act, and whose timer rings by this time."""
    rows = await tx.run(
        f"SELECT g.id FROM {_OWN} CROSS JOIN timers t ON t.game_id = g.id"
        " WHERE s.player_id = ? AND s.seat = to_act AND status = 'playing' AND due_at <= ? ORDER BY due_at LIMIT ?",
        [player, timer_by, most],
    )
    return [row["id"] for row in rows]


async def reminding(tx: Transaction, player: PlayerId) -> list[GameId]:
    """The servers' games in which a player is to act, and whose outbox holds a reminder, the longest wait on top."""
    rows = await tx.run(
        f"SELECT g.id FROM {_OWN} WHERE s.player_id = ? AND s.seat = to_act"
        " AND parked IS NULL AND +g.guild_id != 0"
        " AND EXISTS (SELECT 1 FROM outbox WHERE game_id = g.id AND kind = 'reminder')"
        " ORDER BY waiting_since",
        [player],
    )
    return [row["id"] for row in rows]


async def of_server(tx: Transaction, guild_id: int, most: int, skip: int, search: str) -> list[Game]:
    """A server's unfinished games: those that cannot be posted first, then the longest wait."""
    closest, words = _closest_first(search)
    rows = await tx.run(
        f"SELECT * FROM games g WHERE guild_id = :guild AND {_UNFINISHED}"
        f" ORDER BY {closest}parked IS NULL, status = 'dormant', waiting_since LIMIT :most OFFSET :skip",
        {"guild": guild_id, "most": most, "skip": skip, **words},
    )
    return [games.from_row(row) for row in rows]


async def maybe_overdue(tx: Transaction, guild_id: int, now: float) -> list[Game]:
    """The running games whose time is used up, unless quiet hours or an outage have added some. Longest wait first."""
    rows = await tx.run(
        "SELECT * FROM games WHERE guild_id = ? AND status = 'playing'"
        " AND (clock_ran_out OR clock_since + clock_allowed - clock_used <= ?) ORDER BY waiting_since",
        [guild_id, now],
    )
    return [games.from_row(row) for row in rows]


async def viewable(
    tx: Transaction, guild_id: int, channel_id: int, player: PlayerId | None, search: str, most: int
) -> list[Game]:
    """The started games of a channel, a player's own, and those in that server that they have left, newest first."""
    closest, words = _closest_first(search)
    rows = await tx.run(
        "SELECT * FROM games g WHERE id IN (SELECT id FROM games WHERE channel_id = :channel"
        "   UNION SELECT game_id FROM seats WHERE player_id = :player"
        "   UNION SELECT game_id FROM seats WHERE starter_id = :player)"
        " AND (+guild_id IN (:guild, 0) OR EXISTS (SELECT 1 FROM seats WHERE game_id = g.id AND +player_id = :player))"
        f" AND setup IS NOT NULL ORDER BY {closest}opened_at DESC LIMIT :most",
        {"guild": guild_id, "channel": channel_id, "player": player, **words, "most": most},
    )
    return [games.from_row(row) for row in rows]


async def running_in(tx: Transaction, guild_id: int, channel_id: int | None) -> list[Game]:
    """The running games of a channel and its threads, or of the whole server."""
    rows = await tx.run(
        "SELECT * FROM games WHERE guild_id = :guild AND status = 'playing'"
        " AND (:channel IS NULL OR :channel IN (channel_id, parent_id))",
        {"guild": guild_id, "channel": channel_id},
    )
    return [games.from_row(row) for row in rows]


async def open_in_server(tx: Transaction, guild_id: int) -> int:
    rows = await tx.run("SELECT count(*) FROM games WHERE guild_id = ? AND status IN ('lobby', 'playing')", [guild_id])
    return int(rows[0][0])


async def seats_held(tx: Transaction, discord_id: int) -> int:
    """In open games, not counting invitations, which others could pile up."""
    rows = await tx.run(
        f"SELECT count(*) FROM {_OWN} WHERE status IN ('lobby', 'playing')"
        " AND NOT kept AND s.player_id = (SELECT player_id FROM identities WHERE discord_id = ?)",
        [discord_id],
    )
    return int(rows[0][0])


async def waiting_for_computers(tx: Transaction) -> list[tuple[GameId, int]]:
    """Each such game with its opener."""
    rows = await tx.run(
        "SELECT g.id, g.opener_id FROM games g INDEXED BY one_game_to_a_channel"
        " CROSS JOIN seats s ON s.game_id = g.id AND s.seat = g.to_act"
        " WHERE status IN ('lobby', 'playing') AND computer IS NOT NULL"
    )
    return [(row["id"], row["opener_id"]) for row in rows]


async def unfinished(tx: Transaction) -> list[GameId]:
    return [row["id"] for row in await tx.run(f"SELECT id FROM games WHERE {_UNFINISHED}")]


async def unaided_with(tx: Transaction, board: str) -> list[GameId]:
    """The unfinished games between people, without hints, whose set-up has this line."""
    rows = await tx.run(
        "SELECT id FROM games g INDEXED BY games_under_way"
        " WHERE status IN ('playing', 'dormant') AND NOT hints AND instr(setup, ?)"
        " AND (SELECT count(*) FROM seats WHERE game_id = g.id AND computer IS NULL) > 1",
        [board],
    )
    return [row["id"] for row in rows]


async def is_continued_unaided(tx: Transaction, board: str, by: int | None = None) -> bool:
    """Whether an import whose set-up has this line is being played without hints: by anyone, or ``by`` this user."""
    row = await tx.first(
        "SELECT 1 FROM games g INDEXED BY imports_under_way"
        " WHERE imported IS NOT NULL AND status IN ('playing', 'dormant') AND NOT hints AND instr(setup, :board)"
        " AND (SELECT count(*) FROM seats WHERE game_id = g.id AND computer IS NULL) > 1"
        " AND (:by IS NULL OR EXISTS"
        " (SELECT 1 FROM seats JOIN identities USING (player_id) WHERE game_id = g.id AND discord_id = :by))",
        {"board": board, "by": by},
    )
    return row is not None
