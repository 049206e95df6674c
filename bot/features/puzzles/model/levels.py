"""How a player has fared with puzzles, and which level that puts them at."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum

TOP_LEVEL = 5
_POINTS_A_LEVEL = 3


class Standing(StrEnum):
    """How far a player has come with one puzzle. These are stored."""

    OPENED = "opened"
    HINTED = "hinted"
    MISSED = "missed"
    """They gave a wrong answer, and may try again."""
    SHOWN = "shown"
    """They asked for the solution."""
    SOLVED = "solved"
    SOLVED_WITH_HINT = "solved-with-hint"
    SOLVED_LATE = "solved-late"

    @property
    def is_solved(self) -> bool:
        return self in (Standing.SOLVED, Standing.SOLVED_WITH_HINT, Standing.SOLVED_LATE)

    @property
    def is_open(self) -> bool:
        return not self.is_solved and self is not Standing.SHOWN

    def then(self, step: "Standing") -> "Standing":
        """After one more step, which is one of the first five. Nothing undoes a miss, or a solved or shown puzzle."""
        if not self.is_open or step is Standing.OPENED:
            return self
        if step is Standing.SOLVED:
            return {Standing.HINTED: Standing.SOLVED_WITH_HINT, Standing.MISSED: Standing.SOLVED_LATE}.get(self, step)
        return self if (self, step) == (Standing.MISSED, Standing.HINTED) else step


@dataclass(frozen=True, slots=True)
class Try:
    puzzle: str
    level: int
    standing: Standing


def level_after(tries: Iterable[Try]) -> int:
    """A clean solution at or above one's level is a third of a level up; a miss at or below it, a third down."""
    points = 0
    for tried in tries:
        level = 1 + points // _POINTS_A_LEVEL
        if tried.standing is Standing.SOLVED and tried.level >= level:
            points = min(points + 1, TOP_LEVEL * _POINTS_A_LEVEL - 1)
        elif tried.standing in (Standing.MISSED, Standing.SHOWN, Standing.SOLVED_LATE) and tried.level <= level:
            points = max(points - 1, 0)
    return 1 + points // _POINTS_A_LEVEL


@dataclass(frozen=True, slots=True)
class Daily:
    """Where and when a server's next daily puzzle is posted."""

    guild_id: int
    channel_id: int | None
    language: str | None
    due_at: float
