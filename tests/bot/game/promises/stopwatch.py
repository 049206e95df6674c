"""The time that a player has left, counted from the promises. It shares no code with the clock."""

from datetime import datetime
from zoneinfo import ZoneInfo

MINUTE, HOUR, DAY = 60, 3600, 86_400
LONGEST_SPARING = 26 * HOUR
"""A whole day of quiet hours, the hour after them, and the clocks going back."""


class Stopwatch:
    """The bot cannot know everything, so there are two counts, and its verdict must lie between them."""

    def __init__(self, allowed, wishes):
        self.least = allowed
        """What is left if every second counts in which the player could have moved. Nobody may be late sooner."""
        self.most = allowed
        """What is left if every doubt that the manual names goes their way. Then they must be late."""
        self.hidden = 0
        """What left ``least`` while they could not play, unknown to the bot. It is owed once that is found."""
        self.marks = {"write": allowed, "reminder": allowed}
        """What ``most`` was at the bot's last write, and at the last reminder that got through."""
        self.spared = 0
        """What quiet hours may have added since that reminder. It stays when time is given back."""
        self._zone = ZoneInfo(wishes.zone or "UTC") if wishes else None
        self._from = wishes.quiet_from if wishes else 0
        self.quiet_minutes = (wishes.quiet_until - self._from) % (24 * 60) if wishes else 0

    def spared_until(self, at):
        """The end of the hour after the quiet hours, if ``at`` is in either. A short day gives half of itself."""
        grace = min(HOUR, (DAY - self.quiet_minutes * MINUTE) / 2)
        moment = next((moment for moment in (at, at - grace) if self._quiet_for(moment)), None)
        if moment is None:
            return at
        moment -= moment % MINUTE
        while minutes := self._quiet_for(moment):
            moment += min(minutes, 60) * MINUTE
        return moment + grace

    def run(self, since, until, *, perhaps, surely, hidden):
        if perhaps:
            self.least -= until - since
            self.hidden += until - since if hidden else 0
        if surely and self.most:
            deadline = self.spared_until(since + self.most)
            self.most = max(0, deadline - until) if since + self.most <= until else self.most - (until - since)
        if perhaps and self.most and self.least <= 0:  # The time that quiet hours add may have begun.
            self.most = max(self.most, self.spared_until(until) - until)
            self.spared += LONGEST_SPARING if self.spared_until(until) > until else 0

    def mark(self, name):
        self.marks[name] = self.most
        self.spared = 0 if name == "reminder" else self.spared

    def give_back_to(self, name):
        if self.marks[name]:
            self.most = max(self.most, self.marks[name] + (self.spared if name == "reminder" else 0))

    def found_hidden(self):
        self.least, self.hidden = self.least + self.hidden, 0
        self.give_back_to("reminder")

    def grant(self, now, seconds):
        self.least, self.hidden = max(0, self.least) + seconds, 0
        self.most = (self.spared_until(now + self.most) - now if self.most else 0) + seconds
        self.marks = dict.fromkeys(self.marks, self.most)

    def _quiet_for(self, at):
        """How many minutes of the quiet hours are left by the wall clock."""
        if not self.quiet_minutes:
            return 0
        wall = datetime.fromtimestamp(at, self._zone)
        return max(0, self.quiet_minutes - (wall.hour * 60 + wall.minute - self._from) % (24 * 60))
