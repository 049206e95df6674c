"""The host's settings: the environment first, then ``.env`` in the current folder."""

import codecs
import io
import os
import re
from dataclasses import dataclass, field, fields
from pathlib import Path

from dotenv import dotenv_values
from platformdirs import user_data_path

from bot.limits import Limits

ENV_FILE = Path(".env")


class HostError(Exception):
    """Something that the host must put right. The text is one line that says how."""


@dataclass(frozen=True, slots=True)
class Settings:
    database: Path
    token: str = field(default="", repr=False)
    limits: Limits = Limits()

    @classmethod
    def load(cls) -> "Settings":
        given = [*dotenv_values(stream=io.StringIO(env_text()), interpolate=False).items(), *os.environ.items()]
        values = {name: value.strip() for name, value in given if value and value.strip()}
        default = user_data_path("carolus", appauthor=False) / "carolus.db"
        return cls(
            Path(values.get("CAROLUS_DB", default)).expanduser(), values.get("DISCORD_TOKEN", ""), _limits(values)
        )


def _limits(values: dict[str, str]) -> Limits:
    given = {}
    for limit in fields(Limits):
        name, kind = f"CAROLUS_{limit.name.upper()}", type(getattr(Limits(), limit.name))
        if name in values:
            if not re.fullmatch(r"0*[1-9][0-9]*" if kind is int else r"(?=.*[1-9])[0-9]*\.?[0-9]+", values[name]):
                raise HostError(f"{name} must be a {'whole ' * (kind is int)}number above 0.")
            given[limit.name] = kind(values[name])
    return Limits(**given)


def env_text() -> str:
    """The ``.env`` file, also as Notepad or PowerShell save it."""
    try:
        raw = ENV_FILE.read_bytes() if ENV_FILE.is_file() else b""
    except OSError as error:
        raise HostError(f"Cannot read {ENV_FILE}: {error.strerror}.") from error
    wide = raw.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    return raw.decode("utf-16" if wide else "utf-8-sig", errors="replace").replace("\r\n", "\n")


def checked_token(text: str) -> str:
    """A token as people paste it: perhaps in quotes, or after "Bot"."""
    token = text.strip().strip("\"'“”").removeprefix("Bot ").strip()
    if not token:
        raise HostError(
            "No token: set DISCORD_TOKEN in the environment or in .env. `make setup` or `carolus setup` does that."
        )
    if not re.fullmatch(r"[!-~]+", token):
        raise HostError("DISCORD_TOKEN holds spaces or odd characters. Copy the token again from the Bot page.")
    return token
