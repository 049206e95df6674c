"""The bot, wired together."""

import asyncio
import logging
import time
from collections.abc import Coroutine, Sequence
from typing import Any

import discord

from bot.background.loop import Idle, Worker
from bot.background.process_pool import PATIENT, ProcessPool
from bot.feature import Core, Feature, all_settings, command_groups
from bot.features.club import feature as club
from bot.features.puzzles import feature as puzzles
from bot.features.ratings import feature as ratings
from bot.features.review import feature as review
from bot.features.study import feature as study
from bot.features.tournaments import feature as tournaments
from bot.features.tutorial import feature as tutorial
from bot.limits import Limits
from bot.outbox.outbox import Outbox
from bot.outbox.sender import BURST, Sender
from bot.services import allowance_upkeep, shut_channels
from bot.services.computer.computer_moves import WARM_UP, Computers
from bot.services.events import ChannelDeleted
from bot.services.repository import Repository, TimeSource
from bot.services.shut_channels import Obstacle
from bot.services.timers import PULSE_SECONDS, Timekeeper
from bot.store import facts
from bot.store.copies import delete_old_copies
from bot.store.database import Database
from bot.ui.board.additions import Additions, joined
from bot.ui.commands import tree
from bot.ui.commands.router import Router
from bot.ui.discord_api.permissions import install_link, offers_user_installs
from bot.ui.interaction.media import Media
from bot.ui.interaction.respond import Responder
from bot.ui.interaction.throttle import Throttle
from bot.ui.table import joining

log = logging.getLogger(__name__)
FEATURES = (
    review.FEATURE,
    ratings.FEATURE,
    tutorial.FEATURE,
    puzzles.FEATURE,
    study.FEATURE,
    club.FEATURE,
    tournaments.FEATURE,
)
"""Where several add to one screen or react to one event, they do so in this order."""


async def _simply_wait(sleep: Coroutine[Any, Any, None]) -> None:
    await sleep


