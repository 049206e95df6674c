"""What moderators and entrants do to a tournament."""

from collections.abc import AsyncIterator, Collection
from contextlib import asynccontextmanager
from dataclasses import dataclass, replace

from bot.features.tournaments import store
from bot.features.tournaments.model import progress, stages
from bot.features.tournaments.model.rows import HappeningKind, Phase, Tournament, Trouble, Withdrawal
from bot.features.tournaments.services import director
from bot.game.refusals import TableError
from bot.services.events import ChannelDeleted, Erased
from bot.services.repository import Repository, UnitOfWork
from bot.store import people
from bot.store.database import Transaction
from bot.values.callers import Caller
from bot.values.rows import PlayerId

MOST_UNFINISHED = 10
LONGEST_NAME = 60
SIGN_UP_SECONDS = 7 * 86_400
UNFINISHED = (Phase.SIGN_UP, Phase.RUNNING)


class NoTournamentError(TableError):
    pass


class UnknownTournamentError(TableError):
    pass


class HiddenTournamentError(TableError):
    pass


@dataclass
class TournamentNameError(TableError):
    most: int


class NameInUseError(TableError):
    pass


@dataclass
class TournamentLimitError(TableError):
    most: int


class SignUpClosedError(TableError):
    pass


class TournamentEndedError(TableError):
    pass


class AlreadyEnteredError(TableError):
    pass


class NotEnteredError(TableError):
    pass


class AlreadyOutError(TableError):
    pass


class NotStillInError(TableError):
    pass


@dataclass
class TournamentFullError(TableError):
    most: int


@dataclass
class TooFewEntrantsError(TableError):
    fewest: int
    entrants: int


class EarlySeasonError(TableError):
    pass


class SeasonExistsError(TableError):
    pass


async def listed(repository: Repository, guild_id: int) -> list[Tournament]:
    """The latest first, without entrants or pairings."""
    async with repository.database.read() as tx:
        return await store.of_server(tx, guild_id)


async def is_entered(repository: Repository, caller: Caller) -> bool:
    """In an unfinished tournament of any server."""
    async with repository.database.read() as tx:
        player = await people.player_id(tx, caller.user.discord_id)
        return bool(player and await store.entered_by(tx, player))


async def look(repository: Repository, guild_id: int, tournament_id: int) -> Tournament:
    async with repository.database.read() as tx:
        return await _get(tx, guild_id, tournament_id)


async def create(repository: Repository, draft: Tournament) -> Tournament:
    """Open the sign-up. Any entrants of the draft are put on its list, and told."""
    name = " ".join(draft.name.split())
    if not 0 < len(name) <= LONGEST_NAME:
        raise TournamentNameError(LONGEST_NAME)
    async with repository.work() as work:
        every = await store.of_server(work.tx, draft.guild_id)
        unfinished = [tournament for tournament in every if tournament.phase in UNFINISHED]
        if draft.previous_id and any(other.previous_id == draft.previous_id for other in every):
            raise SeasonExistsError
        if any(other.name.casefold() == name.casefold() for other in unfinished):
            raise NameInUseError
        if len(unfinished) >= MOST_UNFINISHED:
            raise TournamentLimitError(MOST_UNFINISHED)
        tournament = replace(draft, name=name, due_at=draft.starts_at, entrants={}, happenings=[])
        tournament.id = await store.insert(work.tx, tournament)
        async with director.saving(repository, work.tx, tournament):
            for entrant in draft.entrants.values():
                progress.enter(tournament, entrant.person)
            progress.drop_the_missing(tournament)
            progress.set_start(tournament, draft.starts_at)
    return tournament


def next_season(last: Tournament, starts_at: float) -> Tournament:
    """A draft on the same terms. A season that was called off keeps its number and its entrants."""
    if last.phase in UNFINISHED:
        raise EarlySeasonError
    return Tournament(
        guild_id=last.guild_id,
        channel_id=last.channel_id,
        name=last.name,
        rules=last.rules,
        pace=last.pace,
        pool_size=last.pool_size,
        at_once=last.at_once,
        language=last.language,
        starts_at=starts_at,
        season=last.season + (last.phase is Phase.OVER),
        previous_id=last.id,
        entrants={p: e for p, e in last.entrants.items() if last.phase is Phase.CALLED_OFF and not e.withdrawal},
    )


async def join(repository: Repository, caller: Caller, tournament_id: int, channels: Collection[int]) -> Tournament:
    """``channels`` are those that the caller can see."""
    async with _changing(repository, caller, tournament_id) as (work, tournament):
        if tournament.channel_id not in channels:
            raise HiddenTournamentError
        _check_sign_up(tournament)
        person = await people.enrol(work.tx, caller.user, caller.guild_id)
        if person.id in tournament.entrants:
            raise AlreadyEnteredError
        if len(tournament.entrants) >= progress.MOST:
            raise TournamentFullError(progress.MOST)
        progress.enter(tournament, person)
    return tournament


