"""A date, written as people write it, is taken as it was meant or is not taken."""

import random
from collections import Counter
from datetime import datetime, time, timedelta
from zoneinfo import ZoneInfo

from babel.dates import format_date

from bot.ui.typed.dates import read_returns
from bot.ui.wording.spans import DAY, HOUR
from rules import UnreadableError

ZONES = [ZoneInfo(name) for name in ("Europe/Berlin", "America/New_York", "Asia/Kolkata")]
DAYS = {
    "en": ["d MMM", "MMMM d", "d MMMM y", "MMM d, y", "y-MM-dd", "d/M", "M/d", "M/d/yy", "d-MMM-yy", "EEE d MMM"],
    "de": ["d. MMMM", "d. MMM y", "d.M.", "dd.MM.", "d.M", "dd.MM.y", "d.M.yy", "EEEE, d. MMMM", "'zum' d.M."],
}
NEAR = {"en": ["today", "tomorrow", "day after tomorrow"], "de": ["heute", "morgen", "übermorgen"]}
TIMES = {
    "en": ["{H}:{m}", "{H}h", "{H}h{m}", "{h}{half}", "{h}:{m} {half}", "at {h}", "at {H}", "{h}", "{h}:{m}"],
    "de": ["{H}:{m}", "{H}h", "{H} h", "{H} Uhr", "um {H} Uhr", "{H}.{m} Uhr", "{H} Uhr {m}", "um {h}", "{H}"],
}
UNTIL = {"en": ["", "", "until ", "back on ", "till "], "de": ["", "", "bis ", "am "]}
RANGES = {
    "en": ["{a} to {b}", "from {a} until {b}", "{a} - {b}", "{a}-{b}", "{a} till {b}"],
    "de": ["{a} bis {b}", "von {a} bis {b}", "vom {a} bis zum {b}", "{a} – {b}", "{a}-{b}"],
}
UNITS = {
    "en": {HOUR: ["h", " hours"], DAY: ["d", " days"], 7 * DAY: ["w", " weeks"]},
    "de": {HOUR: ["h", " Stunden", " Std."], DAY: [" Tage", " Tagen"], 7 * DAY: [" Wochen"]},
}


def start_of(day, now):
    return datetime.combine(day, time(), now.tzinfo).timestamp()


def a_day(now, code, rng):
    day = now.date() + timedelta(rng.randint(1, 60))
    patterns = DAYS[code] + ["EEEE", "EEE"] * 3 * ((day - now.date()).days < 7)
    return rng.choice(UNTIL[code]) + format_date(day, rng.choice(patterns), code), start_of(day, now)


def a_day_and_a_time(now, code, rng):
    ahead = rng.choice([0, 1, 1, 2, rng.randint(3, 6), rng.randint(7, 60)])
    day, clock = now.date() + timedelta(ahead), rng.choice(TIMES[code])
    hour = rng.randint(now.hour + 1 if ahead == 0 else 6, 23)
    minute = rng.choice([0, 15, 30]) if "{m}" in clock else 0
    if clock == "{h}:{m}" and hour > 21:  # "10:30" is by the 24-hour clock, as the bot prints it.
        clock = "{H}:{m}"
    named = [format_date(day, rng.choice(DAYS[code]), code), *NEAR[code][ahead : ahead + 1] * 3]
    named += [format_date(day, "EEEE", code)] * (ahead < 7) + [""] * (ahead == 0 and clock not in ("{h}", "{H}"))
    named += [f"in {ahead} {'days' if code == 'en' else 'Tagen'}"] * (ahead > 1)
    parts = [rng.choice(named), clock.format(H=hour, h=hour % 12 or 12, m=f"{minute:02}", half="ap"[hour > 11] + "m")]
    if not parts[1].isdigit() and rng.random() < 0.2:
        parts.reverse()
    elif parts[1].isdigit() and any(sign.isdigit() for sign in parts[0]):  # A bare figure would be part of the day.
        parts[1] = f"{'at' if code == 'en' else 'um'} {parts[1]}"
    text = rng.choice(UNTIL[code]) + rng.choice([" ", " ", ", "]).join(filter(None, parts))
    return text, datetime.combine(day, time(hour, minute), now.tzinfo).timestamp()


def a_length(now, code, rng):
    unit, spellings = rng.choice(list(UNITS[code].items()))
    count = rng.randint(2, 48 if unit == HOUR else 9)
    opening = rng.choice(["", "in ", "for " if code == "en" else "für "])
    return f"{opening}{count}{rng.choice(spellings)}", now.timestamp() + count * unit


def a_range(now, code, rng):
    """Its end is meant."""
    first = now.date() + timedelta(rng.randint(1, 40))
    last = first + timedelta(rng.randint(1, 18))
    whole, figure = rng.choice(DAYS[code]), "d." if code == "de" else "d"
    shortened = [(figure, whole), (figure, figure)] if whole.startswith("d") else [(whole, figure)]
    a, b = rng.choice([(whole, whole), *shortened * 2 * (first.month == last.month)])
    text = rng.choice(RANGES[code]).format(a=format_date(first, a, code), b=format_date(last, b, code))
    return text, start_of(last, now)


def outcomes(count, seed):
    rng, tally, mistaken = random.Random(seed), Counter(), []
    for _ in range(count):
        now = datetime(2027, 1, 1, rng.randint(6, 20), 7, tzinfo=rng.choice(ZONES)) + timedelta(rng.randrange(365))
        write = rng.choice([a_day, a_day_and_a_time, a_day_and_a_time, a_length, a_range])
        text, meant = write(now, rng.choice(["en", "de"]), rng)
        try:
            found = read_returns(text, now.timestamp(), now.tzinfo)
        except UnreadableError:
            found = []
        tally[["refused", "taken", "asked"][min(len(found), 2)]] += 1
        mistaken += [(text, str(now))] if len(found) == 1 and found != [meant] else []
    return tally, mistaken


def test_a_date_is_taken_as_meant_or_not_taken():
    tally, mistaken = outcomes(5000, seed=1)
    assert mistaken == []
    assert tally["taken"] > 2500
    assert tally["asked"] > 250
