"""The process that draws, so that pictures never compete with moves for the interpreter's lock.

It has two threads, which share one set of sprites; compressing a picture needs no lock, so it can use two cores.
Jobs and pictures pass through its standard input and output, and it ends when its input does.
"""

import asyncio
import contextlib
import itertools
import logging
import os
import pickle
import signal
import struct
import sys
import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial

from render.terrain import seascape

log = logging.getLogger(__name__)
Job = Callable[[], bytes]
THREADS = 2
RESTART_SECONDS = 60
_MALLOC = {"MALLOC_ARENA_MAX": "1"}
"""Otherwise glibc gives each thread a heap of its own, and what the backdrops leave free is never used again."""
_HEADER = struct.Struct("QI")
"""A job's number, and the length of what follows. A job that failed has an empty picture."""


class Painter:
    """Whatever its process does not draw, for any reason, is drawn on a thread here instead."""

    def __init__(self) -> None:
        self._jobs: asyncio.StreamWriter | None = None
        self._numbers = itertools.count()
        self._waiting: dict[int, asyncio.Future[bytes]] = {}
        self._here = ThreadPoolExecutor(THREADS, "painter")

    async def make(self, job: Job) -> bytes:
        if self._jobs and isinstance(job, partial) and job.func.__module__.startswith("render."):
            number, order = next(self._numbers), pickle.dumps(job)
            self._waiting[number] = asyncio.get_running_loop().create_future()
            self._jobs.write(_HEADER.pack(number, len(order)) + order)
            if picture := await self._waiting[number]:
                return picture
        return await asyncio.get_running_loop().run_in_executor(self._here, job)

    async def run(self) -> None:
        """Keep the process going until this is cancelled. One that dies young is not replaced at once."""
        while True:
            began = time.monotonic()
            try:
                await self._run_once()
            except (OSError, EOFError) as error:
                log.warning("The drawing process is gone, and is started again within a minute: %r", error)
            await asyncio.sleep(began + RESTART_SECONDS - time.monotonic())

    async def _run_once(self) -> None:
        pipe = asyncio.subprocess.PIPE
        process = await asyncio.create_subprocess_exec(
            sys.executable, "-P", "-m", __name__, stdin=pipe, stdout=pipe, limit=2**20, env={**_MALLOC, **os.environ}
        )
        assert process.stdout
        self._jobs = process.stdin
        try:
            while True:
                number, length = _HEADER.unpack(await process.stdout.readexactly(_HEADER.size))
                self._finish(number, await process.stdout.readexactly(length))
        finally:
            self._jobs = None
            for number in list(self._waiting):
                self._finish(number, b"")
            with contextlib.suppress(ProcessLookupError):
                process.kill()
            await process.communicate()

    def _finish(self, number: int, picture: bytes) -> None:
        if not (waiting := self._waiting.pop(number)).cancelled():
            waiting.set_result(picture)


def _serve() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(5)  # Behind the bot, and ahead of the computer player.
    jobs, pictures, writing = sys.stdin.buffer, sys.stdout.buffer, threading.Lock()

    def draw(number: int, order: bytes) -> None:
        picture = b""
        with contextlib.suppress(Exception):  # The bot then tries for itself, and logs what goes wrong.
            picture = pickle.loads(order)()
        with writing:
            pictures.write(_HEADER.pack(number, len(picture)) + picture)
            pictures.flush()

    # A backdrop takes 50 MB to draw, so each is drawn once, before the sprite caches have filled.
    seascape(False)
    seascape(True)
    threads = ThreadPoolExecutor(THREADS)
    while len(header := jobs.read(_HEADER.size)) == _HEADER.size:
        number, length = _HEADER.unpack(header)
        threads.submit(draw, number, jobs.read(length))
    os._exit(0)  # The bot is gone, so nobody wants the pictures that are left.


if __name__ == "__main__":
    _serve()
