"""Where something new has come, and whom it pinged."""

import re
from collections import Counter

from simcord import Env

_POST = re.compile(r"/channels/(\d+)/messages")


class Unread:
    """It reads the bot's requests, since only they say which of a message's mentions ping."""

    def __init__(self, env: Env) -> None:
        self._env, self._requests_read = env, 0
        self._posts: Counter[int] = Counter()
        self._seen: Counter[tuple[int, int]] = Counter()
        self._pings: Counter[tuple[int, int]] = Counter()
        self._pinging: set[tuple[int, int, str]] = set()

    def catch_up(self) -> None:
        requests = self._env.http_requests[self._requests_read :]
        self._requests_read += len(requests)
        for request in requests:
            if request.method == "POST" and (post := _POST.fullmatch(request.path)):
                place, body = int(post[1]), request.json or {}
                self.posted(place)
                for user in map(int, body.get("allowed_mentions", {}).get("users", ())):
                    if f"<@{user}>" in (body.get("content") or ""):
                        self._pings[user, place] += 1
                        self._pinging.add((user, place, body["content"]))

    def posted(self, place: int) -> None:
        self._posts[place] += 1

    def read(self, user: int, place: int) -> None:
        self._seen[user, place], self._pings[user, place] = self._posts[place], 0

    def posts(self, user: int, place: int) -> int:
        return self._posts[place] - self._seen[user, place]

    def pings(self, user: int, place: int) -> int:
        return self._pings[user, place]

    def pinged(self, user: int, place: int, content: str) -> bool:
        return (user, place, content) in self._pinging
