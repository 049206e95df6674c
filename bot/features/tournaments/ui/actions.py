"""What this feature's buttons do. Posted buttons live for ever: never change or remove a value."""

from enum import StrEnum


class TournamentAction(StrEnum):
    SIGN_UP = "sign-up"
    ENTER = "enter"
    UNENTER = "unenter"
    DROP_OUT = "drop-out"
    WHICH_TOURNAMENT = "which-tournament"
    START_EARLY = "start-early"
    RESCHEDULE = "reschedule"
    WITHDRAW = "withdraw"
    CALL_OFF = "call-off"
    NEXT_SEASON = "next-season"
    TOURNAMENTS = "tournaments"
    STANDINGS = "standings"
    SHARE_STANDINGS = "share-standings"
    POOL_GAMES = "pool-games"
    SPREADSHEET = "spreadsheet"
