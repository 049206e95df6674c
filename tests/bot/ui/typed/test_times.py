from datetime import UTC, datetime
from itertools import permutations
from zoneinfo import ZoneInfo, available_timezones

import pytest
from babel.dates import format_datetime

from bot.game.disc_plans import Plan
from bot.ui.play.planning import written
from bot.ui.typed import vocabulary
from bot.ui.typed.dates import read_returns, write_moment
from bot.ui.typed.durations import read_duration
from bot.ui.typed.hours import read_hours, read_quiet, write_hour
from bot.ui.typed.plans import read_plans
from bot.ui.typed.zones import read_zones, suggested_zones
from bot.ui.wording.markup import moment, plain
from bot.ui.wording.spans import DAY, HOUR, span
from bot.values.quiet_hours import zone_of
from bot.values.rows import Preferences
from render.words.language import languages
from rules import UnreadableError
from rules.vocabulary import split

BERLIN = ZoneInfo("Europe/Berlin")
NOW = datetime(2026, 12, 25, 12, tzinfo=BERLIN).timestamp()  # A Friday.


@pytest.mark.parametrize(
    ("text", "hours"),
    [
        ("36h", 36),
        ("2 days", 48),
        (" 2 Days. ", 48),
        ("1,5d", 36),
        ("a day", 24),
        ("two weeks", 336),
        ("1d 12h", 36),
        ("90 min", 1.5),
        ("daily", 24),
        ("off", 0),
        ("1h30", 1.5),
        ("half a day", 12),
        ("1 day, 12 hours", 36),
        ("2 Tage", 48),
        ("eine Woche", 168),
        ("zwölf Std.", 12),
        ("anderthalb Tage", 36),
        ("aus", 0),
    ],
)
def test_durations(text, hours):
    assert read_duration(text, HOUR, 14 * DAY) == hours * HOUR


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("2", "2 hours or 2 days"),
        ("soon", "not a length"),
        ("5 min", "from 1 hour to 14 days"),
        ("-2d", "not a length"),
        ("2 days 3", "not a length"),
        ("2 working days", "not a length"),
        ("morgen 18h", "not a length"),
        ("2 days 3 days", "not a length"),
        ("2, 3 days", "not a length"),
    ],
)
def test_a_doubtful_duration_is_asked_about(text, cause):
    with pytest.raises(UnreadableError, match=cause):
        read_duration(text, HOUR, 14 * DAY)


@pytest.mark.parametrize(
    ("text", "minutes"),
    [
        ("22", 1320),
        ("22:30", 1350),
        ("10pm", 1320),
        ("10.30 P.M.", 1350),
        ("7am", 420),
        ("0700", 420),
        ("730", 450),
        ("12am", 0),
        ("noon", 720),
        ("24:00", 0),
        ("22h", 1320),
        ("22 Uhr 30", 1350),
        ("10 Uhr abends", 1320),
        ("Mitternacht", 0),
    ],
)
def test_hours(text, minutes):
    assert read_hours(text)[0] == minutes


@pytest.mark.parametrize(
    ("start", "end", "meant"),
    [
        ("22", "7", "22:00-07:00"),
        ("1", "7", "01:00-07:00"),
        ("9", "17", "09:00-17:00"),
        ("11pm", "7", "23:00-07:00"),
        ("11am", "7am", "11:00-07:00"),
        ("11:00 to 07:00", None, "11:00-07:00"),
        ("22-7", None, "22:00-07:00"),
        ("von 22 bis 7 Uhr", None, "22:00-07:00"),
        ("11", "7", "11:00-19:00 23:00-07:00 11:00-07:00"),
        ("11:30", "7", "11:30-19:00 23:30-07:00 11:30-07:00"),
        ("12", "7", "12:00-19:00 00:00-07:00 12:00-07:00"),
    ],
)
def test_quiet_hours_have_each_sensible_reading(start, end, meant):
    assert " ".join("-".join(map(write_hour, hours)) for hours in read_quiet(start, end)) == meant


@pytest.mark.parametrize(
    ("start", "end", "cause"), [("22", None, "both"), ("22", "22:00", "same time"), ("25", "7", "not a time")]
)
def test_impossible_quiet_hours_are_refused(start, end, cause):
    with pytest.raises(UnreadableError, match=cause):
        read_quiet(start, end)


