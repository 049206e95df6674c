"""What the player to act has been told in this wait, and what they are still owed. Only this module changes that."""

from dataclasses import replace

from bot.values.clock import Pings
from bot.values.rows import Game

LAST_CALL_SHARE = 1 / 4


def last_call_at(game: Game, now: float) -> float | None:
    """When a quarter of the time is left. If the player is asleep then, before they go to bed, unless that is early."""
    clock = game.clock
    if game.pace is None:
        return None
    stretch = game.pace * LAST_CALL_SHARE
    at = (clock.deadline or now + clock.left(now)) - stretch
    evening = clock.quiet.ahead_of(at)
    return evening if evening >= clock.began + stretch else at


def in_last_stretch(game: Game, now: float) -> bool:
    """Whether a ping at this time is a last call."""
    at = last_call_at(game, now)
    return at is not None and at <= now + 1  # Rounding aside.


def begin(game: Game, now: float) -> None:
    game.pings = Pings(now)


def summoned(game: Game, now: float) -> None:
    """Any ping settles the one that was held back and, late enough, stands for the last call."""
    game.pings = replace(game.pings, told_at=now, owed_at=None, last_call=in_last_stretch(game, now))


def reminded(game: Game, now: float) -> None:
    summoned(game, now)
    game.pings = replace(game.pings, reminders=game.pings.reminders + 1)


def made_last_call(game: Game, now: float) -> None:
    game.pings = replace(game.pings, told_at=now, last_call=True)


def told_of_deadline(game: Game) -> None:
    game.pings = replace(game.pings, overdue=True, last_call=True)


def hold_until(game: Game, at: float) -> None:
    game.pings = replace(game.pings, owed_at=at)


def follow_clock(game: Game, now: float) -> None:
    """Time that was given back or granted brings another last call, and another notice when it runs out."""
    last_call = game.pings.last_call and in_last_stretch(game, now)
    game.pings = replace(game.pings, last_call=last_call, overdue=game.pings.overdue and game.clock.has_run_out(now))
