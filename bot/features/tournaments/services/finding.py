"""The tournaments that someone may see, and which of them they mean."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass

from bot.features.tournaments import store
from bot.features.tournaments.model.rows import Phase, Tournament, Trouble
from bot.features.tournaments.services.organising import UNFINISHED, NoTournamentError, UnknownTournamentError
from bot.services.repository import Repository
from bot.store import games, people
from bot.values.callers import Caller

_LATELY_SECONDS = 14 * 86_400
"""So long after its date, a sign-up that came to nothing is still of interest."""
_Test = Callable[[Tournament], bool]


@dataclass(frozen=True, slots=True)
class Known:
    """A server's tournaments as one member finds them. Each method gives one, or several to ask about."""

    every: list[Tournament]
    """The latest first, without entrants or pairings."""
    own: Collection[int]
    channel_id: int
    of_thread: int | None
    now: float

    def to_look_at(self, typed: str | None) -> list[Tournament]:
        named = self.named(typed)
        if typed and _differ(named):
            return named
        current = {t.id for channel in {t.channel_id for t in named} for t in _current(named, channel)}
        entered = {t.id for t in named if self._is_own(t) and t.phase in UNFINISHED}
        likely = [t for t in named if t.id in {self.of_thread, *current, *entered}]
        here = _narrowed(likely, self._is_this_threads, self._is_this_channels)
        if own := [t for t in here if self._is_own(t)]:
            return _narrowed(own, _in(Phase.RUNNING), _in(Phase.SIGN_UP))
        return here

    def to_organise(self, typed: str | None, *, before_start: bool = False, again: bool = False) -> list[Tournament]:
        """``before_start`` prefers a sign-up, and ``again`` also takes one that has just had too few players."""
        named, continued = self.named(typed), {t.previous_id for t in self.every}
        short = [t for t in named if again and t.id not in continued and _failed_lately(t, Trouble.TOO_FEW, self.now)]
        likely = [t for t in named if t.phase in UNFINISHED or t in short] or named[:1]
        if typed and _differ(likely):
            return likely
        here = _narrowed(likely, self._is_this_threads, self._is_this_channels)
        return _narrowed(here, lambda t: not before_start or t.phase is not Phase.RUNNING, self._is_own)

    def entered_here(self) -> list[Tournament]:
        """The member's unfinished ones in this thread or channel."""
        entered = [t for t in self.every if self._is_own(t) and t.phase in UNFINISHED]
        return [t for t in entered if self._is_this_threads(t)] or [t for t in entered if self._is_this_channels(t)]

    def named(self, typed: str | None) -> list[Tournament]:
        """By ``#id``, a suggestion's label, a name or a part of one. With nothing typed, all."""
        if not self.every:
            raise NoTournamentError
        wanted = " ".join((typed or "").split()).casefold()
        tests: list[_Test] = [
            lambda t: wanted == f"#{t.id}",
            lambda t: wanted == t.name.casefold(),
            lambda t: wanted.endswith(f" · #{t.id}"),
            lambda t: wanted in t.name.casefold(),
        ]
        for test in tests:
            if found := list(filter(test, self.every)):
                return found
        raise UnknownTournamentError

    def _is_own(self, tournament: Tournament) -> bool:
        return tournament.id in self.own

    def _is_this_threads(self, tournament: Tournament) -> bool:
        return tournament.id == self.of_thread

    def _is_this_channels(self, tournament: Tournament) -> bool:
        return tournament.channel_id == self.channel_id


async def known_to(repository: Repository, caller: Caller, channels: Collection[int]) -> Known:
    """Those of the channels that the caller can see, and their own. A moderator knows them all."""
    async with repository.database.read() as tx:
        player = await people.player_id(tx, caller.user.discord_id)
        own = {tournament.id for tournament in (await store.ever_entered(tx, player) if player else [])}
        every = await store.of_server(tx, caller.guild_id)
        game = await games.latest_in_channel(tx, caller.channel_id)
        of_thread = await store.id_of_game(tx, game) if game else None
    return Known(
        [t for t in every if caller.moderator or t.channel_id in channels or t.id in own],
        own,
        caller.parent_id or caller.channel_id,
        of_thread,
        repository.clock(),
    )


async def entered(repository: Repository, caller: Caller) -> list[Tournament]:
    """The caller's unfinished ones in every server, and any sign-up of theirs that lost its channel lately."""
    now = repository.clock()
    async with repository.database.read() as tx:
        player = await people.player_id(tx, caller.user.discord_id)
        every = await store.ever_entered(tx, player) if player else []
        wanted = [t for t in every if t.phase in UNFINISHED or _failed_lately(t, Trouble.DELETED, now)]
        return [whole for t in wanted if (whole := await store.get(tx, None, t.id))]


def _failed_lately(tournament: Tournament, why: Trouble, now: float) -> bool:
    called_off = tournament.phase is Phase.CALLED_OFF and tournament.trouble == why
    return called_off and now < tournament.starts_at + _LATELY_SECONDS


def _current(every: Sequence[Tournament], channel_id: int) -> list[Tournament]:
    """The channel's running ones, or else the last that was played out, or else its sign-ups, or else the last."""
    there = [tournament for tournament in every if tournament.channel_id == channel_id]
    found = _narrowed(there, _in(Phase.RUNNING), _in(Phase.OVER), _in(Phase.SIGN_UP))
    return found if found[0].phase in UNFINISHED else found[:1]


def _differ(found: Sequence[Tournament]) -> bool:
    """Whether they are more than the seasons of one name."""
    return len({tournament.name.casefold() for tournament in found}) > 1


def _in(phase: Phase) -> _Test:
    return lambda tournament: tournament.phase is phase


def _narrowed(found: list[Tournament], *tests: _Test) -> list[Tournament]:
    """By each test in turn that some of them pass."""
    for test in tests:
        found = list(filter(test, found)) or found
    return found
