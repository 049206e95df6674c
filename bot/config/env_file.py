"""Reading a file of settings as people really save it. A line of ours is read as it was meant, or refused."""

import io
import re
from pathlib import Path

from dotenv.parser import parse_stream

from bot.config.errors import SettingsError
from rules.text_files import text_of

MOST_BYTES = 64 * 1024
LONGEST_LINE = 4096
"""In characters. dotenv's time grows with the square of a run of blanks in a value."""
_OURS = re.compile(r"^[^#=\n]*(?:CAROLUS_|DISCORD_TOKEN)", re.IGNORECASE | re.MULTILINE)
"""A line that tries to give one of our settings. The file may hold other programs' too."""
_NAME = re.compile(r"\w+")
_BACKSLASH = "\0"
"""Stands in while the file is parsed, since dotenv would make a line break of the \\n in "C:\\new"."""


def read_text(path: Path) -> str:
    """Also as Notepad or PowerShell save it. Raises ``OSError``."""
    with path.open("rb") as file:
        raw = file.read(MOST_BYTES + 1)
    if len(raw) > MOST_BYTES:
        raise SettingsError(f"{path} is larger than {MOST_BYTES // 1024} KB, the limit for a file of settings.")
    text = text_of(raw)
    if text is None or (b"\0" in raw and re.search(rb"CAROLUS_|DISCORD_TOKEN", raw)):
        raise SettingsError(
            f"{path} is not text, or mixes UTF-8 and UTF-16 as PowerShell's >> can. Type it again, and save as UTF-8."
        )
    text = re.sub(r"\r\n?", "\n", text)
    for number, line in enumerate(text.split("\n"), 1):
        if len(line) > LONGEST_LINE:
            raise SettingsError(f"Line {number} of {path} is longer than the limit of {LONGEST_LINE:,} characters.")
    return text


def read(path: Path) -> dict[str, str]:
    """Of two lines with one name, the later counts. Raises ``OSError``."""
    values = {}
    for name, value, source, broken in parse_stream(io.StringIO(read_text(path).replace("\\", _BACKSLASH))):
        if not _OURS.search(source.string):
            if name and value is not None:
                values[name] = value.replace(_BACKSLASH, "\\")
            continue
        # The line itself is never quoted, because it may hold the token.
        line = source.line + source.string.removesuffix(source.string.lstrip()).count("\n")
        if broken or name is None or value is None or "\n" in value or not _NAME.fullmatch(name):
            raise SettingsError(f"Line {line} of {path} is not NAME=value, or leaves a quote open.")
        values[name] = value.replace(_BACKSLASH, "\\")
    return values
