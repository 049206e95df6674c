"""Every parser of ours, with text that is nearly right for it: spliced at random, or with one scrap repeated."""

import os
import random
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple
from unittest import mock
from zoneinfo import ZoneInfo

from bot.config.errors import HostError
from bot.config.settings import Settings
from bot.game.drafts import Draft
from bot.ui.messages.button_ids import Press
from bot.ui.typed.dates import read_returns
from bot.ui.typed.durations import read_durations
from bot.ui.typed.hours import read_quiet
from bot.ui.typed.paladins import read_crowns, read_paladins
from bot.ui.typed.plans import read_plans
from bot.ui.typed.zones import read_zones, suggested_zones
from bot.ui.wording.spans import DAY, HOUR
from rules import RefusalError, read_move, read_record, write_record
from rules.dice import Dice
from rules.fairness import verify
from rules.record_reader import MAX_RECORD_BYTES
from tests.playing import position, random_game

SCRAPS = [*"\r\n \t0159:.,;/->=*#`\"'$\\{(axh", "\0", "²", "٣", "ß", "ﷺ", "\u0301", "🔴", "99999999999", "\r\n", "a:\n"]
_STATE, _NOW, _ZONE = position("ABC:white:", reserve="rrryyygggbbbppp"), 1_798_200_000, ZoneInfo("Europe/Berlin")
_GAME = random_game("x" * 32)
_RECORD = write_record(
    replace(_GAME, plays=_GAME.plays[:8], names=("Ada", "Bob"), headers=Dice(b"x" * 32).headers(0, reveal=True))
)


@dataclass(frozen=True)
class Parser:
    read: Callable[[str], object]
    samples: list[str]
    most: int
    """The length of the longest text that gets past its limit."""


def _settings(text):
    with tempfile.TemporaryDirectory() as folder, mock.patch.dict(os.environ, {"HOME": folder}, clear=True):
        (file := Path(folder, "env")).write_bytes(text.encode())
        return Settings.load(file)


_PALADINS = ["2 red, blue and green all to A-C", "court: r r, D: 🔴", "zwei rot an den Hof, 1 gelb nach C", "r x2 b>D"]
_DATES = ["monday 6pm", "3. Januar 2027 um 18 Uhr", "03/04/27", "1h30", "<t:1798300000:f>", "next sunday at 6", "31st"]
_ZONES = ["Berlin, Germany", "UTC+5:30", "America/Sao_Paulo · now 12:00", "AST"]
PARSERS = {
    "record": Parser(lambda text: read_record(text.encode()), [_RECORD], MAX_RECORD_BYTES),
    "dice": Parser(verify, [_RECORD], MAX_RECORD_BYTES),
    "paladins": Parser(lambda text: read_paladins(text, _STATE, partial=True), _PALADINS, 200),
    "crowns": Parser(lambda text: read_crowns(text, _STATE), _PALADINS, 200),
    "plan": Parser(read_plans, ["if 1 or 2 then 3, 4 then 5, else 1", "2 against 1, 5", "1>2 3", "if 1 2"], 200),
    "duration": Parser(lambda text: read_durations(text, HOUR, 14 * DAY), ["1,5 days", "1h30", "zwei Tage", "3"], 60),
    "quiet hours": Parser(lambda text: read_quiet(text, None), ["10.30 p.m. to 7", "von 22 bis 7 Uhr", "11-0700"], 60),
    "date": Parser(lambda text: read_returns(text, _NOW, _ZONE), _DATES, 60),
    "zone": Parser(read_zones, _ZONES, 60),
    "zone suggestions": Parser(suggested_zones, _ZONES, 60),
    "settings": Parser(_settings, ['DISCORD_TOKEN="a.b"\nCAROLUS_DB=$HOME/c.db # x\nCAROLUS_BACKUP_DAYS=7\n'], 32_768),
    "button id": Parser(Press.read, ["cm:draft:abc:12:r r b>D/2", "cm:meant::0:away 1798300000"], 100),
    "button's draft": Parser(Draft.read, ["r r b>D/2"], 100),
    "button's move": Parser(read_move, ["2 turn g g b>D move 2 roll ry*", "1 crowns rb"], 100),
}


def cost(parser, text):
    """CPU seconds to read or refuse the text. Any other error is a crash, and is raised with the text."""
    began = time.thread_time()
    try:
        with suppress(RefusalError, HostError):
            parser.read(text)
    except Exception as error:
        error.add_note(f"Reading {text[:300]!r}")
        raise
    return time.thread_time() - began


def spliced(parser, rng: random.Random):
    text = rng.choice(parser.samples)
    for _ in range(rng.randint(1, 4)):
        at = rng.randint(0, len(text))
        text = text[:at] + _scrap(parser, rng) * rng.choice([0, 1, 1, 2]) + text[at + rng.choice([0, 0, 1, 3]) :]
    return text


def pumped(parser, rng: random.Random):
    """What stands before a scrap, the scrap to repeat, and what stands after it."""
    text = rng.choice(parser.samples)
    at = rng.randint(0, len(text))
    return text[:at], _scrap(parser, rng), rng.choice(["", "x"]) + text[at:]


def steps(parser, text):
    """How many lines of Python it takes to read or refuse the text."""
    count = 0

    def tally(_frame, _event, _argument):
        nonlocal count
        count += 1
        return tally

    earlier = sys.gettrace()
    sys.settrace(tally)
    try:
        cost(parser, text)
    finally:
        sys.settrace(earlier)
    return count


class Work(NamedTuple):
    repeats: int
    seconds: float
    steps: int


def growth(parser, before, scrap, after, length):
    """The work with the scrap repeated to an eighth of this length, to a quarter, to a half, and to all of it."""
    eighth = max(1, (length - len((before + after).encode())) // len(scrap.encode()) // 8)
    texts = {times: before + scrap * times + after for times in (eighth, 2 * eighth, 4 * eighth, 8 * eighth)}
    return [Work(times, cost(parser, text), steps(parser, text)) for times, text in texts.items()]


def is_linear(*works):
    """Each doubling adds twice the steps that the last one added if the growth is linear, and four times if quadratic.

    So what every text costs does not hide the growth, however short the texts. One leap is only another way through
    the parser. Work inside one line, such as a regular expression's, cannot be counted. CPU time shows it, if the
    texts are long.
    """
    first, second, third = (longer.steps - shorter.steps for shorter, longer in pairwise(works))
    quickens = first > 0 and second > 2.5 * first and third > 2.5 * second
    return not quickens and works[-1].seconds < 24 * works[0].seconds + 0.1


def _scrap(parser, rng):
    sample = rng.choice(parser.samples)
    at = rng.randrange(len(sample))
    return rng.choice(SCRAPS) if rng.random() < 0.5 else sample[at : at + rng.randint(1, 8)]
