"""A game's log, replayed."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from bot.values.checkpoints import Checkpoint
from bot.values.rows import Absence, Entry, EntryKind, Origin, PlayerId, SeatChange
from rules import Play, Record, Seat, Setup, State, apply, read_move, read_record, start
from rules.endings import conclude
from rules.events import Event, GameEnded
from rules.notation import read_result


class Step:
    """A log entry and the position after it. For an entry before a checkpoint, that is worked out when asked for."""

    __slots__ = ("_made", "entry")

    def __init__(self, entry: Entry, made: _Made | _Past) -> None:
        self.entry, self._made = entry, made

    @property
    def state(self) -> State:
        return self._outcome()[0]

    @property
    def events(self) -> tuple[Event, ...]:
        return self._outcome()[1]

    @property
    def play(self) -> Play | None:
        if isinstance(self._made, _Past):
            return read_move(self.entry.body) if self.is_move else None
        return self._made[2]

    @property
    def is_move(self) -> bool:
        return self.entry.kind == EntryKind.MOVE

    @property
    def is_turn(self) -> bool:
        return self.is_move and " turn " in self.entry.body

    def _outcome(self) -> _Made:
        return self._made.steps[self.entry.seq - 1]._outcome() if isinstance(self._made, _Past) else self._made


_Made = tuple[State, tuple[Event, ...], Play | None]


@dataclass(frozen=True)
class _Past:
    """The set-up and the entries up to a checkpoint. Moves and posts seldom need them, so they are read on demand."""

    setup_text: str
    entries: Sequence[Entry] = ()
    reached: State | None = None
    """The checkpoint's position."""

    @cached_property
    def setup(self) -> Setup:
        return read_record(self.setup_text).setup

    @cached_property
    def opening(self) -> State:
        return start(self.setup)

    @cached_property
    def steps(self) -> tuple[Step, ...]:
        return History.replayed(self.setup_text, self.entries).steps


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
    _past: _Past
    steps: tuple[Step, ...] = ()
    seat_changes: tuple[Entry, ...] = ()

    @classmethod
    def replayed(cls, setup_text: str, entries: Sequence[Entry] = (), checkpoint: Checkpoint | None = None) -> History:
        """Raises ``ValueError`` if the set-up or the log is damaged."""
        if checkpoint and checkpoint.fits(setup_text, entries):
            past = _Past(setup_text, entries[: checkpoint.seq], checkpoint.state())
            skipped = cls(past, tuple(Step(entry, past) for entry in past.entries), _seat_changes(past.entries))
            return skipped.after(*entries[checkpoint.seq :])
        past = _Past(setup_text)
        _ = past.opening  # A damaged set-up must show now, and not when it is first looked at.
        return cls(past).after(*entries)

    def checkpoint(self) -> Checkpoint | None:
        """Before the last turn, which the picture marks."""
        seq = next((step.entry.seq - 1 for step in reversed(self.steps) if step.is_turn), 0)
        entries = [step.entry for step in self.steps[:seq]]
        return Checkpoint.of(self.state_at(seq), self._past.setup_text, entries) if seq else None

    @property
    def setup(self) -> Setup:
        return self._past.setup

    @property
    def version(self) -> int:
        return len(self.steps)

    @property
    def state(self) -> State:
        return self.state_at(self.version)

    def state_at(self, seq: int) -> State:
        return self._state_at(self.steps, seq)

    def _state_at(self, steps: Sequence[Step], seq: int) -> State:
        if self._past.reached and seq == len(self._past.entries):
            return self._past.reached
        return steps[seq - 1].state if seq else self._past.opening

    def between(self, first_seq: int, last_seq: int) -> tuple[Step, ...]:
        return self.steps[max(first_seq - 1, 0) : last_seq]

    def after(self, *entries: Entry) -> History:
        steps = list(self.steps)
        for entry in entries:
            if entry.seq != len(steps) + 1:
                raise ValueError(f"entry {len(steps) + 1} is missing from the log")
            steps.append(Step(entry, self._made(steps, entry)))
        return History(self._past, tuple(steps), self.seat_changes + _seat_changes(entries))

    def _made(self, earlier: Sequence[Step], entry: Entry) -> _Made:
        state = self._state_at(earlier, len(earlier))
        match EntryKind(entry.kind):
            case EntryKind.MOVE:
                play = read_move(entry.body)
                return *apply(state, play.move, play.roll), play
            case EntryKind.END:
                result = replace(read_result(entry.body), by_forfeit=is_forfeit(entry))
                return conclude(state, result), (GameEnded(result),), None
            case EntryKind.TAKEBACK:
                seq = int(entry.body)
                if not 0 <= seq < entry.seq:
                    raise ValueError(f"entry {entry.seq} goes back to no earlier position")
                return self._state_at(earlier, seq), (), None
            case EntryKind.SEAT:
                return state, (), None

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
    return ending.seat is not None and (ending.origin == Origin.TOURNAMENT or ending.absence == Absence.WITHDRAWN)


def _seat_changes(entries: Sequence[Entry]) -> tuple[Entry, ...]:
    return tuple(entry for entry in entries if entry.kind == EntryKind.SEAT)
