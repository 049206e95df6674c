"""Asking for a game. Seeks that fit order a game in a thread, in the transaction that removes them."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

from bot.features.club.model.matching import Match, Wish, accepts, match, pace_of
from bot.features.club.model.rows import Advert, ClubPost, Lapse, Seek, Seeker, lane_of
from bot.features.club.store import adverts, opponents, seeks
from bot.features.ratings import model as ratings
from bot.features.ratings import store as results
from bot.game.refusals import TableError
from bot.services import blocks
from bot.services.allowance import Allowance
from bot.services.opening import new_game, ordered_games
from bot.services.opening.arranged_games import Start
from bot.services.opening.new_game import Terms
from bot.services.repository import Repository
from bot.store import blocks as stored_blocks
from bot.store import outbox, people, servers
from bot.store.database import Transaction
from bot.values.callers import Caller
from bot.values.posts import Place, Post
from bot.values.rows import NO_SERVER, PlayerId, Skill, User

SEEK_SECONDS = 7 * 86_400
MOST_SEEKS = 3
"""For one player in one server, and as many across the bot."""
OFFER_SECONDS = 86_400
"""After so long, a server's seek offers to look everywhere."""
ORDER = "seek/"
PATIENCE_SECONDS = 3600
"""How long a game may wait for a thread that Discord refuses, before its players are told."""
Sight = Mapping[int, frozenset[int]]
"""By Discord id, the channels that each can see. Whoever is missing is taken to see their seek's alone."""


class SeekWoken:
    """A seek that no channel shows is new, or any seek has stopped resting. So it can lapse."""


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
        alike = await _post_to_share(work.tx, caller.user, [other for other in others if other.seek == seek], accepted)
        missing = seek.players - sum(not other.is_away(now) for other in alike)
        if accepted and not alike:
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


async def _post_to_share(tx: Transaction, user: User, alike: Sequence[Seeker], accepted: int | None) -> list[Seeker]:
    """Those who ask for the same share a post, but for people whom a block keeps apart."""
    posts = [[each for each in alike if each.seek_id == post] for post in dict.fromkeys(s.seek_id for s in alike)]
    for post in posts:
        if any(each.person.user and each.person.user.discord_id == user.discord_id for each in post):
            return post
    for post in posts:
        users = [each.person.user for each in post if each.person.user]
        if accepted in (None, post[0].seek_id) and not await blocks.with_any(tx, user, users):
            return post
    return []


async def review(repository: Repository, guild_id: int, sight: Sight) -> None:
    """Bring a server's seeks up to date with their players.

    Whoever has left, or can no longer see their seek's channel, stops seeking. A seek rests while its player is away,
    and is matched on their return as if it were new.
    """
    async with repository.work() as work:
        now, seekers = repository.clock(), await seeks.of_server(work.tx, guild_id)
        await remove(work.tx, [seeker for seeker in seekers if seeker.seek.channel_id not in _sees(seeker, sight)])
        for seeker in seekers:
            if seeker.is_away(now) != (seeker.resting_since is not None):
                await _rest_or_wake(work.tx, seeker, sight, now)


async def _rest_or_wake(tx: Transaction, seeker: Seeker, sight: Sight, now: float) -> None:
    seekers = await seeks.of_server(tx, seeker.seek.guild_id)
    if seeker not in seekers:  # It has just been removed or matched.
        return
    if advert := await adverts.of_seek(tx, seeker.seek_id):
        await adverts.revise(tx, advert)
    if await turn_over(tx, seeker, now):
        await _start(tx, seeker, [other for other in seekers if other != seeker], sight, now, None)


async def turn_over(tx: Transaction, seeker: Seeker, now: float) -> bool:
    """Let a seek rest, or wake one that rests. Returns whether it is awake."""
    if seeker.resting_since is None:
        await seeks.put_times(tx, replace(seeker, resting_since=now))
        return False
    lapses_at = seeker.lapses_at + now - seeker.resting_since
    await seeks.put_times(tx, replace(seeker, lapses_at=lapses_at, resting_since=None))
    tx.tell(SeekWoken())
    return True


