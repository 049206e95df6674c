import asyncio
import os
import signal
import subprocess
import sys
import time
from functools import partial

import pytest

from bot.background.process_pool import MOST_WAITING, BusyError, ProcessLostError, ProcessPool
from bot.ui.interaction.media import Media
from render import draw_board
from rules import replay
from tests.playing import random_game


@pytest.fixture
def pool():
    pool = ProcessPool("test", seconds=60, niceness=0, threads=2)
    yield pool
    pool.close()


async def test_the_queue_is_bounded_for_each_user_and_in_all(pool):
    askers = [0, *range(MOST_WAITING + 1), None]
    answers = await asyncio.gather(*(pool.run(asker, abs, -1) for asker in askers), return_exceptions=True)
    assert [index for index, answer in enumerate(answers) if isinstance(answer, BusyError)] == [1, MOST_WAITING + 1]


async def test_each_answer_goes_to_the_one_who_asked_even_after_another_gave_up(pool, tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    impatient = asyncio.create_task(pool.run(None, pipe.read_text))
    with await asyncio.to_thread(pipe.open, "w"):  # It opens once the job has begun, and the job ends when it closes.
        impatient.cancel()
        await asyncio.wait([impatient])
    assert await asyncio.gather(*(pool.run(None, abs, -n) for n in range(50))) == list(range(50))


async def test_a_job_that_fails_raises_its_own_error_and_the_process_stays(pool):
    pid = await pool.run(None, os.getpid)
    with pytest.raises(ZeroDivisionError):
        await pool.run(None, divmod, 1, 0)
    assert await pool.run(None, os.getpid) == pid


@pytest.mark.parametrize("mishap", [signal.SIGKILL, signal.SIGSTOP], ids=["dies", "hangs"])
async def test_a_process_that_dies_or_hangs_while_idle_costs_no_job(pool, monkeypatch, mishap):
    pid = await pool.run("ada", os.getpid)
    first, call = pool._process, pool._process.call
    monkeypatch.setattr(first, "call", lambda job, _: call(job, 0.1))  # Its successor has all the time that it needs.
    os.kill(pid, mishap)
    if mishap is signal.SIGSTOP:
        # Its threads stop one by one, and until the last has, it could still answer.
        await asyncio.to_thread(os.waitpid, pid, os.WUNTRACED)
    (successor,) = set(await asyncio.gather(pool.run("ada", os.getpid), pool.run("bob", os.getpid)))
    assert successor != pid
    with pytest.raises(ProcessLookupError):
        os.kill(pid, 0)


async def test_a_job_that_never_ends_is_given_up_and_its_asker_may_ask_again():
    pool = ProcessPool("test", seconds=0.1, niceness=0)
    for _ in range(2):
        with pytest.raises(ProcessLostError, match="no answer"):
            await pool.run("ada", time.sleep, 600)
    pool.close()


async def test_a_job_that_kills_its_process_fails_alone(pool):
    with pytest.raises(ProcessLostError):
        await pool.run(None, os._exit, 1)
    assert await pool.run(None, abs, -1) == 1


async def test_the_process_is_warmed_up_and_gives_way(tmp_path):
    pool = ProcessPool("test", seconds=60, niceness=1, warm_up=[partial(os.chdir, tmp_path)])
    assert await pool.run(None, os.getcwd) == str(tmp_path)
    assert await pool.run(None, os.nice, 0) == min(19, os.nice(0) + 1)
    pool.close()


async def test_the_process_gives_way_only_once_it_is_warm(tmp_path):
    note = tmp_path / "niceness"
    code = f"import os, pathlib; pathlib.Path({str(note)!r}).write_text(str(os.nice(0)))"
    pool = ProcessPool("test", seconds=60, niceness=1, warm_up=[partial(exec, code, {})])
    await pool.run(None, abs, 1)
    pool.close()
    assert int(note.read_text()) == os.nice(0)


def test_a_busy_process_ends_when_the_bot_is_killed():
    bot = """
import asyncio, os
from bot.background.process_pool import ProcessPool
async def main():
    pool = ProcessPool("test", seconds=600, niceness=0)
    await pool.run(None, exec, f"import os, time; os.kill({os.getpid()}, 9); time.sleep(600)", {})
asyncio.run(main())
"""
    # The output closes only when both processes have ended.
    assert subprocess.run([sys.executable, "-c", bot], capture_output=True, timeout=60).returncode == -9


async def test_the_studio_draws_boards_in_its_process_and_other_attachments_here():
    media, board = Media(), partial(draw_board, replay(random_game(0, rounds=2)))
    media.start_drawing_process()
    assert await media.draw(lambda: b"no picture") == b"no picture"
    media._here.shutdown()
    assert await media.draw(board) == board()
    media.close()
