"""The computer player. It sees only the position; docs/developers/computer.md says how it thinks."""

from rules.strategy.budget import USUAL_SECONDS, Budget
from rules.strategy.levels import Level, choose

__all__ = ["USUAL_SECONDS", "Budget", "Level", "choose"]
