"""Replays and analyses: made in a process of their own, and kept for the next who asks."""

from collections.abc import Awaitable, Callable, Hashable

from cachetools import LRUCache

from bot.workshop import Workshop
from render.animation import draw_replay
from rules import Record
from rules.strategy.analysis import Analysis, analyse

MOST_GIF_BYTES = 8 * 2**20
Announce = Callable[[], Awaitable[None]]
"""Called before work that will take a while."""


class Studio:
    def __init__(self, workshop: Workshop) -> None:
        self._workshop = workshop
        self._replays: LRUCache[Hashable, bytes] = LRUCache(2 * MOST_GIF_BYTES, getsizeof=len)
        self._analyses: LRUCache[Hashable, Analysis] = LRUCache(32)

    async def replay(self, asker: int, record: Record, most_bytes: int, announce: Announce) -> bytes:
        key = record, min(most_bytes, MOST_GIF_BYTES)
        if key not in self._replays:
            await announce()
            self._replays[key] = await self._workshop.run(asker, draw_replay, *key)
        return self._replays[key]

    async def analysis(self, asker: int, record: Record, announce: Announce) -> Analysis:
        if record not in self._analyses:
            await announce()
            self._analyses[record] = await self._workshop.run(asker, analyse, record)
        return self._analyses[record]

    def forget(self) -> None:
        """What is kept holds names."""
        self._replays.clear()
        self._analyses.clear()
