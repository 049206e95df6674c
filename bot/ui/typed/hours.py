"""Times of day, and quiet hours. A bare "7" may be in the morning or in the evening."""

import re
from itertools import product

from bot.ui.typed.vocabulary import tidied, words
from rules import UnreadableError
from rules.notation import quoted
from rules.vocabulary import understood
from rules.wording import phrase

_NOON, _DAY = 12 * 60, 24 * 60
_LONGEST_LIKELY, _DEEP_NIGHT = 14 * 60, 4 * 60
_TIME = re.compile(
    r"(?:at )?(?P<hour>[0-9]{1,2})(?:(?: ?[:.] ?| sharp |)(?P<minute>[0-5][0-9])(?: : 00)?)?"
    r"(?P<sharp> sharp)?(?: oclock)?(?: (?P<half>am|pm))?"
)


def write_hour(minutes: int) -> str:
    return f"{minutes // 60:02}:{minutes % 60:02}"


def times_in(said: str, *, trusting: bool = False) -> list[int]:
    """The minutes after midnight that these meanings can stand for, that of the 24-hour clock first.

    ``trusting`` takes "11:30" and "9 Uhr" by the 24-hour clock alone.
    """
    if not (found := _TIME.fullmatch(said.removesuffix(" ."))):
        return []
    hour, minute = int(found["hour"]), int(found["minute"] or 0)
    if found["half"]:
        fits = 1 <= hour <= 12 or (found["half"] == "pm" and 12 < hour < 24)
        return [hour % 12 * 60 + minute + _NOON * (found["half"] == "pm")] if fits else []
    if hour > 24:
        return []
    literal = hour % 24 * 60 + minute
    written_out = found["sharp"] or (hour > 9 and found["minute"])
    certain = hour > 12 or found["hour"].startswith("0") or (trusting and written_out)
    return [literal] if certain else [literal, (literal + _NOON) % _DAY]


def meaning_of(text: str, meaning: str) -> str:
    """Noon is certain, as "12:00" is not."""
    return "12 pm" if meaning == "12:00" and not text.isdigit() else meaning or "?"


def _said(text: str) -> str:
    said = " ".join(meaning_of(*word) for word in understood(tidied(text), words("numbers", "hours")))
    return said.removeprefix("from ")


def read_hours(text: str) -> list[int]:
    return _checked(_said(text), text)


def _checked(said: str, text: str) -> list[int]:
    if not (found := times_in(said.removeprefix("to "))):
        raise UnreadableError(
            phrase("{text} is not a time of day. Write, for example, 22:30 or 7am.", text=quoted(text))
        )
    return found


def read_quiet(start: str | None, end: str | None) -> list[tuple[int, int]]:
    """The sensible readings of quiet hours. ``start`` may hold both ends: ``22:00 to 07:00``."""
    if start and end:
        starts, ends = read_hours(start), read_hours(end)
    elif start and len(both := re.split(" (?:to|-) ", _said(start))) == 2:
        starts, ends = (_checked(said, start) for said in both)
    else:
        raise UnreadableError(phrase("Give both a start and an end, such as 22:00 and 7am, or “off” as the start."))
    literal, *others = product(starts, ends)
    likely = [hours for hours in (literal, *others) if 0 < _length(*hours) <= _LONGEST_LIKELY]
    if literal in likely and (_DEEP_NIGHT - literal[0]) % _DAY < _length(*literal):
        return [literal]
    # Quiet hours as the bot prints them mean just what they say.
    printed = re.findall("[0-9]{2}:[0-9]{2}", f"{start} {end}") == [write_hour(minutes) for minutes in literal]
    if printed and literal[0] != literal[1]:
        return [literal]
    found = list(dict.fromkeys([*likely, literal] if _length(*literal) else likely))
    if not found:
        raise UnreadableError(phrase("Quiet hours cannot start and end at the same time."))
    return found


def _length(start: int, end: int) -> int:
    return (end - start) % _DAY
