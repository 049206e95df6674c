"""What moderators and entrants do to a tournament, and finding the one that they mean."""

from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass, replace

from bot.club import progress, stages
from bot.game.refusals import TableError
from bot.game.table import Table
from bot.services.repository import Caller, Repository
from bot.services.tournaments import director
from bot.store import people, tournaments
from bot.store.database import Transaction
from bot.values.rows import PlayerId
from bot.values.tournaments import NewsKind, Phase, Tournament, Trouble, Withdrawal

MOST_UNFINISHED = 10
LONGEST_NAME = 60
SIGN_UP_SECONDS = 7 * 86_400
UNFINISHED = (Phase.SIGN_UP, Phase.RUNNING)


class NoTournamentError(TableError):
    pass


class UnknownTournamentError(TableError):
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
        return await tournaments.of_server(tx, guild_id)


async def is_entered(repository: Repository, caller: Caller) -> bool:
    """In an unfinished tournament of any server."""
    async with repository.database.read() as tx:
        player = await people.player_id(tx, caller.user.discord_id)
        return bool(player and await tournaments.entered_by(tx, player))


async def look(repository: Repository, guild_id: int, tournament_id: int) -> Tournament:
    async with repository.database.read() as tx:
        return await _get(tx, guild_id, tournament_id)


async def find(
    repository: Repository, guild_id: int, typed: str | None, prefer: Callable[[Tournament], bool]
) -> Tournament:
    """By ``#id``, name or a part that fits one name; by default the latest. Those that ``prefer`` picks come first."""
    every = sorted(await listed(repository, guild_id), key=lambda tournament: not prefer(tournament))
    if not every:
        raise NoTournamentError
    wanted = " ".join((typed or "").split()).casefold()
    exact = [t for t in every if wanted == f"#{t.id}"] or [t for t in every if wanted in ("", t.name.casefold())]
    exact = exact or [t for t in every if wanted.endswith(f" · #{t.id}")]  # A suggestion's label.
    partly = [t for t in every if wanted in t.name.casefold()]
    if not exact and len({t.name for t in partly}) != 1:
        raise UnknownTournamentError
    return await look(repository, guild_id, (exact or partly)[0].id)


async def create(repository: Repository, draft: Tournament) -> Tournament:
    """Open the sign-up."""
    name = " ".join(draft.name.split())
    if not 0 < len(name) <= LONGEST_NAME:
        raise TournamentNameError(LONGEST_NAME)
    async with repository.transaction() as (tx, _):
        every = await tournaments.of_server(tx, draft.guild_id)
        unfinished = [tournament for tournament in every if tournament.phase in UNFINISHED]
        if draft.previous_id and any(other.previous_id == draft.previous_id for other in every):
            raise SeasonExistsError
        if any(other.name.casefold() == name.casefold() for other in unfinished):
            raise NameInUseError
        if len(unfinished) >= MOST_UNFINISHED:
            raise TournamentLimitError(MOST_UNFINISHED)
        tournament = replace(draft, name=name, due_at=draft.starts_at)
        tournament.id = await tournaments.insert(tx, tournament)
        async with director.saving(repository, tx, tournament):
            progress.announce(tournament, NewsKind.SIGN_UP)
    return tournament


def next_season(last: Tournament, now: float) -> Tournament:
    """A draft on the same terms. A season that was called off keeps its number for the next try."""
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
        starts_at=now + SIGN_UP_SECONDS,
        season=last.season + (last.phase is Phase.OVER),
        previous_id=last.id,
    )


async def join(repository: Repository, caller: Caller, tournament_id: int) -> Tournament:
    async with _changing(repository, caller, tournament_id) as (tx, _, tournament):
        _check_sign_up(tournament)
        person = await people.enrol(tx, caller.user, caller.guild_id)
        if person.id in tournament.entrants:
            raise AlreadyEnteredError
        if len(tournament.entrants) >= progress.MOST:
            raise TournamentFullError(progress.MOST)
        progress.enter(tournament, person)
    return tournament


async def leave(repository: Repository, caller: Caller, tournament_id: int) -> Tournament:
    async with _changing(repository, caller, tournament_id) as (_, _, tournament):
        _check_sign_up(tournament)
        player = entrant_of(tournament, caller.user.discord_id)
        if player is None:
            raise NotEnteredError
        progress.strike_off(tournament, player)
    return tournament


async def start(repository: Repository, caller: Caller, tournament_id: int) -> Tournament:
    async with _changing(repository, caller, tournament_id) as (tx, saved, tournament):
        _check_sign_up(tournament)
        progress.drop_the_missing(tournament)
        if len(tournament.entrants) < progress.FEWEST:
            raise TooFewEntrantsError(progress.FEWEST, len(tournament.entrants))
        tournament.starts_at = repository.clock()
        await director.tend(repository, tx, saved, tournament)
    return tournament


async def remove(repository: Repository, caller: Caller, tournament_id: int, player: PlayerId) -> Tournament:
    async with _changing(repository, caller, tournament_id) as (tx, saved, tournament):
        check_removable(tournament, player)
        if tournament.phase is Phase.SIGN_UP:
            progress.strike_off(tournament, player)
            progress.announce(tournament, NewsKind.STRUCK_OFF, player)
        else:
            progress.withdraw(tournament, player, Withdrawal.REMOVED)
            await director.tend(repository, tx, saved, tournament)
    return tournament


async def cancel(repository: Repository, caller: Caller, tournament_id: int) -> Tournament:
    async with _changing(repository, caller, tournament_id) as (tx, saved, tournament):
        check_unfinished(tournament)
        await director.call_off(repository, tx, saved, tournament, Trouble.MODERATOR)
    return tournament


def entrant_of(tournament: Tournament, discord_id: int) -> PlayerId | None:
    persons = (entrant.person for entrant in tournament.entrants.values())
    return next((person.id for person in persons if person.user and person.user.discord_id == discord_id), None)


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


async def _get(tx: Transaction, guild_id: int, tournament_id: int) -> Tournament:
    if tournament := await tournaments.get(tx, guild_id, tournament_id):
        return tournament
    raise UnknownTournamentError


@asynccontextmanager
async def _changing(
    repository: Repository, caller: Caller, tournament_id: int
) -> AsyncIterator[tuple[Transaction, list[Table], Tournament]]:
    async with repository.transaction() as (tx, saved):
        tournament = await _get(tx, caller.guild_id, tournament_id)
        async with director.saving(repository, tx, tournament):
            yield tx, saved, tournament
