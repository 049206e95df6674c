"""The host's settings: the environment first, then ``.env`` in the current folder, or the file that was named."""

import difflib
import logging
import os
import re
from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import Any

from platformdirs import user_data_path

from bot.config import env_file
from bot.config.errors import SettingsError
from bot.limits import Limits

ENV_FILE = Path(".env")
NAMES = (
    "DISCORD_TOKEN",
    "CAROLUS_DB",
    "CAROLUS_BACKUP_DAYS",
    "CAROLUS_LOG_LEVEL",
    *(f"CAROLUS_{limit.name.upper()}" for limit in fields(Limits)),
)
USUAL_BACKUP_DAYS = 7
_LEVELS = {"debug": logging.DEBUG, "info": logging.INFO, "warning": logging.WARNING, "error": logging.ERROR}
_SWITCH = dict.fromkeys(("on", "true", "yes", "1"), True) | dict.fromkeys(("off", "false", "no", "0"), False)
_VARIABLE = re.compile(r"\$\{(\w+)\}|\$(?:env:)?(\w+)|%([A-Za-z_]\w+)%")
_TOKEN = re.compile(r"DISCORD_TOKEN=|[\w-]{20}\.[\w-]{5,8}\.[\w-]{20}")
"""A token in another setting, as when a line was appended to a file that lacked its last line break."""
_MOST_SHOWN = 60
_QUOTES = "\"'“”„‘’"


@dataclass(frozen=True, slots=True)
class Settings:
    database: Path
    token: str = field(default="", repr=False)
    limits: Limits = Limits()
    backup_days: int = USUAL_BACKUP_DAYS
    """How long a daily backup is kept. With 0, none is made."""
    log_level: int = logging.INFO
    warnings: tuple[str, ...] = ()
    """What was given but has no effect."""

    @classmethod
    def load(cls, file: Path | None = None) -> "Settings":
        """Raises ``SettingsError``."""
        environment, warnings = _filled(os.environ), []
        try:
            written = _filled(env_file.read(file or ENV_FILE)) if file or ENV_FILE.is_file() else {}
        except OSError as error:
            unread = f"Cannot read {(file or ENV_FILE).absolute()}: {error.strerror}."
            if file or "CAROLUS_DB" not in environment:
                raise SettingsError(unread) from error
            written, warnings = {}, [f"{unread} Only the environment's settings are used."]
        values = written | environment
        if file and "CAROLUS_DB" not in values:  # The default differs between the service's user and the host's.
            raise SettingsError(f"{file} must say where the database is. Add a line CAROLUS_DB=…")
        for name in NAMES[1:]:
            if _TOKEN.search(values.get(name, "")):
                raise SettingsError(f"{name} holds a token, which belongs in DISCORD_TOKEN, on a line of its own.")
        database = _database(values.get("CAROLUS_DB"), values)
        if written.get("CAROLUS_DB") not in (None, values.get("CAROLUS_DB")):
            warnings.append(
                f"CAROLUS_DB is {written['CAROLUS_DB']} in {file or ENV_FILE}, but the environment's {database} counts."
            )
        return cls(
            database,
            values.get("DISCORD_TOKEN", ""),
            _limits(values),
            _backup_days(values),
            _log_level(values),
            (*warnings, *_unknown_names(values)),
        )


def _filled(values: Mapping[str, str]) -> dict[str, str]:
    return {name: value.strip() for name, value in values.items() if value.strip()}


def _unknown_names(values: dict[str, str]) -> list[str]:
    warnings = []
    for name in values:
        if name not in NAMES and name.upper().startswith(("CAROLUS_", "DISCORD_TOKEN")):
            meant = difflib.get_close_matches(name.upper(), NAMES, n=1, cutoff=0.75)
            warnings.append(f"{name} is not a setting, and is ignored." + (f" Is it {meant[0]}?" if meant else ""))
    return warnings


