"""Waiting for Discord for only so long, without ever cancelling a request.

discord.py sits out rate limits inside its calls, sometimes for minutes. During a global one it closes a gate for all
requests, and a call that is cancelled in that sleep leaves the gate closed until the bot is restarted. So
``asyncio.timeout`` must not enclose a call to Discord. A dead connection is ended by aiohttp, after five minutes.
"""

import asyncio
import logging
from collections.abc import Coroutine
from typing import Any, TypeVar

log = logging.getLogger(__name__)
T = TypeVar("T")
_running: set[asyncio.Task[Any]] = set()
"""The event loop alone would not keep them alive."""


async def within(seconds: float, call: Coroutine[Any, Any, T]) -> T:
    """The call's result, or else ``TimeoutError``, while the call runs on."""
    task = asyncio.create_task(call)
    _running.add(task)
    task.add_done_callback(_running.discard)
    try:
        await asyncio.wait([task], timeout=seconds)
    finally:
        if not task.done():
            task.add_done_callback(_note_failure)
    if not task.done():
        raise TimeoutError(f"Discord has not answered in {seconds:g} s")
    return task.result()


def _note_failure(task: asyncio.Task[Any]) -> None:
    if not task.cancelled() and (error := task.exception()):
        log.warning("A request that was no longer awaited has failed: %r", error)
