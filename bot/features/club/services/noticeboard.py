"""The club's notices as delivery sees them: what to send next, and what became of it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace

from bot.features.club.model.rows import KEPT_UP_TO_DATE, Notice, NoticeKind, Seeker
from bot.features.club.store import notices, seeks
from bot.features.ratings.model import ratings
from bot.features.ratings.store import results
from bot.features.tournaments.model.rows import Tournament
from bot.features.tournaments.store import tournaments
from bot.game.table import Table
from bot.services.repository import Repository
from bot.store import people, servers
from bot.store.database import Transaction
from bot.values.rows import Person, PlayerId

RETRY_SECONDS, PATIENCE_SECONDS = 3600, 7 * 86_400
"""How often a shut channel is tried, and for how long a notice waits for it."""


@dataclass(frozen=True, slots=True)
class Item:
    """A notice, and all that it speaks of."""

    notice: Notice
    language: str | None
    table: Table | None = None
    seekers: Sequence[Seeker] = ()
    people: Sequence[Person] = ()
    ratings: Mapping[PlayerId, tuple[int, int]] = field(default_factory=dict)
    """Before and after a rated game."""
    tournament: Tournament | None = None


class Noticeboard:
    def __init__(self, repository: Repository) -> None:
        self._repository, self._database = repository, repository.database

    def watch(self, changed: Callable[[], None]) -> None:
        self._repository.events.listen(notices.NoticesChanged, lambda _: changed())

    async def owed(self) -> list[tuple[int, int, float]]:
        """Each channel that is owed something, with its next notice and that one's time."""
        async with self._database.read() as tx:
            return await notices.owed(tx)

    async def take_up(self, notice_id: int) -> Item | None:
        """The notice as it stood. That it is about to be sent is stored first, so that a crash cannot hide it."""
        async with self._repository.work() as work:
            notice = await notices.get(work.tx, notice_id)
            if notice is None:
                return None
            if notice.tried_at is None:
                await notices.note_try(work.tx, notice, self._repository.clock())
            return await self._item(work.tx, notice)

    async def sent(self, notice: Notice, message_id: int | None, *, current: bool = True) -> None:
        """With no message, there is nothing to keep up to date. ``current`` is whether it shows this revision."""
        async with self._repository.work() as work:
            if message_id and notice.kind in KEPT_UP_TO_DATE:
                await notices.note_sent(work.tx, notice, message_id, current=current)
            else:
                await notices.remove(work.tx, notice)

    async def refused(self, notice: Notice) -> None:
        """Its channel is shut, so all that is owed there waits."""
        now = self._repository.clock()
        async with self._repository.work() as work:
            await notices.note_try(work.tx, notice, notice.tried_at)
            await notices.postpone_channel(work.tx, notice.channel_id, now, now + RETRY_SECONDS, now - PATIENCE_SECONDS)

    async def withhold(self, notice: Notice) -> None:
        """Its channel may not tell of it. A seek is then shown where it was made."""
        async with self._repository.work() as work:
            if (current := await notices.get(work.tx, notice.id)) and not current.closed:
                await _withdraw(work.tx, replace(current, tried_at=notice.tried_at))

    async def channel_deleted(self, channel_id: int) -> None:
        async with self._database.read() as tx:
            if not await notices.on_show(tx, channel_id):
                return
        async with self._repository.work() as work:
            for notice in await notices.on_show(work.tx, channel_id):
                if notice.seek_id:
                    await _withdraw(work.tx, notice)

    async def try_again(self, channel_id: int) -> None:
        if any(channel == channel_id for channel, _, _ in await self.owed()):
            async with self._repository.work() as work:
                await notices.hasten_channel(work.tx, channel_id)

    async def _item(self, tx: Transaction, notice: Notice) -> Item:
        table = await self._repository.tables.get(tx, None, notice.game_id) if notice.game_id else None
        tournament_id = table.game.tournament_id if table else None
        return Item(
            notice,
            (await servers.get(tx, notice.guild_id)).language or notice.language,
            table,
            await seeks.of_seek(tx, notice.seek_id) if notice.seek_id else (),
            [await people.get(tx, player, notice.guild_id) for player in notice.whom],
            await _rating_changes(tx, table) if table and notice.kind is NoticeKind.RESULT else {},
            await tournaments.get(tx, notice.guild_id, tournament_id) if tournament_id else None,
        )


async def _withdraw(tx: Transaction, notice: Notice) -> None:
    seekers = await seeks.of_seek(tx, notice.seek_id) if notice.seek_id else []
    if seekers and seekers[0].seek.channel_id != notice.channel_id:
        await notices.move(tx, notice, seekers[0].seek.channel_id)
    elif notice.tried_at is None:
        await notices.remove(tx, notice)
    else:
        await notices.revise(tx, notice, closed=True)


async def _rating_changes(tx: Transaction, table: Table) -> dict[PlayerId, tuple[int, int]]:
    changes = {}
    for player in (chair.starter_id for chair in table.chairs if chair.starter_id):
        if skills := await results.skills_around(tx, table.game, player):
            before, after = [ratings.UNRATED, *skills][-2:]
            changes[player] = ratings.points(before), ratings.points(after)
    return changes
