"""CSV files for a spreadsheet, in which users' text stays text."""

import csv
import io
import re
from collections.abc import Iterable, Sequence

_NOT_TEXT = re.compile(
    r"[\W\d]|(true|false)$|(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\W*\d", re.IGNORECASE
)
"""What a spreadsheet would take for a formula, a number, a date or a truth value."""
_FORMULA_AFTER_A_SEMICOLON = re.compile(r';(?=[ "]*[=+@-])')
"""Where the comma is the decimal sign, a spreadsheet splits lines at semicolons."""


def as_text(name: str) -> str:
    name = _FORMULA_AFTER_A_SEMICOLON.sub(";'", " ".join(name.split()))
    return f"'{name}" if _NOT_TEXT.match(name) else name


def written(rows: Iterable[Sequence[object]]) -> bytes:
    """With a byte-order mark, without which Excel does not take it for UTF-8."""
    text = io.StringIO()
    csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows(rows)
    return text.getvalue().encode("utf-8-sig", errors="replace")
