"""Serving the timers."""

import logging

from bot.store import timers
from bot.store.errors import StorageError
from bot.tables import alarms
from bot.tables.hall import Hall

log = logging.getLogger(__name__)
_BATCH = 20
_AFTER_A_FAULT = 3600.0


async def serve_timers(hall: Hall) -> float | None:
    """Ring the alarms that are due, and say when the next one is."""
    async with hall.database.read() as tx:
        earliest = await timers.earliest(tx, _BATCH)
    for game_id, due_at in earliest:
        if due_at > hall.clock():
            return due_at
        try:
            async with hall.change(None, game_id) as table:
                alarms.ring(table)
        except StorageError:
            raise
        except Exception:  # One game's fault must not hold up the timers behind it.
            log.exception("game %s: its timer failed", game_id)
            async with hall.database.write() as tx:
                await timers.put(tx, game_id, hall.clock() + _AFTER_A_FAULT)
    return hall.clock() if earliest else None
