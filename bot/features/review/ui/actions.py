"""What this feature's buttons do. Posted buttons live for ever: never change or remove a value."""

from enum import StrEnum


class ReviewAction(StrEnum):
    HISTORY = "history"
    REPLAY = "replay"
    ANALYSIS = "analysis"