class Bot(discord.AutoShardedClient):
    """Give it an open database. Its workers start at login, and run until ``rest``."""

    def __init__(
        self,
        database: Database,
        limits: Limits = Limits(),
        *,
        features: Sequence[Feature] = FEATURES,
        clock: TimeSource = time.time,
        shard_count: int | None = None,
        burst: int = BURST,
        pulse_seconds: float | None = PULSE_SECONDS,
    ) -> None:
        discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
        super().__init__(
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            max_ratelimit_timeout=None,  # With one, a route that resets later is refused even with requests left.
        )
        if shard_count:
            self.shard_count = shard_count
        self.idle: Idle = _simply_wait
        self.repository = Repository(database, clock, limits, [feature.personal for feature in features])
        self.media = Media()
        self._thinking = ProcessPool(
            "thinking", seconds=limits.think_seconds + 60, niceness=PATIENT, most_waiting=40, warm_up=WARM_UP
        )
        self._computers = Computers(self.repository, self._thinking)
        additions = joined(Additions, [feature.additions for feature in features])
        sender, throttle = Sender(self, burst, self.media.draw, self.repository), Throttle(limits, clock)
        self.responder = Responder(
            self.repository, self._computers, self.media, throttle, additions, sender.direct, joining.as_shared
        )
        self.router = Router(self.responder, [feature.buttons for feature in features], all_settings(features))
        self.tree = tree.Tree(self, self.responder, command_groups(self.responder, features))
        self.outbox = Outbox(self.repository, sender, additions)
        self.outbox.register(*(kind for feature in features for kind in feature.posts))
        self.timekeeper = Timekeeper(self.repository, pulse_seconds)
        core = Core(self, self.repository, sender)
        self._of_features = [worker for feature in features for worker in feature.start(core)]
        self._workers: list[asyncio.Task[None]] = []

    async def setup_hook(self) -> None:
        await self._sync_commands()
        await self.timekeeper.start()
        sweeper = Worker("copies", self._delete_old_copies, self.repository.clock)
        workers = (
            self.outbox.worker,
            self.timekeeper.worker,
            self.timekeeper.pulse,
            self._computers.worker,
            allowance_upkeep.worker(self.repository),
            sweeper,
            *self._of_features,
        )
        self._workers = [asyncio.create_task(worker.run(self.idle)) for worker in workers]

    async def on_ready(self) -> None:
        self.timekeeper.ready()

    async def on_shard_disconnect(self, shard: int) -> None:
        self.timekeeper.lost(shard)

    async def on_shard_connect(self, shard: int) -> None:
        self.timekeeper.regained(shard)

    async def on_shard_resumed(self, shard: int) -> None:
        self.timekeeper.regained(shard)

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.type in (discord.InteractionType.component, discord.InteractionType.modal_submit):
            await self.router.route(interaction)

    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await shut_channels.obstruct(self.repository, channel.guild.id, channel.id, Obstacle.DELETED)
        async with self.repository.work() as work:
            await work.publish(ChannelDeleted(channel.guild.id, channel.id))

    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        await shut_channels.obstruct(self.repository, event.guild_id, event.thread_id, Obstacle.DELETED)

    async def on_raw_thread_update(self, event: discord.RawThreadUpdateEvent) -> None:
        if event.data["thread_metadata"].get("locked"):
            await shut_channels.obstruct(self.repository, event.guild_id, event.thread_id, Obstacle.LOCKED)
        else:
            await self.outbox.probe(event.guild_id, event.thread_id)

    async def on_thread_remove(self, thread: discord.Thread) -> None:
        if thread.is_private():
            thread.me = None  # discord.py goes on counting the bot as a member.
            await shut_channels.obstruct(self.repository, thread.guild.id, thread.id, Obstacle.HIDDEN)

    async def on_thread_join(self, thread: discord.Thread) -> None:
        await self.outbox.probe(thread.guild.id, thread.id)

    async def on_guild_channel_update(self, before: discord.abc.GuildChannel, after: discord.abc.GuildChannel) -> None:
        if before.overwrites != after.overwrites:
            await self.outbox.probe(after.guild.id, after.id)

    async def on_guild_role_update(self, before: discord.Role, after: discord.Role) -> None:
        if before.permissions != after.permissions:
            await self.outbox.probe(after.guild.id)

    async def on_member_update(self, before: discord.Member, after: discord.Member) -> None:
        """Without the members intent, this is only ever the bot itself."""
        await self.outbox.probe(after.guild.id)

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await shut_channels.obstruct(self.repository, guild.id, None, Obstacle.REMOVED)

    async def on_guild_join(self, guild: discord.Guild) -> None:
        await self.outbox.probe(guild.id)

    async def rest(self) -> None:
        """Stop the workers. What they have not done is in the database for the next start."""
        for task in self._workers:
            task.cancel()
        await asyncio.gather(*self._workers, return_exceptions=True)
        self._thinking.close()
        await self.outbox.stop(patience=3)
        self.media.close()
        if self._workers:
            self._workers = []
            await self.timekeeper.stop()

    def trouble(self) -> str | None:
        """For the health check. Posts that are parked wait for a moderator, not for the host, so they do not count."""
        down_since = self.timekeeper.down_since
        if not self.is_ready() or (
            down_since and self.repository.clock() - down_since > self.repository.limits.stuck_seconds
        ):
            return "The bot is not connected to Discord's gateway."
        if self.outbox.stalled_for() > self.repository.limits.stuck_seconds:
            return f"The outbox is stuck: no post has gone out for {self.outbox.stalled_for():.0f} s. See the log."
        return None

    async def _delete_old_copies(self) -> float | None:
        return delete_old_copies(self.repository.database.path, self.repository.clock())

    async def _sync_commands(self) -> None:
        """Only when they have changed, because Discord limits how often commands are made."""
        if user_installs := offers_user_installs(self, self.repository.limits):
            log.info("Players can add the commands to their accounts: %s", install_link(self.application_id or 0))
        self.tree.offer(user_installs=user_installs)
        await self.tree.set_translator(tree.Translator())
        digest = await tree.digest(self.tree)
        async with self.repository.database.read() as tx:
            unchanged = await facts.get(tx, "commands") == digest
        known = await self.tree.fetch_commands() if unchanged else []
        if len(known) != len(self.tree.get_commands()):
            known = await self.tree.sync()
            async with self.repository.database.write() as tx:
                await facts.put(tx, "commands", digest)
            log.info("The slash commands are synced")
        self.responder.command_ids.update(tree.mention_ids(self.tree, known))
