"""Rate limits. Discord publishes only the global one; those of the routes are as reported, or else guessed low."""

import hashlib
import time
from collections import Counter, deque
from dataclasses import dataclass

from aiohttp import web

from tests.loopback_discord.answers import too_many


@dataclass(frozen=True)
class Allowance:
    """So many calls in a window, which begins with its first."""

    calls: int
    seconds: float


ROUTES = {
    "POST /channels/{channel}/messages": Allowance(5, 5),
    "PATCH /channels/{channel}/messages/{message}": Allowance(5, 5),
    "POST /channels/{channel}/threads": Allowance(50, 300),
    "POST /webhooks/{app}/{token}": Allowance(5, 2),
    "PATCH /webhooks/{app}/{token}/messages/{message}": Allowance(5, 2),
}
ANY_OTHER = Allowance(5, 1)


@dataclass
class _Window:
    left: int
    ends: float


class Limits:
    """A route has a bucket for each channel, guild or token. A test may change the first three fields."""

    def __init__(self) -> None:
        self.routes = dict(ROUTES)
        self.a_second = 50  # for the whole bot, in any second; answers to interactions are exempt
        self.dm_openings = Allowance(10, 10)  # in any such span; one more gets error 40003, which names no wait
        self.refused: Counter[str] = Counter()  # what the bot has earned: 429s by route or "global", and "40003"
        self._dms_opened: deque[float] = deque()
        self._windows: dict[tuple[str, str], _Window] = {}
        self._last_second: deque[float] = deque()

    def admit(self, route: str, parts: dict[str, str]) -> tuple[dict[str, str], web.Response | None]:
        """Count a call. Returns the headers for its answer, and a 429 if it is one too many."""
        now = time.monotonic()
        if "token" not in parts:
            while self._last_second and self._last_second[0] <= now - 1:
                self._last_second.popleft()
            if len(self._last_second) >= self.a_second:
                self.refused["global"] += 1
                return {}, too_many(self._last_second[0] + 1 - now, "global")
            self._last_second.append(now)
        allowance = self.routes.get(route, ANY_OTHER)
        key = route, parts.get("channel") or parts.get("guild") or parts.get("token", "")
        if key not in self._windows or self._windows[key].ends <= now:
            self._windows[key] = _Window(allowance.calls, now + allowance.seconds)
        window = self._windows[key]
        wait, admitted = window.ends - now + 0.001, window.left > 0
        window.left -= admitted
        headers = {
            "X-RateLimit-Bucket": hashlib.sha256(route.encode()).hexdigest()[:32],
            "X-RateLimit-Limit": str(allowance.calls),
            "X-RateLimit-Remaining": str(window.left),
            "X-RateLimit-Reset": f"{time.time() + wait:.3f}",
            "X-RateLimit-Reset-After": f"{wait:.3f}",
        }
        if admitted:
            return headers, None
        self.refused[route] += 1
        return headers, too_many(wait, "user")

    def admit_dm(self) -> bool:
        """Count a request for a DM's channel, even one that was asked for before."""
        now = time.monotonic()
        while self._dms_opened and self._dms_opened[0] <= now - self.dm_openings.seconds:
            self._dms_opened.popleft()
        if len(self._dms_opened) >= self.dm_openings.calls:
            self.refused["40003"] += 1
            return False
        self._dms_opened.append(now)
        return True

    def forget(self) -> None:
        """As if every window had passed."""
        self._windows.clear()
        self._dms_opened.clear()
