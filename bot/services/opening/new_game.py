"""Opening a lobby."""

import secrets
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass

from bot.game import lobby
from bot.game.refusals import ChannelTakenError, TableError
from bot.game.table import Table
from bot.services import blocks
from bot.services.allowance import Allowance
from bot.services.computer import imported_games
from bot.services.repository import Repository, UnitOfWork
from bot.store import games, listings, people, servers
from bot.store.database import Transaction
from bot.values.callers import Caller
from bot.values.clock import Clock, Pings
from bot.values.rows import NO_CHANNEL, NO_SERVER, Game, GameId, Person, SeatChange, Status, User
from rules import HouseRules, Record, Seat, replay, write_record
from rules.dice import SCHEME, SECRET_BYTES
from rules.notation import write_house_rules
from rules.records import FORMAT
from rules.setups import seating
from rules.strategy import Level


class FinishedRecordError(TableError):
    pass


@dataclass
class NoSuchSeatError(TableError):
    players: int


class EarlyRematchError(TableError):
    pass


class StrangersRematchError(TableError):
    pass


class InvitedSelfError(TableError):
    pass


class InvitedTwiceError(TableError):
    pass


@dataclass
class TooManyInviteesError(TableError):
    players: int
    invitees: int


class NoRoomForComputerError(TableError):
    pass


class TeamWithoutFourError(TableError):
    pass


@dataclass
class ChannelNotAllowedError(TableError):
    allowed: tuple[int, ...]


@dataclass
class PlayerLimitError(TableError):
    most: int


@dataclass
class ServerLimitError(TableError):
    most: int


@dataclass(frozen=True, slots=True)
class Place:
    """The channel of a game. ``parent_id`` is given for a thread."""

    guild_id: int
    channel_id: int
    parent_id: int | None = None


NOWHERE = Place(NO_SERVER, NO_CHANNEL)
"""That of a private game."""


@dataclass(frozen=True, slots=True)
class Terms:
    """What is played, whoever plays it."""

    players: int = 2
    rules: HouseRules = HouseRules()
    pace: int | None = None
    hints: bool = False
    record: Record | None = None
    language: str | None = None
    strict: bool = False


@dataclass(frozen=True, slots=True)
class Proposal:
    """The game that someone would like to play."""

    players: int = 2
    rules: HouseRules = HouseRules()
    invitees: tuple[User, ...] = ()
    team: int | None = None
    pace: int | None = None
    hints: bool = False
    computers: tuple[Level, ...] = ()
    record: Record | None = None
    """The game to go on from."""
    partner: int | None = None
    """Who shares the opener's ``team``, counting the invitees from 0 and then the computers."""

    @property
    def terms(self) -> Terms:
        return Terms(self.players, self.rules, self.pace, self.hints, self.record)

    @property
    def is_solo(self) -> bool:
        return len(self.computers) == self.players - 1

    def team_of(self, other: int) -> int | None:
        return self.team if other == self.partner else None


def continuing(record: Record, seat: int | None) -> Proposal:
    """An ending off the board is set aside, and so are the record's names."""
    bare = Record(record.setup, record.plays)
    if replay(bare).result:
        raise FinishedRecordError
    if seat is not None and seat not in seating(record.setup.players).seats:
        raise NoSuchSeatError(record.setup.players)
    return Proposal(record.setup.players, record.setup.rules, team=seat, record=bare)


def rematch(table: Table) -> Proposal:
    """The same players, partners and rules again."""
    if table.game.status is not Status.OVER:
        raise EarlyRematchError
    last, side = _last_players(table), table.seating.side
    own = next((seat for seat, person in last.items() if table.caller and person.id == table.caller.id), None)
    if own is None:
        raise StrangersRematchError
    invited = {seat: person.user for seat, person in last.items() if seat != own and person.user and not person.gone}
    computers = [chair.seat for chair in table.chairs if chair.computer]
    partner = next((number for number, seat in enumerate([*invited, *computers]) if side(seat) is side(own)), None)
    return Proposal(
        team=None if partner is None else table.seating.sides.index(side(own)) + 1,
        partner=partner,
        players=table.game.players,
        rules=table.rules,
        invitees=tuple(invited.values()),
        pace=table.game.pace,
        hints=bool(table.game.hints),
        computers=tuple(Level(chair.computer) for chair in table.chairs if chair.computer),
    )


def _last_players(table: Table) -> dict[Seat, Person]:
    """Those who played a seat to the end, or until they resigned it."""
    stints = {seat: table.stints(seat)[-1] for seat in table.seating.seats}
    stayed = {seat: s.player for seat, s in stints.items() if not s.left or s.left.body == SeatChange.RESIGNED}
    return {seat: person for seat, player in stayed.items() if (person := table.person(player))}


def check_proposal(caller: Caller, proposal: Proposal) -> None:
    seats = len(seating(proposal.players).seats)
    invited = [user.discord_id for user in proposal.invitees]
    if caller.user.discord_id in invited:
        raise InvitedSelfError
    if len(set(invited)) < len(invited):
        raise InvitedTwiceError
    if len(invited) >= seats:
        raise TooManyInviteesError(seats, len(invited))
    if len(invited) + len(proposal.computers) >= seats:
        raise NoRoomForComputerError
    if proposal.team and not proposal.record and not seating(seats).has_teams:
        raise TeamWithoutFourError


