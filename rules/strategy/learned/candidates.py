"""The few turns, out of thousands, that are worth showing to the network.

A rough score, in castles, ranks each choice of paladins for the court with each stop. The other paladins go to the
stop if they change who owns it, and otherwise to where the side most needs them. The score's constants are fitted so
that the best of its first ten turns is, to the network, as near as can be to the best of seventy.

A plan is a column of numbers: the clan of each paladin, then the place of each, then the Emperor's steps.
"""

from functools import cache

import numpy as np

from rules.pieces import CLANS, DISCS
from rules.strategy.heaps import picks
from rules.strategy.learned.features import stakes
from rules.strategy.learned.positions import CELL, COURT, SLOTS, Array, Positions, best_rival, strongest, total

CLAN_WORTH = 1.36
PALADIN_WORTH = 0.14
"""What a clan gains in worth for each of its paladins on the board."""
LEAD_SCALE = 3.5
"""The lead at court at which a clan is fairly safe."""
IN_RESERVE = 0.85
"""What a paladin in reserve counts towards a lead."""
TO_COURT, CONTROL = 0.5, 0.3
"""What a lead gains for each paladin brought to court, and for taking control."""
SENT_COST, LOYAL_WORTH = 0.145, 0.06
"""What it costs to send a paladin to a territory, and what comes back if the side controls its clan."""
STOP_WORTH = 0.25
"""A castle gained or lost at the stop. It is below 1 since castles come and go."""
MERGE = 0.8
"""The castles that a merge is worth."""
GAME_WORTH = 50.0
DECISIVE_WORTH = 10
"""What is at stake in a territory where the game could end, beyond its castles."""
SMALL_RING = 6
VARIETY = 0.28
"""The bonus of the best turn for each stop and each number of paladins sent."""
STOPS = SLOTS[: len(DISCS)]
CLAN_ROWS = SLOTS[: len(CLANS)]


def parts(plans: Array) -> tuple[Array, Array, Array]:
    """The clans, the places and the steps."""
    per_turn = len(plans) // 2
    return plans[:per_turn], plans[per_turn:-1], plans[-1]


def likely_plans(p: Positions, width: int) -> tuple[Array, Array]:
    """Up to ``width`` plans for each position, and the position that each is for."""
    per_turn, count = p.seating.per_turn, len(p)
    choices, numbers = _court_choices(per_turn)
    whole = (numbers == 0) | (numbers == per_turn)
    possible = (choices[:, :, None] <= p.reserves[0][:, None]).all(0) & (whole[:, None] | (p.no_split == 0))
    choice, parent = possible.nonzero()
    court, spare = choices.take(choice, axis=1), per_turn - numbers[choice]

    leads, needed = _leads(p, 0), p.needed()[0]
    won = court >= needed.take(parent, axis=1)
    clans = p.by_side(p.controls).take(parent, axis=2) * ~won
    clans[0] |= won
    rest = p.reserves[0].take(parent, axis=1) - court
    loyal = np.minimum(total(rest * clans[0]), spare)
    stops = p.ring[:, : len(STOPS)].take(parent, axis=2)
    strengths = np.einsum("scn,ctn->stn", clans, stops[:5]) + stops[6:]
    neighbours, decisive = stakes(p, (p.castles > 0).astype(CELL))
    worth = _stop_worth(p, neighbours[:, : len(STOPS)], decisive[:, : len(STOPS)]).take(parent, axis=2)
    unaided = (strongest(strengths) * worth).sum(0)
    strengths[0] += loyal
    aided = (strongest(strengths) * worth).sum(0)
    gains = _court_worth(p, leads, needed).take((court * len(CLANS) + CLAN_ROWS).astype(np.intp) * count + parent)

    scores: Array = np.full((count, len(numbers), len(STOPS)), -np.inf, np.float32)
    scores[parent, choice] = (np.maximum(aided, unaided) + gains.sum(0) + LOYAL_WORTH * loyal - SENT_COST * spare).T
    scores += np.where(np.minimum(p.laid[0], p.length) > STOPS, 0, -np.inf).astype(np.float32).T[:, None]
    best_alike = np.maximum.reduceat(scores, np.searchsorted(numbers, range(per_turn + 1)), axis=1)
    scores += np.float32(VARIETY) * (scores == best_alike[:, numbers])
    scores = scores.reshape(count, -1)
    width = min(width, scores.shape[1])
    top = scores.argpartition(-width)[:, -width:]
    parents, rank = np.isfinite(np.take_along_axis(scores, top, 1)).nonzero()
    chosen, stop = np.divmod(top[parents, rank], len(STOPS))

    pair = (possible.cumsum().reshape(possible.shape) - 1)[chosen, parents]
    target = np.where((aided > unaided)[stop, pair], stop, _neediest(p, neighbours, decisive)[stop, parents])
    liking = clans[0].take(pair, axis=1) * 64 + leads.clip(-15, 15).astype(CELL).take(parents, axis=1) + 32
    return _plans(per_turn, court.take(pair, axis=1), rest.take(pair, axis=1), liking, target, stop + 1), parents


