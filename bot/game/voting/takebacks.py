"""Taking a move back. It stays in the log, and the same dice fall again."""

from dataclasses import dataclass

from bot.game import disc_plans, play
from bot.game.history import Step
from bot.game.refusals import TableError
from bot.game.table import Table
from bot.values.rows import EntryKind, Origin
from rules import Seat

MOST_IN_A_GAME = 100
"""Every takeback lengthens the log, which is replayed whenever the game is loaded."""


class NothingToTakeBackError(TableError):
    pass


@dataclass
class TakebackLimitError(TableError):
    most: int


class EmptySeatError(TableError):
    pass


def undone(table: Table, seat: Seat) -> list[Step]:
    """The moves that would go: the player's last, and all since. A turn and its crowns go together."""
    line, last, person = table.history.line(), table.history.last_decision(seat), table.chair(seat).person
    if not last or not person or last.entry.player_id != person.id:
        raise NothingToTakeBackError
    first = line.index(last)
    if table.history.state_at(last.entry.seq - 1).mid_turn and line[first - 1].entry.player_id == person.id:
        first -= 1
    return line[first:]


def check_possible(table: Table, seat: Seat) -> None:
    undone(table, seat)
    if sum(step.entry.kind == EntryKind.TAKEBACK for step in table.history.steps) >= MOST_IN_A_GAME:
        raise TakebackLimitError(MOST_IN_A_GAME)
    if any(not chair.computer and chair.seat not in table.humans() for chair in table.chairs):
        raise EmptySeatError


def take_back(table: Table, seat: Seat) -> None:
    """Whoever had a plan is told that it is gone, also if it laid one of the discs that are taken back."""
    entries = [step.entry for step in undone(table, seat)]
    planned = table.people(entry.seat for entry in entries if entry.seat and entry.origin == Origin.PLAN)
    table.append(EntryKind.TAKEBACK, seat, str(entries[0].seq - 1), Origin.VOTE)
    play.begin_wait(table)
    play.post_afresh(table, list(dict.fromkeys([*disc_plans.drop_all(table), *planned])))
