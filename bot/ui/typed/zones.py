"""Time zones by what people call them: a name, an offset, an abbreviation, a city or a country.

The first look at places loads them, so call these functions off the event loop.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from datetime import UTC, datetime
from functools import cache
from importlib.resources import files
from typing import NamedTuple
from zoneinfo import ZoneInfo

from babel import Locale

from bot.ui.typed import vocabulary
from bot.ui.typed.gazetteer import LARGE, City, gazetteer, key
from render.words.language import Language
from rules import UnreadableError
from rules.notation import quoted
from rules.vocabulary import folded, understood
from rules.wording import phrase

NOTE = " · "
"""Between a zone and its time, as the bot prints them."""
_FAR_LARGER = 10
_MOST = 25
_OFFSET = re.compile(r"(?:utc|gmt)? ?([+-]) ?(0?[0-9]|1[0-4])(?::?([0-5][0-9])|[.,](00?|30|45|50?|75))?")
_MINUTES = {"0": "00", "5": "30", "50": "30", "75": "45"}
"""For a fraction of an hour. No zone is at .30 or .45 of an hour, so those are minutes already."""


class Place(NamedTuple):
    """A zone, with the region and the city by whose name it was found, if it was."""

    zone: str
    region: str = ""
    city: str = ""

    def name(self, lang: Language) -> str:
        region = Locale.parse(lang.locale).territories.get(self.region) or gazetteer().english.get(self.region)
        return ", ".join(filter(None, [self.city, region]))


def read_zones(text: str) -> list[str]:
    return [place.zone for place in read_places(text)]


def read_places(text: str) -> list[Place]:
    """A place for each zone that the text can name, the likeliest first. It completes no word."""
    if not (places := _named(text)):
        raise UnreadableError(
            phrase(
                "I know no time zone {text}. Try a large city near you, or an offset such as UTC+2.", text=quoted(text)
            )
        )
    return places[:_MOST]


def suggested_zones(text: str) -> list[str]:
    """The zones that the text names, and then those that it could be the beginning of."""
    named, typed, places = [place.zone for place in _named(text)], key(text), gazetteer()
    people = Counter({zone: places.people[""][zone] for name, zone in _tz_names().items() if name.startswith(typed)})
    if len(typed) > 2:
        cities = list(places.cities(typed, begun=True))
        for city in [city for city in cities if city.own_name and city.people >= LARGE] or cities:
            people[city.zone] = max(people[city.zone], city.people)
        for name, regions in places.region_names.items():
            for region in regions if name.startswith(typed) else ():
                people |= places.people[region]
    return list(dict.fromkeys([*named, *(zone for zone, _ in people.most_common())]))[:_MOST]


def _named(text: str) -> list[Place]:
    typed = folded(vocabulary.tidied(text.partition(NOTE)[0]))
    if offset := _OFFSET.fullmatch(typed):
        minutes = offset[3] or _MINUTES.get(offset[4], offset[4]) or "00"
        return [Place(f"UTC{offset[1]}{int(offset[2]):02}:{minutes}")]
    if re.search("[0-9+]", typed):
        return []
    if "/" in typed and key(typed) in _tz_names():
        return [Place(_tz_names()[key(typed)])]
    bare = " ".join(word.text for word in understood(typed, vocabulary.words("places")))
    return _by_name(key(typed)) or _by_name(key(bare))


def _by_name(name: str) -> list[Place]:
    if listed := vocabulary.words("zones").get(tuple(name.split())):
        return [Place(zone) for zone in listed.split()]
    places = gazetteer()
    if abbreviated := Counter({z: n for z, n in places.people[""].items() if name in _clock(z)[1]}):
        return [Place(zone) for zone in _by_clock(abbreviated)]
    regions, cities = places.region_names.get(name, set()), list(places.cities(name))
    if regions:  # Beside a country or a state, a city's nicknames do not count.
        cities = [city for city in cities if city.own_name]
    if regions or cities:
        return _likely(regions, cities)
    return [Place(_tz_names()[name])] if name in _tz_names() else _in_region(name)


def _in_region(name: str) -> list[Place]:
    """``Berlin, Germany``, ``Portland OR``."""
    places, parts = gazetteer(), name.split()
    for cut in range(1, len(parts)):
        first, second = " ".join(parts[:cut]), " ".join(parts[cut:])
        for town, region in ((first, second), (second, first)):
            codes = {*places.region_names.get(region, ()), region.upper(), f"US-{region.upper()}"}
            if codes & places.people.keys() and (
                cities := [city for city in places.cities(town) if codes.intersection(city.regions)]
            ):
                return _likely((), cities)
    return []


def _likely(regions: Iterable[str], cities: Iterable[City]) -> list[Place]:
    """A far larger place wins unasked, but not by a nickname over another city's own name."""
    people: Counter[str] = Counter()
    found: dict[str, Place] = {}
    for region in sorted(regions):
        people += gazetteer().people[region]
        found |= {zone: Place(zone, region) for zone in gazetteer().people[region]}
    own = {_clock(zone)[0] for zone in people}
    for city in sorted(cities, key=lambda city: not city.own_name):
        if city.own_name:
            own.add(_clock(city.zone)[0])
        if (city.own_name or _clock(city.zone)[0] not in own) and max(city.people, 1) > people[city.zone]:
            people[city.zone] = max(city.people, 1)
            found[city.zone] = Place(city.zone, city.regions[-1], city.name)
    clocks = _by_clock(people)
    largest, *others = clocks
    if any(clocks[other] * _FAR_LARGER > clocks[largest] for other in others):
        return [found[zone] for zone in clocks]
    if _clock(largest)[0] in own:
        return [found[largest]]
    return [found[zone] for zone in clocks if zone == largest or _clock(zone)[0] in own]


def _by_clock(people: Counter[str]) -> dict[str, int]:
    """Zones whose clocks always agree count as the largest of them. The largest comes first."""
    alike = defaultdict(list)
    for zone, _ in people.most_common():
        alike[_clock(zone)[0]].append(zone)
    return dict(Counter({zones[0]: sum(people[zone] for zone in zones) for zones in alike.values()}).most_common())


@cache
def _clock(zone: str) -> tuple[tuple[object, ...], frozenset[str]]:
    """A zone's offsets through this year, and its abbreviations."""
    if zone not in _tz_names().values():  # GeoNames may be newer than the tz database.
        return (zone,), frozenset()
    year, rules = datetime.now(UTC).year, ZoneInfo.no_cache(zone)
    times = [datetime(year, month, 20, tzinfo=rules) for month in (1, 3, 4, 7, 10)]
    return tuple(str(at.utcoffset()) for at in times), frozenset(str(at.tzname()).lower() for at in times)


@cache
def _tz_names() -> dict[str, str]:
    """The tz database's zones, by their whole name and by its last part."""
    zones = (files("tzdata") / "zones").read_text(encoding="utf-8").split()
    zones = [zone for zone in zones if "/" in zone and not zone.startswith("Etc/")]
    return {key(zone.rpartition("/")[2]): zone for zone in zones} | {key(zone): zone for zone in zones}
