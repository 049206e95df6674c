"""How long the player to act has had. A clock is a value, and only the happenings named here change it."""

from __future__ import annotations

import math
from dataclasses import dataclass, replace
from enum import StrEnum

from bot.values.quiet_hours import QuietHours


class Cause(StrEnum):
    """Why a clock stands still."""

    AWAY = "away"
    DORMANT = "dormant"
    SHUT = "shut"
    """The bot cannot post in the game's channel."""
    SHUT_OUT = "shut-out"
    """The player has left the server, cannot see the channel or is timed out."""


@dataclass(frozen=True, slots=True)
class Outage:
    """A time in which nobody could have moved."""

    since: float
    until: float


@dataclass(frozen=True, slots=True)
class Clock:
    began: float
    allowed: float
    used: float
    """The seconds that were counted up to ``since``."""
    since: float
    causes: frozenset[Cause] = frozenset()
    """It runs only while there is none, so two that overlap cannot cancel each other."""
    ran_out: bool = False
    """Whether the deadline had passed by ``since``. Only more time undoes that."""
    quiet: QuietHours = QuietHours()
    """The player's when the wait began."""
    confirmed: float = 0
    """The seconds used when the player was last known to be able to move. The rest may yet be given back."""

    @classmethod
    def begun(cls, at: float, allowed: float, quiet: QuietHours = QuietHours()) -> Clock:
        """A wait begins."""
        return cls(at, allowed, 0, at, quiet=quiet)

    def stopped(self, cause: Cause, at: float) -> Clock:
        return replace(self.counted_to(at), causes=self.causes | {cause})

    def given_back(self, at: float, most: float = math.inf) -> Clock:
        """Without the time that was not confirmed, or without at most so much of it."""
        counted = self.counted_to(at)
        used = max(self.confirmed, counted.used - most)
        return counted if used >= self.allowed else replace(self, used=used, since=counted.since, ran_out=False)

    def confirmed_at(self, at: float) -> Clock:
        """The player is known to have been able to move until now."""
        clock = self.counted_to(at)
        return replace(clock, confirmed=max(clock.used, clock.allowed) if clock.ran_out else clock.used)

    def freed(self, cause: Cause, at: float) -> Clock:
        return replace(self.counted_to(at), causes=self.causes - {cause})

    def skipping(self, outage: Outage) -> Clock:
        """The same outage can be skipped any number of times."""
        if self.causes or outage.until <= self.since:
            return self
        return replace(self.counted_to(outage.since), since=outage.until)

    def granted(self, seconds: float, at: float) -> Clock:
        """So much more time: after the deadline, or from now if that has passed."""
        clock = self.counted_to(at)
        return replace(clock, allowed=clock.used + clock.left(at) + seconds, ran_out=False, confirmed=clock.used)

    def counted_to(self, at: float) -> Clock:
        if at <= self.since:
            return self
        if self.causes:
            return replace(self, since=at)
        used, left = self.used + at - self.since, self.left(at)
        # Time that quiet hours have added, and that the player has begun to use, stays theirs.
        allowed = used + left if left and used >= self.allowed else self.allowed
        return replace(self, allowed=allowed, used=used, since=at, ran_out=not left)

    @property
    def deadline(self) -> float | None:
        """None while the clock stands still, and once it is known to have run out."""
        return None if self.causes or self.ran_out else self.quiet.spare(self.since + self.allowed - self.used)

    def left(self, at: float) -> float:
        if self.ran_out:
            return 0
        deadline = self.deadline
        return max(0, self.allowed - self.used if deadline is None else deadline - max(at, self.since))

    def has_run_out(self, at: float) -> bool:
        return not self.left(at)


@dataclass(frozen=True, slots=True)
class Pings:
    """What the player to act has been told in this wait."""

    told_at: float
    """The last ping or reminder."""
    owed_at: float | None = None
    """When a ping that was held back is due."""
    reminders: int = 0
    last_call: bool = False
    overdue: bool = False
    """Whether the missed deadline has been announced."""
