"""Lengths of time as people type them: ``36h``, ``1h30``, ``two weeks``."""

import re
from itertools import pairwise

from bot.ui.typed.vocabulary import says_off, tidied, words
from bot.ui.wording.spans import DAY, HOUR, span
from rules import UnreadableError
from rules.notation import quoted
from rules.vocabulary import understood
from rules.wording import phrase

SHORTEST, LONGEST = HOUR, 14 * DAY
"""For a pace, a reminder's wait, and time that a moderator grants."""
_SECONDS = {"week": 604_800, "day": 86_400, "hour": 3600, "minute": 60, "second": 1}
_PART = re.compile(rf"([0-9]+(?:\.[0-9]+)?) ({'|'.join(_SECONDS)}) ")


def seconds_in(text: str) -> float | None:
    """None if the text is no length of time."""
    parts = parts_of(text)
    return sum(count * unit for count, unit in parts) if parts else None


def parts_of(text: str) -> list[tuple[float, int]]:
    """The counts of one length of time, each with its unit in seconds. None at all if the text is anything else."""
    typed = tidied(text)
    meanings = [word.meaning or "?" for word in understood(typed, words("numbers", "durations"))]
    # A word such as "tomorrow" is a whole length, to which nothing is added. "2, 3 days" has no decimal comma.
    if (len(meanings) > 1 and any(" " in meaning for meaning in meanings)) or re.search("[0-9][.,] [0-9]", typed):
        return []
    said = "".join(f"{meaning} " for meaning in meanings)
    said = re.sub(r"(?<=[0-9]) [.,] (?=[0-9]{1,2} )", ".", said)
    said = re.sub(r"(?<=[a-z]) [.,] ", " ", said)
    said = re.sub(r"^(?=week|day|hour)", "1 ", said)
    said = re.sub(r"(?<=hour )([0-5][0-9]) $", r"\1 minute ", said)
    parts = [(float(count), _SECONDS[unit]) for count, unit in _PART.findall(said)]
    falling = all(larger > smaller for (_, larger), (_, smaller) in pairwise(parts))
    return parts if falling and not _PART.sub("", said) else []


def read_durations(text: str, least: int = SHORTEST, most: int = LONGEST) -> list[int]:
    """The readings within the limits, in seconds: 0 is "off", and a bare number may be hours or days."""
    typed = tidied(text)
    if says_off(typed):
        return [0]
    if typed.isdecimal():
        found: list[float] = [int(typed) * HOUR, int(typed) * DAY]
    elif (seconds := seconds_in(typed)) is not None:
        found = [seconds]
    else:
        raise UnreadableError(
            phrase("{text} is not a length of time. Write, for example, 36h or 2 days.", text=quoted(text))
        )
    if not (allowed := [int(seconds) for seconds in found if least <= seconds <= most]):
        raise UnreadableError(phrase("Choose a time from {least} to {most}.", least=span(least), most=span(most)))
    return allowed


def read_duration(text: str, least: int = SHORTEST, most: int = LONGEST) -> int:
    """The same where no button can ask: two readings are refused."""
    first, *others = read_durations(text, least, most)
    if others:
        raise UnreadableError(phrase("Do you mean {n} hours or {n} days? Write {n}h or {n}d.", n=first // HOUR))
    return first
