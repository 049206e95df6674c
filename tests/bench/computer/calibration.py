"""Whether the analysis's chances come true in the arena's games. See docs/developers/computer.md."""

import argparse
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

from rules import Phase, Record, Turn, read_record
from rules.records import outcomes
from rules.strategy.analysis import chances
from tests.bench.computer.arena import MATCHES, play_match

FIFTHS = 5


class Forecast(NamedTuple):
    chance: float
    won: float


def forecasts(record: Record) -> list[Forecast]:
    """For each side, at the start and after every turn but the last, once its crowns are named."""
    states = [outcome.state for outcome in outcomes(record)]
    turns = [index + 1 for index, play in enumerate(record.plays[:-1]) if isinstance(play.move, Turn)]
    moments = [0, *(index + (states[index].phase is Phase.CROWNS) for index in turns)]
    result = chances(states[-1]).values()
    return [Forecast(*pair) for at in moments for pair in zip(chances(states[at]).values(), result, strict=True)]


def report(title: str, games: list[list[Forecast]]) -> None:
    made, cells = [forecast for game in games for forecast in game], []
    for fifth in range(FIFTHS):
        inside = [each for each in made if min(int(each.chance * FIFTHS), FIFTHS - 1) == fifth]
        cells.append(" / ".join(f"{fmean(column):.0%}" for column in zip(*inside, strict=True)))
    brier = fmean((each.chance - each.won) ** 2 for each in made)
    print("|", " | ".join([title, str(len(games)), *cells, f"{brier:.3f}"]), "|", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--match", choices=MATCHES, default="time", help="the chances assume equal players")
    parser.add_argument("--log", type=Path, help="the arena's folder of results, so that they are not played again")
    parser.add_argument("--games", type=int, help="instead of the match's own number")
    parser.add_argument("--seed", default="arena")
    parser.add_argument("--workers", type=int, default=2)
    args = parser.parse_args()
    match = MATCHES[args.match]
    ranges = " | ".join(f"{100 * n // FIFTHS} to {100 * (n + 1) // FIFTHS}%" for n in range(FIFTHS))
    print(f"Predicted / observed\n\n| Play | Games | {ranges} | Brier score |\n{'| --- ' * (FIFTHS + 3)}|")
    with ProcessPoolExecutor(args.workers) as pool:
        played = play_match(args.match, args.seed, args.games or match.games, args.log, pool)
        records = [read_record(game.record.encode()) for game in played]
        report(f"{match.title}, {match.players} players", list(pool.map(forecasts, records)))


if __name__ == "__main__":
    main()
