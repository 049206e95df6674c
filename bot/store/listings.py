"""Questions about many games, answered without replaying any."""

from bot.store import games
from bot.store.database import Transaction
from bot.store.rows import Game, GameId, PlayerId

_UNFINISHED = "status IN ('lobby', 'playing', 'dormant')"


async def of_player(tx: Transaction, player: PlayerId) -> list[Game]:
    """A player's unfinished games: those that wait for them first, the longest wait on top."""
    rows = await tx.run(
        f"SELECT g.* FROM seats s CROSS JOIN games g ON g.id = s.game_id WHERE s.player_id = ? AND {_UNFINISHED}"
        " ORDER BY status = 'playing' AND to_act = seat OR status = 'lobby' AND kept DESC,"
        " status = 'dormant', waiting_since",
        [player],
    )
    return [games.from_row(row) for row in rows]


async def of_server(tx: Transaction, guild_id: int, most: int, skip: int = 0) -> list[Game]:
    """A server's unfinished games: those that cannot be posted first, then the longest wait."""
    rows = await tx.run(
        f"SELECT * FROM games WHERE guild_id = ? AND {_UNFINISHED}"
        " ORDER BY parked IS NULL, status = 'dormant', waiting_since LIMIT ? OFFSET ?",
        [guild_id, most, skip],
    )
    return [games.from_row(row) for row in rows]


async def open_in_server(tx: Transaction, guild_id: int) -> int:
    rows = await tx.run("SELECT count(*) FROM games WHERE guild_id = ? AND status IN ('lobby', 'playing')", [guild_id])
    return int(rows[0][0])


async def seats_held(tx: Transaction, discord_id: int) -> int:
    """In open games, not counting invitations, which others could pile up."""
    rows = await tx.run(
        "SELECT count(*) FROM seats s CROSS JOIN games g ON g.id = s.game_id WHERE status IN ('lobby', 'playing')"
        " AND NOT kept AND s.player_id = (SELECT player_id FROM identities WHERE discord_id = ?)",
        [discord_id],
    )
    return int(rows[0][0])


async def waiting_for_computers(tx: Transaction) -> list[tuple[GameId, int]]:
    """Each such game with its server."""
    rows = await tx.run(
        "SELECT g.id, g.guild_id FROM games g INDEXED BY one_game_to_a_channel"
        " CROSS JOIN seats s ON s.game_id = g.id AND s.seat = g.to_act"
        " WHERE status IN ('lobby', 'playing') AND computer IS NOT NULL"
    )
    return [(row["id"], row["guild_id"]) for row in rows]
