"""The five promises through many random games, and then with each old fault put back."""

import argparse
import sys
import time

from tests.bot.game.promises import private
from tests.bot.game.promises.counts import never_reached, report
from tests.bot.game.promises.machine import explore
from tests.bot.game.promises.old_faults import OLD_FAULTS, PRIVATE_FAULTS, hunt


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.ArgumentDefaultsHelpFormatter)
    parser.add_argument("--runs", type=int, default=500, help="of up to 50 steps each")
    parser.add_argument("--seed", type=int, default=1, help="the tests use 0")
    parser.add_argument("--shrink", action="store_true", help="shorten a failing run, which takes minutes")
    options = parser.parse_args()
    counts = explore(options.runs, options.seed, shrink=options.shrink)
    print(report(counts))
    failures = [f"never reached: {event}" for event in never_reached(counts)]
    counts = explore(options.runs, options.seed, shrink=options.shrink, evening=private.PrivateEvening)
    print(f"In private games: {counts['steps']} steps, with {counts['refused']} refusals of a direct message")
    failures += [f"never reached in private games: {event}" for event in private.EVENTS if not counts[event]]
    for fault, (promise, *_) in (OLD_FAULTS | PRIVATE_FAULTS).items():
        error = hunt(fault, runs=1000)
        print(f"With the fault that {fault}: {error or 'nothing found'}")
        if not error or error.promise != promise:
            failures.append(f"not found: {fault}")
    print(f"{time.process_time():.0f} CPU seconds")
    if failures:
        sys.exit("\n".join(failures))


if __name__ == "__main__":
    main()