def _database(text: str | None, variables: dict[str, str]) -> Path:
    """A path that was misread would start an empty database somewhere else, so whatever is doubtful is refused."""
    if text is None:
        return user_data_path("carolus", appauthor=False) / "carolus.db"
    if os.path.isfile(text):  # noqa: PTH113 - unlike Path.is_file, it never raises
        return Path(text).absolute()  # However odd its name, that is where the games are.
    if text[0] in _QUOTES and text[-1] in _QUOTES and text[1:-1]:  # Docker's --env-file passes the quotes on.
        text = text[1:-1]
    if text[0] in _QUOTES or text[-1] in _QUOTES:
        raise SettingsError(f"CAROLUS_DB leaves a quote open: {text}")

    def value_of(variable: re.Match[str]) -> str:
        if (name := variable[1] or variable[2] or variable[3]) not in variables:
            raise SettingsError(f"CAROLUS_DB uses {variable[0]}, which is not set. Write the path out.")
        return variables[name]

    text = _VARIABLE.sub(value_of, text)
    if re.search(r"\$[({]", text):
        raise SettingsError(f"CAROLUS_DB is {text}, which only a shell could read. Write the path out.")
    if os.name != "nt" and re.match(r"[A-Za-z]:[\\/]|.*\\", text):
        raise SettingsError(f"CAROLUS_DB is {text}, which is written for Windows. Give a path on this system.")
    try:
        path = Path(text).expanduser().absolute()
    except RuntimeError:
        raise SettingsError(f"CAROLUS_DB is {text}, but that is nobody's home. For yours, begin with ~/") from None
    if text.endswith(("/", "\\")) or os.path.isdir(path):  # noqa: PTH112 - as above
        raise SettingsError(f"CAROLUS_DB names the folder {path}. Name a file, such as {path / 'carolus.db'}")
    return path


def _limits(values: dict[str, str]) -> Limits:
    given: dict[str, Any] = {}
    for limit in fields(Limits):
        name, kind = f"CAROLUS_{limit.name.upper()}", type(getattr(Limits(), limit.name))
        if name in values and kind is bool:
            given[limit.name] = _switch(name, values)
        elif name in values:
            digits = r"[0-9]{1,18}" if kind is int else r"[0-9]{1,18}|[0-9]{0,18}\.[0-9]{1,18}"
            if not (re.fullmatch(digits, values[name]) and kind(values[name])):
                wanted = "a whole number above 0, such as 2500" if kind is int else "a number above 0, such as 2.5"
                raise _refusal(name, wanted, values)
            given[limit.name] = kind(values[name])
    return Limits(**given)


def _switch(name: str, values: dict[str, str]) -> bool:
    if (text := values[name].lower()) not in _SWITCH:
        raise _refusal(name, "on or off", values)
    return _SWITCH[text]


def _backup_days(values: dict[str, str]) -> int:
    text = values.get("CAROLUS_BACKUP_DAYS", str(USUAL_BACKUP_DAYS))
    if not re.fullmatch(r"[0-9]{1,4}", text):
        raise _refusal("CAROLUS_BACKUP_DAYS", "a whole number of days up to 9999, or 0 for no daily backups", values)
    return int(text)


def _log_level(values: dict[str, str]) -> int:
    text = values.get("CAROLUS_LOG_LEVEL", "info").lower()
    level = "warning" if text == "warn" else text
    if level not in _LEVELS:
        raise _refusal("CAROLUS_LOG_LEVEL", f"one of {', '.join(_LEVELS)}", values)
    return _LEVELS[level]


def _refusal(name: str, wanted: str, values: dict[str, str]) -> SettingsError:
    """It shows the value as it arrived, which may not be how it was written: Docker passes quotes on."""
    value, token = values[name], _bare_token(values.get("DISCORD_TOKEN", ""))
    if token and token in value:
        return SettingsError(f"{name} must be {wanted}, but it holds a token.")
    shown = "".join(letter if letter.isprintable() else ascii(letter)[1:-1] for letter in value[:_MOST_SHOWN])
    return SettingsError(f"{name} must be {wanted}, but it is: {shown}{'…' if value[_MOST_SHOWN:] else ''}")


def _bare_token(text: str) -> str:
    return text.strip().strip(_QUOTES).removeprefix("Bot ").strip()


def checked_token(text: str) -> str:
    """A token as people paste it: perhaps in quotes, or after "Bot"."""
    token = _bare_token(text)
    if not token:
        raise SettingsError(
            "No token: set DISCORD_TOKEN in the environment or in .env. `make setup` or `carolus setup` does that."
        )
    if not re.fullmatch(r"[!-~]+", token):
        raise SettingsError("DISCORD_TOKEN holds spaces or odd characters. Copy the token again from the Bot page.")
    return token
