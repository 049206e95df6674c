"""Opening a game that has no server and no channel."""

from collections.abc import Sequence

from bot.game.table import Table
from bot.services import arranged_games, new_game
from bot.services.arranged_games import Start
from bot.services.new_game import NOWHERE, Proposal, Terms
from bot.services.repository import Repository, UnitOfWork
from bot.values.callers import Caller
from bot.values.rows import User


async def open_game(
    work: UnitOfWork, players: Sequence[User], terms: Terms, greeting: tuple[str, str] | None = None
) -> Table:
    """Start one with a person in each seat, drawn by lot. It refuses as ``arranged_games.open_game`` does."""
    return await arranged_games.open_game(
        work, place=NOWHERE, players=players, terms=terms, start=Start.SEATS_DRAWN, greeting=greeting
    )


async def open_lobby(repository: Repository, caller: Caller, proposal: Proposal) -> Table:
    """With the caller seated, wherever they are. Only those who are invited get a post of it."""
    return await new_game.open_lobby(repository, caller.outside_servers, proposal)
