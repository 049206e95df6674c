"""Players' sandboxes, notes and suggestions."""

from dataclasses import dataclass

from bot.store.database import Row, Transaction
from bot.values.personal import PersonalData
from bot.values.rows import GameId, PlayerId

_SANDBOX = "id, game_id, seq, setup, moves, version"
PERSONAL = PersonalData(
    download={
        "sandboxes": "SELECT id, game_id, seq, setup, moves, used_at FROM sandboxes WHERE player_id = :player",
        "notes": "SELECT game_id, text FROM notes WHERE player_id = :player",
        "suggestions": "SELECT game_id, player_id = :player AS by_you, seq, turn FROM suggestions"
        " WHERE player_id = :player OR partner_id = :player",
    },
    erased=[
        ("sandboxes", "id", "player_id"),
        ("notes", "player_id, game_id", "player_id"),
        ("suggestions", "game_id, player_id", "player_id"),
        ("suggestions", "game_id, player_id", "partner_id"),
    ],
    scrubbed=["notes"],
)


@dataclass(frozen=True, slots=True)
class StoredSandbox:
    id: int
    game_id: GameId | None
    seq: int
    setup: str | None
    moves: str
    version: int


def _sandbox(row: Row | None) -> StoredSandbox | None:
    return StoredSandbox(*row) if row else None


async def sandbox(tx: Transaction, player: PlayerId, sandbox_id: int) -> StoredSandbox | None:
    sql = f"SELECT {_SANDBOX} FROM sandboxes WHERE player_id = ? AND id = ?"
    return _sandbox(await tx.first(sql, [player, sandbox_id]))


async def sandbox_at(tx: Transaction, player: PlayerId, game_id: GameId | None, seq: int) -> StoredSandbox | None:
    """The one for this position. With no game, the latest that has a set-up of its own."""
    sql = f"SELECT {_SANDBOX} FROM sandboxes WHERE player_id = ? AND game_id IS ? AND seq = ? ORDER BY id DESC LIMIT 1"
    return _sandbox(await tx.first(sql, [player, game_id, seq]))


async def last_tried(tx: Transaction, player: PlayerId, game_id: GameId, most: int) -> list[StoredSandbox]:
    """A game's sandboxes that have moves, the one that was changed last first."""
    sql = f"SELECT {_SANDBOX} FROM sandboxes WHERE player_id = ? AND game_id = ? AND moves != ''"
    rows = await tx.run(f"{sql} ORDER BY used_at DESC, id DESC LIMIT ?", [player, game_id, most])
    return [StoredSandbox(*row) for row in rows]


async def add_sandbox(
    tx: Transaction, player: PlayerId, game_id: GameId | None, seq: int, setup: str | None, now: float
) -> StoredSandbox:
    (row,) = await tx.run(
        f"INSERT INTO sandboxes (player_id, game_id, seq, setup, used_at) VALUES (?, ?, ?, ?, ?) RETURNING {_SANDBOX}",
        [player, game_id, seq, setup, now],
    )
    return StoredSandbox(*row)


async def trim_sandboxes(tx: Transaction, player: PlayerId, keep: int) -> None:
    """Those with no moves go first, and then those that were changed longest ago."""
    await tx.run(
        "DELETE FROM sandboxes WHERE id IN (SELECT id FROM sandboxes WHERE player_id = ?"
        " ORDER BY moves = '', used_at DESC, id DESC LIMIT -1 OFFSET ?)",
        [player, keep],
    )


async def put_moves(tx: Transaction, before: StoredSandbox, moves: str, now: float) -> StoredSandbox | None:
    """None if it has changed or gone since it was read."""
    sql = "UPDATE sandboxes SET moves = ?, version = version + 1, used_at = ? WHERE id = ? AND version = ?"
    return _sandbox(await tx.first(f"{sql} RETURNING {_SANDBOX}", [moves, now, before.id, before.version]))


async def note(tx: Transaction, player: PlayerId, game_id: GameId) -> str:
    row = await tx.first("SELECT text FROM notes WHERE player_id = ? AND game_id = ?", [player, game_id])
    return row["text"] if row else ""


async def put_note(tx: Transaction, player: PlayerId, game_id: GameId, text: str) -> None:
    if text:
        await tx.run("REPLACE INTO notes (player_id, game_id, text) VALUES (?, ?, ?)", [player, game_id, text])
    else:
        await tx.run("DELETE FROM notes WHERE player_id = ? AND game_id = ?", [player, game_id])


async def suggestion(tx: Transaction, game_id: GameId, by: PlayerId, to: PlayerId, seq: int) -> str | None:
    row = await tx.first(
        "SELECT turn FROM suggestions WHERE game_id = ? AND player_id = ? AND partner_id = ? AND seq = ?",
        [game_id, by, to, seq],
    )
    return row["turn"] if row else None


async def put_suggestion(tx: Transaction, game_id: GameId, by: PlayerId, to: PlayerId, seq: int, turn: str) -> None:
    await tx.run(
        "REPLACE INTO suggestions (game_id, player_id, partner_id, seq, turn) VALUES (?, ?, ?, ?, ?)",
        [game_id, by, to, seq, turn],
    )


async def drop_suggestion(tx: Transaction, game_id: GameId, by: PlayerId) -> None:
    await tx.run("DELETE FROM suggestions WHERE game_id = ? AND player_id = ?", [game_id, by])
