"""A separate process for heavy work, so that it never holds up a move."""

import asyncio
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from typing import TypeVar

T = TypeVar("T")
MOST_WAITING = 8


class BusyError(Exception):
    """The queue is full, or already holds a job of this asker's."""


class Workshop:
    """One job at a time. The process starts with the first job, and again if it has died."""

    def __init__(self) -> None:
        self._pool: ProcessPoolExecutor | None = None
        self._askers: list[object] = []

    async def run(self, asker: object, job: Callable[..., T], *arguments: object) -> T:
        """The bot's own jobs have no asker, and are never turned away."""
        if asker is not None and (asker in self._askers or len(self._askers) >= MOST_WAITING):
            raise BusyError
        pool = self._pool = self._pool or ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), _settle_in)
        self._askers.append(asker)
        try:
            return await asyncio.get_running_loop().run_in_executor(pool, job, *arguments)
        except BrokenProcessPool:
            if self._pool is pool:
                self.close()
            raise
        finally:
            self._askers.remove(asker)

    def close(self) -> None:
        """Stop at once, in mid-job too."""
        if pool := self._pool:
            self._pool = None
            processes = list(pool._processes.values())  # Before Python 3.14 there is no public way to reach them.
            pool.shutdown(wait=False, cancel_futures=True)
            for process in processes:
                process.terminate()


def _settle_in() -> None:
    """Give way to the bot, leave Ctrl-C to it, and never outlive it."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(19)
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)
