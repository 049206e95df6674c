"""Quiet hours, by the clock on the player's own wall."""

from dataclasses import dataclass
from datetime import UTC, datetime, timedelta, tzinfo
from zoneinfo import ZoneInfo

_DAY_MINUTES = 24 * 60
_HOUR = 3600


def zone_of(name: str | None) -> tzinfo:
    """A stored zone: an IANA name, or an offset such as ``UTC+05:30``."""
    if name and name.startswith(("UTC+", "UTC-")):
        return datetime.strptime(name.removeprefix("UTC"), "%z").tzinfo or UTC
    return ZoneInfo(name) if name else UTC


@dataclass(frozen=True, slots=True)
class QuietHours:
    """``start`` and ``end`` are minutes after midnight. If they are equal there are no quiet hours."""

    zone: str | None = None
    start: int = 0
    end: int = 0

    @property
    def minutes(self) -> int:
        return (self.end - self.start) % _DAY_MINUTES

    def hold(self, at: float) -> bool:
        if not self.minutes:
            return False
        wall = datetime.fromtimestamp(at, zone_of(self.zone))
        return (wall.hour * 60 + wall.minute - self.start) % _DAY_MINUTES < self.minutes

    def past(self, at: float) -> float:
        """This time, or the end of the quiet hours that it falls in."""
        if not self.hold(at):
            return at
        midnight = datetime.fromtimestamp(at, zone_of(self.zone)).replace(hour=0, minute=0, second=0, microsecond=0)
        # When the clocks change, a time on the wall can come twice or not at all, so try each way to read it.
        ends = [
            (midnight + timedelta(days=days, minutes=self.end)).replace(fold=fold).timestamp()
            for days in range(3)
            for fold in (0, 1)
        ]
        return min(end for end in ends if end > at and not self.hold(end))

    def spare(self, deadline: float) -> float:
        """A deadline in the quiet hours, or in the hour after them, moves to the end of that hour."""
        while (asleep := next(filter(self.hold, (deadline, deadline - self._margin)), None)) is not None:
            deadline = self.past(asleep) + self._margin
        return deadline

    def ahead_of(self, at: float) -> float:
        """This time, or an hour before the quiet hours that it falls in."""
        if not self.hold(at):
            return at
        waking = QuietHours(self.zone, self.end, self.start)
        start = at - 2 * _DAY_MINUTES * 60
        while (later := waking.past(self.past(start))) <= at:
            start = later
        return start - self._margin

    @property
    def _margin(self) -> int:
        """An hour, or half of the waking time for someone who has less than two hours of it."""
        return min(_HOUR, (_DAY_MINUTES - self.minutes) * 30)