async def reserve_thread(repository: Repository, caller: Caller, proposal: Proposal) -> None:
    """Draw on the caller's allowance for a thread, unless its lobby would be refused."""
    async with repository.work() as work:
        await check_limits(repository, work.tx, caller)
        allowance = Allowance(work.tx, caller.user, repository.clock())
        await allowance.check_opening(repository.limits, proposal.invitees)
        await blocks.check_invitees(work.tx, caller.user, proposal.invitees)
        await allowance.draw_thread()


async def check_limits(repository: Repository, tx: Transaction, caller: Caller) -> None:
    await check_seat_limit(repository, tx, caller)
    await check_server_limit(repository, tx, caller.guild_id)


async def check_channel(tx: Transaction, guild_id: int, channel_id: int) -> None:
    """Whether players may open a game there. For a thread, give its parent."""
    settings = await servers.get(tx, guild_id)
    if not settings.allows(channel_id):
        raise ChannelNotAllowedError(settings.channels)


@asynccontextmanager
async def sitting_down(repository: Repository, caller: Caller, game_id: GameId | None) -> AsyncIterator[Table]:
    """``Repository.change``, for a change that gives the caller one more seat."""
    async with repository.work() as work, work.change(caller, game_id) as table:
        yield table
        await check_seat_limit(repository, work.tx, caller)


async def seat_computer(repository: Repository, caller: Caller, game_id: GameId | None, level: Level) -> None:
    async with repository.work() as work, work.change(caller, game_id) as table:
        await imported_games.check_may_advise(work.tx, table)
        lobby.seat_computer(table, level)


def is_rematch(waiting: Table, proposal: Proposal) -> bool:
    """Whether this table is the very game that the caller proposes, in its lobby or begun."""
    own = waiting.own_chair
    if waiting.game.status not in (Status.LOBBY, Status.PLAYING) or own is None:
        return False
    others = {user.discord_id for user in waiting.users(waiting.humans(besides=own.seat))}
    same_terms = (waiting.game.players, waiting.rules) == (proposal.players, proposal.rules)
    return same_terms and others == {user.discord_id for user in proposal.invitees}


async def open_lobby(repository: Repository, caller: Caller, proposal: Proposal) -> Table:
    """Open a lobby in the caller's channel, or a private one outside the servers, with the caller seated."""
    async with repository.work() as work:
        return await open_lobby_in(work, caller, proposal)


async def open_lobby_in(work: UnitOfWork, caller: Caller, proposal: Proposal) -> Table:
    check_proposal(caller, proposal)
    repository = work.repository
    place = NOWHERE if caller.private else Place(caller.guild_id, caller.channel_id, caller.parent_id)
    await check_channel(work.tx, place.guild_id, place.parent_id or place.channel_id)
    await check_place(repository, work.tx, place)
    await check_seat_limit(repository, work.tx, caller)
    if not (caller.private and proposal.is_solo):  # That troubles nobody.
        await Allowance(work.tx, caller.user, repository.clock()).draw_opening(repository.limits, proposal.invitees)
    table = await empty_table(repository, work.tx, place, proposal.terms, caller.user)
    spoken = caller.language if caller.private else None
    table.caller = await people.enrol(work.tx, caller.user, place.guild_id, spoken)
    async with work.saving(table):
        table.game.language = caller.language
        lobby.join(table, proposal.team)
        for number, user in enumerate(proposal.invitees):
            lobby.keep_seat(table, await people.enrol(work.tx, user, place.guild_id), proposal.team_of(number))
        for number, level in enumerate(proposal.computers, len(proposal.invitees)):
            lobby.seat_computer(table, level, proposal.team_of(number))
    return table


async def check_place(repository: Repository, tx: Transaction, place: Place) -> None:
    if await games.in_channel(tx, place.channel_id):
        raise ChannelTakenError
    await check_server_limit(repository, tx, place.guild_id)


async def empty_table(repository: Repository, tx: Transaction, place: Place, terms: Terms, opener: User) -> Table:
    """Store a new game, as a lobby with nobody in it. Seat its players inside ``Repository.saving``."""
    person, now = await people.enrol(tx, opener, place.guild_id), repository.clock()
    game = Game(
        id=GameId(secrets.token_hex(6)),
        guild_id=place.guild_id,
        channel_id=place.channel_id,
        parent_id=place.parent_id,
        opener_id=person.id,
        players=terms.players,
        rules=write_house_rules(terms.rules),
        format=FORMAT,
        dice_scheme=SCHEME,
        secret=secrets.token_bytes(SECRET_BYTES),
        opened_at=now,
        clock=Clock.begun(now, lobby.LOBBY_SECONDS),
        pings=Pings(now),
        pace=terms.pace,
        hints=terms.hints,
        language=terms.language,
        strict=terms.strict,
        imported=write_record(terms.record) if terms.record else None,
    )
    await games.insert(tx, game)
    return Table(game, [], set(), now, server=await servers.get(tx, place.guild_id))


async def check_seat_limit(repository: Repository, tx: Transaction, caller: Caller) -> None:
    most = repository.limits.games_per_user
    if await listings.seats_held(tx, caller.user.discord_id) >= most:
        raise PlayerLimitError(most)


async def check_server_limit(repository: Repository, tx: Transaction, guild_id: int) -> None:
    most = repository.limits.games_per_server
    if guild_id != NO_SERVER and await listings.open_in_server(tx, guild_id) >= most:
        raise ServerLimitError(most)
