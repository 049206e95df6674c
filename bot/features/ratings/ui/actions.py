"""What this feature's buttons do. Posted buttons live for ever: never change or remove a value."""

from enum import StrEnum


class RatingAction(StrEnum):
    LEADERBOARD = "leaderboard"
    SHARE_STANDING = "share-standing"
    SHOW_ME = "show-me"