async def withdraw(repository: Repository, caller: Caller, seek_id: int) -> None:
    async with repository.work() as work:
        seekers, player = await seeks.of_seek(work.tx, seek_id), await people.player_id(work.tx, caller.user.discord_id)
        if not (own := [seeker for seeker in seekers if seeker.person.id == player]):
            raise NotSeekingError if seekers else SeekClosedError
        await remove(work.tx, own)


async def forget(tx: Transaction, player: PlayerId) -> None:
    """For erasure. Their name leaves the posts too."""
    await remove(tx, await seeks.of_player(tx, player))


async def lapse(tx: Transaction, seekers: Iterable[Seeker], why: Lapse, now: float) -> None:
    """End seeks against their players' will, and tell each of them."""
    for seeker in seekers:
        if await seeks.get(tx, seeker.id):  # Or it has gone with its twin.
            await _tell(tx, seeker, ClubPost.LAPSED, now, cause=why, players=seeker.seek.players)
            await remove(tx, [seeker], twins=why is not Lapse.OFF)


async def offer_to_widen(tx: Transaction, seeker: Seeker, now: float) -> None:
    await seeks.put_offered(tx, seeker.id)
    await _tell(tx, seeker, ClubPost.OFFER, now, seek=seeker.seek_id)


async def _tell(tx: Transaction, seeker: Seeker, kind: ClubPost, now: float, **values: object) -> None:
    """Where their seek is shown, or else in their direct messages."""
    seek, person, shown = seeker.seek, seeker.person, await adverts.of_seek(tx, seeker.seek_id)
    channel, language = (shown.channel_id, shown.language) if shown else (seek.channel_id, None)
    lane, place = lane_of(channel), Place(seek.guild_id, channel)
    if seek.anywhere:
        lane, place = f"club/player/{person.id}", Place(NO_SERVER, player=person.id)
        language = person.preferences.language or person.spoken
    await outbox.add(tx, Post(kind, lane, place, now, {"language": language, "whom": [person.id], **values}))


async def remove(tx: Transaction, seekers: Iterable[Seeker], *, twins: bool = True) -> None:
    """A seek that looks both in a server and everywhere is for one game, so it ends in both."""
    for own in seekers:
        for seeker in (own, *(await seeks.twins(tx, own) if twins else ())):
            was_last = await seeks.remove(tx, seeker)
            if advert := await adverts.of_seek(tx, seeker.seek_id):
                await adverts.revise(tx, advert, closed=was_last)


async def best_game(
    tx: Transaction, own: Seeker, others: Iterable[Seeker], sight: Sight, now: float
) -> tuple[Match, list[Seeker]] | None:
    """The game that a seek completes, with its seekers. It asks the database three times, however many wait."""
    seekers = {each.id: each for each in (*others, own) if may_fit(each.seek, own.seek) and not each.is_away(now)}
    discord_ids = {each.person.id: each.person.user.discord_id for each in seekers.values() if each.person.user}
    skills = await results.latest_skills(tx, own.seek.guild_id, discord_ids)
    wishes = {
        number: _wish(each, skills.get(each.person.id, ratings.UNRATED), sight) for number, each in seekers.items()
    }
    playing = await opponents.playing(tx, own.seek.guild_id, discord_ids)
    found = match(wishes.pop(own.id), list(wishes.values()), playing, await stored_blocks.among(tx, discord_ids))
    return (found, [seekers[wish.number] for wish in found.wishes]) if found else None


async def _start(
    tx: Transaction, own: Seeker, others: list[Seeker], sight: Sight, now: float, lang: str | None
) -> Started | None:
    if not (best := await best_game(tx, own, others, sight, now)):
        return None
    guild_id, (found, matched) = own.seek.guild_id, best
    first = await adverts.of_seek(tx, matched[0].seek_id)
    pace = pace_of(found, (await servers.get(tx, guild_id)).pace)
    await remove(tx, matched)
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


def _wish(seeker: Seeker, skill: Skill, sight: Sight) -> Wish:
    seek, player = seeker.seek, seeker.person.id
    rating, sees = ratings.points(skill), _sees(seeker, sight)
    return Wish(seeker.id, player, rating, seeker.seek_id, seek.players, seek.pace, seek.channel_id, sees)


def _sees(seeker: Seeker, sight: Sight) -> frozenset[int]:
    user = seeker.person.user
    return sight.get(user.discord_id, frozenset({seeker.seek.channel_id})) if user else frozenset()
