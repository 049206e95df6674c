"""A date is one day with one time at most, a time of day, or one length of time. It is never a sum or a range.

CLDR names the months and weekdays. Every word must fit, so none is dropped, and each way to fit is a reading.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, date, datetime, time, timedelta, tzinfo
from functools import cache

from babel import Locale
from babel.dates import format_date

from bot.ui.typed import vocabulary
from bot.ui.typed.durations import parts_of
from bot.ui.typed.hours import meaning_of, times_in
from render.words.language import Language
from rules import UnreadableError
from rules.notation import quoted
from rules.vocabulary import FILLER, Words, understood
from rules.wording import phrase

_DAY = 86_400
_CLOCK_HOURS = range(6, 24)
"""With an "h" and nothing else, these are as likely a time of day as a length."""
_FURTHEST = 2 * 366 * _DAY
_DAYS_AHEAD = {"today": 0, "tomorrow": 1, "overmorrow": 2}
_NUMBER, _MONTH, _YEAR = r"([0-9]{1,2})", r"month([0-9]{1,2})", r"(?: [./-])?(?: (20[0-9]{2}|[2-9][0-9]))?"
_Parts = tuple[int | None, int | None, int]
"""A year, a month and a day, of which the first two may be left out."""


class PastDateError(UnreadableError):
    """Its words are for someone who is going away."""


def read_returns(text: str, now: float, zone: tzinfo | None) -> list[float]:
    """The sensible readings, earliest first. A day counts from its start, in UTC if no zone is known.

    The first call loads CLDR, so call it off the event loop.
    """
    return _read(text, now, zone, "to")


def read_starts(text: str, now: float, zone: tzinfo | None) -> list[float]:
    """The same for a beginning. "From Monday" names one, whereas it says nothing of a return."""
    return _read(text, now, zone, "from")


def _read(text: str, now: float, zone: tzinfo | None, opening: str) -> list[float]:
    typed = vocabulary.tidied(text)
    whole = " ".join(meaning_of(*word) for word in understood(typed, _words()))
    said = whole.removeprefix(f"{opening} ")
    clock = re.fullmatch("([0-9]{1,2}) sharp(?: [0-5][0-9])?", said)
    may_be_clock = clock and int(clock[1]) in _CLOCK_HOURS
    if stamp := re.fullmatch(r"<t:([0-9]{1,10})(?::[a-zA-Z])?>", typed):
        found = {float(stamp[1])}
    elif re.fullmatch("[1-9] ?m", typed.lower()):
        raise UnreadableError(phrase("{text} could be minutes or months. Write the unit out.", text=quoted(text)))
    elif (seconds := _length(typed)) and not (may_be_clock and said != whole):
        found = {now + seconds, *(_moments(said, typed, now, zone) if may_be_clock and zone else ())}
    else:
        found = _moments(said, typed, now, zone)
    if not found:
        raise UnreadableError(
            phrase("{text} is not a date. Write, for example, 3 jan, monday 18:00 or 10 days.", text=quoted(text))
        )
    if max(found) <= now:
        raise PastDateError(phrase("{text} is not in the future. Say when you are back.", text=quoted(text)))
    if max(found) > now + _FURTHEST:
        raise UnreadableError(phrase("{text} is too far ahead. Name an earlier date.", text=quoted(text)))
    return sorted(at for at in found if at > now)


def write_day(at: float, zone: tzinfo, lang: Language) -> str:
    return lang.date(datetime.fromtimestamp(at, zone).date(), year=False)


def write_moment(at: float, zone: tzinfo, lang: Language) -> str:
    """``Monday, 28 December 2026, 18:00``, for a label, where Discord does not show its own timestamps."""
    moment = datetime.fromtimestamp(at, zone)
    return f"{format_date(moment, 'full', lang.locale)}, {moment:%H:%M}"


@cache
def _words() -> Words:
    names: list[tuple[str, str]] = []
    for locale in map(Locale.parse, vocabulary.languages()):
        for kind, contexts in (("month", locale.months), ("weekday", locale.days)):
            for widths in contexts.values():
                for width in ("abbreviated", "wide"):
                    names += [(name.rstrip("."), f"{kind}{number}") for number, name in widths[width].items()]
    listed = [*names, *vocabulary.entries("numbers", "dates", "hours"), (",", FILLER)]
    return vocabulary.table(listed)


def _length(typed: str) -> float | None:
    """One count of one unit, or hours and minutes. In "2 days 18h" the hours may be a time of day."""
    parts = parts_of(typed)
    if len(parts) > 1 and parts[0][1] >= _DAY:
        return None
    return sum(count * unit for count, unit in parts)


def _moments(said: str, typed: str, now: float, zone: tzinfo | None) -> set[float]:
    said = re.sub(r"(?<=month[0-9]) \.|(?<=month1[0-2]) \.|(?<=weekday[0-6]) \.", "", said)
    said = re.sub(r"^am |(?<=sharp) am(?= )", "", said)  # The German "on", not the English a.m.
    said = re.sub(r"(?<=[0-9]) \?(?= [0-9]{2} :)", "", said) if re.search(r"\dT\d", typed) else said
    today = datetime.fromtimestamp(now, zone or UTC).date()

    def at(day: date, minutes: int = 0) -> float:
        return datetime.combine(day, time(*divmod(minutes, 60)), zone or UTC).timestamp()

    if re.fullmatch(_NUMBER, said):
        return {now + int(said) * _DAY, *map(at, _days(f"{said} ordinal", today + timedelta(1), today))}
    whole_days = {at(day) for day in _days(said, today + timedelta(1), today)}
    timed = set()
    for day_said, time_said in _cuts(said.split()):
        for minutes in times_in(time_said, trusting=True):
            first = today if at(today, minutes) > now else today + timedelta(1)
            days = _days(day_said, first, today) if day_said else [first]
            if day_said and re.match("(at )?(24|00:00)", time_said) and minutes < 60:
                # A day ends at 24:00. The word "midnight" may be either end of it.
                days = [*(days if "00:00" in time_said else []), *(day + timedelta(1) for day in days)]
            timed |= {at(day, minutes) for day in days}
    if timed and zone is None and not whole_days:
        raise UnreadableError(
            phrase("For a time of day I need your time zone. Set it with /carolus me quiet, or name just a day.")
        )
    return whole_days | timed


def _cuts(said: list[str]) -> Iterator[tuple[str, str]]:
    """Each way to take the words as a day and a time, in either order."""
    for cut in range(len(said) + 1):
        first, second = " ".join(said[:cut]), " ".join(said[cut:])
        for day, clock in ((first, second), (second, first)):
            if re.fullmatch(f"{_MONTH}(?: 20[0-9]{{2}})?", day):  # A month is no day to go with a time.
                continue
            # Bare figures are a time only beside a day in words: in "3 jan 2027" they are the year.
            bare = clock.removesuffix(" .").isdigit()
            if not bare or re.fullmatch(r"(next )?weekday.|today|tomorrow|overmorrow", day):
                yield day, clock


def _days(said: str, first: date, today: date) -> list[date]:
    """The days that the words can mean. What they leave out is filled in to give ``first`` or later."""
    if said in _DAYS_AHEAD:
        return [today + timedelta(_DAYS_AHEAD[said])]
    if found := re.fullmatch(r"(next )?weekday(.)", said):
        coming = first + timedelta((int(found[2]) - first.weekday()) % 7)
        this_week = coming.isocalendar().week == today.isocalendar().week
        # On a Friday, "next Sunday" and "Friday 18:00" may each be in this week or in the next.
        days = [coming, coming + timedelta(7)] if coming == today or (found[1] and this_week) else [coming]
        return [day for day in days if not (found[1] and day == today)]
    if found := re.fullmatch(r"weekday(.) (.+)", said):
        return [day for day in _days(found[2], first, today) if day.weekday() == int(found[1])]
    return [day for parts in _parts(said) if (day := _filled_in(parts, first))]


def _parts(said: str) -> list[_Parts]:
    def year(text: str | None) -> int | None:
        return 2000 + int(text) % 100 if text else None

    if _may_be_range(said):
        return []
    if found := re.fullmatch(rf"(20[0-9]{{2}}) ([./-]) {_NUMBER} \2 {_NUMBER}", said):
        return [(int(found[1]), int(found[3]), int(found[4]))]
    if found := re.fullmatch(rf"{_NUMBER}(?: ordinal| [./-])? {_MONTH}{_YEAR}", said):
        return [(year(found[3]), int(found[2]), int(found[1]))]
    if found := re.fullmatch(rf"{_MONTH}(?:(?: [/-])? {_NUMBER}(?: ordinal)?)?{_YEAR}", said):
        return [(year(found[3]), int(found[1]), int(found[2] or 1))]
    if found := re.fullmatch(rf"{_NUMBER} ordinal", said):
        return [(None, None, int(found[1]))]
    if found := re.fullmatch(rf"{_NUMBER} ([./-] )?{_NUMBER}{_YEAR}", said):
        day_first = (year(found[4]), int(found[3]), int(found[1]))
        return [day_first] if found[2] == ". " else [day_first, (year(found[4]), int(found[1]), int(found[3]))]
    return []


def _may_be_range(said: str) -> bool:
    """A dash may join all the parts of a date, as in "10-Feb-27". "Feb 10-27" and "10-12" may be ranges."""
    if found := re.fullmatch(f"{_NUMBER} - {_NUMBER}", said):
        return int(found[1]) < int(found[2])
    return "-" in said and not re.fullmatch(r"\w+(?: - \w+){1,2}", said)


def _filled_in(parts: _Parts, first: date) -> date | None:
    year, month, day = parts
    for each_year in [year] if year else [first.year, first.year + 1]:
        for each_month in range(1, 13) if month is None else [month]:
            with suppress(ValueError):
                if (found := date(each_year, each_month, day)) >= first or year:
                    return found
    return None
