"""The real bot inside simcord, a simulated Discord, for the demo and the tests."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any

import simcord
from simcord.backend.ops.guilds import DEFAULT_EVERYONE_PERMISSIONS

from bot.app import FEATURES, Bot
from bot.feature import Feature
from bot.limits import Limits
from bot.store.database import Database
from bot.ui.discord_api.permissions import INVITED_WITH


class _StrictEnv(simcord.Env):
    """Its bot has exactly what the invite asks for. simcord's own has nearly every permission, which hides faults."""

    def __init__(self, bot: Bot) -> None:
        super().__init__(bot, settle_timeout=60)
        compute, inherited = self.backend.compute_permissions, DEFAULT_EVERYONE_PERMISSIONS & ~INVITED_WITH.value

        def without_inherited(guild_id: int, user_id: int, channel_id: int | None = None) -> int:
            granted = compute(guild_id, user_id, channel_id)
            return granted & ~inherited if user_id == self.backend.bot_user.id else granted

        self.backend.compute_permissions = without_inherited  # type: ignore[method-assign]

    def create_guild(self, *args: Any, **options: Any) -> simcord.GuildHandle:
        guild = super().create_guild(*args, **options)
        (role,) = self.backend.get_member(guild.id, self.backend.bot_user.id).role_ids
        self.backend.edit_role(guild.id, role, {"permissions": INVITED_WITH.value})
        return guild


class Simulation:
    pulse_seconds: float | None = None
    """Without a pulse the bot cannot tell that it was suspended, but months can pass in a moment."""
    features: Sequence[Feature] = FEATURES

    def __init__(self, path: Path, limits: Limits = Limits()) -> None:
        self.database, self.limits = Database(path), limits
        self.bot = self._new_bot()
        self.env: simcord.Env = _StrictEnv(self.bot)

    async def start(self) -> None:
        await self._prepare()
        await self.env.start()

    async def restart(self, downtime: float = 0) -> None:
        """Replace the bot with one that knows only what is in the database."""
        await self.bot.rest()
        await self.database.close()
        await self.env.advance_time(downtime)
        self.bot = self._new_bot()
        await self._prepare()
        await self.env.restart_bot(self.bot)
        await self.env.settle()

    async def stop(self) -> None:
        await self.bot.rest()
        await self.env.shutdown()
        await self.database.close()

    def now(self) -> float:
        return self.env.now().timestamp()

    def _new_bot(self) -> Bot:
        return Bot(
            self.database,
            self.limits,
            features=self.features,
            clock=self.now,
            shard_count=1,
            burst=10**9,
            pulse_seconds=self.pulse_seconds,
        )  # Simulated time stands still, so nothing may be paced.

    async def _prepare(self) -> None:
        await self.database.open()
        self.bot.idle = partial(self.env.external_wait, reason="a worker is idle")
