"""The scout: a tiny network that guesses which turns the evaluation will like, far faster than asking it.

It plays no turn out. For each heap brought to court it rates every clan, and every territory with and without the sent
paladins, once for each zone that the Emperor's stop may put it in. A turn's rating is the sum of its parts.
"""

from typing import NamedTuple

import numpy as np

from rules.pieces import DISCS
from rules.strategy.learned.features import stacked, stakes, wins_outright
from rules.strategy.learned.margins import against_one_rival
from rules.strategy.learned.network import Weights, layer
from rules.strategy.learned.outlines import STOPS, Outlines, outlines_of
from rules.strategy.learned.positions import CELL, NUMBERS, Array, Positions, best_rival, clamp, in_order_of_play, total

ZONES = 6
"""The stop; the next territory; within the next player's reach; within any disc's; a little beyond; far away."""
BEYOND = 8
NOWHERE = np.float32(-1e4)
"""The rating for sending paladins to an empty slot."""


class Sight(NamedTuple):
    clans: Array
    """By feature, clan and heap."""
    territories: Array
    """By feature, slot and heap."""
    exists: Array
    """By slot and heap."""
    heaps: Array
    """By outline."""
    picks: Array
    """By slot and outline: its place in a flattened array by zone, slot and heap."""


class Ratings(NamedTuple):
    """Training needs the layers too."""

    clans: Array
    territories: Array
    ratings: Array
    """By the slot that paladins are sent to, and outline. Only those of one position can be compared."""


def rate(w: Weights, sight: Sight) -> Ratings:
    clans, territories = layer(w["clan"], sight.clans), layer(w["territory"], sight.territories)
    rated = (w["zones"] @ territories.reshape(len(territories), -1)).reshape(2, ZONES, *sight.exists.shape)
    rated *= sight.exists
    rated[1] += NOWHERE * (1 - sight.exists)
    plain, aided = rated.reshape(2, -1).take(sight.picks, axis=1)
    aided += plain.sum(0) + (w["court"] @ clans.sum(1))[0, sight.heaps]
    return Ratings(clans, territories, aided)


def scouted(positions: Positions) -> tuple[Outlines, Sight]:
    """The outlines of the actors' turns, and what the scout is told about them."""
    if positions.sides > 2:
        positions, _ = in_order_of_play(positions)
    outlines = outlines_of(positions)
    return outlines, _sight_of(positions, outlines)


def _sight_of(positions: Positions, outlines: Outlines) -> Sight:
    before, p, sent = positions.trimmed(1), outlines.spent.trimmed(1), outlines.sent
    needed, holders = p.needed(), p.by_side(p.controls)
    takeable = ((needed <= clamp(p.reserves, 0, p.seating.per_turn)) & (needed > 0)).astype(CELL)
    rivals = slice(1, None, 2 if p.sides == 2 else 1)
    loyal = total(sent * (holders[0] - total(holders[1:])))
    safe = loyal - total(sent * holders[0] * takeable[rivals].max(0))
    strengths = p.strengths()
    margins, best = strengths - best_rival(strengths), against_one_rival(p, strengths, takeable)
    aided, threat = margins[0] + loyal, best[rivals].max(0)
    territories = stacked(
        p.sizes.shape,
        (_stakes(before).take(outlines.parents, axis=2), 1 / 2),
        (np.array([margins[0] > 0, aided > 0, threat > 0, threat > safe, best[0] > 0, best[0] > -loyal]), 1),
        (margins[1:] > 0, 1),
        (margins[1:] > loyal, 1),
        (clamp(best, -4, 5), 1 / 3),
        (np.array([loyal, safe, total(sent)])[:, None], 1 / 2),
    )
    claims = p.courts + p.reserves
    clans = stacked(
        sent.shape,
        (_clan_stakes(before).take(outlines.parents, axis=2), 1 / 6),
        (p.controls, 1),
        (takeable[rivals], 1),
        (clamp(needed, 0, 9), 1 / 3),
        (clamp(claims[:1] - claims[1:], -9, 9), 1 / 3),
        (np.array([p.reserves[0], sent]), 1 / 2),
    )
    slots, heaps = len(p.sizes), len(p)
    starts = (_zones(before) * slots + before.slots[:, None]).reshape(slots, -1).astype(np.intp) * heaps
    picks = starts.take((outlines.steps - 1) * len(before) + outlines.parents[outlines.heaps], axis=1) + outlines.heaps
    return Sight(clans, territories, (p.sizes > 0).astype(np.float32), outlines.heaps, picks)


def _stakes(p: Positions) -> Array:
    """By feature and slot: what no choice of paladins changes."""
    owned, built = (p.castles > 0).astype(CELL), total(p.castles, 1)
    neighbours, decisive = stakes(p, owned)
    last, lowest = p.ranks[0] == len(p.seats) - 1, (p.hands * NUMBERS[::-1]).max(1)
    game = [np.full(len(p), 2), 2 * last, last * (lowest[0] >= lowest[1:].max(0)), clamp(p.length - p.final, 0, 5)]
    if len(p.seats) > 2:
        game += [*(2 * (p.ranks[1:] == (p.ranks[0] + 1) % len(p.seats))), *(p.laid[1:] * (p.ranks[1:] > p.ranks[0]))]
    near_end = clamp(built[:, None] + p.sizes + 4 - p.seating.castles, 0, 4)
    everywhere = np.array(game)[:, None] * (p.sizes > 0)
    wins = wins_outright(p, decisive)
    return np.vstack([everywhere, p.sizes[None], 2 * owned, neighbours, near_end, 2 * decisive, 2 * wins], dtype=CELL)


def _clan_stakes(p: Positions) -> Array:
    """By feature and clan."""
    on_board = clamp(total(p.paladins, 1), 0, 36)
    return np.array([np.full_like(on_board, 6), on_board, np.broadcast_to(p.length, on_board.shape)])


def _zones(p: Positions) -> Array:
    """By slot and stop."""
    following = total(p.laid * (p.ranks == p.ranks[0] + 1))
    highest = (p.hands[1:] * NUMBERS).max((0, 1))
    reach = np.where(following, following, np.where(highest, highest, len(DISCS)))
    steps = (p.slots[:, None] - STOPS) % p.length
    return total(np.array([steps > 0, steps > 1, steps > reach, steps > len(DISCS), steps > BEYOND]))
