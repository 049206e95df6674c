"""Learn the evaluation by self-play. Stop it at any time: the same command goes on where it was."""

import argparse
from dataclasses import replace
from pathlib import Path

from threadpoolctl import threadpool_limits

from tools.training.learning import Units
from tools.training.stages import Stage, train, train_scout


def narrow(generations: int, games: int) -> Stage:
    return Stage(Units(32, 32, 128, 32), generations, games, rate=3e-3, batch=512, passes=4)


def wide(generations: int, games: int) -> Stage:
    return Stage(Units(56, 64, 160, 48), generations, games, rate=2e-3, batch=768, passes=3)


def finer(generations: int) -> Stage:
    return replace(wide(generations, 400), rate=1.2e-3, batch=1024)


SHIPPED: dict[int, tuple[Stage, ...]] = {
    2: (narrow(150, 400), wide(300, 400)),
    3: (narrow(60, 250), wide(220, 250), finer(320), finer(260)),
    4: (narrow(60, 250), wide(100, 250), finer(180)),
}
"""By players: the stages that made the shipped weights."""
SCOUT_GAMES, SCOUT_STEPS = {2: 900, 3: 350, 4: 600}, 10_000


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, nargs="+", choices=SHIPPED, default=list(SHIPPED))
    parser.add_argument("--generations", type=int, help="in the last stage, instead of as many as were shipped")
    parser.add_argument("--games", type=int, help="in each generation")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--folder", type=Path, default=Path("build/training"), help="where progress is kept")
    parser.add_argument("--out", type=Path, default=Path("data/weights"), help="where the finished weights go")
    args = parser.parse_args()
    threadpool_limits(1)
    for players in args.players:
        *first, last = (replace(stage, games=args.games or stage.games) for stage in SHIPPED[players])
        stages = *first, replace(last, generations=args.generations or last.generations)
        for line in train(players, stages, args.seed, args.folder, args.out):
            print(line, flush=True)
        print(train_scout(players, args.games or SCOUT_GAMES[players], SCOUT_STEPS, args.seed, args.out), flush=True)


if __name__ == "__main__":
    main()
