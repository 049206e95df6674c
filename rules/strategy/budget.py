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
    thorough: bool = False
    """Whether to search as widely as a large budget does, however small this one is."""

    def __post_init__(self) -> None:
        if self.seconds is not None and self.clock is None:
            raise ValueError("A budget in seconds needs a clock.")


class Meter:
    """A budget that is being spent."""

    def __init__(self, budget: Budget) -> None:
        self._budget, self.thorough = budget, budget.thorough
        self._began = budget.clock() if budget.clock else 0.0

    def allows(self, seconds: float, nodes: int) -> bool:
        """Whether the whole budget has at least so much of both."""
        budget = self._budget
        return (budget.seconds is None or budget.seconds >= seconds) and (budget.nodes is None or budget.nodes >= nodes)

    def spent(self, nodes: int) -> float:
        """The share that is gone, now that so many positions have been weighed. From 1 on, nothing is left."""
        budget, shares = self._budget, [0.0]
        if budget.nodes is not None:
            shares.append(nodes / budget.nodes if budget.nodes > 0 else 1)
        if budget.seconds is not None and budget.clock:
            shares.append((budget.clock() - self._began) / budget.seconds if budget.seconds > 0 else 1)
        return max(shares)