def variations(p: Positions, plans: Array, parents: Array, *, thorough: bool) -> tuple[Array, Array]:
    """The plans with all their sent paladins in each other territory, and on a small ring with any one sent anywhere.

    If thorough, any one paladin's clan or place is changed, or the steps.
    """
    clans, places, _ = parts(plans)
    per_turn, sent = len(clans), places != COURT
    changes = [(slice(per_turn, -1), np.where(sent, slot, COURT)) for slot in range(COURT)]
    if thorough:
        changes += [(slice(-1, None), np.array(steps)) for steps in DISCS]
        for row in range(per_turn):
            changes += [(slice(row, row + 1), np.array(clan)) for clan in CLANS]
            changes += [(slice(per_turn + row, per_turn + row + 1), np.array(place)) for place in range(COURT + 1)]
    else:
        for row in range(per_turn, 2 * per_turn):
            small = p.length[parents] <= SMALL_RING
            changes += [(slice(row, row + 1), np.where(small, slot, plans[row])) for slot in range(SMALL_RING)]
    varied = np.repeat(plans[:, None], len(changes), axis=1)
    for index, (rows, values) in enumerate(changes):
        varied[rows, index] = values
    change, plan = (varied != plans[:, None]).any(0).nonzero()
    varied, parents = varied[:, change, plan], parents[plan]
    legal = _legal(p, varied, parents)
    return varied[:, legal], parents[legal]


def _legal(p: Positions, plans: Array, parents: Array) -> Array:
    clans, places, steps = parts(plans)
    length = p.length[parents]
    legal: Array = (
        (total(clans[:, None] == CLAN_ROWS) <= p.reserves[0].take(parents, axis=1)).all(0)
        & ((places < length) | (places == COURT)).all(0)
        & ((places == places[0]).all(0) | (p.no_split[parents] == 0))
        & (steps <= np.minimum(p.laid[0][parents], length))
    )
    return legal


@cache
def _court_choices(per_turn: int) -> tuple[Array, Array]:
    """Every heap that could go to court, by clan, and its number of paladins. The smallest come first."""
    heaps = [heap for number in range(per_turn + 1) for heap in picks((per_turn,) * len(CLANS), number)]
    choices = np.array(heaps, CELL).T.copy()
    return choices, total(choices)


def _plans(per_turn: int, court: Array, rest: Array, liking: Array, target: Array, steps: Array) -> Array:
    """The court's paladins, and then the best liked of the rest for the target."""
    plans = np.empty((2 * per_turn + 1, len(steps)), CELL)
    at_court, ends, ranked = total(court), court.cumsum(0, CELL), liking * 8 + CLAN_ROWS
    for row in range(per_turn):
        sent, favourite = at_court <= row, (ranked * (rest > 0)).max(0) & 7
        rest -= sent & (favourite == CLAN_ROWS)
        plans[row] = np.where(sent, favourite, total(ends <= row))
        plans[per_turn + row] = np.where(sent, target, COURT)
    plans[-1] = steps
    return plans


def _leads(p: Positions, seat: int) -> Array:
    """By clan: the lead of the actor, or their partner, over the best of the other sides."""
    claims = p.courts + p.reserves * np.float32(IN_RESERVE)
    leads: Array = claims[seat] - (claims[1::2] if p.sides == 2 else claims[1:]).max(0)
    return leads


def _court_worth(p: Positions, leads: Array, needed: Array) -> Array:
    """By number and clan: what it is worth to bring so many to court. A clan is left to a partner who is far ahead."""
    numbers = SLOTS[: p.seating.per_turn + 1, None]
    brought = numbers * np.float32(TO_COURT) + (numbers >= needed) * np.float32(CONTROL)
    grips = np.tanh((leads + brought) / LEAD_SCALE)
    worth: Array = (grips - grips[0]) * (CLAN_WORTH + np.float32(PALADIN_WORTH) * total(p.paladins, 1))
    if len(p.seats) > p.sides:
        worth *= (1 + np.tanh((leads - _leads(p, p.sides)) / LEAD_SCALE)) / 2
    return worth


def _stop_worth(p: Positions, merges: Array, ends: Array) -> Array:
    """By side and stop: what it is worth to the actor that this side is the strongest there."""
    castles, sizes = p.castles[:, : len(STOPS)], p.sizes[: len(STOPS)]
    built = total(p.castles, 1)[:, None]
    left, gained = built - castles, built + sizes
    lead = left[0] - np.maximum(gained, left[1:].max(0))
    lead[0] = gained[0] - left[1:].max(0)
    worth = -(sizes + castles[0] + merges * np.float32(MERGE))
    worth[0] = sizes + total(castles) + merges[0] * np.float32(MERGE)
    changed: Array = np.where(ends, np.sign(lead) * np.float32(GAME_WORTH), worth * STOP_WORTH) * (castles == 0)
    return changed


def _neediest(p: Positions, neighbours: Array, decisive: Array) -> Array:
    """By stop: the territory where spare paladins count most, being large, closely fought and soon reached."""
    strengths = np.einsum("scn,ctn->stn", p.by_side(p.controls), p.paladins) + p.castles
    stake = p.sizes + p.castles[0] + total(neighbours * (p.castles < p.sizes)) + DECISIVE_WORTH * decisive.any(0)
    need = stake / (np.float32(3) + np.abs(strengths[0] - best_rival(strengths)[0] - 1))
    soon = (SLOTS - STOPS[:, None] - 1) % p.length < len(DISCS)
    neediest: Array = (need * (1 + soon)).argmax(1)
    return neediest