ZONES = {
    "Europe/Berlin": ["berlin", "CET", "München", "Muenchen", "Munich", "Köln", "Berlin, Germany", "Deutschland"],
    "UTC+02:00": ["UTC+2", "UTC+02:00 · now 13:00"],
    "UTC-05:30": ["gmt -5:30", "UTC−5:30"],
    "UTC+05:30": ["UTC+5.5", "utc+5,5", "GMT+5.30"],
    "UTC+05:45": ["UTC+5.75", "UTC+5.45"],
    "America/Lima": ["PET", "Peru"],
    "UTC": ["utc"],
    "America/New_York": ["new york", "EST", "Boston", "Eastern Time", "Portland, Maine", "Cambridge MA"],
    "America/Sao_Paulo": ["America/Sao_Paulo", "São Paulo", "sao paulo"],
    "America/Los_Angeles": ["California", "San Francisco", "Portland, OR"],
    "America/Toronto": ["London, Canada"],
    "Europe/Zurich": ["Zürich", "Schweiz", "Genf"],
    "Europe/Vienna": ["Wien", "Österreich"],
    "Europe/London": ["United Kingdom", "London", "UK", "Großbritannien"],
    "Europe/Madrid": ["Spain"],
    "Europe/Moscow": ["Москва", "MSK"],
    "Asia/Shanghai": ["Beijing", "Peking", "China"],
    "Asia/Tokyo": ["japan", "JST"],
    "Africa/Maputo": ["CAT"],
}


@pytest.mark.parametrize(("text", "zone"), [(text, zone) for zone, texts in ZONES.items() for text in texts])
def test_time_zones(text, zone):
    assert read_zones(text) == [zone]


def test_a_zone_east_of_greenwich_is_ahead():
    assert datetime.fromtimestamp(0, zone_of(*read_zones("UTC+2"))).hour == 2


@pytest.mark.parametrize(
    ("text", "among"),
    [
        ("IST", {"Asia/Kolkata", "Europe/Dublin"}),
        ("AST", {"America/Halifax", "America/Puerto_Rico"}),
        ("Georgia", {"Asia/Tbilisi", "America/New_York"}),
        ("Valencia", {"Europe/Madrid", "America/Caracas"}),
        ("Victoria", {"Asia/Hong_Kong", "America/Vancouver"}),
        ("USA", {"America/New_York", "America/Chicago", "America/Los_Angeles"}),
    ],
)
def test_a_doubtful_zone_has_each_reading(text, among):
    assert among <= set(read_zones(text))


@pytest.mark.parametrize("text", ["narnia", "../etc", "berl", "Berlin, Japan", "Berlin+2", "", "not Berlin"])
def test_no_zone_is_guessed(text):
    with pytest.raises(UnreadableError, match="no time zone"):
        read_zones(text)


def test_autocomplete_alone_completes_a_word():
    assert suggested_zones("berl")[0] == suggested_zones("münch")[0] == "Europe/Berlin"


def test_every_zone_is_read_as_the_bot_prints_it():
    for zone in (zone for zone in available_timezones() if zone.startswith(("America/", "Europe/", "Asia/"))):
        assert read_zones(plain(f"{zone} · now 12:00")) == [zone]


RETURNS = {
    "01-03 00:00": [
        *("3 jan", "Jan 3rd", "2027-01-03", "3.1.", "3.1.2027", "the 3rd of January", "3jan", "3 jan 2027"),
        *("3. Januar", "bis zum 3. Jan.", "Sunday 3 Jan", "January 3, 2027 12:00 AM", "am 3.1."),
    ],
    "12-28 00:00": ["28/12", "12/28", "monday", "next monday", "Montag", "until Mon"],
    "12-28 18:00": ["monday 6pm", "6pm on Monday", "Montag 18 Uhr", "am Montag um 18:00", "2026-12-28T18:00"],
    "12-28 09:00": ["Montag 9 Uhr", "monday 9 am", "9am monday", "28 dec 09:00"],
    "12-25 16:00": ["at 16", "um 16 Uhr", "4pm"],
    "12-25 18:00": ["18:00", "today 18:00", "bis 18h"],
    "12-25 13:30": ["1h30"],
    "12-26 08:00": ["8am", "morgen 8 Uhr"],
    "12-26 18:00": ["morgen 18h", "tomorrow 18h", "bis morgen 18h"],
    "12-26 06:00, 12-26 18:00": ["saturday 6"],
    "12-27 12:00": ["48h", "übermorgen", "day after tomorrow"],
    "12-26 12:00": ["tomorrow", "noon"],
    "01-01 00:00": ["next friday", "january"],
    "01-02 00:00": ["2nd"],
    "01-04 12:00": ["10 days", "in zehn Tagen"],
    "12-29 00:00": ["monday 24:00"],
    "12-28 00:00, 12-29 00:00": ["monday midnight"],
    "03-04 00:00, 04-03 00:00": ["03/04"],
    "12-30 12:00, 01-05 00:00": ["5"],
    "12-25 18:00, 12-26 06:00": ["at 6", "18h"],
    "12-27 00:00, 01-03 00:00": ["next sunday"],
    "12-25 18:00, 01-01 18:00": ["friday 18:00"],
}


