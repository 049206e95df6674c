"""A turn that a player suggests to their partner. It leaves no trace in the game, so opponents learn nothing."""

from bot.features.study import store
from bot.features.study.model import last_move
from bot.game.refusals import TableError
from bot.game.table import Table
from bot.services.repository import Repository
from bot.values.callers import Caller
from bot.values.rows import GameId, Person
from rules import Phase, Seat, Turn, dice_needed, read_move, write_move


class NotAPartnersTurnError(TableError):
    pass


def partner_of(table: Table, seat: Seat) -> Person | None:
    others = [other for other in table.seating.seats_of(table.seating.side(seat)) if other != seat]
    return next(iter(table.people(others)), None)


def suggester(table: Table) -> Person | None:
    """Who may suggest a turn now: the partner of a person who is to take one."""
    acting = table.acting
    return partner_of(table, acting.seat) if acting and acting.person and table.state.phase is Phase.TURN else None


def may_suggest(table: Table) -> bool:
    partner = suggester(table)
    return bool(partner and table.caller and partner.id == table.caller.id)


def pair(table: Table) -> tuple[Person, Person]:
    """The caller, and the partner whose turn it is."""
    table.player()
    if not (may_suggest(table) and table.caller and table.acting and table.acting.person):
        raise NotAPartnersTurnError
    return table.caller, table.acting.person


async def standing(repository: Repository, table: Table) -> Turn | None:
    """The suggestion for this position, if the caller made it or is to play it, and both still have their seats."""
    by, to = suggester(table), table.acting.person if table.acting else None
    if not (by and to and table.caller and table.caller.id in (by.id, to.id)):
        return None
    async with repository.database.read() as tx:
        text = await store.suggestion(tx, table.game.id, by.id, to.id, last_move(table.history))
    turn = read_move(text).move if text else None
    return turn if isinstance(turn, Turn) else None


async def make(repository: Repository, caller: Caller, game_id: GameId, version: int, turn: Turn | None) -> None:
    """It replaces the caller's earlier one. With no turn, that is withdrawn."""
    async with repository.work() as work:
        table = await repository.tables.get(work.tx, caller, game_id)
        table.check_version(version)
        by, to = pair(table)
        if turn is None:
            await store.drop_suggestion(work.tx, game_id, by.id)
        else:
            dice_needed(table.state, turn)
            await store.put_suggestion(work.tx, game_id, by.id, to.id, last_move(table.history), write_move(turn))
