"""A game's log, replayed."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass

from bot.store.rows import Entry, EntryKind, Origin, SeatChange
from rules import Play, Record, Seat, Setup, State, Turn, apply, read_move, read_record, start
from rules.endings import conclude
from rules.events import Event, GameEnded
from rules.notation import read_result


@dataclass(frozen=True, slots=True)
class Step:
    """A log entry and the position after it."""

    entry: Entry
    state: State
    events: tuple[Event, ...] = ()
    play: Play | None = None

    @property
    def is_turn(self) -> bool:
        return self.play is not None and isinstance(self.play.move, Turn)


@dataclass(frozen=True, slots=True)
class History:
    setup: Setup
    opening: State
    steps: tuple[Step, ...] = ()

    @classmethod
    def replayed(cls, setup_text: str, entries: Iterable[Entry] = ()) -> History:
        """Raises ``ValueError`` if the set-up or the log is damaged."""
        setup = read_record(setup_text).setup
        history = cls(setup, start(setup))
        for entry in entries:
            history = history.after(entry)
        return history

    @property
    def version(self) -> int:
        return len(self.steps)

    @property
    def state(self) -> State:
        return self.state_at(self.version)

    def state_at(self, seq: int) -> State:
        return self.steps[seq - 1].state if seq else self.opening

    def between(self, first_seq: int, last_seq: int) -> tuple[Step, ...]:
        return self.steps[max(first_seq - 1, 0) : last_seq]

    def after(self, entry: Entry) -> History:
        if entry.seq != self.version + 1:
            raise ValueError(f"entry {self.version + 1} is missing from the log")
        return History(self.setup, self.opening, (*self.steps, self._step(entry)))

    def _step(self, entry: Entry) -> Step:
        match EntryKind(entry.kind):
            case EntryKind.MOVE:
                play = read_move(entry.body)
                return Step(entry, *apply(self.state, play.move, play.roll), play)
            case EntryKind.END:
                result = read_result(entry.body)
                return Step(entry, conclude(self.state, result), (GameEnded(result),))
            case EntryKind.TAKEBACK:
                if not 0 <= int(entry.body) < entry.seq:
                    raise ValueError(f"entry {entry.seq} goes back to no earlier position")
                return Step(entry, self.state_at(int(entry.body)))
            case EntryKind.SEAT:
                return Step(entry, self.state)

    def line(self, seq: int | None = None) -> list[Step]:
        """The moves that lead to the position after this entry, by default the last: none that was taken back."""
        line: list[Step] = []
        seq = self.version if seq is None else seq
        while seq:
            step = self.steps[seq - 1]
            if step.play:
                line.append(step)
            seq = int(step.entry.body) if step.entry.kind == EntryKind.TAKEBACK else seq - 1
        return line[::-1]

    def resigned(self) -> list[Seat]:
        """The seats that were resigned and have not been filled since."""
        latest = {step.entry.seat: step.entry.body for step in self.steps if step.entry.kind == EntryKind.SEAT}
        return [seat for seat, change in latest.items() if seat and change == SeatChange.RESIGNED]

    def last_decision(self, seat: Seat) -> Step | None:
        """The last move that a seat's player made in person."""
        own = (s for s in reversed(self.line()) if s.entry.seat == seat and s.entry.origin == Origin.HUMAN)
        return next(own, None)

    def record(self) -> Record:
        result = self.state.result
        plays = tuple(step.play for step in self.line() if step.play)
        return Record(self.setup, plays, ended=result if result and not result.reason.on_board else None)
