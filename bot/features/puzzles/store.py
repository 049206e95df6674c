"""Players' tries at puzzles, and the servers that have one posted each day."""

from bot.features.puzzles.model.levels import Daily, Standing, Try
from bot.store.database import Transaction
from bot.values.personal import PersonalData
from bot.values.rows import PlayerId

PERSONAL = PersonalData(
    download={
        "puzzles": "SELECT puzzle, level, standing FROM puzzle_tries WHERE player_id = :player ORDER BY id",
    },
    erased=[("puzzle_tries", "id", "player_id")],
)


async def tries(tx: Transaction, player: PlayerId) -> list[Try]:
    rows = await tx.run("SELECT puzzle, level, standing FROM puzzle_tries WHERE player_id = ? ORDER BY id", [player])
    return [Try(puzzle, level, Standing(standing)) for puzzle, level, standing in rows]


async def put_try(tx: Transaction, player: PlayerId, tried: Try) -> None:
    await tx.run(
        "INSERT INTO puzzle_tries (player_id, puzzle, level, standing) VALUES (?, ?, ?, ?)"
        " ON CONFLICT (player_id, puzzle) DO UPDATE SET standing = excluded.standing",
        [player, tried.puzzle, tried.level, tried.standing],
    )


async def daily_channel(tx: Transaction, guild_id: int) -> int | None:
    row = await tx.first("SELECT channel_id FROM daily_puzzles WHERE guild_id = ?", [guild_id])
    return row["channel_id"] if row else None


async def put_daily(tx: Transaction, guild_id: int, channel_id: int | None, language: str | None, now: float) -> Daily:
    """The first post is due at once, unless there has been one in the last day."""
    (row,) = await tx.run(
        "INSERT INTO daily_puzzles (guild_id, channel_id, language, due_at) VALUES (:guild, :channel, :language, :now)"
        " ON CONFLICT (guild_id) DO UPDATE SET channel_id = :channel, language = :language, due_at = max(due_at, :now)"
        " RETURNING *",
        {"guild": guild_id, "channel": channel_id, "language": language, "now": now},
    )
    return Daily(**row)


async def put_daily_time(tx: Transaction, guild_id: int, due_at: float) -> Daily:
    (row,) = await tx.run("UPDATE daily_puzzles SET due_at = ? WHERE guild_id = ? RETURNING *", [due_at, guild_id])
    return Daily(**row)
