"""Players' places in the tutorial."""

from bot.store.database import Transaction
from bot.values.personal import PersonalData
from bot.values.rows import PlayerId

PERSONAL = PersonalData(
    download={
        "tutorial": "SELECT place FROM tutorial_progress WHERE player_id = :player",
    },
    erased=[("tutorial_progress", "player_id", "player_id")],
)


async def place(tx: Transaction, discord_id: int) -> str | None:
    row = await tx.first(
        "SELECT place FROM identities JOIN tutorial_progress USING (player_id) WHERE discord_id = ? LIMIT 1",
        [discord_id],
    )
    return row["place"] if row else None


async def has_reached_or_played(tx: Transaction, player: PlayerId, reached: str) -> bool:
    """Whether a player is at this place, or has taken a turn in a game that is over."""
    row = await tx.first(
        "SELECT 1 FROM tutorial_progress WHERE player_id = :player AND place = :reached UNION ALL"
        " SELECT 1 FROM seats CROSS JOIN games ON games.id = seats.game_id CROSS JOIN log ON log.game_id = games.id"
        " WHERE seats.player_id = :player AND status = 'over' AND log.player_id = :player AND instr(body, ' turn ')"
        " LIMIT 1",
        {"player": player, "reached": reached},
    )
    return row is not None


async def put_place(tx: Transaction, player: PlayerId, reached: str) -> None:
    await tx.run("REPLACE INTO tutorial_progress (player_id, place) VALUES (?, ?)", [player, reached])
