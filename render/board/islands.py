"""Where a territory's pieces stand on its islands. Places are measured from an island's centre."""

from collections.abc import Sequence
from typing import NamedTuple

from render.art.counters import PALADIN
from render.art.sprites import Point
from render.board.geography import CENTRES
from rules.pieces import Clan
from rules.state import Territory

_LARGE_PALADIN = 72
_SHOULDERS = ((-61, -66), (61, -66))
_HIGH_SHOULDERS = ((-52, -78), (52, -78))


class Place(NamedTuple):
    """The middle of a paladin, or the foot of a castle or of the Emperor."""

    x: float
    y: float
    size: int


class Plan(NamedTuple):
    """One island. Only a capital shows the plate, which stands at this height, and the numbers of stops."""

    paladins: dict[Clan, Place]
    castle: Place | None = None
    emperor: Place | None = None
    plate: float = 0
    stops: Sequence[Point] = _SHOULDERS


def capital(territory: Territory) -> str:
    """The tile that shows a territory's label, lead and stop."""
    return territory.tiles[len(territory.tiles) // 2]


def plans(territory: Territory, emperor: str, numbered: bool) -> dict[str, Plan]:
    """By tile. ``emperor`` is his tile, wherever that is; a ``numbered`` territory needs room for a stop."""
    clans = [clan for clan, _ in territory.paladins.items()]
    if len(territory.tiles) == 1:
        return {territory.tiles: _alone(clans, territory.owner is not None, emperor == territory.tiles, numbered)}
    return _merged(territory, clans, emperor)


def _row(clans: Sequence[Clan], y: float, size: int = PALADIN, pitch: int = 60) -> dict[Clan, Place]:
    return {clan: Place((n - (len(clans) - 1) / 2) * pitch, y, size) for n, clan in enumerate(clans)}


def _alone(clans: Sequence[Clan], castle: bool, emperor: bool, numbered: bool) -> Plan:
    """The fewer the pieces, the larger the figures."""
    upper, lower = clans[:-3], clans[-3:]
    if not castle and not emperor:
        if upper:
            return Plan(_row(upper, -26) | _row(lower, 30), plate=80, stops=_HIGH_SHOULDERS)
        return Plan(_row(lower, -6), plate=50)
    if castle and emperor and (upper or numbered):
        paladins = _flanking(upper, -24) | _row(lower, 33)
        return Plan(paladins, Place(-56, -53, 44), Place(0, 0, 102), 82, _HIGH_SHOULDERS[1:])
    if upper:
        paladins = _flanking(upper, -25) | _row(lower, 31)
        return Plan(paladins, Place(0, 0, 62), Place(0, -1, 98) if emperor else None, 80, _HIGH_SHOULDERS)
    if emperor and castle:
        return Plan(_row(lower, 32), Place(-40, 2, 76), Place(40, -1, 102), 82)
    if emperor:
        return Plan(_row(lower, 32), None, Place(0, -1, 102), 82)
    return Plan(_row(lower, 24), Place(0, -6, 70), None, 74)


def _flanking(clans: Sequence[Clan], y: float) -> dict[Clan, Place]:
    return {clan: Place(x, y, PALADIN) for clan, x in zip(clans, (-62, 62), strict=False)}


def _merged(territory: Territory, clans: Sequence[Clan], emperor: str) -> dict[str, Plan]:
    """Large paladins, two to a tile, on the capital and beside it. The Emperor makes way for the capital's."""
    tiles, middle = territory.tiles, len(territory.tiles) // 2
    residence = tiles[middle - 1] if emperor == tiles[middle] else emperor
    beside = sorted(tiles[middle - 1 : middle + 2 : 2], key=lambda tile: tile == residence)
    shares, size, pitch = {}, _LARGE_PALADIN, 80
    for n, tile in enumerate([tiles[middle], *beside]):
        shares[tile] = len(clans[2 * n : 2 * n + 2])
    if sum(shares.values()) < len(clans):  # Five clans on two tiles.
        shares[beside[0]], size, pitch = 3, 60, 64
    planned, waiting = {}, list(clans)
    for tile in sorted(tiles, key=_reading_order):
        share = shares.get(tile, 0)
        own, waiting = waiting[:share], waiting[share:]
        if tile == tiles[middle]:
            planned[tile] = Plan(_row(own, 16, size, pitch), Place(0, -22, 68), plate=74)
        elif own and tile == residence:
            planned[tile] = Plan(_row(own, 48, size, pitch), Place(-40, 8, 76), Place(40, 8, 104))
        elif own:
            planned[tile] = Plan(_row(own, 42, size, pitch), Place(0, 2, 88))
        elif tile == residence:
            planned[tile] = Plan({}, Place(-46, 42, 80), Place(40, 56, 128))
        else:
            planned[tile] = Plan({}, Place(0, 48, 112))
    return planned


def _reading_order(tile: str) -> Point:
    x, y = CENTRES[tile]
    return round(y / 50), x
