"""A block, as its maker sees it."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Block:
    id: int
    name: str | None
    """None once they have erased their data."""
    made_at: float
