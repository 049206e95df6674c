"""How long the computer may think."""

from collections.abc import Callable
from dataclasses import dataclass

USUAL_SECONDS = 2.0


@dataclass(frozen=True)
class Budget:
    """Thinking stops after ``seconds`` on ``clock`` or ``nodes`` positions weighed, whichever comes first."""

    seconds: float | None = None
    clock: Callable[[], float] | None = None
    nodes: int | None = None

    def __post_init__(self) -> None:
        if self.seconds is not None and self.clock is None:
            raise ValueError("A budget in seconds needs a clock.")


class BudgetSpentError(Exception):
    """Unwinds a search that has used up its budget."""


class Meter:
    """A budget that is being spent."""

    def __init__(self, budget: Budget) -> None:
        self._nodes_left = float("inf") if budget.nodes is None else budget.nodes
        self._clock = None if budget.seconds is None else budget.clock
        self._deadline = self._clock() + (budget.seconds or 0) if self._clock else 0

    def spend(self, nodes: int) -> None:
        """Account for positions about to be weighed, or raise ``BudgetSpentError``."""
        self._nodes_left -= nodes
        if self._nodes_left < 0 or (self._clock and self._clock() >= self._deadline):
            raise BudgetSpentError
