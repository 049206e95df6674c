"""Asking for a game. Seeks that fit order a game in a thread, in the transaction that removes them."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace

from bot.features.club.model.matching import Wish, accepts, match, pace_of
from bot.features.club.model.rows import Advert, ClubPost, Lapse, Seek, Seeker, lane_of
from bot.features.club.store import adverts, seeks
from bot.features.ratings import model as ratings
from bot.features.ratings.services import rating_updates
from bot.game.refusals import TableError
from bot.services import new_game, ordered_games
from bot.services.allowance import Allowance
from bot.services.arranged_games import Start
from bot.services.new_game import Terms
from bot.services.repository import Repository
from bot.store import outbox, people, servers
from bot.store.database import Transaction
from bot.values.callers import Caller
from bot.values.posts import Place, Post
from bot.values.rows import PlayerId, User

SEEK_SECONDS = 7 * 86_400
MOST_SEEKS = 3
"""For one player in one server."""
ORDER = "seek/"
PATIENCE_SECONDS = 3600
"""How long a game may wait for a thread that Discord refuses, before its players are told."""
Sight = Mapping[int, frozenset[int]]
"""By Discord id, the channels that each can see. Whoever is missing is taken to see their seek's alone."""


class SeekWoken:
    """A seek has stopped resting, and so can lapse again."""


class SeekClosedError(TableError):
    pass


class NotSeekingError(TableError):
    pass


@dataclass
class SeekingWhileAwayError(TableError):
    until: float


@dataclass
class SeekLimitError(TableError):
    most: int


@dataclass(frozen=True, slots=True)
class Started:
    channel_id: int
    others: list[User]


@dataclass(frozen=True, slots=True)
class Waiting:
    seeker: Seeker
    missing: int
    shown_in: int
    already: bool = False
    resting: bool = False
    """Whether someone else in its post is away."""


def may_fit(one: Seek, other: Seek) -> bool:
    alike = (one.guild_id, one.players) == (other.guild_id, other.players)
    return alike and (accepts(one.pace, other.pace) or accepts(other.pace, one.pace))


async def waiting(repository: Repository, guild_id: int) -> list[Seeker]:
    async with repository.database.read() as tx:
        return await seeks.of_server(tx, guild_id)


async def ask(
    repository: Repository, caller: Caller, seek: Seek, sight: Sight, *, shown_in: int, accepted: int | None = None
) -> Started | Waiting:
    """``accepted`` is the seek whose button was pressed. A new one gets a post in ``shown_in`` unless it is matched."""
    await review(repository, seek.guild_id, sight)  # By itself, so that no refusal undoes it.
    async with repository.work() as work:
        now = repository.clock()
        await new_game.check_channel(work.tx, seek.guild_id, seek.channel_id)
        await new_game.check_limits(repository, work.tx, caller)
        person = await people.enrol(work.tx, caller.user, seek.guild_id)
        if person.preferences.away_until > now:
            raise SeekingWhileAwayError(person.preferences.away_until)
        others = await seeks.of_server(work.tx, seek.guild_id)
        alike = [other for other in others if other.seek == seek]
        missing = seek.players - sum(not other.is_away(now) for other in alike)
        if accepted and not any(other.seek_id == accepted for other in alike):
            raise SeekClosedError
        advert = await adverts.of_seek(work.tx, alike[0].seek_id) if alike else None
        shown_in = advert.channel_id if advert else shown_in
        if own := next((other for other in alike if other.person.id == person.id), None):
            return Waiting(own, missing, shown_in, already=True)
        allowance = Allowance(work.tx, caller.user, now)
        await allowance.draw_opening(repository.limits)
        await allowance.draw_thread()
        seek_id = alike[0].seek_id if alike else await seeks.add(work.tx, seek)
        lapses_at = now + SEEK_SECONDS
        own = Seeker(await seeks.join(work.tx, seek_id, person.id, lapses_at), seek_id, seek, person, lapses_at)
        if started := await _start(work.tx, own, others, sight, now, caller.language):
            return started
        if sum(other.person.id == person.id for other in others) >= MOST_SEEKS:
            raise SeekLimitError(MOST_SEEKS)
        if advert:
            await adverts.revise(work.tx, advert)
        else:
            await adverts.add(work.tx, Advert(seek.guild_id, shown_in, caller.language, now, seek_id=seek_id))
    return Waiting(own, missing - 1, shown_in, resting=any(other.is_away(now) for other in alike))


