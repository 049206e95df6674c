"""The CPU time that Confirm spends on what a turn leaves open: ``python -m tests.bench.threats``."""

import random
import statistics
import time

from rules import HouseRules, Turn, apply, start
from rules.dice import Dice
from rules.tactics.threats import open_clans, threats
from rules.turns import until_roll
from tests.playing import random_move
from tools.puzzle_miner import greedy_move

GAMES = 40
HOUSES = {"standard": HouseRules(), "no-split": HouseRules(no_split=True), "rounds=5": HouseRules(rounds=5)}


def turns_played(seed, players, rules):
    """The position before the roll of each turn in a game."""
    rng, dice = random.Random(seed), Dice(str(seed).encode())
    state = start(dice.setup(players, rules))
    while not state.result:
        move = (random_move if rules.no_split else greedy_move)(state, rng)
        if isinstance(move, Turn):
            yield until_roll(state, move).state
        state = apply(state, move, dice.roll(state, move)).state


def milliseconds(state):
    began = time.process_time()
    open_clans(state)
    threats(state)
    return 1000 * (time.process_time() - began)


def main():
    print("| Players | Rules | Turns | Mean | p99 | Most |\n| --- | --- | --- | --- | --- | --- |")
    for players in (2, 3, 4):
        for name, rules in HOUSES.items():
            spent = [milliseconds(state) for seed in range(GAMES) for state in turns_played(seed, players, rules)]
            figures = statistics.mean(spent), statistics.quantiles(spent, n=100)[-1], max(spent)
            print(f"| {players} | {name} | {len(spent)} |", *(f"{figure:.2f} ms |" for figure in figures))


if __name__ == "__main__":
    main()
