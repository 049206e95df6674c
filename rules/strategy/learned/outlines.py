"""Outlines of turns: which paladins go to court, which are sent, and where the Emperor stops. Not yet where they go."""

from functools import cache
from typing import NamedTuple

import numpy as np

from rules.pieces import CLANS, DISCS
from rules.strategy.heaps import picks
from rules.strategy.learned.positions import CELL, SLOTS, Array, Positions, clamp, spend, total

CLAN_ROWS = SLOTS[: len(CLANS)]
STOPS = SLOTS[: len(DISCS)]
LEAD_WEIGHT = 5
"""A clan is safer the longer its lead at court, and the fewer of it are on the board: one of lead offsets so many."""


class Outlines(NamedTuple):
    """Every heap that the actors could bring to court, a column each, and then every heap with every stop."""

    parents: Array
    """By heap: its position, in rising order."""
    clans: Array
    """By paladin and heap: those for the court, then those that are sent."""
    sent: Array
    """By clan and heap."""
    spent: Positions
    """By heap: the position with the court's paladins placed, and the others in the actor's hand."""
    heaps: Array
    """By outline, in rising order."""
    steps: Array
    """By outline."""


def outlines_of(p: Positions) -> Outlines:
    per_turn = p.seating.per_turn
    choices, numbers = _court_choices(per_turn)
    whole = (numbers == 0) | (numbers == per_turn)
    possible = (choices[:, None] <= p.reserves[0][:, :, None]).all(0) & (whole | (p.no_split == 0)[:, None])
    parents, choice = possible.nonzero()
    court, spent = choices.take(choice, axis=1), p.at(parents)
    spend(spent, court, court)
    clans, sent = _filled_up(spent, court, total(p.paladins, 1).take(parents, axis=1))
    spent.reserves[0] -= sent
    heaps, stops = (np.minimum(spent.laid[0], spent.length) > STOPS).T.nonzero()
    return Outlines(parents, clans, sent, spent, heaps, stops + 1)


@cache
def _court_choices(per_turn: int) -> tuple[Array, Array]:
    """Every heap that could go to court, by clan, and its number of paladins."""
    heaps = [heap for number in range(per_turn + 1) for heap in picks((per_turn,) * len(CLANS), number)]
    choices = np.array(heaps, CELL).T.copy()
    return choices, total(choices)


def _filled_up(p: Positions, court: Array, on_board: Array) -> tuple[Array, Array]:
    """The turn's clans, and those of them that are sent: of the side's own clans, the ones it is surest to keep."""
    claims = p.courts + p.reserves
    leads = (claims[::2].max(0) - claims[1::2].max(0)) if p.sides == 2 else (claims[0] - claims[1:].max(0))
    liking = 256 + p.by_side(p.controls)[0] * 256 + clamp(leads * LEAD_WEIGHT - on_board, -100, 100)
    clans, sent = np.empty((p.seating.per_turn, len(p)), CELL), np.zeros_like(court)
    at_court, ends = total(court), court.cumsum(0, CELL)
    for row in range(len(clans)):
        # The clan's number rides along in the lowest three bits.
        favourite = (((liking - sent * LEAD_WEIGHT) * 8 + CLAN_ROWS) * (p.reserves[0] > sent)).max(0) & 7
        sent += (at_court <= row) & (favourite == CLAN_ROWS)
        clans[row] = np.where(at_court <= row, favourite, total(ends <= row))
    return clans, sent
