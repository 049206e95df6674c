"""Everything that is stored about one player: handing it over, and erasing it."""

from collections.abc import Sequence

from bot.store import blocks, facts, outbox, people
from bot.store.database import Transaction
from bot.values.personal import PersonalData
from bot.values.posts import Place, renaming
from bot.values.rows import GameId, PlayerId, Preferences

_SCRUBBED_AT_ONCE = 5000
"""Up to so many rows, scrubbing takes about 20 ms, for which everyone's moves wait."""
_SCRUB_OWED = "scrub_owed"
"""The fact that names the tables which wait for it."""
_OWN_GAMES = (
    "SELECT game_id FROM seats WHERE player_id = :player UNION SELECT game_id FROM seats WHERE starter_id = :player"
    " UNION SELECT game_id FROM log_players WHERE player_id = :player"
    " UNION SELECT id FROM games WHERE opener_id = :player"
)
_FORGET_QUIET_HOURS = (
    "UPDATE games SET clock_zone = NULL, clock_quiet_from = 0, clock_quiet_until = 0 WHERE id = :game"
    " AND (to_act IS NULL OR to_act IN (SELECT seat FROM seats s WHERE game_id = games.id AND player_id IS NULL"
    " AND (starter_id = :player OR seat IN (SELECT seat FROM log WHERE game_id = s.game_id AND player_id = :player))))"
)
"""A clock keeps its player's quiet hours, also once the game is over or they have left the seat."""
_QUERIES = {
    "settings": "SELECT * FROM players WHERE id = :player",
    "identities": "SELECT * FROM identities WHERE player_id = :player",
    "games": "SELECT id, guild_id, channel_id, opener_id = :player AS opened_by_you, players, rules, status, result,"
    " iif(opener_id = :player, language, NULL) AS language,"
    f" opened_at, ended_at FROM games WHERE id IN ({_OWN_GAMES})",
    # A substitute's draft and plan are not the starter's to see.
    "seats": "SELECT game_id, seat, player_id IS :player AS held, starter_id IS :player AS started, team, kept,"
    " iif(player_id = :player, draft, '') AS draft, iif(player_id = :player, plan, '') AS plan, warned, excused"
    " FROM seats WHERE player_id = :player OR starter_id = :player",
    "log": "SELECT game_id, seq, kind, seat, body, at FROM log_players CROSS JOIN log USING (game_id, player_id)"
    " WHERE player_id = :player",
    "blocks": "SELECT name, made_at FROM blocks WHERE player_id = :player ORDER BY id",
    "private_games_told": "SELECT game_id, unposted FROM readers WHERE player_id = :player",
    "votes": "SELECT v.* FROM seats s JOIN votes v ON v.game_id = s.game_id AND voter = seat WHERE player_id = :player",
    "games_on_order": "SELECT guild_id, channel_id, rules, pace FROM thread_orders WHERE ended = 0"
    " AND instr(' ' || players || ' ', ' ' || :player || ' ')",
}


async def everything(
    tx: Transaction, player: PlayerId, parts: Sequence[PersonalData]
) -> dict[str, list[dict[str, object]]]:
    queries = _QUERIES | {name: sql for part in parts for name, sql in part.download.items()}
    return {name: [dict(row) for row in await tx.run(sql, {"player": player})] for name, sql in queries.items()}


async def forget_identity(tx: Transaction, player: PlayerId) -> None:
    """The first step of an erasure: nothing leads from the Discord user to the player's number any more."""
    await people.put_preferences(tx, player, Preferences())
    await blocks.forget(tx, player)
    await tx.run("DELETE FROM identities WHERE player_id = ?", [player])


async def game_ids(tx: Transaction, player: PlayerId) -> list[GameId]:
    """Every game that a player has had a part in."""
    return [row[0] for row in await tx.run(_OWN_GAMES, {"player": player})]


async def forget_in_games(tx: Transaction, player: PlayerId, games: Sequence[GameId]) -> None:
    """Leave only a number in these games, and have their threads renamed."""
    each = [{"player": player, "game": game} for game in games]
    await tx.run_many(_FORGET_QUIET_HOURS, each)
    await tx.run_many("DELETE FROM outbox WHERE game_id = :game AND player_id = :player", each)
    await tx.run_many("DELETE FROM readers WHERE game_id = :game AND player_id = :player", each)
    in_threads = f"SELECT * FROM games WHERE parent_id IS NOT NULL AND id IN ({', '.join('?' * len(games))})"
    rows = await tx.run(in_threads, games)
    await outbox.add(tx, *(renaming(row["id"], Place(row["guild_id"], row["channel_id"])) for row in rows))


async def forget_private_rows(tx: Transaction, player: PlayerId, parts: Sequence[PersonalData], most: int) -> bool:
    """Delete up to so many. Returns whether there were any."""
    for table, key, owner in (rows for part in parts for rows in part.erased):
        some = f"SELECT {key} FROM {table} WHERE {owner} = ? LIMIT ?"
        if await tx.run(f"DELETE FROM {table} WHERE ({key}) IN ({some}) RETURNING 1", [player, most]):
            return True
    return False


async def scrub_now_or_later(tx: Transaction, parts: Sequence[PersonalData]) -> None:
    """The last step of an erasure. ``Database.flush`` must follow, to clear the write-ahead log."""
    tables = ["identities", "blocks", *(table for part in parts for table in part.scrubbed)]
    await facts.put(tx, _SCRUB_OWED, " ".join(tables))
    rows = " UNION ALL ".join(f"SELECT 1 FROM {table}" for table in tables)
    if not await tx.first(f"{rows} LIMIT 1 OFFSET ?", [_SCRUBBED_AT_ONCE]):
        await scrub(tx)


async def scrub_is_owed(tx: Transaction) -> bool:
    """A large database is scrubbed once a day, for all who have erased themselves."""
    return bool(await facts.get(tx, _SCRUB_OWED))


async def scrub(tx: Transaction) -> None:
    """Rows that moved between pages can leave copies behind, so empty whole tables, which zeroes their pages."""
    for table in (await facts.get(tx, _SCRUB_OWED) or "").split():
        await tx.run(f"CREATE TEMP TABLE kept AS SELECT * FROM {table}")
        await tx.run(f"DELETE FROM {table}")
        await tx.run(f"INSERT INTO {table} SELECT * FROM kept")
        await tx.run("DROP TABLE kept")
    await tx.run("DELETE FROM facts WHERE name = ?", [_SCRUB_OWED])
