"""The computer's strength: seeded matches against the yardstick, and against itself. See docs/computer.md."""

import argparse
import json
import random
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from functools import partial
from math import sqrt
from pathlib import Path
from typing import NamedTuple

from rules import HouseRules, Move, Play, Record, State, apply, start, write_record
from rules.dice import Dice
from rules.engine import forced_move
from rules.strategy import Budget, Level, choose
from rules.strategy.analysis import chances
from tests.bench.computer.yardstick import old_move

QUICK_SECONDS = 0.1
Z_95 = 1.96


class Match(NamedTuple):
    """``player`` has one side and ``opponent`` the others. Only ``player`` ever has more than the quick time."""

    player: str
    opponent: str
    players: int
    games: int
    target: tuple[float, float]
    seconds: float = QUICK_SECONDS


LEVEL = (0.35, 0.65)
MATCHES = {
    "two": Match("master", "old hard", 2, 200, (0.80, 1)),
    "three": Match("master", "old hard", 3, 120, (0.55, 1)),
    "teams": Match("master", "old hard", 4, 100, (0.70, 1)),
    "time": Match("master", "master", 2, 100, (0.60, 1), seconds=1),
    "hard": Match("hard", "old hard", 2, 60, LEVEL),
    "normal": Match("normal", "old normal", 2, 100, LEVEL),
    "easy": Match("easy", "old easy", 2, 100, LEVEL),
    "hard-three": Match("hard", "old hard", 3, 30, (0.2, 0.5)),
    "normal-three": Match("normal", "old normal", 3, 60, (0.2, 0.5)),
    "easy-three": Match("easy", "old easy", 3, 60, (0.2, 0.5)),
    "hard-teams": Match("hard", "old hard", 4, 40, LEVEL),
    "normal-teams": Match("normal", "old normal", 4, 60, LEVEL),
    "easy-teams": Match("easy", "old easy", 4, 60, LEVEL),
}


class Game(NamedTuple):
    points: float
    """1 for a win, and the side's part of a shared one."""
    thinking: list[float]
    """The player's seconds for each move that was not forced."""
    record: str


def move_of(name: str, record: Record, state: State, seconds: float, seed: int) -> Move:
    """Time is the process's CPU time, so that a busy machine weakens nobody."""
    if name.startswith("old "):
        return old_move(record, name.removeprefix("old "), seconds, seed)
    return choose(state, Level(name), Budget(seconds, time.process_time), seed)


def play_game(match: Match, seed: str, number: int) -> Game:
    """Each set-up, with its dice, is played once from every side."""
    deal, turn = divmod(number, 3 if match.players == 3 else 2)
    dice, rng = Dice(f"{seed}/{match.players}/{deal}".encode()), random.Random(f"{seed}/{number}")
    record = Record(dice.setup(match.players, HouseRules()))
    state = start(record.setup)
    chances(state)  # Loading the network is on nobody's clock.
    side, thinking = state.seating.sides[turn], []
    while not state.result:
        if move := forced_move(state):
            pass
        elif state.actor.side is side:
            began = time.process_time()
            move = move_of(match.player, record, state, match.seconds, rng.getrandbits(32))
            thinking.append(round(time.process_time() - began, 4))
        else:
            move = move_of(match.opponent, record, state, QUICK_SECONDS, rng.getrandbits(32))
        play = Play(move, dice.roll(state, move))
        record, state = replace(record, plays=(*record.plays, play)), apply(state, move, play.roll).state
    return Game((side in state.result.winners) / len(state.result.winners), thinking, write_record(record))


def play_match(name: str, seed: str, games: int, folder: Path | None, pool: ProcessPoolExecutor) -> list[Game]:
    """Games that the folder's log already holds are not played again."""
    match, log = MATCHES[name], folder and folder / f"{seed}-{name}.jsonl"
    if folder:
        folder.mkdir(parents=True, exist_ok=True)
    played = [Game(*json.loads(line)) for line in log.read_text().splitlines()] if log and log.exists() else []
    for game in pool.map(partial(play_game, match, seed), range(len(played), games)):
        played.append(game)
        if log:
            with log.open("a") as file:
                print(json.dumps(game), file=file)
    return played[:games]


def wilson(share: float, games: int) -> tuple[float, float]:
    """The 95% confidence interval of a share of wins."""
    pull = Z_95**2 / games
    spread = Z_95 * sqrt(share * (1 - share) / games + pull / games / 4)
    return (share + pull / 2 - spread) / (1 + pull), (share + pull / 2 + spread) / (1 + pull)


def report(match: Match, games: list[Game]) -> bool:
    """Print the match's row of the table, and say whether it met its target."""
    points, thinking = sum(game.points for game in games), [seconds for game in games for seconds in game.thinking]
    share, (least, most) = points / len(games), match.target
    low, high = wilson(share, len(games))
    met = least <= share <= most
    cells = [
        f"{match.player} ({match.seconds:g} s) against {match.opponent}",
        match.players,
        f"{points:g} of {len(games)}",
        f"{share:.1%} ({low:.0%} to {high:.0%})",
        f"{least:.0%}{f' to {most:.0%}' if most < 1 else ''}, {'met' if met else 'MISSED'}",
        f"{sum(thinking) / len(thinking):.3f}, {max(thinking):.3f}",
    ]
    print("|", " | ".join(map(str, cells)), "|", flush=True)
    return met


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("matches", nargs="*", metavar="MATCH", help=f"any of {', '.join(MATCHES)}; all by default")
    parser.add_argument("--games", type=int, help="games for each match, instead of its own number")
    parser.add_argument("--seed", default="arena", help="use another while experimenting, to keep these games unseen")
    parser.add_argument("--log", type=Path, help="a folder that keeps each result, so that a stopped run can go on")
    parser.add_argument("--workers", type=int, default=2)
    args = parser.parse_args()
    if unknown := [name for name in args.matches if name not in MATCHES]:
        parser.error(f"no such match: {', '.join(unknown)}")
    print("| Match | Players | Won | Share (95% interval) | Target | Seconds a move: mean, longest |")
    print("| --- " * 6 + "|")
    met = []
    with ProcessPoolExecutor(args.workers) as pool:
        for name in args.matches or MATCHES:
            match = MATCHES[name]
            met.append(report(match, play_match(name, args.seed, args.games or match.games, args.log, pool)))
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
