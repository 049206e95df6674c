"""The command line's work on record files."""

import json
import sys
from collections.abc import Callable, Sequence
from pathlib import Path

from bot.settings import HostError
from render import draw_board, text_board
from rules import Record, RecordError, RefusalError, read_record, summary
from rules.events import since_last_turn
from rules.record_reader import MAX_RECORD_BYTES
from rules.records import outcomes


def load(path: Path) -> Record:
    try:
        with path.open("rb") as file:
            return read_record(file.read(MAX_RECORD_BYTES + 1))
    except OSError as error:
        raise RecordError(None, f"Cannot read the file: {error.strerror}.") from error


def each(paths: Sequence[Path], work: Callable[[Path, Record], None], *, as_json: bool = False) -> bool:
    """Work through the files, going on after a bad one. Returns whether all were good."""
    good = True
    for path in paths:
        try:
            work(path, load(path))
        except RefusalError as error:
            good = False
            if as_json and isinstance(error, RecordError):
                print(json.dumps({"error": error.reason, "line": error.line}))
            else:
                print(f"{path}: {error}", file=sys.stderr)
    return good


def replay(paths: Sequence[Path], *, as_json: bool, png: Path | None) -> bool:
    if png and len({path.stem for path in paths}) < len({path.resolve() for path in paths}):
        raise HostError("Two of the files have the same name, so one picture would overwrite the other.")

    def show(path: Path, record: Record) -> None:
        played = list(outcomes(record))
        state = played[-1].state
        if as_json:
            print(json.dumps(summary(state)))
        else:
            print(f"== {path}\n" * (len(paths) > 1) + text_board(state, record.names))
        if png:
            _write(
                png / f"{path.stem}.png", draw_board(state, record.names, since_last_turn([o.events for o in played]))
            )

    return each(paths, show, as_json=as_json)


def _write(path: Path, data: bytes) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data)
    except OSError as error:
        raise HostError(f"Cannot write {path}: {error.strerror}.") from error
