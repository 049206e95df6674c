"""Sending the club's notices, in order within each channel, and keeping their messages up to date."""

import logging
from contextlib import suppress
from functools import partial

import discord

from bot.background.lanes import Job, Lanes
from bot.features.club.model.rows import Notice
from bot.features.club.services.noticeboard import Item, Noticeboard
from bot.features.club.ui import audience, notices
from bot.services.repository import TimeSource
from bot.services.shut_channels import Obstacle
from bot.ui.discord_api import channels, membership
from bot.ui.discord_api.errors import FAILURES, is_denial, remedy, retry_after
from bot.ui.messages.screens import Screen
from bot.ui.outbox.letters import addressed
from bot.ui.outbox.sender import Sender
from bot.values.nonces import TRUSTED_SECONDS, nonce_for
from render.words.language import Language, language_for

log = logging.getLogger(__name__)
_PAUSE_SECONDS = 10.0


class ClubChannels:
    """Each channel has a lane of its own, and no game's posts go through any of them."""

    def __init__(self, client: discord.Client, board: Noticeboard, sender: Sender, clock: TimeSource) -> None:
        self._client, self._sender, self._clock = client, sender, clock
        self._board, self.lanes = board, Lanes("club notices", self._jobs, clock)
        board.watch(self.lanes.worker.wake)

    async def _jobs(self) -> list[Job]:
        return [(channel, at, partial(self._attempt, notice)) for channel, notice, at in await self._board.owed()]

    async def _attempt(self, notice_id: int) -> None:
        if (item := await self._board.take_up(notice_id)) is None:
            return
        notice = item.notice
        try:
            may_tell = notice.closed or await self._may_tell(item)
            if not may_tell:
                await (self._board.refused(notice) if may_tell is None else self._board.withhold(notice))
                return
            message = await self._deliver(item, language_for(item.language))
        except FAILURES as error:
            level = logging.DEBUG if notice.refused_at else logging.WARNING
            log.log(level, "A notice for channel %d was not sent: %r", notice.channel_id, error)
            if isinstance(remedy(error), Obstacle) or is_denial(error):
                await self._board.refused(notice)
            else:
                self.lanes.rest(notice.channel_id, max(_PAUSE_SECONDS, retry_after(error)))
        else:
            # If an earlier try arrived, the message shows what was true then.
            await self._board.sent(notice, message, current=bool(notice.message_id) or notice.tried_at is None)

    async def _deliver(self, item: Item, lang: Language) -> int | None:
        """Returns the notice's message, if it has one. One that somebody has deleted is not posted again."""
        notice = item.notice
        if notice.closed:
            await self._take_down(notice)
            return None
        if (screen := notices.write(item, lang)) is None:
            return None
        if notice.message_id:
            return notice.message_id if await self._sender.edit(notice.channel_id, notice.message_id, screen) else None
        nonce_is_stale = notice.tried_at and self._clock() - notice.tried_at > TRUSTED_SECONDS
        if nonce_is_stale and (earlier := await self._find(notice)):
            return earlier
        nonce = nonce_for(f"club/{notice.channel_id}/{notice.id}")
        letter = addressed([person for person in item.people if not person.gone], self._clock(), screen)
        bare = Screen(lang.say("There is news from the club, but Discord refused my words for it."), screen.rows)
        return await self._sender.send(notice.channel_id, nonce, letter, lang, bare)

    async def _take_down(self, notice: Notice) -> None:
        """A bot needs no permission to delete its own message."""
        if message := notice.message_id or (await self._find(notice) if notice.tried_at else None):
            await self._sender.wait_for_turn()
            with suppress(discord.NotFound):
                await self._client.get_partial_messageable(notice.channel_id).get_partial_message(message).delete()

    async def _find(self, notice: Notice) -> int | None:
        return await self._sender.find(notice.channel_id, notice.tried_at or 0, notices.marker(notice))

    async def _may_tell(self, item: Item) -> bool | None:
        """Whether its readers may know of every place that it speaks of. None while its own channel is out of sight."""
        notice, game = item.notice, item.table.game if item.table else None
        places = {seeker.seek.channel_id for seeker in item.seekers}
        places |= {game.parent_id or game.channel_id} if game else set()
        places |= {item.tournament.channel_id} if item.tournament else set()
        if elsewhere := places - {notice.channel_id}:
            await self._client.wait_until_ready()
            guild = self._client.get_guild(notice.guild_id)
            club = guild.get_channel(notice.channel_id) if guild and not guild.unavailable else None
            if club is None or not club.permissions_for(club.guild.me).view_channel:
                return None
            if not all(audience.may_tell_of(club, club.guild.get_channel(place)) for place in elsewhere):
                return False
        if game is None or game.parent_id is None:
            return True
        await self._sender.wait_for_turn()
        try:
            return not await channels.is_private_thread(self._client, game)
        except (discord.Forbidden, discord.NotFound):
            return False


async def look(client: discord.Client, sender: Sender, guild_id: int, discord_id: int) -> frozenset[int] | None:
    """The channels that a seeker can see, if Discord gives a clear answer."""
    guild = client.get_guild(guild_id)
    if guild is None or guild.unavailable:
        return None
    await sender.wait_for_turn()
    return await membership.visible_channels(guild, discord_id)


async def archive(client: discord.Client, sender: Sender, thread_id: int) -> bool:
    """Archive a thread if the bot opened it. False if that failed for a cause that may pass."""
    try:
        await sender.wait_for_turn()
        thread = await client.fetch_channel(thread_id)
        own = client.user.id if client.user else None
        if isinstance(thread, discord.Thread) and thread.owner_id == own and not thread.archived:
            await sender.wait_for_turn()
            await thread.edit(archived=True)
    except FAILURES as error:
        log.warning("Thread %d was not archived: %r", thread_id, error)
        return is_denial(error)
    return True
