"""The moves worth a look in each of many positions, with where they lead and the network's opinion of that."""

from __future__ import annotations

from functools import cache
from itertools import product
from typing import NamedTuple

import numpy as np

from rules.pieces import CLANS, FACES
from rules.strategy.heaps import picks
from rules.strategy.learned.candidates import likely_moves, parts, variations
from rules.strategy.learned.network import Weights, chances_of
from rules.strategy.learned.outlines import CLAN_ROWS
from rules.strategy.learned.positions import CELL, Array, Positions, joined, lay, play, take, total


class Options(NamedTuple):
    """Moves, a column each. Those of one position stand together, the best first."""

    parents: Array
    """The position that each move is for."""
    moves: Array
    """A plan; or a disc, in every row; or the crowns named, by clan."""
    pool: Positions
    columns: Array
    """Where in the pool each move leads. Positions are slow to copy, so the pool is never sorted."""
    chances: Array
    """By side at the real table."""
    worth: Array
    """The chance of the side that chooses."""

    def after(self) -> Positions:
        return self.pool.at(self.columns)

    def at(self, some: Array) -> Options:
        moves, chances = self.moves.take(some, axis=1), self.chances.take(some, axis=1)
        return Options(self.parents[some], moves, self.pool, self.columns[some], chances, self.worth[some])

    def places(self) -> Array:
        """Each move's place among those of its position, from 0."""
        return np.arange(len(self.parents)) - np.searchsorted(self.parents, self.parents)

    def best(self, number: int = 1) -> Options:
        return self.at(np.flatnonzero(self.places() < number))


class Outcomes(NamedTuple):
    """Every heap of paladins that a roll can bring, in each of some positions."""

    after: Positions
    """Those of one position stand together."""
    chances: Array
    """By side at the real table, position and heap."""
    odds: Array
    """By position and heap: how likely it is, if crowns are named well."""


class Judge:
    """Weighs positions with one network, and counts them."""

    def __init__(self, weights: Weights) -> None:
        self._weights = weights
        self.weighed = 0

    def chances(self, positions: Positions) -> Array:
        self.weighed += len(positions)
        return chances_of(self._weights, positions)

    def options(self, positions: Positions, width: int) -> Options:
        """Every legal disc, or up to ``width`` likely turns."""
        ranks = np.tile([[0], [width]], len(positions))
        return self.tried(positions, *likely_moves(positions, ranks))

    def varied(self, positions: Positions, options: Options, number: int, *, any_change: bool = False) -> Options:
        """The options, and variations of each position's best few turns."""
        best = np.flatnonzero((options.places() < number) & (positions.laying[options.parents] == 0))
        plans, parents = variations(positions, options.moves[:, best], options.parents[best], any_change=any_change)
        if not len(parents):
            return options
        return merged(options, self.tried(positions, plans, parents))

    def tried(self, positions: Positions, moves: Array, parents: Array) -> Options:
        """These discs and plans, each in its position."""
        discs, plans = np.flatnonzero(positions.laying[parents]), np.flatnonzero(positions.laying[parents] == 0)
        laid, played = positions.at(parents[discs]), positions.at(parents[plans])
        if len(discs):
            lay(laid, moves[0, discs])
        if len(plans):
            play(played, *parts(moves[:, plans]))
        both = np.hstack([discs, plans])
        return self._weighed(positions.side, parents[both], moves[:, both], joined([laid, played]))

    def crowns(self, positions: Positions, seats: Array) -> Options:
        """Every way for one seat of each position to name the paladins that its reserve lacks."""
        namings = [_namings(crowns) for crowns in positions.lacking()[seats, np.arange(len(positions))].tolist()]
        parents = np.repeat(np.arange(len(positions)), [len(ways) for ways in namings])
        named, after = np.concatenate(namings).T, positions.at(parents)
        take(after, seats[parents], named)
        return self._weighed((positions.actor + seats) % positions.sides, parents, named, after)

    def rolled(self, positions: Positions, faces: Array) -> Options:
        """Each position once the seat that has just played has had these dice, and has named its crowns well."""
        seats, after = positions.lacking().argmax(0), positions.at(np.arange(len(positions)))
        take(after, seats, total(faces[:, None] == CLAN_ROWS))
        return self.crowns(after, seats).best()

    def before_roll(self, positions: Positions) -> Array:
        """The chances of positions whose dice are to come, as the mean over every roll with its crowns named well."""
        outcomes = self.outcomes(positions)
        mean: Array = (outcomes.chances * outcomes.odds).sum(2)
        return mean

    def outcomes(self, positions: Positions) -> Outcomes:
        """Where the dice that are to come can lead."""
        seats, each = positions.lacking().argmax(0), np.arange(len(positions))
        heaps, (allowed, odds) = _namings(positions.seating.per_turn), _all_rolls(positions.seating.per_turn)
        after = positions.at(each.repeat(len(heaps)))
        take(after, seats.repeat(len(heaps)), np.tile(heaps.T, len(positions)))
        chances = self.chances(after).reshape(positions.sides, len(positions), len(heaps))
        worth = chances[(positions.actor + seats) % positions.sides, each]
        taken = np.where(allowed, worth[:, None], -1).argmax(2)
        return Outcomes(after, chances, odds @ (taken[:, :, None] == np.arange(len(heaps))))

    def settled(self, positions: Positions, but: int | None = None) -> Positions:
        """The positions once all crowns are named well, but those of one seat."""
        for seat in np.flatnonzero(positions.lacking().any(1)):
            if seat != but:
                positions = self.crowns(positions, np.full(len(positions), seat)).best().after()
        return positions

    def _weighed(self, sides: Array, parents: Array, moves: Array, after: Positions) -> Options:
        chances, columns = self.chances(after), np.arange(len(after))
        return _ranked(Options(parents, moves, after, columns, chances, chances[sides[parents], columns]))


def even_rolls(rng: np.random.Generator, dice: int, sets: int) -> Array:
    """Sets of six rolls, in each of which every die shows every face once. A face is a clan's number, or the next."""
    faces = np.tile(np.arange(len(FACES), dtype=CELL), (dice, sets, 1))
    return rng.permuted(faces, axis=2).reshape(dice, -1)


@cache
def _all_rolls(dice: int) -> tuple[Array, Array]:
    """For each distinct roll: which heaps of so many paladins it can become, and its probability."""
    rolls, ways = np.unique(np.sort(list(product(range(len(FACES)), repeat=dice))), axis=0, return_counts=True)
    shown = total(rolls[:, :, None] == CLAN_ROWS.T, 1)
    return np.asarray((shown[:, None] <= _namings(dice)).all(2)), ways / ways.sum()


@cache
def _namings(crowns: int) -> Array:
    return np.array(picks((crowns,) * len(CLANS), crowns), CELL)


def _ranked(options: Options) -> Options:
    return options.at(np.argsort(2.0 * options.parents - options.worth, kind="stable"))


def merged(some: Options, more: Options) -> Options:
    return _ranked(
        Options(
            np.hstack([some.parents, more.parents]),
            np.hstack([some.moves, more.moves]),
            joined([some.pool, more.pool]),
            np.hstack([some.columns, more.columns + len(some.pool)]),
            np.hstack([some.chances, more.chances]),
            np.hstack([some.worth, more.worth]),
        )
    )
