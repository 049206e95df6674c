"""What this feature's buttons do. Posted buttons live for ever: never change or remove a value."""

from enum import StrEnum


class ClubAction(StrEnum):
    ACCEPT_SEEK = "accept-seek"
    WITHDRAW_SEEK = "withdraw-seek"
    SIT = "sit"
    WIDEN_SEEK = "widen-seek"
    OWN_SEEKS = "own-seeks"
    PLAY_COMPUTER = "play-computer"
    WHOM_TO_BLOCK = "whom-to-block"
    BLOCK = "block"
    LIFT_BLOCK = "lift-block"
