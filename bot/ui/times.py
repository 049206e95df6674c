"""Durations, dates, hours and time zones as people type them. Two sensible readings are asked about."""

import re
from calendar import month_abbr
from datetime import date, datetime, timedelta, tzinfo
from functools import cache
from importlib.resources import files

from dateutil import parser
from dateutil.relativedelta import relativedelta
from pytimeparse2 import parse as parse_seconds

from rules import UnreadableError
from rules.notation import quoted
from rules.wording import counted, listed

HOUR, DAY = 3600, 86_400
_MAX_TYPED = 60
_NO = ("off", "none", "never", "no", "0")
_NUMBER_WORDS = {"a": 1, "an": 1, "one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6, "seven": 7, "ten": 10}
_SPOKEN = {"daily": "1 day", "weekly": "1 week", "half a day": "12 hours", "next week": "1 week", "tomorrow": "1 day"}
# People who say CET or PST mean their region's clock, summer time included.
_ABBREVIATIONS = {
    "utc gmt z": "UTC",
    "cet cest mez mesz": "Europe/Berlin",
    "eet eest": "Europe/Athens",
    "wet west": "Europe/Lisbon",
    "bst uk england scotland wales": "Europe/London",
    "msk": "Europe/Moscow",
    "et est edt eastern": "America/New_York",
    "ct cdt central": "America/Chicago",
    "cst": "America/Chicago Asia/Shanghai",
    "mt mdt mountain": "America/Denver",
    "mst": "America/Denver America/Phoenix",
    "pt pst pdt pacific": "America/Los_Angeles",
    "ist": "Asia/Kolkata Europe/Dublin Asia/Jerusalem",
    "jst": "Asia/Tokyo",
    "kst": "Asia/Seoul",
    "aest aedt": "Australia/Sydney Australia/Brisbane",
    "nzst nzdt": "Pacific/Auckland",
    "germany": "Europe/Berlin",
}


def _tidy(text: str) -> str:
    if len(text) > _MAX_TYPED:
        raise UnreadableError(f"That is longer than {_MAX_TYPED} characters.")
    return " ".join(text.lower().split()).rstrip(".!")


def says_no(text: str) -> bool:
    return _tidy(text) in _NO


def span(seconds: float) -> str:
    """``36 hours``, ``2 days``: exact where that is short, and otherwise rounded down."""
    if seconds >= 3 * DAY or (seconds >= DAY and not seconds % DAY):
        return counted(int(seconds // DAY), "day")
    if seconds >= 3 * HOUR or (seconds >= HOUR and not seconds % HOUR):
        return counted(int(seconds // HOUR), "hour")
    return counted(int(seconds // 60), "minute")


def _seconds(text: str) -> float | None:
    words = _SPOKEN.get(text, text).removeprefix("in ").removeprefix("for ").removeprefix("every ").split()
    spelled = " ".join(str(_NUMBER_WORDS.get(word, word)) for word in words if word != "and")
    spelled = re.sub(r"(?<=\d),(?=\d)", ".", re.sub(r"^(?=day|week|hour)", "1 ", spelled))
    seconds = parse_seconds(spelled) if re.fullmatch(r"\d.*[a-z]", spelled) else None
    return seconds if isinstance(seconds, int | float) else None


def read_duration(text: str, least: int, most: int) -> int:
    """Seconds, or 0 for "off"."""
    if says_no(text):
        return 0
    typed = _tidy(text)
    if typed.isdecimal():
        raise UnreadableError(f"Do you mean {typed} hours or {typed} days? Write {typed}h or {typed}d.")
    seconds = _seconds(typed)
    if seconds is None:
        raise UnreadableError(f"{quoted(text)} is not a length of time. Write, for example, 36h or 2 days.")
    if not least <= seconds <= most:
        raise UnreadableError(f"Choose a time from {span(least)} to {span(most)}.")
    return int(seconds)


def read_hour(text: str) -> int:
    """Minutes after midnight."""
    typed = _tidy(text).replace("midnight", "0").replace("noon", "12")
    found = re.fullmatch(r"([0-9]{1,2})(?:[:.h]?([0-5][0-9]))? ?(?:([ap])\.?m?|h|uhr|o'clock)?", typed)
    if not found or int(found[1]) > (12 if found[3] else 24):
        raise UnreadableError(f"{quoted(text)} is not a time of day. Write, for example, 22:30 or 7am.")
    hour = int(found[1]) % 12 + 12 * (found[3] == "p") if found[3] else int(found[1]) % 24
    return hour * 60 + int(found[2] or 0)


def write_hour(minutes: int) -> str:
    return f"{minutes // 60:02}:{minutes % 60:02}"


def read_return(text: str, now: float, zone: tzinfo) -> float:
    """When an absence ends: after a length of time, or as the next such date begins."""
    typed = re.sub(r"^(until|till|on|next(?= \w+day)) ", "", _tidy(text))
    if seconds := _seconds(typed):
        return now + seconds
    today = datetime.fromtimestamp(now, zone).date()
    days = sorted({_coming(spelling, today) for spelling in _spellings(typed)})
    if len(days) > 1:
        raise UnreadableError(f"Do you mean {listed((f'{d.day} {d:%B}' for d in days), 'or')}? Write the month's name.")
    if days[0] <= today:
        raise UnreadableError(f"{days[0].day} {days[0]:%B %Y} is not in the future. Name the day when you are back.")
    return datetime.combine(days[0], datetime.min.time(), zone).timestamp()


def _spellings(typed: str) -> list[str]:
    """A date in figures, with its month spelled out in each way that is possible. With dots, the day comes first."""
    if not (found := re.fullmatch(r"([0-9]{1,2})([./ -]) ?([0-9]{1,2})(?:\2 ?(?:20)?([0-9]{2}))?", typed)):
        return [typed]
    first, second, year = int(found[1]), int(found[3]), f" 20{found[4]}" if found[4] else ""
    orders = [(first, second)] if found[2] == "." else [(first, second), (second, first)]
    return [f"{month_abbr[month]} {day:02}th{year}" for day, month in orders if 1 <= month <= 12] or [typed]


def _coming(typed: str, today: date) -> date:
    """The date, with whatever was left out filled in so that it lies ahead."""
    tomorrow = datetime.combine(today + timedelta(days=1), datetime.min.time())
    try:
        if typed.isdecimal():
            raise UnreadableError(f"Do you mean in {typed} days, or a day of the month? Write {typed} days, or 3 jan.")
        starts = (tomorrow, tomorrow + relativedelta(months=1, day=1), tomorrow + relativedelta(years=1, day=1))
        days = [parser.parse(typed, default=start, ignoretz=True).date() for start in starts]
    except (parser.ParserError, OverflowError):
        raise UnreadableError(f"{quoted(typed)} is not a date. Write, for example, 3 jan or 10 days.") from None
    return next((day for day in days if day > today), days[0])


@cache
def _places() -> dict[str, list[str]]:
    """Zones by what people call them: their name, city, country or abbreviation."""

    def rows(name: str) -> list[list[str]]:
        lines = (files("tzdata.zoneinfo") / name).read_text(encoding="utf-8").splitlines()
        return [line.split("\t") for line in lines if not line.startswith("#")]

    countries = {code: name.lower() for code, name in rows("iso3166.tab")}
    places: dict[str, list[str]] = {}
    for code, _, zone, *_ in rows("zone.tab"):
        for name in {_spaced(zone), _spaced(zone).rpartition("/")[2], countries[code]}:
            places.setdefault(name, []).append(zone)
    for zone in (files("tzdata") / "zones").read_text(encoding="utf-8").split():  # Older names, such as US/Eastern.
        if "/" in zone and not zone.startswith("Etc/"):
            for name in (_spaced(zone), _spaced(zone).rpartition("/")[2]):
                places.setdefault(name, [zone])
    return places | {name: zones.split() for names, zones in _ABBREVIATIONS.items() for name in names.split()}


def _spaced(zone: str) -> str:
    return zone.lower().replace("_", " ")


def matching_zones(text: str) -> list[str]:
    """The zones that the text names, or else those that it could be the beginning of."""
    typed = _spaced(_tidy(text)).replace("−", "-").replace("–", "-").removesuffix(" time")
    if offset := re.fullmatch(r"(?:utc|gmt)? ?([+-]) ?(0?[0-9]|1[0-4])(?::?([0-5][0-9]))?", typed):
        return [f"UTC{offset[1]}{int(offset[2]):02}:{offset[3] or '00'}"]
    places = _places()
    begun = (zone for name, zones in places.items() if name.startswith(typed) for zone in zones)
    return places.get(typed) or list(dict.fromkeys(begun))


def read_zone(text: str) -> str:
    zones = matching_zones(text)
    if not zones:
        raise UnreadableError(
            f"I know no time zone {quoted(text)}. Try your nearest capital, or an offset such as UTC+2."
        )
    if len(zones) > 1:
        raise UnreadableError(f"Which time zone do you mean: {listed(zones[:6], 'or')}{' …' * (len(zones) > 6)}?")
    return zones[0]
