"""Whether the analysis's chances come true, in games of hard against itself that the weights were not fitted on."""

import argparse
from concurrent.futures import ProcessPoolExecutor
from functools import partial

from rules import HouseRules, Play, Record, apply, start
from rules.dice import Dice
from rules.strategy import Budget, Level, choose
from rules.strategy.analysis import analyse

BUCKETS = 5
NODES = 500


def forecasts(players: int, number: int) -> list[tuple[float, float]]:
    """Each side's chance at the start and after every turn but the last, with the share of the win that it got."""
    dice = Dice(f"calibration/{players}/{number}".encode())
    setup = dice.setup(players, HouseRules())
    state, plays = start(setup), []
    while not state.result:
        move = choose(state, Level.HARD, Budget(nodes=NODES), len(plays))
        plays.append(Play(move, dice.roll(state, move)))
        state = apply(state, move, plays[-1].roll).state
    *line, result = analyse(Record(setup, tuple(plays)), nodes=0).chances
    return [(chances[side], result[side]) for chances in line for side in result]


def row(players: int, pairs: list[tuple[float, float]]) -> str:
    cells = []
    for bucket in range(BUCKETS):
        inside = [pair for pair in pairs if min(int(pair[0] * BUCKETS), BUCKETS - 1) == bucket]
        predicted, observed = (sum(pair[part] for pair in inside) / max(1, len(inside)) for part in (0, 1))
        cells.append(f"{predicted:.0%} / {observed:.0%} ({len(inside)})")
    even = sum(won for _, won in pairs) / len(pairs)
    brier = sum((chance - won) ** 2 for chance, won in pairs) / len(pairs)
    unskilled = sum((even - won) ** 2 for _, won in pairs) / len(pairs)
    return f"| {players} | {' | '.join(cells)} | {brier:.3f} | {unskilled:.3f} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=80, help="for each number of players")
    parser.add_argument("--workers", type=int, default=2)
    args = parser.parse_args()
    ranges = " | ".join(f"{100 * n // BUCKETS} to {100 * (n + 1) // BUCKETS}%" for n in range(BUCKETS))
    print("Predicted / observed (forecasts)\n")
    print(f"| Players | {ranges} | Brier score | Of even chances |\n" + "| --- " * (BUCKETS + 3) + "|")
    with ProcessPoolExecutor(args.workers) as pool:
        for players in (2, 3, 4):
            games = pool.map(partial(forecasts, players), range(args.games))
            print(row(players, [pair for game in games for pair in game]), flush=True)


if __name__ == "__main__":
    main()
