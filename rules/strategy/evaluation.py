"""Each side's chance of winning, estimated from a position without looking ahead."""

from functools import cache
from math import exp, sqrt
from typing import NamedTuple

from rules.pieces import DISCS, TILES
from rules.strategy.control import SIDES, clan_shares
from rules.strategy.model import NOBODY, Position, Table
from rules.strategy.weights import BoardWeights, Weights

NEAR, MIDDLE = max(DISCS), 9
"""The steps from the Emperor at which the near and the middle part of the ring end."""


class Tempo(NamedTuple):
    """What the discs say. ``first`` has the next turn if that is ``settled``, and otherwise could have it."""

    first: int
    settled: bool
    reach: tuple[int, ...]
    """By side, as are the rest: how far the Emperor may go on its next turn."""
    threat: tuple[float, ...]
    score: tuple[float, ...]


class Evaluator:
    """Weighs positions of one table. It remembers how clans and discs stand, which few moves change."""

    def __init__(self, table: Table, weights: Weights) -> None:
        self._table, self._weights = table, weights.board
        self._shares = clan_shares(table.side_of, table.per_turn, weights.clans)
        self._tempo = cache(self._read_discs)
        w, far = weights.board, len(TILES) - MIDDLE
        self._open = [w.open_near] * NEAR + [w.open_middle] * (MIDDLE - NEAR) + [w.open_far] * far
        self._owned = [w.owned_near] * NEAR + [w.owned_middle] * (MIDDLE - NEAR) + [w.owned_far] * far
        self._noise, self._doubt, self._floor, self._push = exp(w.noise), exp(w.doubt), exp(w.doubt_floor), exp(w.push)

    def chances(self, position: Position) -> list[float]:
        """By side. They sum to 1, and are exact once the game is over."""
        table, w = self._table, self._weights
        if winners := position.winners:
            return [(side in winners) / len(winners) for side in range(table.sides)]
        tempo = self._tempo(position.hands, position.laid, position.order, position.done)
        shares, stage = self._shares, (tempo.first, tempo.settled, position.rolling)
        clans = zip(*position.courts, *position.reserves, position.control, strict=True)
        black, grey, doubt, *later = zip(*[shares(clan, stage) for clan in clans], strict=True)
        prospects, threats, territories = self._read_ring(position, black, grey, doubt, tempo.reach)

        late = max(position.castles) / table.castles
        last = 1 / (table.rounds - position.round + 2 - (0 if position.laying else position.done / len(position.order)))
        small_ring = 1 / (len(position.ring) - table.final_territories)
        per_castle = w.castle + w.castle_small_ring * small_ring + w.castle_last * last
        per_prospect = 1 + w.prospects_late * late + w.prospects_last * last
        per_clan = w.clan + w.clan_late * late + w.clan_last * last
        odds = [
            exp(
                castles * (per_castle + w.castle_squared * castles)
                + prospects[side] * per_prospect
                + threats[side] * tempo.threat[side]
                + territories[side] * w.territory
                + sum(later[side]) * per_clan
                + tempo.score[side]
            )
            for side, castles in enumerate(position.castles)
        ]
        total = sum(odds)
        return [odd / total for odd in odds]

    def _read_ring(
        self,
        position: Position,
        black: tuple[float, ...],
        grey: tuple[float, ...],
        doubt: tuple[float, ...],
        reach: tuple[int, ...],
    ) -> tuple[list[float], list[float], list[int]]:
        """By side: the castles it stands to gain or lose, its best threat in reach, and its number of territories.

        A side's odds in a territory grow with its expected margin there, over the deviation of that margin.
        """
        w, three, noise, push = self._weights, self._table.sides == SIDES, self._noise, self._push
        per_open, per_owned, defence, defence_castle = self._open, self._owned, w.defence, w.defence_castle
        br, by, bg, bb, bp = black
        gr, gy, gg, gb, gp = grey
        dr, dy, dg, db, dp = [self._floor + self._doubt * clan for clan in doubt]
        lacking = [self._table.castles - castles for castles in position.castles]
        threats, territories, at_stake = [0.0] * SIDES, [0] * SIDES, [0.0] * SIDES
        for_white = for_black = for_grey = 0.0
        for index, ((r, y, g, b, p), size, owner, _) in enumerate(position.ring):
            deviation = sqrt(noise + dr * (r * r) + dy * (y * y) + dg * (g * g) + db * (b * b) + dp * (p * p))
            odds = [
                1.0,
                exp((br * r + by * y + bg * g + bb * b + bp * p) / deviation),
                exp((gr * r + gy * y + gg * g + gb * b + gp * p) / deviation) if three else 0.0,
            ]
            if owner == NOBODY:
                stake = per_open[index]
            else:
                stake = per_owned[index] * size
                odds[owner] *= exp((defence + defence_castle * size) / deviation)
                at_stake[owner] += stake
                territories[owner] += 1
            white_odds, black_odds, grey_odds = odds
            total = white_odds + black_odds + grey_odds
            stake /= total
            for_white += stake * white_odds
            for_black += stake * black_odds
            for_grey += stake * grey_odds
            if index < NEAR:
                gain = 1.0 if owner == NOBODY else size * w.takeover
                for side, steps in enumerate(reach):
                    if index < steps and side != owner:
                        pushed = odds[side] * push
                        threat = (gain + w.decisive if size >= lacking[side] else gain) * pushed
                        threat /= total - odds[side] + pushed
                        if threat > threats[side]:
                            threats[side] = threat
        return [for_white - at_stake[0], for_black - at_stake[1], for_grey - at_stake[2]], threats, territories

    def _read_discs(
        self, hands: tuple[tuple[int, ...], ...], laid: tuple[int, ...], order: tuple[int, ...], done: int
    ) -> Tempo:
        w, side_of, sides = self._weights, self._table.side_of, self._table.sides
        settled = 0 not in laid
        due = order[done:] if settled else order
        first = min(due, key=lambda seat: laid[seat] or hands[seat][0])
        reach, threat, score = [0] * sides, [w.threat] * sides, [0.0] * sides
        for seat in reversed(due):
            reach[side_of[seat]] = laid[seat] or hands[seat][-1]
            score[side_of[seat]] += w.turn_due + w.reach * laid[seat]
        for seat, hand in enumerate(hands):
            side, held = side_of[seat], hand or DISCS
            reach[side] = reach[side] or held[-1]
            score[side] += _hand_score(w, hand)
        threat[side_of[first]] += w.threat_first if settled else w.threat_favoured
        score[side_of[first]] += 0 if settled else w.favoured
        return Tempo(first, settled, tuple(reach), tuple(threat), tuple(score))


def _hand_score(w: BoardWeights, hand: tuple[int, ...]) -> float:
    """Measured from the middle disc, so that hands of different sizes compare."""
    steps = [disc - sum(DISCS) / len(DISCS) for disc in hand] or [0]
    return w.hand * sum(steps) + w.hand_lowest * steps[0] + w.hand_highest * steps[-1]
