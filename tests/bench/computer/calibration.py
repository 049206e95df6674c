"""Whether the analysis's chances come true, and how they compare with the yardstick's, in master's arena games."""

import argparse
import sys
from concurrent.futures import ProcessPoolExecutor
from math import hypot
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

from rules import Phase, Record, Turn, read_record
from rules.records import outcomes
from rules.strategy.analysis import chances
from tests.bench.computer.arena import MATCHES, play_match
from tests.bench.computer.yardstick import old_chances

MASTERS_MATCHES = ("two", "three", "teams", "time")
FIFTHS = 5
LEAST_GAIN = 0.03
MOST_ERROR = 0.05


class Forecast(NamedTuple):
    chance: float
    old_chance: float
    won: float


def forecasts(record: Record) -> list[Forecast]:
    """For each side, at the start and after every turn but the last, once its crowns are named."""
    states, old = [outcome.state for outcome in outcomes(record)], old_chances(record)
    turns = [index + 1 for index, play in enumerate(record.plays[:-1]) if isinstance(play.move, Turn)]
    moments = [0, *(index + (states[index].phase is Phase.CROWNS) for index in turns)]
    result = chances(states[-1]).values()
    return [
        Forecast(*three) for at in moments for three in zip(chances(states[at]).values(), old[at], result, strict=True)
    ]


def gain(games: list[list[Forecast]]) -> tuple[float, float]:
    """How far the Brier score is below the yardstick's, and the standard error of that. Only games are independent."""
    sums = [sum((each.old_chance - each.won) ** 2 - (each.chance - each.won) ** 2 for each in game) for game in games]
    count = sum(map(len, games))
    mean = sum(sums) / count
    return mean, hypot(*(summed - mean * len(game) for summed, game in zip(sums, games, strict=True))) / count


def report(title: str, games: list[list[Forecast]]) -> bool:
    """Print a row of the table, and say whether it met the targets."""
    made, cells, errors = [forecast for game in games for forecast in game], [], []
    for fifth in range(FIFTHS):
        inside = [each for each in made if min(int(each.chance * FIFTHS), FIFTHS - 1) == fifth] or [Forecast(0, 0, 0)]
        predicted, observed = fmean(each.chance for each in inside), fmean(each.won for each in inside)
        cells.append(f"{predicted:.0%} / {observed:.0%}")
        errors.append(abs(predicted - observed))
    brier = fmean((each.chance - each.won) ** 2 for each in made)
    old_brier = fmean((each.old_chance - each.won) ** 2 for each in made)
    gained, doubt = gain(games)
    met = gained >= LEAST_GAIN and max(errors) <= MOST_ERROR
    scores = f"{brier:.3f}", f"{old_brier:.3f}", f"{gained:.4f} ± {doubt:.4f}"
    row = [title, str(len(games)), *cells, *scores, "met" if met else "MISSED"]
    print("|", " | ".join(row), "|", flush=True)
    return met


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--log", type=Path, help="the arena's folder of results, so that they are not played again")
    parser.add_argument("--games", type=int, help="for each match and seed, instead of its own number")
    parser.add_argument("--seed", nargs="+", default=["arena"], help="the games of several are scored together")
    parser.add_argument("--workers", type=int, default=2)
    args = parser.parse_args()
    ranges = " | ".join(f"{100 * n // FIFTHS} to {100 * (n + 1) // FIFTHS}%" for n in range(FIFTHS))
    print("Predicted / observed\n")
    print(f"| Play | Games | {ranges} | Brier score | The yardstick's | Gain | Targets |")
    print("| --- " * (FIFTHS + 6) + "|")
    scored: dict[tuple[str, str], list[list[Forecast]]] = {}
    seeds = list(dict.fromkeys(args.seed))
    with ProcessPoolExecutor(args.workers) as pool:
        for name in MASTERS_MATCHES:
            match = MATCHES[name]
            for seed in seeds:
                played = play_match(name, seed, args.games or match.games, args.log, pool)
                scored[name, seed] = list(pool.map(forecasts, [read_record(game.record.encode()) for game in played]))
            title = f"master against {match.opponent}, {match.players} players"
            report(title, [game for seed in seeds for game in scored[name, seed]])
    if len(seeds) > 1:
        for seed in seeds:
            report(f"All of seed `{seed}`", [game for name in MASTERS_MATCHES for game in scored[name, seed]])
    return 0 if report("All", [game for games in scored.values() for game in games]) else 1


if __name__ == "__main__":
    sys.exit(main())
