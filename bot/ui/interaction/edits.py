"""Edits of one reply: one at a time, and without uploading a picture that it has already."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from weakref import WeakValueDictionary

import discord
from cachetools import LRUCache

from bot.ui.messages.screens import Screen

_REMEMBERED = 2000


class Edits:
    def __init__(self) -> None:
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._last_files: LRUCache[int, list[str]] = LRUCache(_REMEMBERED)

    def lock(self, message: discord.Message) -> asyncio.Lock:
        return self._locks.setdefault(message.id, asyncio.Lock())

    @asynccontextmanager
    async def of(self, message: discord.Message, screen: Screen) -> AsyncIterator[bool]:
        """Gives whether the message's files can stay as they are.

        A tap brings the message as it was when it was tapped, and a quick tap before it may have changed it since.
        """
        async with self.lock(message):
            wanted = [file.filename for file in screen.attachments]
            tapped = [file.filename for file in message.attachments]
            last, self._last_files[message.id] = self._last_files.get(message.id, tapped), wanted
            yield wanted == tapped == last and all(file.lasting for file in screen.attachments)
