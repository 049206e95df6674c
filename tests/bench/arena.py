"""The computer's strength: seeded matches against the baselines and between its levels. See docs/computer.md."""

import argparse
import random
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from math import sqrt
from typing import NamedTuple

from rules import HouseRules, Move, State, apply, start
from rules.dice import Dice
from rules.strategy import USUAL_SECONDS, Budget, Level, choose
from tests.bench.baselines import greedy, two_ply

QUICK_SECONDS = 0.1
Z_95 = 1.96


class Match(NamedTuple):
    """``player`` has one side and ``opponent`` the others. Only ``player`` ever has more than the quick time."""

    player: str
    opponent: str
    players: int
    games: int
    target: float | None
    seconds: float = QUICK_SECONDS


MATCHES = {
    "greedy": Match("hard", "greedy", 2, 200, 0.95),
    "two-ply": Match("hard", "two-ply", 2, 200, 0.65),
    "normal": Match("hard", "normal", 2, 100, 0.70),
    "easy": Match("normal", "easy", 2, 100, 0.70),
    "three": Match("hard", "greedy", 3, 100, 0.70),
    "teams": Match("hard", "greedy", 4, 100, 0.90),
    "baselines": Match("two-ply", "greedy", 2, 100, None),
}
LONG_MATCH = Match("hard", "two-ply", 2, 40, 0.75, USUAL_SECONDS)


class Game(NamedTuple):
    points: float
    """1 for a win, and the side's part of a shared one."""
    thinking: list[float]
    """The player's seconds for each move."""


def move_of(name: str, state: State, seconds: float, rng: random.Random) -> Move:
    """Time is the process's CPU time, so that a busy machine weakens nobody."""
    if name == "greedy":
        return greedy(state, rng)
    if name == "two-ply":
        return two_ply(state, seconds, time.process_time)
    return choose(state, Level(name), Budget(seconds, time.process_time), rng.getrandbits(32))


def play_game(match: Match, seed: str, number: int) -> Game:
    """Each set-up, with its dice, is played once from every side."""
    deal, turn = divmod(number, 3 if match.players == 3 else 2)
    dice, rng = Dice(f"{seed}/{match.players}/{deal}".encode()), random.Random(f"{seed}/{number}")
    state = start(dice.setup(match.players, HouseRules()))
    side, thinking = state.seating.sides[turn], []
    while not state.result:
        if state.actor.side is side:
            began = time.process_time()
            move = move_of(match.player, state, match.seconds, rng)
            thinking.append(time.process_time() - began)
        else:
            move = move_of(match.opponent, state, QUICK_SECONDS, rng)
        state = apply(state, move, dice.roll(state, move)).state
    return Game((side in state.result.winners) / len(state.result.winners), thinking)


def wilson(share: float, games: int) -> tuple[float, float]:
    """The 95% confidence interval of a share of wins."""
    pull = Z_95**2 / games
    spread = Z_95 * sqrt(share * (1 - share) / games + pull / games / 4)
    return (share + pull / 2 - spread) / (1 + pull), (share + pull / 2 + spread) / (1 + pull)


def report(match: Match, games: list[Game]) -> bool:
    """Print the match's row of the table, and say whether it met its target."""
    points, thinking = sum(game.points for game in games), [seconds for game in games for seconds in game.thinking]
    share = points / len(games)
    low, high = wilson(share, len(games))
    met = match.target is None or share >= match.target
    cells = [
        f"{match.player} ({match.seconds:g} s) against {match.opponent}",
        match.players,
        f"{points:g} of {len(games)}",
        f"{share:.1%} ({low:.0%} to {high:.0%})",
        "none" if match.target is None else f"{match.target:.0%}, {'met' if met else 'MISSED'}",
        f"{sum(thinking) / len(thinking):.3f}, {max(thinking):.3f}",
    ]
    print("|", " | ".join(map(str, cells)), "|", flush=True)
    return met


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("matches", nargs="*", metavar="MATCH", help=f"any of {', '.join(MATCHES)}; all by default")
    parser.add_argument("--long", action="store_true", help="play only the match with hard at its usual time")
    parser.add_argument("--games", type=int, help="games for each match, instead of its own number")
    parser.add_argument("--seed", default="arena", help="use another while experimenting, to keep these games unseen")
    parser.add_argument("--workers", type=int, default=2)
    args = parser.parse_args()
    if unknown := [name for name in args.matches if name not in MATCHES]:
        parser.error(f"no such match: {', '.join(unknown)}")
    matches = [LONG_MATCH] if args.long else [MATCHES[name] for name in args.matches or MATCHES]
    print("| Match | Players | Won | Share (95% interval) | Target | Seconds a move: mean, longest |")
    print("| --- " * 6 + "|")
    with ProcessPoolExecutor(args.workers) as pool:
        met = [
            report(match, list(pool.map(partial(play_game, match, args.seed), range(args.games or match.games))))
            for match in matches
        ]
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
