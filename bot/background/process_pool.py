"""Heavy work in another process, so that it never holds up a move.

The standard ``ProcessPoolExecutor`` does not fit: it has no time limit, one death breaks it for good, it runs one job
to a process where two threads could share the sprites, and it starts a further process to track its semaphores.
"""

import asyncio
import logging
import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from multiprocessing import Pipe
from queue import SimpleQueue
from typing import Any, TypeVar

from bot.background import pool_process

log = logging.getLogger(__name__)
T = TypeVar("T")
MOST_WAITING = 8
PATIENT = 10
"""The niceness of work that can wait. It gets a tenth of a busy core; at 19, a seventieth, jobs run out of time."""
_FRUGAL = {"MALLOC_ARENA_MAX": "1", "OPENBLAS_NUM_THREADS": "1"}
"""Otherwise glibc gives each thread a heap of its own, so that what the warm-up leaves free is never used again; and
NumPy starts a thread for each core."""


class BusyError(Exception):
    """The queue is full, or already holds a job of this asker's."""


class ProcessLostError(Exception):
    """The process died, or ran out of time, before the job was done."""


class ProcessPool:
    """One process that does ``threads`` jobs at a time, at the priority ``niceness``.

    It starts when the first job comes, and makes the ``warm_up`` calls while it still has the bot's priority. If it
    dies, or takes more than ``seconds`` over a job, it is replaced and the job is tried once more. So a job must be
    safe to repeat, and it must pickle.
    """

    def __init__(
        self,
        name: str,
        *,
        seconds: float,
        niceness: int,
        threads: int = 1,
        most_waiting: int = MOST_WAITING,
        warm_up: Sequence[Callable[[], object]] = (),
    ) -> None:
        self._name, self._seconds, self._most_waiting = name, seconds, most_waiting
        self._new_process = partial(_Process, name, threads, niceness, warm_up)
        self._process: _Process | None = None
        self._callers = ThreadPoolExecutor(threads, name)
        self._askers: list[object] = []
        self._replacing = threading.Lock()
        self._closed = False

    @property
    def jobs(self) -> int:
        """How many are running or waiting."""
        return len(self._askers)

    def start(self) -> None:
        """Warm up now, so that the first job need not wait for it."""
        self._callers.submit(self._living_process)

    async def run(self, asker: object, job: Callable[..., T], *arguments: object) -> T:
        """Raises what the job raises. The bot's own jobs have no asker, and are never turned away."""
        if asker is not None and (asker in self._askers or self.jobs >= self._most_waiting):
            raise BusyError
        self._askers.append(asker)
        try:
            return await asyncio.get_running_loop().run_in_executor(self._callers, self._call, partial(job, *arguments))
        finally:
            self._askers.remove(asker)

    def close(self) -> None:
        """Stop at once, in mid-job too."""
        with self._replacing:
            self._closed = True
            if self._process:
                self._process.kill()

    def _call(self, job: Callable[[], T]) -> T:
        try:
            return self._living_process().call(job, self._seconds)
        except ProcessLostError as error:
            if self._closed:
                raise
            log.warning("The %s process %s, so a new one takes over", self._name, error)
        return self._living_process().call(job, self._seconds)

    def _living_process(self) -> "_Process":
        with self._replacing:
            if self._closed:
                raise ProcessLostError("was stopped")
            if not (self._process and self._process.alive()):
                self._process = self._new_process()
            return self._process


class _Process:
    """A running ``pool_process``, with a connection to each of its threads."""

    def __init__(self, name: str, threads: int, niceness: int, warm_up: Sequence[Callable[[], object]]) -> None:
        ours, theirs = zip(*(Pipe() for _ in range(threads)), strict=True)
        self._free: SimpleQueue[Any] = SimpleQueue()
        for connection in ours:
            self._free.put(connection)
        handles = [connection.fileno() for connection in theirs]
        command = [sys.executable, "-P", "-m", pool_process.__name__, name]  # The name is for the host's `ps`.
        self._child = subprocess.Popen(
            command, stdin=subprocess.PIPE, bufsize=0, env={**_FRUGAL, **os.environ}, **_inheriting(handles)
        )
        assert self._child.stdin
        self._lifeline = self._child.stdin
        with suppress(OSError):  # If it has died already, the first job finds out.
            pickle.dump((type(theirs[0]), handles, niceness, warm_up), self._lifeline)
        for connection in theirs:
            connection.close()

    def alive(self) -> bool:
        return self._child.poll() is None

    def call(self, job: Callable[[], T], seconds: float) -> T:
        connection = self._free.get()
        try:
            connection.send(job)
            if not connection.poll(seconds):
                self.kill()
                raise ProcessLostError(f"gave no answer in {seconds:g} s")
            result: T
            result, failure = connection.recv()
        except (OSError, EOFError) as error:
            self.kill()
            raise ProcessLostError("died") from error
        finally:
            self._free.put(connection)
        if failure:
            raise failure
        return result

    def kill(self) -> None:
        self._child.kill()
        self._child.wait()
        self._lifeline.close()


def _inheriting(handles: list[int]) -> dict[str, Any]:
    """The options with which ``Popen`` passes these on, and nothing else."""
    if sys.platform == "win32":
        for handle in handles:
            os.set_handle_inheritable(handle, True)
        return {"startupinfo": subprocess.STARTUPINFO(lpAttributeList={"handle_list": handles})}
    return {"pass_fds": handles}
