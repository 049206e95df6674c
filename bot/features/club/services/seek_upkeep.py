"""A server's seeks follow their players: one rests while its player is away, and goes when they have left."""

from collections.abc import Awaitable, Callable, Sequence

from bot.background.loop import Worker
from bot.features.club.model.rows import Seeker
from bot.features.club.services import seeking
from bot.features.club.services.seeking import Sight
from bot.features.club.store import adverts, seeks
from bot.services.repository import Repository
from bot.store import people

LOOK_SECONDS = 6 * 3600
"""Discord does not tell the bot who leaves, so it asks after every seeker this often."""
Look = Callable[[int, int], Awaitable[frozenset[int] | None]]
"""Given a server and a Discord id, the channels that this member can see. None if there is no clear answer."""


class SeekUpkeep:
    def __init__(self, repository: Repository, look: Look) -> None:
        self._repository, self._look = repository, look
        self._look_at: float | None = None
        self.worker = Worker("seeks", self._step, repository.clock)
        repository.events.listen(people.PreferencesChanged, lambda _: self.worker.wake())
        repository.events.listen(adverts.AdvertChanged, lambda _: self._expect_a_seek())

    def _expect_a_seek(self) -> None:
        self.worker.wake(self._repository.clock() + LOOK_SECONDS)

    async def _step(self) -> float | None:
        now = self._repository.clock()
        async with self._repository.database.read() as tx:
            seekers = await seeks.in_servers(tx)
        if not seekers:
            self._look_at = None
            return None
        self._look_at = min(self._look_at or now + LOOK_SECONDS, now + LOOK_SECONDS)
        changed = [seeker for seeker in seekers if seeker.is_away(now) != (seeker.resting_since is not None)]
        # A seek that wakes may start a game, for which its players must still be there.
        asked = [s for s in seekers if any(seeking.may_fit(s.seek, c.seek) for c in changed if not c.is_away(now))]
        if now >= self._look_at:
            self._look_at, asked = now + LOOK_SECONDS, seekers
        for guild_id in {seeker.seek.guild_id for seeker in (*changed, *asked)}:
            there = [seeker for seeker in asked if seeker.seek.guild_id == guild_id]
            await seeking.review(self._repository, guild_id, await self._sight(guild_id, there))
        returns = [seeker.person.preferences.away_until for seeker in seekers if seeker.is_away(now)]
        return min([self._look_at, *returns])

    async def _sight(self, guild_id: int, seekers: Sequence[Seeker]) -> Sight:
        users = dict.fromkeys(seeker.person.user.discord_id for seeker in seekers if seeker.person.user)
        return {user: seen for user in users if (seen := await self._look(guild_id, user)) is not None}
