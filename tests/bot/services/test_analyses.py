"""Analyses share the thinking process with hints and moves."""

import asyncio
from dataclasses import replace

import pytest

from bot.background.process_pool import BusyError
from bot.services.computer.analyses import PLAYS_AT_ONCE, Analyses
from rules.strategy.analysis import analyse, judge_plays
from tests.playing import load

RECORD = replace(load("whole-2-players"), plays=load("whole-2-players").plays[: PLAYS_AT_ONCE + 1])


class Here:
    """Runs jobs in this process, with no search."""

    def __init__(self):
        self.parts = []

    async def run(self, _, job, *arguments):
        await asyncio.sleep(0)
        if job is judge_plays:
            self.parts.append(len(arguments[1]))
            return job(*arguments, nodes=0)
        return job(*arguments)


async def silently():
    pass


async def test_a_game_is_analysed_once_and_in_parts_however_many_ask_under_whatever_names():
    analyses = Analyses(pool := Here())
    asked = (analyses.of(replace(RECORD, names=(name, "Bob")), name, silently) for name in ("Ada", "Eve"))
    assert await asyncio.gather(*asked) == [analyse(RECORD, nodes=0)] * 2
    assert pool.parts == [PLAYS_AT_ONCE, 1]


async def test_each_asker_waits_for_one_analysis_at_a_time():
    analyses, other = Analyses(Here()), replace(RECORD, plays=())
    first = asyncio.create_task(analyses.of(RECORD, "Ada", silently))
    await asyncio.sleep(0)
    with pytest.raises(BusyError):
        await analyses.of(other, "Ada", silently)
    await first
    assert (await analyses.of(other, "Ada", silently)).decisions == ()
