"""The computer's strength: seeded matches between its levels. See docs/developers/computer.md."""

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

from rules import HouseRules, Play, Record, apply, start, write_record
from rules.dice import Dice
from rules.engine import forced_move
from rules.strategy import Budget, Level, choose
from rules.strategy.analysis import chances

AS_A_HINT = Budget(nodes=6000)
Z_95 = 1.96


class Match(NamedTuple):
    """``player`` has one side and ``opponent`` the others."""

    player: Level
    opponent: Level
    players: int
    games: int
    budgets: tuple[Budget, Budget] = (AS_A_HINT, AS_A_HINT)
    """The player's and the opponent's. With nodes, the games are the same however busy the machine is."""

    @property
    def title(self) -> str:
        player, opponent = (f" ({budget.seconds:g} s)" if budget != AS_A_HINT else "" for budget in self.budgets)
        return f"{self.player}{player} against {self.opponent}{opponent}"


MATCHES = {
    "normal": Match(Level.NORMAL, Level.EASY, 2, 100),
    "normal-three": Match(Level.NORMAL, Level.EASY, 3, 60),
    "normal-teams": Match(Level.NORMAL, Level.EASY, 4, 60),
    "hard": Match(Level.HARD, Level.NORMAL, 2, 100),
    "hard-three": Match(Level.HARD, Level.NORMAL, 3, 60),
    "hard-teams": Match(Level.HARD, Level.NORMAL, 4, 60),
    "master": Match(Level.MASTER, Level.HARD, 2, 40),
    "master-three": Match(Level.MASTER, Level.HARD, 3, 30),
    "master-teams": Match(Level.MASTER, Level.HARD, 4, 20),
    "time": Match(Level.MASTER, Level.MASTER, 2, 100, (Budget(1, time.process_time), Budget(0.1, time.process_time))),
}
USUAL = [name for name in MATCHES if name != "time"]


class Game(NamedTuple):
    points: float
    """1 for a win, and the side's part of a shared one."""
    record: str


def sides(players: int) -> int:
    return 3 if players == 3 else 2


def play_game(match: Match, seed: str, number: int) -> Game:
    """Each set-up, with its dice, is played once from every side."""
    deal, turn = divmod(number, sides(match.players))
    dice, rng = Dice(f"{seed}/{match.players}/{deal}".encode()), random.Random(f"{seed}/{number}")
    record = Record(dice.setup(match.players, HouseRules()))
    state = start(record.setup)
    chances(state)  # Loading the network is on nobody's clock.
    side = state.seating.sides[turn]
    while not state.result:
        mine = state.actor.side is side
        level, budget = (match.player, match.budgets[0]) if mine else (match.opponent, match.budgets[1])
        move = forced_move(state) or choose(state, level, budget, rng.getrandbits(32))
        play = Play(move, dice.roll(state, move))
        record, state = replace(record, plays=(*record.plays, play)), apply(state, move, play.roll).state
    return Game((side in state.result.winners) / len(state.result.winners), write_record(record))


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
    """Print the match's row of the table, and say whether the player is shown to be the stronger."""
    points = sum(game.points for game in games)
    low, high = wilson(points / len(games), len(games))
    stronger = low > 1 / sides(match.players)
    share = f"{points / len(games):.0%} ({low:.0%} to {high:.0%})"
    cells = match.title, match.players, f"{points:g} of {len(games)}", share, "yes" if stronger else "NOT SHOWN"
    print("|", " | ".join(map(str, cells)), "|", flush=True)
    return stronger


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("matches", nargs="*", metavar="MATCH", help=f"any of {', '.join(USUAL)} (the default), or time")
    parser.add_argument("--games", type=int, help="games for each match, instead of its own number")
    parser.add_argument("--seed", default="arena", help="use another while experimenting, to keep these games unseen")
    parser.add_argument("--log", type=Path, help="a folder that keeps each result, so that a stopped run can go on")
    parser.add_argument("--workers", type=int, default=2)
    args = parser.parse_args()
    if unknown := [name for name in args.matches if name not in MATCHES]:
        parser.error(f"no such match: {', '.join(unknown)}")
    print("| Match | Players | Won | Share (95% interval) | Stronger |")
    print("| --- " * 5 + "|")
    met = []
    with ProcessPoolExecutor(args.workers) as pool:
        for name in args.matches or USUAL:
            match = MATCHES[name]
            met.append(report(match, play_match(name, args.seed, args.games or match.games, args.log, pool)))
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
