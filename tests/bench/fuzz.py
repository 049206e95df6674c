"""Fuzzes every parser for crashes, and at its full length limit for cost: ``python -m tests.bench.fuzz [TEXTS]``."""

import random
import sys

from tests.fuzzing import PARSERS, cost, growth, is_linear, pumped, spliced


def main(texts):
    faults = 0
    for name, parser in PARSERS.items():
        rng, worst = random.Random(f"long {name}"), 0.0
        cost(parser, parser.samples[0])  # Loads what is loaded on first need.
        try:
            for _ in range(texts):
                worst = max(worst, cost(parser, spliced(parser, rng)))
            for _ in range(texts // 50):
                parts = pumped(parser, rng)
                works = growth(parser, *parts, parser.most)
                worst = max(worst, works[-1].seconds)
                if not is_linear(*works) or works[-1].seconds > 1:
                    faults += 1
                    print(f"{name}: {works}, repeating {parts[1]!r} after {parts[0][-30:]!r}")
        except Exception as error:
            faults += 1
            print(f"{name}: {error!r}", *error.__notes__)
        print(f"{name:18} worst {worst * 1000:6.1f} ms of CPU", flush=True)
    return faults


if __name__ == "__main__":
    sys.exit(1 if main(int(sys.argv[1]) if sys.argv[1:] else 10_000) else 0)
