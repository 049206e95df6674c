"""Emptying the outbox. A post is struck off only after Discord has answered, so none is lost."""

import logging
from dataclasses import replace

from bot.background.loop import SteadyClock, Worker
from bot.outbox import games, refusals, threads
from bot.outbox.kinds import Attempt, Done, Kind, Refusal, Wait
from bot.outbox.lanes import Lane, Lanes
from bot.outbox.sender import Sender
from bot.services.events import ParkedGameVisited, TableSaved
from bot.services.repository import Repository
from bot.store import outbox
from bot.ui.board.additions import Additions
from bot.values.posts import Post, game_lane, reopening_lane

log = logging.getLogger(__name__)
_VISIT_SECONDS = 10.0
"""How soon a parked game is tried again when somebody uses it."""


class Outbox:
    def __init__(self, repository: Repository, sender: Sender, additions: Additions) -> None:
        self._additions = additions
        self._repository, self.sender = repository, sender
        self._clock = SteadyClock(repository.clock)
        self.worker = Worker("outbox", self._step, self._clock)
        self._lanes = Lanes(self._serve, self.worker.wake, self._clock)
        self.kinds: dict[str, Kind] = {}
        self._in_doubt: set[int] = set()
        """The posts that may have arrived with no answer."""
        self._unrecorded: dict[str, Done] = {}
        self._loaded = False
        self.register(*games.KINDS, *threads.KINDS)
        repository.events.listen(outbox.PostAdded, lambda added: self._note_added(added.post))
        repository.events.listen(TableSaved, self._note_visit)
        repository.events.listen(ParkedGameVisited, self._note_visit)

    def register(self, *kinds: Kind) -> None:
        for kind in kinds:
            if self.kinds.setdefault(kind.name, kind) is not kind:
                raise ValueError(f"Two kinds of post are called {kind.name}")

    async def probe(self, guild_id: int | None = None, channel_id: int | None = None) -> None:
        """Something has changed in a channel, in a server or anywhere, so try the lanes that are shut there.

        They go a second apart: Discord bans a bot that draws 10,000 refusals in ten minutes.
        """
        self._lanes.offer_again(guild_id)  # A refusal from before the change may not be stored yet.
        async with self._repository.database.read() as tx:
            shut = await outbox.shut_lanes(tx, guild_id, channel_id)
        for seconds, lane in enumerate(filter(None, map(self._lanes.known.get, shut))):
            self._lanes.offer_within(seconds, lane)

    def stalled_for(self) -> float:
        """For how many seconds messages have been waiting with not one getting through."""
        return self._lanes.stalled_for()

    async def stop(self, patience: float) -> None:
        """Let the posts in flight finish, so that the next start need not repeat them."""
        await self._lanes.stop(patience)

    def _kind(self, post: Post) -> Kind:
        return self.kinds.get(post.kind) or _UNKNOWN

    def _note_added(self, post: Post) -> None:
        kind = self._kind(post)
        lane = self._lanes.known.setdefault(post.lane, Lane(post.lane, post.place.party, kind.chore))
        lane.urgent |= kind.urgent and not post.refused_at
        wait = refusals.PROBE_SECONDS if post.refused_at else post.due_at - self._repository.clock()
        self._lanes.offer_within(wait, lane)

    def _note_visit(self, event: TableSaved | ParkedGameVisited) -> None:
        game = event.table.game
        if game.parked and event.table.caller:
            for lane in filter(None, map(self._lanes.known.get, [game_lane(game.id), reopening_lane(game.id)])):
                if lane.refused_at + _VISIT_SECONDS < self._clock():
                    lane.urgent = True
                    self._lanes.offer(lane)

    async def _step(self) -> float | None:
        if not self._loaded:
            await self._load()
        return self._lanes.dispatch()

    async def _load(self) -> None:
        """The last process may have died while it sent a lane's oldest post, or one that had overtaken it."""
        async with self._repository.database.read() as tx:
            posts = await outbox.waiting(tx)
        self._in_doubt.update({(post.lane, post.due_at): post.id for post in reversed(posts)}.values())
        shut = {post.lane for post in posts if post.refused_at}
        for post in posts:
            self._note_added(replace(post, refused_at=self._clock()) if post.lane in shut else post)
        await self.probe()
        self._loaded = True

    async def _serve(self, lane: Lane) -> float | None:
        """Try a lane's oldest post that is due. Returns how long to leave the lane alone, or None if it is empty."""
        repository = self._repository
        async with repository.database.read() as tx:
            posts = await outbox.of_lane(tx, lane.name)
        if lane.name not in self._unrecorded:
            now = repository.clock()
            if not (due := [post for post in posts if post.due_at <= now]):
                return min((post.due_at - now for post in posts), default=None)
            if wait := await self._attempt(lane, due[0], due[1:]):
                return wait.seconds
        if not (done := self._unrecorded.get(lane.name)):  # It was given up.
            return 0
        async with repository.work() as work:
            if done.record:
                await done.record(work)
            await outbox.remove(work.tx, done.covers)
        del self._unrecorded[lane.name]
        struck = {post.id for post in done.covers}
        self._in_doubt -= struck
        left = [post for post in posts if post.id not in struck]
        lane.urgent = lane.offered_meanwhile or any(self._kind(post).urgent for post in left)
        return 0 if left else None

    async def _attempt(self, lane: Lane, post: Post, later: list[Post]) -> Wait | None:
        kind, in_doubt = self._kind(post), post.id in self._in_doubt
        try:
            outcome = await kind.deliver(
                Attempt(post, later, in_doubt, self._repository, self.sender, self._additions, self._unrecorded)
            )
        except Exception as error:
            guild = self.sender.client.get_guild(post.place.guild_id)
            if why := refusals.lasting_cause(error, post, lane.failures, guild):
                level = logging.DEBUG if post.refused_at else logging.WARNING
                log.log(level, "%s: its posts are parked (%s): %.200r", lane.name, why, error)
                return await self._refused(lane, post, why)
            self._in_doubt.add(post.id)
            raise
        if isinstance(outcome, Wait):
            return outcome
        done = outcome or Done()
        self._unrecorded.setdefault(lane.name, replace(done, covers=[post, *done.covers]))
        return None

    async def _refused(self, lane: Lane, post: Post, why: str) -> Wait | None:
        kind, now = self._kind(post), self._repository.clock()
        refusal = Refusal(post, why, now - (post.refused_at or now))
        async with self._repository.work() as work:
            await outbox.note_refusal(work.tx, post, now)
            if await kind.gives_up(work, refusal):
                await outbox.remove(work.tx, [post])
                self._in_doubt.discard(post.id)
                return None
        lane.refused_at, lane.urgent = self._clock(), False  # A mere probe can wait.
        return Wait(refusals.next_probe(kind, refusal))


async def _drop(attempt: Attempt) -> None:
    log.warning("%s: a post is dropped, since nothing knows its kind, %s", attempt.post.lane, attempt.post.kind)


_UNKNOWN = Kind("unknown", _drop)
