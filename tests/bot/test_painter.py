import asyncio
import os
import signal
import subprocess
import sys
from functools import partial

import pytest

from bot import painter as module
from bot.painter import Painter
from render import draw_board
from rules import replay
from tests.playing import random_game

BOARDS = [partial(draw_board, replay(random_game(seed, rounds=2))) for seed in range(3)]


@pytest.fixture
def processes(monkeypatch):
    started, start = asyncio.Queue(), asyncio.create_subprocess_exec

    async def noting(*arguments, **options):
        started.put_nowait(process := await start(*arguments, **options))
        return process

    monkeypatch.setattr(asyncio, "create_subprocess_exec", noting)
    monkeypatch.setattr(module, "RESTART_SECONDS", 0)
    return started


@pytest.fixture
async def painter(processes):
    painter = Painter()
    running = asyncio.create_task(painter.run())
    yield painter
    running.cancel()
    await asyncio.wait([running])


async def test_the_process_draws_each_picture_for_the_one_who_asked(painter, processes):
    await processes.get()
    painter._here.shutdown()
    impatient = asyncio.create_task(painter.make(BOARDS[0]))
    await asyncio.sleep(0)
    impatient.cancel()
    assert await asyncio.gather(*map(painter.make, BOARDS)) == [board() for board in BOARDS]


async def test_a_process_that_is_killed_costs_no_picture_and_is_replaced(painter, processes):
    first = await processes.get()
    drawing = asyncio.create_task(painter.make(BOARDS[0]))
    await asyncio.sleep(0)
    os.kill(first.pid, signal.SIGKILL)
    assert await drawing == BOARDS[0]()
    await processes.get()
    painter._here.shutdown()
    assert await painter.make(BOARDS[1]) == BOARDS[1]()


def test_the_process_ends_with_its_input():
    assert subprocess.run([sys.executable, "-m", "bot.painter"], input=b"", timeout=60).returncode == 0


async def test_a_drawing_that_fails_raises_its_own_error(painter, processes):
    await processes.get()
    with pytest.raises(AttributeError):
        await painter.make(partial(draw_board, None))
    assert await painter.make(lambda: b"no picture") == b"no picture"
