"""What the bot remembers about itself between starts."""

from bot.store.database import Transaction


async def get(tx: Transaction, name: str) -> str | None:
    row = await tx.first("SELECT value FROM facts WHERE name = ?", [name])
    return row["value"] if row else None


async def put(tx: Transaction, name: str, value: str) -> None:
    await tx.run("REPLACE INTO facts VALUES (?, ?)", [name, value])
