"""A line of moves, tried from some position."""

from __future__ import annotations

import secrets
from dataclasses import dataclass
from functools import lru_cache

from bot.game.history import History
from bot.game.refusals import TableError
from rules import Move, Phase, Play, Seat, State, Turn, apply, read_move, write_move
from rules.dice import SECRET_BYTES, Dice
from rules.engine import forced_move
from rules.events import Event
from rules.pieces import Roll
from rules.turns import Outcome

MAX_MOVES = 600


class LineTooLongError(TableError):
    pass


def fresh_dice() -> Dice:
    """New for every roll, so that they tell nothing of any game's."""
    return Dice(secrets.token_bytes(SECRET_BYTES))


def last_move(history: History, seq: int | None = None) -> int:
    """The log entry that names a position: its last move, whatever seats changed or were taken back since."""
    line = history.line(seq)
    return line[-1].entry.seq if line else 0


@dataclass(frozen=True, slots=True)
class Line:
    start: State
    plays: tuple[Play, ...] = ()
    outcomes: tuple[Outcome, ...] = ()

    def __str__(self) -> str:
        return "\n".join(write_move(play.move, play.roll) for play in self.plays)

    @property
    def state(self) -> State:
        return self.before(len(self.plays))

    def before(self, index: int) -> State:
        return self.outcomes[index - 1].state if index else self.start

    def events(self, first: int = 0) -> list[Event]:
        return [event for outcome in self.outcomes[first:] for event in outcome.events]

    def cut(self, length: int) -> Line:
        return Line(self.start, self.plays[:length], self.outcomes[:length])

    def then(self, play: Play) -> Line:
        return Line(self.start, (*self.plays, play), (*self.outcomes, apply(self.state, play.move, play.roll)))

    def after(self, move: Move, roll: Roll | None = None) -> Line:
        """With this move, its dice rolled unless they are given, and the discs that then need no decision."""
        if len(self.plays) >= MAX_MOVES:
            raise LineTooLongError
        line = self.then(Play(move, fresh_dice().roll(self.state, move) if roll is None else roll))
        while forced := forced_move(line.state):
            line = line.then(Play(forced))
        return line

    def back(self) -> Line:
        """Without the last move that was a decision."""
        length = max(0, len(self.plays) - 1)
        while length and forced_move(self.before(length)):
            length -= 1
        return self.cut(length)

    def last_roll(self) -> int | None:
        """The index of the turn whose dice can be changed: one since which only its crowns were decided."""
        for index in reversed(range(len(self.plays))):
            before = self.before(index)
            if before.phase is Phase.TURN:
                return index if self.plays[index].roll else None
            if not (before.mid_turn or forced_move(before)):
                break
        return None

    def rolled(self, index: int, roll: Roll) -> Line:
        """Ending on this turn, with other dice."""
        return self.cut(index).after(self.plays[index].move, roll)

    def turn_of(self, seat: Seat, round_: int) -> Turn | None:
        for index, play in enumerate(self.plays):
            if isinstance(play.move, Turn) and (play.move.seat, self.before(index).round) == (seat, round_):
                return play.move
        return None


@lru_cache(maxsize=16)
def replayed(start: State, moves: str) -> Line:
    """The inverse of ``str``. Each tap on the panel needs the same line again."""
    line = Line(start)
    for text in moves.splitlines():
        line = line.then(read_move(text))
    return line
