"""The bot as ``carolus run`` has it: it backs off before it connects, and tells the log what the host should know."""

import logging
from importlib import metadata

import discord

from bot.app import Bot
from bot.host.connecting import spare_sessions
from bot.host.logs import GatewayOutages
from bot.limits import Limits
from bot.store.database import Database
from bot.ui.discord_api.permissions import invite_link
from rules.wording import counted

log = logging.getLogger(__name__)


class HostedBot(Bot):
    def __init__(self, database: Database, limits: Limits) -> None:
        super().__init__(database, limits)
        self.version = metadata.version("carolus-magnus-bot")
        self._outages = GatewayOutages()
        logging.getLogger("discord.shard").addFilter(self._outages)
        self._greeted = False

    async def setup_hook(self) -> None:
        await spare_sessions(self)  # First, so that the wait counts as downtime and costs no player any time.
        await super().setup_hook()

    async def on_shard_connect(self, shard: int) -> None:
        await super().on_shard_connect(shard)
        self._outages.regained(shard)
        if not self._greeted and shard + 1 == self.shard_count:
            self._greeted = True
            log.info("Carolus Magnus %s is running in %s", self.version, self._servers())
            greeting = (
                f"Logged in as {self.user}, with the games in {self.repository.database.path}\n"
                f"Invite the bot to a server: {invite_link(self.application_id or 0)}\n"
            )
            print(greeting, end="", flush=True)  # In one write, or a line of the log can land on the end of the link.

    async def on_shard_resumed(self, shard: int) -> None:
        await super().on_shard_resumed(shard)
        self._outages.regained(shard)

    async def on_guild_join(self, guild: discord.Guild) -> None:
        log.info("Joined server %d; the bot is now in %s", guild.id, self._servers())
        await super().on_guild_join(guild)

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        log.info("Left server %d; the bot is now in %s", guild.id, self._servers())
        await super().on_guild_remove(guild)

    def _servers(self) -> str:
        return counted(len(self.guilds), "server")
