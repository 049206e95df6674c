"""What this feature's buttons do. Posted buttons live for ever: never change or remove a value."""

from enum import StrEnum


class ClubAction(StrEnum):
    ACCEPT_SEEK = "accept-seek"
    WITHDRAW_SEEK = "withdraw-seek"
    SIT = "sit"
