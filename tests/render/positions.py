"""Positions that try the picture and the text board: ordinary ones, and the most crowded there could be."""

from dataclasses import replace

from rules import HouseRules
from rules.events import EmperorMoved, PaladinsPlaced
from rules.pieces import CLANS, TILES, Paladins
from rules.records import outcomes
from rules.state import Territory
from tests.playing import position

NAMES = ("Adelheid", "Pippin", "Hildegard", "Roland")
WIDEST = tuple(letter * 32 for letter in "WMШЖ")


def turns(record):
    """The position after each turn of a game, with its events."""
    return [o for o in outcomes(record) if any(isinstance(event, EmperorMoved) for event in o.events)]


def rings(*sizes):
    """Territories of these sizes, turned to each place on the ring."""
    for turn in range(len(TILES)):
        letters = iter(TILES[turn:] + TILES[:turn])
        yield ["".join(next(letters) for _ in range(size)) for size in sizes]


def everywhere(state):
    """Events that add every clan to every territory and every court."""
    heap = Paladins((1,) * 5)
    on_land = [PaladinsPlaced(1, heap, territory.tiles) for territory in state.territories]
    return on_land + [PaladinsPlaced(player.seat, heap, None) for player in state.players]


def crowded(players, ring=TILES, emperor="A", clans=5):
    """Two-digit counts everywhere and a castle on every tile, with disc 5 to play: worse than any real game."""
    state = position(courts=("",) * players, disc=5, emperor=emperor)
    sides = state.seating.sides
    heap = Paladins((20, 28, 30, 24, 26)[:clans] + (0,) * (5 - clans))
    control = tuple(state.players[clan % players].seat for clan in CLANS)
    return replace(
        state,
        rules=HouseRules(no_split=True, four_territories=True, rounds=99),
        round=98,
        territories=tuple(Territory(tiles, heap, sides[n % len(sides)]) for n, tiles in enumerate(ring)),
        control=control,
        players=tuple(
            replace(
                player,
                court=Paladins(tuple(30 if seat == player.seat else 10 for seat in control)),
                reserve=Paladins((1, 2, 1, 2, 1)),
                crowns=0 if player.seat == 1 else 2,
                discs=(1, 2, 3, 4),
            )
            for player in state.players
        ),
    )
