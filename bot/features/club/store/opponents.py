"""Who has sat at a table with whom."""

import json
from collections.abc import Collection

from bot.store.database import Transaction
from bot.values.rows import NO_SERVER, GameId, PlayerId, User

_AT_THE_TABLE = (
    "SELECT player_id FROM seats WHERE game_id = g.id UNION SELECT starter_id FROM seats WHERE game_id = g.id"
    " UNION SELECT player_id FROM log WHERE game_id = g.id AND kind = 'seat'"
)
_OWN_GAMES = (
    "SELECT game_id FROM seats WHERE player_id = :player UNION SELECT game_id FROM seats WHERE starter_id = :player"
    " UNION SELECT game_id FROM log_players WHERE player_id = :player"
)


async def playing(tx: Transaction, guild_id: int, players: Collection[PlayerId]) -> set[frozenset[PlayerId]]:
    """The pairs in which one of these players shares a running game of the server."""
    rows = await tx.run(
        "SELECT own.player_id, other.player_id FROM json_each(?) CROSS JOIN seats own ON own.player_id = value"
        " CROSS JOIN games g ON g.id = own.game_id"
        " CROSS JOIN seats other ON other.game_id = g.id AND other.player_id != own.player_id"
        " WHERE own.finished = 0 AND g.guild_id = ? AND g.status = 'playing'",
        [json.dumps(list(players)), guild_id],
    )
    return {frozenset(row) for row in rows}


async def met_in_private(tx: Transaction, player: PlayerId, game_id: GameId | None = None) -> dict[PlayerId, User]:
    """The other people of a player's private games and lobbies, or of one of them. The latest come first."""
    rows = await tx.run(
        "SELECT i.player_id, discord_id, name, username"
        f" FROM ({_OWN_GAMES}) own CROSS JOIN games g ON g.id = own.game_id"
        f" CROSS JOIN identities i ON i.player_id IN ({_AT_THE_TABLE}) AND i.guild_id = g.guild_id"
        " WHERE g.guild_id = :guild AND i.player_id != :player AND g.id = coalesce(:game, g.id)"
        " GROUP BY i.player_id ORDER BY max(g.opened_at) DESC, i.player_id",
        {"player": player, "guild": NO_SERVER, "game": game_id},
    )
    return {row[0]: User(row["discord_id"], row["name"], row["username"], row["name"]) for row in rows}
