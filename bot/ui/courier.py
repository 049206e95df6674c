"""Handing one letter to Discord, and telling a refusal that lasts from a fault that passes."""

import asyncio
import logging

import discord
from aiolimiter import AsyncLimiter

from bot.store.rows import PostKind
from bot.tables.posting import Due, Receipt
from bot.ui import screens
from bot.ui.markup import mention
from bot.ui.posts import Letter
from bot.ui.screens import Screen

log = logging.getLogger(__name__)
REQUESTS_A_SECOND, BURST = 46, 3
"""So no second holds more than 49 requests. Discord allows a bot 50."""
_SEND_SECONDS = 60
_UNKNOWN_MESSAGE, _ARCHIVED = 10008, 50083
_OBSTACLES = {
    10003: "the channel was deleted",
    10004: "the bot is no longer in the server",
    50001: "the bot cannot see the channel",
    50013: "the bot lacks Send Messages or Attach Files there",
    _ARCHIVED: "the thread is locked",
    160005: "the thread is locked",
}


class UndeliverableError(Exception):
    """Discord will go on refusing until somebody changes something. The text says what."""


class Courier:
    def __init__(self, client: discord.Client, burst: int) -> None:
        self._client = client
        self._pace = AsyncLimiter(burst, burst / REQUESTS_A_SECOND)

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
                return Receipt()
            return Receipt(lobby_message=await self._send(channel, due.nonce, letter))
        await self._send(channel, due.nonce, letter)
        return Receipt()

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
        await self._pace.acquire()
        message = await channel.send(
            screens.content(screen),
            view=screens.view(screen),
            files=files,
            nonce=nonce,
            allowed_mentions=discord.AllowedMentions(
                everyone=False,
                roles=False,
                replied_user=False,
                users=[discord.Object(user.discord_id) for user in letter.pings],
            ),
        )
        return message.id
