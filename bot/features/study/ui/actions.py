"""What this feature's buttons do. Posted buttons live for ever: never change or remove a value."""

from enum import StrEnum


class StudyAction(StrEnum):
    TRY = "try"
    SANDBOX = "sandbox"
    FRESH = "fresh"
    SUGGEST = "suggest"
    NOTE = "note"
    NOTED = "noted"
