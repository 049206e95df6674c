"""Pictures and replays, made away from the event loop. Replays are kept for the next who asks."""

import asyncio
from collections.abc import Awaitable, Callable, Hashable
from concurrent.futures import ThreadPoolExecutor
from functools import partial

from cachetools import LRUCache

from bot.background.process_pool import PATIENT, ProcessPool
from render.animation import draw_replay
from render.board.terrain import seascape
from render.words.language import Language
from rules import Record

MOST_GIF_BYTES = 8 * 2**20
_MOST_UPLOADS = 24
"""So that pictures do not pile up in memory behind a slow line."""
Announce = Callable[[], Awaitable[None]]
"""Called before work that will take a while."""
_SEASCAPES = (partial(seascape, False), partial(seascape, True))
"""Each takes 50 MB to draw, so they are drawn first, before the sprite caches have filled."""


class Media:
    def __init__(self) -> None:
        # Two threads share one set of sprites, and can use two cores, since compressing a picture needs no lock.
        self._drawing = ProcessPool("drawing", seconds=20, niceness=5, threads=2, warm_up=_SEASCAPES)
        self._reviewing = ProcessPool("reviewing", seconds=300, niceness=PATIENT)
        self._here = ThreadPoolExecutor(2, "attachments")
        self._draws_apart = False
        self.uploading = asyncio.Semaphore(_MOST_UPLOADS)
        """Held by a reply from before its files are made until Discord has them."""
        self._replays: LRUCache[Hashable, bytes] = LRUCache(2 * MOST_GIF_BYTES, getsizeof=len)

    def start_drawing_process(self) -> None:
        """Without it, as in the demo, pictures are drawn on a thread and compete with moves for the interpreter."""
        self._drawing.start()
        self._draws_apart = True

    def close(self) -> None:
        self._drawing.close()
        self._reviewing.close()

    async def draw(self, make: Callable[[], bytes]) -> bytes:
        """An attachment's bytes. Only calls into ``render`` go to the drawing process, which loads nothing else."""
        is_picture = isinstance(make, partial) and make.func.__module__.startswith("render.")
        if self._draws_apart and is_picture:
            return await self._drawing.run(None, make)
        return await asyncio.get_running_loop().run_in_executor(self._here, make)

    async def replay(self, asker: int, record: Record, lang: Language, most_bytes: int, announce: Announce) -> bytes:
        most_bytes = min(most_bytes, MOST_GIF_BYTES)
        key = record, most_bytes, lang
        if key not in self._replays:
            await announce()
            self._replays[key] = await self._reviewing.run(asker, partial(draw_replay, record, most_bytes, lang=lang))
        return self._replays[key]

    def forget(self) -> None:
        """What is kept holds names."""
        self._replays.clear()
