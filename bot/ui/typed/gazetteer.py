"""The world's cities, countries and American states by name, from GeoNames and CLDR.

The table of cities, which ``data/places/README.md`` describes, is kept as one block of text and searched.
"""

import re
import threading
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from importlib.resources import files
from typing import NamedTuple

from babel import Locale

from bot.ui.typed import vocabulary
from rules.vocabulary import folded

LARGE = 100_000
"""From this many people on, a city is known by its names in other languages too."""
_loading = threading.Lock()


class City(NamedTuple):
    name: str
    zone: str
    people: int
    regions: list[str]
    """Its country's code, and in the United States its state's, such as ``US-MA``."""
    own_name: bool


def key(name: str) -> str:
    """``St. John's`` and ``st_johns`` are one name."""
    return " ".join(re.findall(r"[^\W_]+", name.lower().replace("'", "") if name.isascii() else folded(name)))


@dataclass
class Gazetteer:
    region_names: dict[str, set[str]] = field(default_factory=lambda: defaultdict(set))
    """The codes of the regions with each name."""
    people: dict[str, Counter[str]] = field(default_factory=lambda: defaultdict(Counter))
    """For each region, and for the world as "", how many city dwellers live in each zone."""
    english: dict[str, str] = field(default_factory=dict)
    """The English name of each region."""
    lines: bytes = b""

    def cities(self, name: str, *, begun: bool = False) -> Iterator[City]:
        """The cities of this name, or those whose name begins so."""
        ending = b"" if begun else b"|"
        for mark in (b"=", b"|"):
            wanted, at = mark + name.encode() + ending, 0
            while name and (at := self.lines.find(wanted, at) + 1):
                start = self.lines.rfind(b"\n", 0, at) + 1
                yield _city(self.lines[start:at], own_name=mark == b"=")
                at = self.lines.find(b"\n", at)


def _city(line: bytes, *, own_name: bool) -> City:
    name, zone, people, regions, _ = line.split(b"\t")
    return City(name.decode(), zone.decode(), int(people), regions.decode().split(), own_name)


def gazetteer() -> Gazetteer:
    """The first call loads the tables, so call it off the event loop."""
    with _loading:
        return _load()


@cache
def _load() -> Gazetteer:
    folder = files("data") / "places"
    made = Gazetteer(lines=(folder / "cities.tsv").read_bytes())
    for line in made.lines.splitlines():
        city = _city(line, own_name=True)
        for region in ("", *city.regions):
            made.people[region][city.zone] += city.people
    made.english = dict(row.split("\t") for row in (folder / "regions.tsv").read_text("utf-8").splitlines())
    named = [(name, code) for code, name in made.english.items()]
    for locale in map(Locale.parse, vocabulary.languages()):
        named += [(name, code) for code, name in locale.territories.items()]
    for name, code in (*named, *vocabulary.entries("countries")):
        for spelling in vocabulary.spellings(name) if code in made.people else ():
            made.region_names[key(spelling)].add(code)
    return made
