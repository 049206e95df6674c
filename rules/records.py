"""A whole game as a value: replaying it, and writing it as text."""

from collections.abc import Iterator
from dataclasses import dataclass

from rules.endings import conclude
from rules.engine import apply, start
from rules.events import GameEnded
from rules.moves import Play
from rules.notation import write_faces, write_house_rules, write_move, write_result
from rules.setups import Setup
from rules.state import Result, State
from rules.turns import Outcome

FORMAT = 1
"""The version of the record format and of the rules."""


@dataclass(frozen=True, slots=True)
class Record:
    """A game with its dice. ``names`` are by seat, ``ended`` is a result reached off the board."""

    setup: Setup
    plays: tuple[Play, ...] = ()
    names: tuple[str, ...] = ()
    ended: Result | None = None
    headers: tuple[tuple[str, str], ...] = ()
    """Any further headers, which do not affect the replay."""


def outcomes(record: Record) -> Iterator[Outcome]:
    """The opening position, the position after each play, and last any ending off the board."""
    outcome = Outcome(start(record.setup), ())
    yield outcome
    for play in record.plays:
        outcome = apply(outcome.state, play.move, play.roll)
        yield outcome
    if record.ended:
        yield Outcome(conclude(outcome.state, record.ended), (GameEnded(record.ended),))


def replay(record: Record) -> State:
    """The position at the end of a record."""
    *_, last = outcomes(record)
    return last.state


def write_record(record: Record) -> str:
    """The canonical text of a record."""
    setup = record.setup
    headers = [
        ("format", str(FORMAT)),
        ("players", str(setup.players)),
        ("rules", write_house_rules(setup.rules)),
        ("board", write_faces(setup.board)),
        ("emperor", setup.emperor),
        ("deal", " ".join(write_faces(roll) for roll in setup.deal)),
        *((f"name {seat}", name) for seat, name in enumerate(record.names, 1) if name.strip()),
        *([("ended", write_result(record.ended))] if record.ended else []),
        *record.headers,
    ]
    # Folding white space keeps a name on its own line, whatever it holds.
    lines = [" ".join(f"{key}: {value}".split()) for key, value in headers]
    if record.plays:
        lines += ["", *(write_move(play.move, play.roll) for play in record.plays)]
    return "\n".join(lines) + "\n"