@pytest.mark.parametrize(("text", "meant"), [(text, meant) for meant, texts in RETURNS.items() for text in texts])
def test_a_return_has_each_sensible_reading(text, meant):
    found = [datetime.fromtimestamp(at, BERLIN) for at in read_returns(text, NOW, BERLIN)]
    assert ", ".join(f"{at:%m-%d %H:%M}" for at in found) == meant
    assert all(NOW < at.timestamp() < NOW + 365 * DAY for at in found)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("2020-01-01", "not in the future"),
        ("31 feb", "not a date"),
        ("monday 3 jan", "not a date"),
        ("3 jan 18:00 EST", "not a date"),
        ("day after monday", "not a date"),
        ("99999999999999 days", "too far ahead"),
        ("10. bis 20. Februar", "not a date"),
        ("feb 10-27", "not a date"),
        ("2 days 18h", "not a date"),
        ("ab Montag", "not a date"),
        ("1m", "minutes or months"),
        ("18:00", "need your time zone"),
    ],
)
def test_no_word_of_a_date_is_dropped(text, cause):
    with pytest.raises(UnreadableError, match=cause):
        read_returns(text, NOW, None)


def test_every_date_and_length_is_read_as_the_bot_and_discord_print_it():
    for at in range(int(NOW) + HOUR, int(NOW) + 360 * DAY, 131 * HOUR + 60):
        wall = datetime.fromtimestamp(at, UTC)
        shown = [("MMMM d, y h:mm a", "en"), ("d MMMM y HH:mm", "en"), ("EEEE, d. MMMM y 'um' HH:mm", "de")]
        for text in (
            *(write_moment(at, UTC, lang) for lang in languages()),
            moment(at, "f"),
            *(format_datetime(wall, f, locale=to) for f, to in shown),
        ):
            assert read_returns(text, NOW, UTC) == [at], text
    for seconds in (HOUR, 90 * 60, 36 * HOUR, DAY, 14 * DAY):
        for lang in languages():
            assert read_duration(lang.word(span(seconds)), HOUR, 14 * DAY) == seconds


PLANS = {
    "3 1 5": ["3 1 5", "315", "3-1-5", "3, 1 or else 5", "3 > 1 > 5", "erst 3, dann 1, sonst 5"],
    "3 1": ["3, then 1."],
    "4 1>2": ["If 1 then 2, else 4", "4 1>2", "2 against 1, otherwise 4", "wenn 1 dann 2, sonst 4", "if 1 then 2, 4"],
    "1>2 2>1": ["1>2 2:1"],
    "1>5 2>5": ["if 1,2 then 5", "if 1 or 2 then 5", "5 against 1 or 2", "bei 1 oder 2 lege ich 5"],
    "1>2 3>4": ["if 1 then 2, 3 then 4", "2 if 1, 4 if 3", "if 1 then 2 else if 3 then 4", "2 gegen 1, 4 gegen 3"],
    "1>2": ["2 against 1", "if 1, 2", "if they play 1, I play 2", "against 1: 2"],
    "1>5 2>5 3>5": ["if 1-3 then 5"],
    "1>2 1>3": ["if 1 then 2 or 3"],
    "5 1>2 | 1>2 5>2": ["2 if 1, 5"],
    "": ["none", "aus"],
}


@pytest.mark.parametrize(("text", "meant"), [(text, meant) for meant, texts in PLANS.items() for text in texts])
def test_a_plan_has_each_sensible_reading(text, meant):
    assert " | ".join(map(str, read_plans(text))) == meant


@pytest.mark.parametrize("text", ["if not 1 then 2", "if 1 then", "1-3", "6", "if 1 then 2 unless 3", "else", ""])
def test_no_word_of_a_plan_is_dropped(text):
    with pytest.raises(UnreadableError, match="if 1 then 2"):
        read_plans(text)


@pytest.mark.parametrize("lang", languages(), ids=str)
def test_every_plan_is_read_as_the_bot_prints_it(lang):
    for discs in list(permutations(range(1, 6)))[::17]:
        for ordered in range(6):
            for answered in range(6):
                plan = Plan(discs[:ordered], tuple(zip(range(1, answered + 1), discs, strict=False)))
                assert read_plans(written(plan, lang)) == [plan]


@pytest.mark.parametrize(
    "sections",
    [["answers"], ["zones"], *(["numbers", s] for s in ("paladins", "plans", "durations", "hours", "dates"))],
)
def test_no_word_means_one_thing_in_one_language_and_another_in_the_next(sections):
    for expression, meaning in vocabulary.entries(*sections):
        assert vocabulary.words(*sections)[split(expression)] == meaning, expression


@pytest.mark.parametrize(
    ("until", "asleep", "awake"),
    [
        (7 * 60, "2026-03-28 23:00+01:00", "2026-03-29 07:00+02:00"),
        (7 * 60, "2026-10-24 23:00+02:00", "2026-10-25 07:00+01:00"),
        (150, "2026-03-29 01:00+01:00", "2026-03-29 03:30+02:00"),
        (150, "2026-10-25 02:10+01:00", "2026-10-25 02:30+01:00"),
    ],
)
def test_quiet_hours_end_by_the_wall_clock_when_the_clocks_change(until, asleep, awake):
    wishes = Preferences(zone="Europe/Berlin", quiet_from=22 * 60, quiet_until=until)
    end = wishes.quiet.past(datetime.fromisoformat(asleep).timestamp())
    assert (end, wishes.quiet.hold(end)) == (datetime.fromisoformat(awake).timestamp(), False)