async def leave(repository: Repository, caller: Caller, tournament_id: int) -> Tournament:
    async with _changing(repository, caller, tournament_id) as (_, tournament):
        _check_sign_up(tournament)
        progress.strike_off(tournament, own_entry(tournament, caller))
    return tournament


async def withdraw(repository: Repository, caller: Caller, tournament_id: int) -> Tournament:
    async with _changing(repository, caller, tournament_id) as (work, tournament):
        await _take_out(work, tournament, own_entry(tournament, caller), caller)
    return tournament


async def move_start(repository: Repository, caller: Caller, tournament_id: int, starts_at: float) -> Tournament:
    async with _changing(repository, caller, tournament_id) as (_, tournament):
        _check_sign_up(tournament)
        if int(tournament.starts_at) != int(starts_at):
            progress.set_start(tournament, starts_at)
    return tournament


async def start(repository: Repository, caller: Caller, tournament_id: int) -> Tournament:
    async with _changing(repository, caller, tournament_id) as (work, tournament):
        check_can_start(tournament)
        tournament.starts_at = repository.clock()
        await director.tend(work, tournament)
    return tournament


async def remove(repository: Repository, caller: Caller, tournament_id: int, player: PlayerId) -> Tournament:
    async with _changing(repository, caller, tournament_id) as (work, tournament):
        check_removable(tournament, player)
        await _take_out(work, tournament, player, caller)
    return tournament


async def cancel(repository: Repository, caller: Caller, tournament_id: int) -> Tournament:
    async with _changing(repository, caller, tournament_id) as (work, tournament):
        check_unfinished(tournament)
        await director.call_off(work, tournament, Trouble.MODERATOR)
    return tournament


async def lose_channel(work: UnitOfWork, deleted: ChannelDeleted) -> None:
    """Call off the tournaments of a channel that was deleted."""
    for tournament_id in await store.unfinished_in(work.tx, deleted.guild_id, deleted.channel_id):
        tournament = await _get(work.tx, deleted.guild_id, tournament_id)
        async with director.saving(work.repository, work.tx, tournament):
            await director.call_off(work, tournament, Trouble.DELETED)


async def lose_player(work: UnitOfWork, erased: Erased) -> None:
    """The director withdraws them, once their name has gone."""
    for tournament_id in await store.entered_by(work.tx, erased.player):
        await store.call_attention(work.tx, tournament_id)


def entrant_of(tournament: Tournament, discord_id: int) -> PlayerId | None:
    persons = (entrant.person for entrant in tournament.entrants.values())
    return next((person.id for person in persons if person.user and person.user.discord_id == discord_id), None)


def own_entry(tournament: Tournament, caller: Caller) -> PlayerId:
    """The caller, if they are still in it."""
    check_unfinished(tournament)
    player = entrant_of(tournament, caller.user.discord_id)
    if player is None:
        raise NotEnteredError
    if player not in stages.still_in(tournament):
        raise AlreadyOutError
    return player


def check_can_start(tournament: Tournament) -> None:
    _check_sign_up(tournament)
    progress.drop_the_missing(tournament)
    if len(tournament.entrants) < progress.FEWEST:
        raise TooFewEntrantsError(progress.FEWEST, len(tournament.entrants))


def check_unfinished(tournament: Tournament) -> None:
    if tournament.phase not in UNFINISHED:
        raise TournamentEndedError


def check_removable(tournament: Tournament, player: PlayerId | None) -> None:
    check_unfinished(tournament)
    if player not in stages.still_in(tournament):
        raise NotStillInError


def _check_sign_up(tournament: Tournament) -> None:
    check_unfinished(tournament)
    if tournament.phase is not Phase.SIGN_UP:
        raise SignUpClosedError


async def _take_out(work: UnitOfWork, tournament: Tournament, player: PlayerId, by: Caller) -> None:
    """A moderator who removes themselves withdraws like anyone else, so their games stay rated."""
    doer = entrant_of(tournament, by.user.discord_id)
    if tournament.phase is Phase.SIGN_UP:
        progress.strike_off(tournament, player)
        if doer != player:
            progress.announce(tournament, HappeningKind.STRUCK_OFF, player)
        return
    if doer == player:
        progress.withdraw(tournament, player, Withdrawal.OWN_WISH)
    else:
        progress.withdraw(tournament, player, Withdrawal.REMOVED, doer)
    await director.tend(work, tournament)


async def _get(tx: Transaction, guild_id: int, tournament_id: int) -> Tournament:
    if tournament := await store.get(tx, guild_id, tournament_id):
        return tournament
    raise UnknownTournamentError


@asynccontextmanager
async def _changing(
    repository: Repository, caller: Caller, tournament_id: int
) -> AsyncIterator[tuple[UnitOfWork, Tournament]]:
    async with repository.work() as work:
        tournament = await _get(work.tx, caller.guild_id, tournament_id)
        async with director.saving(repository, work.tx, tournament):
            yield work, tournament
