"""Seeks across the bot. Those that fit start a private game, in the transaction that removes them."""

from dataclasses import dataclass

from bot.background.loop import Worker
from bot.features.club.model.rows import ClubPost, Lapse, Seek, Seeker
from bot.features.club.services import seeking
from bot.features.club.store import seeks
from bot.game.refusals import TableError
from bot.game.table import Table
from bot.services.allowance import Allowance
from bot.services.opening import new_game, private_games
from bot.services.opening.arranged_games import PlayerBusyError
from bot.services.opening.new_game import Terms
from bot.services.repository import Repository, UnitOfWork
from bot.store import people
from bot.store.database import Transaction
from bot.values.callers import Caller
from bot.values.rows import NO_CHANNEL, NO_SERVER, PlayerId, User

USUAL_PACE = 2 * 86_400


class PaceNeededError(TableError):
    pass


class TooManySeeksError(TableError):
    pass


@dataclass(frozen=True, slots=True)
class Waiting:
    seeker: Seeker
    others: int
    """How many other people wait, whatever for."""
    already: bool = False


def wanted(players: int, pace: int | None) -> Seek:
    if pace == 0:
        raise PaceNeededError
    return Seek(NO_SERVER, NO_CHANNEL, players, pace)


async def own_seeks(repository: Repository, user: User) -> list[Seeker]:
    async with repository.database.read() as tx:
        return [seeker for seeker in await _of_user(tx, user) if seeker.seek.anywhere]


async def to_widen(repository: Repository, user: User, seek_id: int) -> Seeker:
    """The user's part in a server's seek."""
    async with repository.database.read() as tx:
        if own := next((seeker for seeker in await _of_user(tx, user) if seeker.seek_id == seek_id), None):
            return own
        raise seeking.NotSeekingError if await seeks.of_seek(tx, seek_id) else seeking.SeekClosedError


async def check(repository: Repository, caller: Caller, seek: Seek) -> Waiting | None:
    """Refuse what ``ask`` would, before the bot writes to the caller. It gives the same seek, if they have it."""
    async with repository.database.read() as tx:
        return await _check(repository, tx, caller, seek)


async def ask(
    repository: Repository, caller: Caller, seek: Seek, reached_in: int, widens: Seeker | None = None
) -> Table | Waiting:
    """``reached_in`` is the channel of the direct message that the caller has just been sent."""
    async with repository.work() as work:
        tx, now = work.tx, repository.clock()
        if same := await _check(repository, tx, caller, seek):
            return same
        if widens and not await seeks.get(tx, widens.id):
            raise seeking.SeekClosedError
        await Allowance(tx, caller.user, now).draw_opening(repository.limits)
        person = await people.enrol(tx, caller.user, NO_SERVER, caller.language)
        await people.put_direct_channel(tx, caller.user.discord_id, reached_in)
        seek_id, lapses_at = await seeks.add(tx, seek), widens.lapses_at if widens else now + seeking.SEEK_SECONDS
        own = Seeker(await seeks.join(tx, seek_id, person.id, lapses_at), seek_id, seek, person, lapses_at)
        await seeks.put_offered(tx, own.id, widens.id if widens else None)
        tx.tell(seeking.SeekWoken())
        return await _start(work, own) or Waiting(own, await seeks.others_waiting(tx, person.id))


async def match_again(work: UnitOfWork, player: PlayerId) -> None:
    """For when a block no longer keeps their seeks from others."""
    for seeker in await seeks.of_player(work.tx, player):
        if seeker.seek.anywhere and not seeker.is_away(work.repository.clock()):
            await _start(work, seeker)


async def _check(repository: Repository, tx: Transaction, caller: Caller, seek: Seek) -> Waiting | None:
    now = repository.clock()
    if not repository.limits.private_games:
        raise private_games.SwitchedOffError
    if player := await people.player_id(tx, caller.user.discord_id):
        if (until := (await people.get(tx, player, NO_SERVER)).preferences.away_until) > now:
            raise seeking.SeekingWhileAwayError(until)
        own = [seeker for seeker in await seeks.of_player(tx, player) if seeker.seek.anywhere]
        if same := next((seeker for seeker in own if seeker.seek == seek), None):
            return Waiting(same, await seeks.others_waiting(tx, player), already=True)
        if len(own) >= seeking.MOST_SEEKS:
            raise TooManySeeksError
    await new_game.check_limits(repository, tx, caller.outside_servers)
    await Allowance(tx, caller.user, now).check_opening(repository.limits)
    return None


async def _of_user(tx: Transaction, user: User) -> list[Seeker]:
    player = await people.player_id(tx, user.discord_id)
    return await seeks.of_player(tx, player) if player else []


async def _start(work: UnitOfWork, own: Seeker) -> Table | None:
    """Whoever has reached the limit of open games since they asked stops seeking, and holds up nobody."""
    tx, now = work.tx, work.repository.clock()
    waiting = await seeks.for_as_many(tx, own.seek)
    while best := await seeking.best_game(tx, own, waiting, {}, now):
        found, matched = best
        users = [seeker.person.user for seeker in matched if seeker.person.user]
        terms = Terms(len(matched), pace=found.pace or USUAL_PACE)
        try:
            table = await private_games.open_game(work, users, terms, (ClubPost.MATCHED, ""))
        except PlayerBusyError as error:
            (busy,) = (seeker for seeker in matched if seeker.person.user == error.user)
            await seeking.lapse(tx, [busy], Lapse.BUSY, now)
            if busy.id == own.id:
                return None
            waiting.remove(busy)
        else:
            await seeking.remove(tx, matched)
            return table
    return None


class Upkeep:
    """Its worker lets these seeks rest and wake with their players, and ends them if the host has turned them off."""

    def __init__(self, repository: Repository) -> None:
        self._repository = repository
        self.worker = Worker("seeks anywhere", self._step, repository.clock)
        repository.events.listen(people.PreferencesChanged, lambda _: self.worker.wake())

    async def _step(self) -> float | None:
        repository, now = self._repository, self._repository.clock()
        allowed = repository.limits.private_games
        async with repository.database.read() as tx:
            due = await (seeks.to_rest_or_wake(tx, now) if allowed else seeks.of_server(tx, NO_SERVER))
            if not due:
                return await seeks.next_return(tx)
        for listed in due:
            async with repository.work() as work:
                seeker = await seeks.get(work.tx, listed.id)
                if seeker and not allowed:
                    await seeking.lapse(work.tx, [seeker], Lapse.OFF, now)
                elif seeker and seeker.is_away(now) != (seeker.resting_since is not None):
                    await _rest_or_wake(work, seeker, now)
        return now


async def _rest_or_wake(work: UnitOfWork, seeker: Seeker, now: float) -> None:
    if await seeking.turn_over(work.tx, seeker, now):
        await _start(work, seeker)
