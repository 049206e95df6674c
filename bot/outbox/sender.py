"""Handing one message to Discord, at a pace, and in as full a form as Discord will take."""

import asyncio
import logging
from collections import Counter
from collections.abc import Awaitable, Callable
from contextlib import suppress
from datetime import UTC, datetime
from weakref import WeakValueDictionary

import discord
from aiolimiter import AsyncLimiter

from bot.outbox.messages import Message
from bot.services.repository import Repository
from bot.ui.discord_api import time_limit
from bot.ui.discord_api.direct_messages import DirectMessages
from bot.ui.discord_api.errors import FAILURES, Code, Remedy, is_shut, remedy
from bot.ui.messages import screens
from bot.ui.messages.screens import Draw, Screen
from bot.ui.wording.markup import mention
from bot.values.posts import nonce_for
from bot.values.rows import PlayerId, User

log = logging.getLogger(__name__)
REQUESTS_A_SECOND, BURST = 45, 2
"""At most 47 requests leave in any second. Discord allows 50, and they may arrive closer than they left."""
SIDE_TRIP_SECONDS = 3
"""How long a post waits for a direct message or a look at a member, which have rate limits of their own."""
_SKEW_SECONDS = 30
"""How far the host's clock may be ahead of Discord's."""


class Sender:
    """Its calls raise Discord's errors, for ``refusals`` to judge. Never cancel one: see ``time_limit``."""

    def __init__(self, client: discord.Client, burst: int, draw: Draw, repository: Repository) -> None:
        self.client, self._draw = client, draw
        self.direct = DirectMessages(client, repository, burst, self.wait_for_turn)
        self._pace = AsyncLimiter(burst, burst / REQUESTS_A_SECOND)
        self.lookups: Counter[int] = Counter()
        """By server, the looks at its members that are under way."""
        self._side_trips: list[float] = []
        """When each of those that are under way began."""
        self._player_locks: WeakValueDictionary[PlayerId, asyncio.Lock] = WeakValueDictionary()

    async def wait_for_turn(self, requests: int = 1) -> None:
        """Before any request that the bot makes unasked, so that all of them keep to Discord's global limit."""
        for _ in range(requests):
            await self._pace.acquire()

    def is_idle(self) -> bool:
        return self.client.is_ready() and self._pace.has_capacity(BURST)

    def lock_for(self, player: PlayerId) -> asyncio.Lock:
        """For posts of several lanes that may share one message to this player."""
        return self._player_locks.setdefault(player, asyncio.Lock())

    async def side_trip(self, send: Callable[[], Awaitable[object]]) -> bool:
        """Whether it worked quickly. A slow one runs on, and until it ends no other is tried."""
        now = asyncio.get_running_loop().time()
        if any(now - since >= SIDE_TRIP_SECONDS for since in self._side_trips):
            return False

        async def trip() -> None:
            try:
                await send()
            finally:
                self._side_trips.remove(now)

        self._side_trips.append(now)
        try:
            await time_limit.within(SIDE_TRIP_SECONDS, trip())
        except FAILURES:
            return False
        return True

    async def find(self, channel_id: int, since: float, fits: Callable[[discord.Message], bool]) -> int | None:
        """One of the bot's own messages. Without Read Message History: none, so better twice than never."""
        after = datetime.fromtimestamp(since - _SKEW_SECONDS, UTC)
        await self.wait_for_turn()
        try:
            async for shown in self.client.get_partial_messageable(channel_id).history(after=after, limit=100):
                if shown.author == self.client.user and fits(shown):
                    return shown.id
        except discord.Forbidden as error:
            if not is_shut(error):
                raise
        return None

    async def edit(self, channel_id: int, message_id: int, screen: Screen) -> bool:
        """False if a new message is needed instead. That also reopens an archived thread."""
        shown = self.client.get_partial_messageable(channel_id).get_partial_message(message_id)
        await self.wait_for_turn()
        try:
            await shown.edit(content=screens.content(screen), view=screens.view(screen))
        except discord.HTTPException as error:
            if error.code != Code.ARCHIVED and remedy(error) not in (Remedy.DROP, Remedy.PLAINER):
                raise
            return False
        return True

    async def delete(self, channel_id: int, message_id: int) -> None:
        """A bot needs no permission to delete its own message."""
        await self.wait_for_turn()
        with suppress(discord.NotFound):
            await self.client.get_partial_messageable(channel_id).get_partial_message(message_id).delete()

    async def send(self, channel_id: int, nonce: str, message: Message) -> int | None:
        """None if an earlier try has arrived, and was deleted."""
        screen = message.screen
        bare = Screen(" ".join([*map(mention, message.pings), message.bare]), screen.rows if message.mark else ())
        before: list[Screen] = []
        while True:
            try:
                for number, words in enumerate(before):
                    await self._request(channel_id, nonce_for(f"{nonce}/{number}"), words, [], silent=True)
                named = [*(message.pings or message.asleep)]
                return await self._request(channel_id, nonce, screen, named, silent=message.silent)
            except discord.HTTPException as error:
                if error.code == Code.UNKNOWN_MESSAGE and not before:
                    return None
                if remedy(error) is Remedy.WITHOUT_FILES and screen.attachments:
                    *before, screen = screens.in_words(screen, message.lang)
                elif error.code == Code.UNKNOWN_MESSAGE:
                    before = []
                elif remedy(error) in (Remedy.PLAINER, Remedy.WITHOUT_FILES) and screen is not bare:
                    log.warning("Discord refused a post's content, so a bare one goes in its place: %s", error)
                    before, screen = [], bare
                else:
                    raise

    async def _request(self, channel_id: int, nonce: str, screen: Screen, named: list[User], *, silent: bool) -> int:
        files = await screens.files(screen, self._draw)
        await self.wait_for_turn()
        shown = await self.client.get_partial_messageable(channel_id).send(
            screens.content(screen),
            view=screens.view(screen),
            files=files,
            nonce=nonce,
            silent=silent,
            allowed_mentions=discord.AllowedMentions(
                everyone=False,
                roles=False,
                replied_user=False,
                users=[discord.Object(user.discord_id) for user in named],
            ),
        )
        return shown.id
