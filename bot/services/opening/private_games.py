"""Opening a game that has no server and no channel, and getting a seat in one.

Nobody gets a seat before a direct message has reached them, and nobody gets that message if they would be refused.
So each way to a seat is first tried without ``reached``. If all is well it raises ``UnreachedError``, unsaved.
"""

from collections.abc import Sequence
from dataclasses import replace

from bot.game import lobby, seats
from bot.game.refusals import TableError
from bot.game.table import Table
from bot.services import blocks
from bot.services.allowance import Allowance
from bot.services.opening import arranged_games, new_game
from bot.services.opening.arranged_games import Start
from bot.services.opening.new_game import NOWHERE, Proposal, Terms
from bot.services.repository import Repository, UnitOfWork
from bot.store import games
from bot.values.callers import Caller
from bot.values.rows import GameId, Status, User
from rules import Seat


class UnreachedError(Exception):
    """No refusal: send the caller a direct message, and try again."""


class SwitchedOffError(TableError):
    pass


class UnknownCodeError(TableError):
    """Also for someone who is blocked, who must not learn it."""


async def open_game(
    work: UnitOfWork, players: Sequence[User], terms: Terms, greeting: tuple[str, str] | None = None
) -> Table:
    """Start one with a person in each seat, drawn by lot. It refuses as ``arranged_games.open_game`` does."""
    return await arranged_games.open_game(
        work, place=NOWHERE, players=players, terms=terms, start=Start.SEATS_DRAWN, greeting=greeting
    )


async def open_lobby(repository: Repository, caller: Caller, proposal: Proposal, reached: bool = True) -> Table:
    """With the caller seated, wherever they are. Only those who are invited get a post of it."""
    if proposal.invitees:
        _check_switched_on(repository)
    async with repository.work() as work:
        table = await new_game.open_lobby_in(work, caller.outside_servers, proposal)
        _check_reached(reached)
    return table


async def join(repository: Repository, caller: Caller, game_id: GameId, team: int | None, reached: bool) -> Table:
    async with repository.work() as work:
        async with work.change(caller.outside_servers, game_id) as table:
            await _join(work, table, caller, team)
        _check_reached(reached)
    return table


async def take_seat(repository: Repository, caller: Caller, game_id: GameId, seat: Seat, reached: bool) -> Table:
    """Without a code, which only someone who has played in the game can do."""
    async with repository.work() as work:
        async with work.change(caller.outside_servers, game_id) as table:
            await _take(work, table, caller, seat)
        _check_reached(reached)
    return table


async def join_by_code(repository: Repository, caller: Caller, code: str, team: int | None, reached: bool) -> Table:
    """A lobby's, or an open seat's."""
    async with repository.work() as work:
        if not (game_id := await games.with_code(work.tx, code)):
            raise UnknownCodeError
        async with work.change(replace(caller.outside_servers, admitted_to=game_id), game_id) as table:
            present = table.users(chair.seat for chair in table.chairs)
            belongs = table.own_chair or seats.held_by(table, table.caller)
            if not belongs and await blocks.with_any(work.tx, caller.user, present):
                raise UnknownCodeError
            if table.game.status is Status.LOBBY:
                await _join(work, table, caller, team)
            else:
                await _take(work, table, caller, next(chair.seat for chair in table.chairs if chair.code == code))
        _check_reached(reached)
    return table


async def is_private(repository: Repository, game_id: GameId) -> bool:
    async with repository.database.read() as tx:
        game = await games.get(tx, game_id)
    return game is not None and game.private


async def draw_first_message(repository: Repository, caller: Caller) -> None:
    async with repository.work() as work:
        await Allowance(work.tx, caller.user, repository.clock()).draw_first_message(repository.limits)


async def _join(work: UnitOfWork, table: Table, caller: Caller, team: int | None) -> None:
    own = table.own_chair
    lobby.join(table, team)
    if not own or own.kept:
        _check_switched_on(work.repository)
        await new_game.check_seat_limit(work.repository, work.tx, caller)


async def _take(work: UnitOfWork, table: Table, caller: Caller, seat: Seat) -> None:
    seats.take(table, seat)
    await new_game.check_seat_limit(work.repository, work.tx, caller)


def _check_switched_on(repository: Repository) -> None:
    if not repository.limits.private_games:
        raise SwitchedOffError


def _check_reached(reached: bool) -> None:
    if not reached:
        raise UnreachedError