async def review(repository: Repository, guild_id: int, sight: Sight) -> None:
    """Bring a server's seeks up to date with their players.

    Whoever has left, or can no longer see their seek's channel, stops seeking. A seek rests while its player is away,
    and is matched on their return as if it were new.
    """
    async with repository.work() as work:
        now, seekers = repository.clock(), await seeks.of_server(work.tx, guild_id)
        await _remove(work.tx, [seeker for seeker in seekers if seeker.seek.channel_id not in _sees(seeker, sight)])
        for seeker in seekers:
            if seeker.is_away(now) != (seeker.resting_since is not None):
                await _rest_or_wake(work.tx, seeker, sight, now)


async def _rest_or_wake(tx: Transaction, seeker: Seeker, sight: Sight, now: float) -> None:
    seekers = await seeks.of_server(tx, seeker.seek.guild_id)
    if seeker not in seekers:  # It has just been removed or matched.
        return
    if advert := await adverts.of_seek(tx, seeker.seek_id):
        await adverts.revise(tx, advert)
    if seeker.resting_since is None:
        await seeks.put_times(tx, replace(seeker, resting_since=now))
        return
    lapses_at = seeker.lapses_at + now - seeker.resting_since
    await seeks.put_times(tx, replace(seeker, lapses_at=lapses_at, resting_since=None))
    tx.tell(SeekWoken())
    await _start(tx, seeker, [other for other in seekers if other != seeker], sight, now, None)


async def withdraw(repository: Repository, caller: Caller, seek_id: int) -> None:
    async with repository.work() as work:
        seekers, player = await seeks.of_seek(work.tx, seek_id), await people.player_id(work.tx, caller.user.discord_id)
        if not (own := [seeker for seeker in seekers if seeker.person.id == player]):
            raise NotSeekingError if seekers else SeekClosedError
        await _remove(work.tx, own)


async def forget(tx: Transaction, player: PlayerId) -> None:
    """For erasure. Their name leaves the posts too."""
    await _remove(tx, await seeks.of_player(tx, player))


async def lapse(tx: Transaction, seekers: Iterable[Seeker], why: Lapse, now: float) -> None:
    """End seeks against their players' will, and tell each of them where their seek was shown."""
    for seeker in seekers:
        seek, shown = seeker.seek, await adverts.of_seek(tx, seeker.seek_id)
        channel, language = (shown.channel_id, shown.language) if shown else (seek.channel_id, None)
        values = {"language": language, "whom": [seeker.person.id], "cause": why}
        await _remove(tx, [seeker])
        await outbox.add(tx, Post(ClubPost.LAPSED, lane_of(channel), Place(seek.guild_id, channel), now, values))


async def _remove(tx: Transaction, seekers: Iterable[Seeker]) -> None:
    for seeker in seekers:
        was_last = await seeks.remove(tx, seeker)
        if advert := await adverts.of_seek(tx, seeker.seek_id):
            await adverts.revise(tx, advert, closed=was_last)


async def _start(
    tx: Transaction, own: Seeker, others: list[Seeker], sight: Sight, now: float, lang: str | None
) -> Started | None:
    guild_id, present = own.seek.guild_id, [other for other in others if not other.is_away(now)]
    by_number = {seeker.id: seeker for seeker in (*present, own) if seeker.seek.players == own.seek.players}
    *wishes, new = [await _wish(tx, seeker, sight) for seeker in by_number.values()]
    found = match(new, wishes, await seeks.playing(tx, guild_id, {wish.player for wish in wishes}))
    if found is None:
        return None
    matched = [by_number[wish.number] for wish in found.wishes]
    first = await adverts.of_seek(tx, matched[0].seek_id)
    pace = pace_of(found, (await servers.get(tx, guild_id)).pace)
    await _remove(tx, matched)
    await ordered_games.place(
        tx,
        f"{ORDER}{own.id}",
        guild_id=guild_id,
        channel_id=found.channel,
        players=[wish.player for wish in found.wishes],
        terms=Terms(len(matched), pace=pace, language=first.language if first else lang),
        start=Start.SEATS_DRAWN,
        greeting=(ClubPost.MATCHED, ""),
        patience=PATIENCE_SECONDS,
    )
    return Started(found.channel, [seeker.person.user for seeker in matched[:-1] if seeker.person.user])


async def _wish(tx: Transaction, seeker: Seeker, sight: Sight) -> Wish:
    seek, player = seeker.seek, seeker.person.id
    skill = await rating_updates.present(tx, seek.guild_id, player)
    rating, sees = ratings.points(skill), _sees(seeker, sight)
    return Wish(seeker.id, player, rating, seeker.seek_id, seek.players, seek.pace, seek.channel_id, sees)


def _sees(seeker: Seeker, sight: Sight) -> frozenset[int]:
    user = seeker.person.user
    return sight.get(user.discord_id, frozenset({seeker.seek.channel_id})) if user else frozenset()
