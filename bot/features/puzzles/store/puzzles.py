"""Players' tries at puzzles, and the servers that have one posted each day."""

from bot.features.puzzles.model.levels import DailyPost, Standing, Try
from bot.store.database import Transaction
from bot.values.personal import PersonalData
from bot.values.rows import PlayerId

PERSONAL = PersonalData(
    download={
        "puzzles": "SELECT puzzle, level, standing FROM puzzle_tries WHERE player_id = :player ORDER BY id",
    },
    erased=[("puzzle_tries", "id", "player_id")],
)


class DailyChanged:
    pass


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


async def put_daily_channel(
    tx: Transaction, guild_id: int, channel_id: int | None, language: str | None, now: float
) -> None:
    """The first post is due at once, unless there has been one in the last day."""
    await tx.run(
        "INSERT INTO daily_puzzles (guild_id, channel_id, language, due_at) VALUES (:guild, :channel, :language, :now)"
        " ON CONFLICT (guild_id) DO UPDATE SET channel_id = :channel, language = :language,"
        " due_at = iif(sending_since IS NULL, max(due_at, :now), due_at)",
        {"guild": guild_id, "channel": channel_id, "language": language, "now": now},
    )
    tx.tell(DailyChanged())


async def next_daily_posts(tx: Transaction, now: float) -> list[DailyPost]:
    """Those that are due, and the next that will be."""
    rows = await tx.run(
        "SELECT guild_id, d.channel_id, coalesce(s.language, d.language), due_at, sending_since"
        " FROM daily_puzzles d LEFT JOIN servers s USING (guild_id) WHERE d.channel_id IS NOT NULL AND due_at <="
        " coalesce((SELECT min(due_at) FROM daily_puzzles WHERE channel_id IS NOT NULL AND due_at > :now), :now)",
        {"now": now},
    )
    return [DailyPost(*row) for row in rows]


async def put_daily_times(tx: Transaction, guild_id: int, due_at: float, sending_since: float | None) -> None:
    await tx.run(
        "UPDATE daily_puzzles SET due_at = ?, sending_since = ? WHERE guild_id = ?", [due_at, sending_since, guild_id]
    )
