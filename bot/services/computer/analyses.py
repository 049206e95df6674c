"""Analyses of finished games: made a few plays at a time, so that hints and moves get in between, and then kept."""

import asyncio
from collections.abc import Awaitable, Callable

from cachetools import LRUCache

from bot.background.process_pool import MOST_WAITING, BusyError, ProcessPool
from rules import Record
from rules.strategy.analysis import Analysis, Decision, judge_plays, summed_up

PLAYS_AT_ONCE = 4


class Analyses:
    """One is made at a time."""

    def __init__(self, thinking: ProcessPool) -> None:
        self._thinking = thinking
        self._kept: LRUCache[Record, Analysis] = LRUCache(32)
        self._askers: set[object] = set()
        self._working = asyncio.Lock()

    async def of(self, record: Record, asker: object, announce: Callable[[], Awaitable[None]]) -> Analysis:
        """``announce`` is called first if it will take a while."""
        record = Record(record.setup, record.plays)  # What is kept names nobody.
        if record in self._kept:
            return self._kept[record]
        if asker in self._askers or len(self._askers) >= MOST_WAITING:
            raise BusyError
        self._askers.add(asker)
        try:
            await announce()
            async with self._working:
                if record not in self._kept:
                    self._kept[record] = await self._make(record)
                return self._kept[record]
        finally:
            self._askers.remove(asker)

    async def _make(self, record: Record) -> Analysis:
        plays = range(len(record.plays))
        decisions: list[Decision] = []
        for first in plays[::PLAYS_AT_ONCE]:
            decisions += await self._thinking.run(None, judge_plays, record, plays[first : first + PLAYS_AT_ONCE])
        return await self._thinking.run(None, summed_up, record, decisions)
