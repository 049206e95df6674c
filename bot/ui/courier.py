"""Handing one letter to Discord, and telling a refusal that lasts from a fault that passes."""

import asyncio
import logging

import discord
from aiolimiter import AsyncLimiter
from cachetools import TTLCache, cached

from bot.store.rows import PostKind, User
from bot.tables import channels
from bot.tables.hall import Hall
from bot.tables.posting import Due, Receipt
from bot.ui import membership, screens
from bot.ui.letters import Letter
from bot.ui.markup import mention
from bot.ui.screens import Screen

log = logging.getLogger(__name__)
REQUESTS_A_SECOND, BURST = 45, 2
"""At most 47 requests leave in any second. Discord allows 50, and they may arrive closer than they left."""
_SEND_SECONDS = 60
_JUST_HERE_SECONDS = 600
_UNKNOWN_MESSAGE, _ARCHIVED = 10008, 50083
_OBSTACLES = {
    10003: channels.DELETED,
    10004: channels.REMOVED,
    50001: "the bot cannot see the channel",
    50013: "the bot lacks Send Messages or Attach Files there",
    _ARCHIVED: channels.LOCKED,
    160005: channels.LOCKED,
}


class UndeliverableError(Exception):
    """Discord will go on refusing until somebody changes something. The text says what."""


class Courier:
    def __init__(self, client: discord.Client, burst: int) -> None:
        self._client = client
        self._pace = AsyncLimiter(burst, burst / REQUESTS_A_SECOND)
        # For each post to a new channel, discord.py looks through every channel of the last five minutes for
        # rate limits to forget. Under full load that takes 4 ms a post, and once a minute is enough.
        sweep = cached(TTLCache(1, 60))(client.http._try_clear_expired_ratelimits)
        client.http._try_clear_expired_ratelimits = sweep  # type: ignore[method-assign]

    async def carry(self, due: Due, letter: Letter) -> Receipt:
        """Raises ``UndeliverableError``; any other error is worth another try."""
        try:
            async with asyncio.timeout(_SEND_SECONDS):
                return await self._carry(due, letter)
        except discord.HTTPException as error:
            if error.status in (400, 403, 404, 413):
                raise UndeliverableError(_OBSTACLES.get(error.code, "Discord refuses the bot's posts there")) from error
            raise

    async def _carry(self, due: Due, letter: Letter) -> Receipt:
        game = due.table.game
        channel = self._client.get_partial_messageable(game.channel_id)
        if due.post.kind is PostKind.LOBBY:
            if game.lobby_message and await self._edit(channel.get_partial_message(game.lobby_message), letter.screen):
                return Receipt(in_channel=True)
            return Receipt(True, await self._send(channel, due.nonce, letter), letter.asleep)
        if due.post.kind is PostKind.REMINDER and not letter.pings:  # It was held up until the quiet hours began.
            return Receipt(asleep=letter.asleep)
        if letter.direct and await self._send_directly(due.nonce, letter.pings[0], letter.direct):
            return Receipt()
        await self._send(channel, due.nonce, letter)
        return Receipt(in_channel=True, asleep=letter.asleep)

    async def check_membership(self, hall: Hall, due: Due) -> None:
        """Before a ping, see whether its player is still in the server.

        That costs a request, so a turn post skips it when the player was just here or the outbox is busy.
        """
        table, chair = due.table, due.table.acting
        if not (due.summons and due.current and table.replayed and chair and chair.person):
            return
        last = table.history.last_decision(chair.seat)
        just_here = table.now - (last.entry.at if last else table.game.opened_at) < _JUST_HERE_SECONDS
        spare = self._pace.has_capacity(BURST)
        if chair.person.gone or due.post.kind is PostKind.REMINDER or (spare and not just_here):
            await self._pace.acquire()
            await membership.check(self._client, hall, table, chair)

    async def _send_directly(self, nonce: str, user: User, screen: Screen) -> bool:
        try:
            await self._pace.acquire()
            channel = await self._client.create_dm(discord.Object(user.discord_id))
            await self._post(channel, nonce, screen, Letter(screen))
        except discord.HTTPException as error:
            if error.status not in (400, 403, 404):
                raise
            return False
        return True

    async def _edit(self, message: discord.PartialMessage, screen: Screen) -> bool:
        await self._pace.acquire()
        try:
            await message.edit(content=screens.content(screen), view=screens.view(screen))
        except discord.HTTPException as error:
            if error.code not in (_UNKNOWN_MESSAGE, _ARCHIVED):
                raise
            return False
        return True

    async def _send(self, channel: discord.abc.Messageable, nonce: str, letter: Letter) -> int | None:
        try:
            return await self._post(channel, nonce, letter.screen, letter)
        except discord.HTTPException as error:
            if error.code == _UNKNOWN_MESSAGE:  # An earlier attempt arrived, and someone has deleted it.
                return None
            if error.status not in (400, 413) or error.code in _OBSTACLES:
                raise
            log.warning("Discord refused a post's content, so a bare one goes in its place: %s", error)
        bare = " ".join([*map(mention, letter.pings), "The game has moved on: `/carolus board` shows it."])
        return await self._post(channel, nonce, Screen(bare), letter)

    async def _post(self, channel: discord.abc.Messageable, nonce: str, screen: Screen, letter: Letter) -> int:
        files = await screens.files(screen)
        silent = bool(letter.asleep and not letter.pings)
        named = letter.asleep if silent else letter.pings
        await self._pace.acquire()
        message = await channel.send(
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
        return message.id
