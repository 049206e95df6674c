"""Reading a record as people save or paste it, and refusing it at the line where it goes wrong."""

import re
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from difflib import get_close_matches

from rules.endings import conclude
from rules.engine import apply, start
from rules.notation import quoted, read_clans, read_faces, read_house_rules, read_move, read_number, read_result
from rules.pieces import Tile
from rules.records import FORMAT, Record
from rules.refusals import RecordError, RefusalError, UnreadableError
from rules.setups import Setup, check_board, check_deal, check_emperor, seating
from rules.state import Result, State
from rules.text_files import text_of
from rules.wording import phrase

MAX_RECORD_BYTES = 262_144
_REQUIRED = ("format", "players", "rules", "board", "emperor", "deal")
_MOST_COMPARED = 100
_INVISIBLE = "\ufeff\u200b\u2060\x1a"
_FENCE = re.compile(r"(`{3,}|~{3,})[\w-]*")


def read_record(source: str | bytes) -> Record:
    """Read a record and check every move. Raises ``RecordError`` with the line and the reason."""
    return deque(read_stepwise(source), maxlen=1)[0][1]


def read_stepwise(source: str | bytes) -> Iterator[tuple[int | None, Record, State]]:
    """The record up to its set-up and then up to each move, with that move's line and the position before it."""
    lines = [line for part in _decode(source).split("\n") for line in part.rstrip("\r").split("\r")]
    if len(lines) > 1 and not lines[-1]:
        lines.pop()
    content = list(_content(lines))
    first_move = next((i for i, (_, line) in enumerate(content) if ":" not in line), len(content))
    moves = content[first_move:]
    headers = _Headers()
    for number, line in content[:first_move]:
        with _at(number):
            headers.add(number, line)
    headers.check_spelling()
    with _at(moves[0][0] if moves else len(lines)):
        headers.check_complete(moves[0][1] if moves else None)
    ended = _read_ending(headers.values["ended"]) if "ended" in headers.values else None
    record = Record(headers.setup(), (), headers.names(), ended, headers.others())
    state = start(record.setup)
    yield None, record, state
    for number, line in moves:
        with _at(number):
            if re.match(r"[^\W\d][^:]*:", line):
                raise UnreadableError(phrase("Headers must come before the first move."))
            play, before = read_move(line), state
            state = apply(before, play.move, play.roll).state
        record = replace(record, plays=(*record.plays, play))
        yield number, record, before
    if ended:
        with _at(headers.lines["ended"]):
            conclude(state, ended)


def check_size(size: int) -> None:
    if size > MAX_RECORD_BYTES:
        raise RecordError(None, phrase("A record may have at most {size:,} bytes.", size=MAX_RECORD_BYTES))


def _decode(source: str | bytes) -> str:
    size = len(source) if isinstance(source, bytes) else len(source[: MAX_RECORD_BYTES + 1].encode(errors="replace"))
    check_size(size)
    if isinstance(source, str):
        return source
    if (text := text_of(source)) is None:
        raise RecordError(1, phrase("This is not a text file. Save the record as plain text, in UTF-8."))
    if text.startswith("{\\rtf"):
        raise RecordError(1, phrase("This is rich text. Save the record as plain text."))
    return text


def _content(lines: list[str]) -> Iterator[tuple[int, str]]:
    """The numbered lines that say something, without any code fence around them."""
    tidied = ((number, " ".join(line.split()).strip(_INVISIBLE + " ")) for number, line in enumerate(lines, 1))
    kept = [(number, line) for number, line in tidied if line and not _FENCE.fullmatch(line)]
    if kept and kept[0][1].startswith("```"):  # Chat lets a fence touch the text on both ends.
        kept[0] = kept[0][0], kept[0][1].lstrip("` ")
    if kept and kept[-1][1].endswith("```") and not kept[-1][1].lower().startswith("name"):
        kept[-1] = kept[-1][0], kept[-1][1].rstrip("` ")
    return ((number, line) for number, line in kept if not line.startswith("#"))


@contextmanager
def _at(line: int) -> Iterator[None]:
    try:
        yield
    except RefusalError as refusal:
        raise RecordError(line, refusal.args[0]) from refusal


def _read_ending(text: str) -> Result:
    result = read_result(text)
    if result.reason.on_board:
        raise UnreadableError(phrase("A game ends off the board as resigned, claimed, awarded or abandoned."))
    return result


@dataclass
class _Headers:
    """The headers read so far. Each is checked as it comes, so that the first fault is the one reported."""

    values: dict[str, str] = field(default_factory=dict)
    lines: dict[str, int] = field(default_factory=dict)

    def add(self, number: int, line: str) -> None:
        key, _, value = (part.strip() for part in line.partition(":"))
        key = key.lower()
        if seat := re.fullmatch(r"name ?([0-9]+)", key):
            key = f"name {seat[1].lstrip('0') or 0}"
        if not key:
            raise UnreadableError(phrase("A header needs a name before its colon."))
        if key in self.values:
            raise UnreadableError(
                phrase("The header {key} was already given on line {line}.", key=quoted(key), line=self.lines[key])
            )
        self.values[key], self.lines[key] = value, number
        match key:
            case "format" if (version := read_number(value, phrase("The format"))) != FORMAT:
                if version > FORMAT:
                    raise UnreadableError(
                        phrase(
                            "This record is in format {version}; this release reads {known}. Upgrade to read it.",
                            version=version,
                            known=FORMAT,
                        )
                    )
                raise UnreadableError(
                    phrase(
                        "This record is in format {version}; this release reads {known}.", version=version, known=FORMAT
                    )
                )
            case "players":
                seating(read_number(value, phrase("The number of players")))
            case "rules":
                read_house_rules(value)
            case "board":
                check_board(read_clans(value))
            case "emperor":
                check_emperor(value.upper())
            case "deal":
                read_faces(value)
            case "ended":
                _read_ending(value)

    def check_spelling(self) -> None:
        """Unknown headers are allowed, but one that looks like a missing one is the fault."""
        unknown = [key for key in self.values if key not in _REQUIRED and len(key) < 12][:_MOST_COMPARED]
        for missing in (key for key in _REQUIRED if key not in self.values):
            for key in get_close_matches(missing, unknown, n=1, cutoff=0.7):
                reason = phrase(
                    "The header “{header}:” is missing. Is {key} a slip for it?", header=missing, key=quoted(key)
                )
                raise RecordError(self.lines[key], reason)

    def check_complete(self, first_move: str | None) -> None:
        missing = [key for key in _REQUIRED if key not in self.values]
        if missing and first_move and not first_move[0].isdigit():
            raise UnreadableError(
                phrase("{text} is neither a header (key: value) nor a move.", text=quoted(first_move))
            )
        if missing:
            raise UnreadableError(
                phrase("The header “{header}:” is missing. Headers come before the first move.", header=missing[0])
            )

    def setup(self) -> Setup:
        values = self.values
        deal = tuple(read_faces(word) for word in values["deal"].split())
        with _at(self.lines["deal"]):
            check_deal(deal, int(values["players"]))
        return Setup(
            read_clans(values["board"]), Tile(values["emperor"].upper()), deal, read_house_rules(values["rules"])
        )

    def _name_keys(self) -> list[str]:
        return [f"name {seat}" for seat in seating(int(self.values["players"])).seats]

    def names(self) -> tuple[str, ...]:
        names = tuple(self.values.get(key, "") for key in self._name_keys())
        return names if any(names) else ()

    def others(self) -> tuple[tuple[str, str], ...]:
        known = {*_REQUIRED, "ended", *self._name_keys()}
        return tuple((key, value) for key, value in self.values.items() if key not in known)
