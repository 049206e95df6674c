"""Fit the evaluation's weights by self-play, and write them to rules/strategy/fitted.py.

Each generation plays games with the current weights, labels every position with a blend of the later estimates and
the result (TD(λ)), and takes a damped Gauss-Newton step on the log loss. Slopes are measured on the real evaluator,
so there is no second copy of it to keep true.
"""

import argparse
import random
import subprocess
import sys
from math import log, sqrt
from operator import mul
from pathlib import Path

from rules.strategy import fitted
from rules.strategy.evaluation import Evaluator
from rules.strategy.model import Position, Table
from rules.strategy.weights import BoardWeights, ClanWeights, Weights
from tests.bench.selfplay import self_play

LAMBDA = 0.93
"""How much of a label comes from beyond the next position. There are two positions to a turn."""
POSITIONS_PER_GAME = 12
NUDGE = 1e-4
DAMPINGS = (3e-4, 3e-3, 3e-2, 0.3)
TINY = 1e-6

Sample = tuple[Position, list[float]]
"""A position, and the chances that it should be given."""


def flat(weights: Weights) -> list[float]:
    return [*weights.clans, *weights.board]


def structured(values: list[float]) -> Weights:
    cut = len(ClanWeights._fields)
    return Weights(ClanWeights(*values[:cut]), BoardWeights(*values[cut:]))


def estimates(positions: list[Position], weights: Weights) -> list[list[float]]:
    tables: set[Table] = {position.table for position in positions}
    evaluators = {table: Evaluator(table, weights) for table in tables}
    return [evaluators[position.table].chances(position) for position in positions]


def labelled(game: list[Position], weights: Weights) -> list[Sample]:
    chances = estimates(game, weights)
    samples, label = [], chances[-1]
    for position, following in zip(game[-2::-1], chances[:0:-1], strict=True):
        label = [LAMBDA * later + (1 - LAMBDA) * soon for later, soon in zip(label, following, strict=True)]
        samples.append((position, label))
    return samples


def loss(samples: list[Sample], weights: Weights) -> float:
    chances = estimates([position for position, _ in samples], weights)
    pairs = (pair for (_, label), row in zip(samples, chances, strict=True) for pair in zip(label, row, strict=True))
    return -sum(wanted * log(chance + TINY) for wanted, chance in pairs) / len(samples)


def solve(matrix: list[list[float]], vector: list[float]) -> list[float]:
    """Gauss-Jordan elimination. The matrix is positive definite, so it needs no pivoting."""
    rows = [[*row, value] for row, value in zip(matrix, vector, strict=True)]
    for index in range(len(rows)):
        pivot = [value / rows[index][index] for value in rows[index]]
        rows = [[value - row[index] * by for value, by in zip(row, pivot, strict=True)] for row in rows]
        rows[index] = pivot
    return [row[-1] for row in rows]


def improved(samples: list[Sample], weights: Weights) -> Weights:
    """One step of Fisher scoring, with whichever damping does best on samples that the step has not seen."""
    cut = len(samples) * 5 // 6
    positions, values = [position for position, _ in samples[:cut]], flat(weights)

    def column(values: list[float]) -> list[float]:
        return [chance for row in estimates(positions, structured(values)) for chance in row]

    base, wanted = column(values), [chance for _, label in samples[:cut] for chance in label]
    scales = [1 / sqrt((chance + TINY) * cut) for chance in base]
    errors = [(goal - chance) * scale for goal, chance, scale in zip(wanted, base, scales, strict=True)]
    slopes = []
    for index in range(len(values)):
        nudged = column([value + NUDGE * (each == index) for each, value in enumerate(values)])
        slopes.append([(new - old) * scale / NUDGE for new, old, scale in zip(nudged, base, scales, strict=True)])
    gradient = [sum(map(mul, slope, errors)) for slope in slopes]
    fisher = [[sum(map(mul, slope, other)) for other in slopes] for slope in slopes]

    def stepped(damping: float) -> Weights:
        damped = [[value + damping * (i == j) for j, value in enumerate(row)] for i, row in enumerate(fisher)]
        return structured([round(a + b, 4) for a, b in zip(values, solve(damped, gradient), strict=True)])

    return min(map(stepped, DAMPINGS), key=lambda candidate: loss(samples[cut:], candidate))


def write(by_players: dict[int, Weights]) -> None:
    entries = "".join(f"{players}: {weights!r}," for players, weights in by_players.items())
    Path(fitted.__file__).write_text(
        '"""The evaluation\'s weights, by number of players. Written by ``make tune``: do not edit."""\n\n'
        f"from rules.strategy.weights import BoardWeights, ClanWeights, Weights\n\nWEIGHTS = {{{entries}}}\n"
    )
    subprocess.run([sys.executable, "-m", "ruff", "format", "--quiet", fitted.__file__], check=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, nargs="+", choices=list(fitted.WEIGHTS), default=list(fitted.WEIGHTS))
    parser.add_argument("--generations", type=int, default=3)
    parser.add_argument("--games", type=int, default=1000, help="for each generation")
    parser.add_argument("--seed", default="tuning")
    args = parser.parse_args()
    by_players = dict(fitted.WEIGHTS)
    for players in args.players:
        games: list[list[Position]] = []
        for generation in range(args.generations):
            seed, weights = f"{args.seed}/{players}/{generation}", by_players[players]
            # The generation before is still good material, and halves the noise of the step.
            games = games[-args.games :] + [self_play(f"{seed}/{n}", players, weights) for n in range(args.games)]
            rng, samples = random.Random(seed), []
            for game in rng.sample(games, len(games)):
                samples += rng.choices(labelled(game, weights), k=POSITIONS_PER_GAME * args.games // len(games))
            by_players[players] = improved(samples, weights)
            write(by_players)
            before, after = loss(samples, weights), loss(samples, by_players[players])
            print(f"{players} players, generation {generation + 1}: log loss {before:.4f} to {after:.4f}", flush=True)


if __name__ == "__main__":
    main()
