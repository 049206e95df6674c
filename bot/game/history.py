"""A game's log, replayed."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from bot.values.rows import Absence, Entry, EntryKind, Origin, PlayerId, SeatChange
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
    def is_move(self) -> bool:
        return self.play is not None

    @property
    def is_turn(self) -> bool:
        return self.play is not None and isinstance(self.play.move, Turn)


@dataclass(frozen=True, slots=True)
class Stint:
    """One player's time in a seat. A computer has no ``player``, and a ``level`` if it came as a substitute."""

    player: PlayerId | None
    level: str | None = None
    first_seq: int = 0
    left: Entry | None = None

    @property
    def was_removed(self) -> bool:
        """Whether it was ended over the player's head."""
        return self.left is not None and (self.left.origin != Origin.HUMAN or self.left.player_id != self.player)


@dataclass(frozen=True, slots=True)
class History:
    setup: Setup
    opening: State
    steps: tuple[Step, ...] = ()

    @classmethod
    def replayed(cls, setup_text: str, entries: Sequence[Entry] = ()) -> History:
        """Raises ``ValueError`` if the set-up or the log is damaged."""
        setup = read_record(setup_text).setup
        return cls(setup, start(setup)).after(*entries)

    @property
    def seat_changes(self) -> list[Entry]:
        return [step.entry for step in self.steps if step.entry.kind == EntryKind.SEAT]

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

    def after(self, *entries: Entry) -> History:
        steps = list(self.steps)
        for entry in entries:
            if entry.seq != len(steps) + 1:
                raise ValueError(f"entry {len(steps) + 1} is missing from the log")
            steps.append(self._step(steps, entry))
        return History(self.setup, self.opening, tuple(steps))

    def _step(self, earlier: Sequence[Step], entry: Entry) -> Step:
        state = earlier[-1].state if earlier else self.opening
        match EntryKind(entry.kind):
            case EntryKind.MOVE:
                play = read_move(entry.body)
                return Step(entry, *apply(state, play.move, play.roll), play)
            case EntryKind.END:
                result = replace(read_result(entry.body), by_forfeit=is_forfeit(entry))
                return Step(entry, conclude(state, result), (GameEnded(result),))
            case EntryKind.TAKEBACK:
                if not 0 <= (seq := int(entry.body)) < entry.seq:
                    raise ValueError(f"entry {entry.seq} goes back to no earlier position")
                return Step(entry, earlier[seq - 1].state if seq else self.opening)
            case EntryKind.SEAT:
                return Step(entry, state)

    def line(self, seq: int | None = None) -> list[Step]:
        """The moves that lead to the position after this entry, by default the last: none that was taken back."""
        return list(self._backwards(seq))[::-1]

    def _backwards(self, seq: int | None = None) -> Iterator[Step]:
        seq = self.version if seq is None else seq
        while seq:
            step = self.steps[seq - 1]
            if step.is_move:
                yield step
            seq = int(step.entry.body) if step.entry.kind == EntryKind.TAKEBACK else seq - 1

    def since_last_turn(self, seq: int) -> tuple[Event, ...]:
        """The events of the last turn up to this entry, and of the moves after it."""
        events: tuple[Event, ...] = ()
        for step in self._backwards(seq):
            events = step.events + events
            if step.is_turn:
                break
        return events

    def turns(self) -> list[list[Step]]:
        """The line, turn by turn: each with the discs before it, and with its crowns. Later discs are left out."""
        turns: list[list[Step]] = []
        before: list[Step] = []
        for step in self.line():
            if turns and turns[-1][-1].state.mid_turn:
                turns[-1].append(step)
            elif step.is_turn:
                turns.append([*before, step])
                before = []
            else:
                before.append(step)
        return turns

    def stints(self, seat: Seat, starter: PlayerId | None) -> list[Stint]:
        """Everyone who has held a seat, in order."""
        stints = [Stint(starter)]
        for entry in (entry for entry in self.seat_changes if entry.seat == seat):
            if entry.body in (SeatChange.OPENED, SeatChange.RESIGNED):
                stints[-1] = replace(stints[-1], left=entry)
            elif entry.body == SeatChange.TAKEN:
                stints.append(Stint(entry.player_id, first_seq=entry.seq))
            else:
                stints.append(Stint(None, entry.body, entry.seq))
        return stints

    def last_decision(self, seat: Seat) -> Step | None:
        """The last move that a seat's player made in person."""
        own = (s for s in self._backwards() if s.entry.seat == seat and s.entry.origin == Origin.HUMAN)
        return next(own, None)

    def record(self) -> Record:
        result = self.state.result
        plays = tuple(step.play for step in self.line() if step.play)
        return Record(self.setup, plays, ended=result if result and not result.reason.on_board else None)


def is_forfeit(ending: Entry) -> bool:
    """Whether a seat lost by rule, with nobody resigning or claiming."""
    return ending.seat is not None and (ending.origin == Origin.STRICT or ending.absence == Absence.WITHDRAWN)
