"""A short run of ``python -m tests.bench.promises``. With ``-s`` it prints its counts."""

import pytest

from tests.bot.game.promises import private
from tests.bot.game.promises.counts import never_reached, report
from tests.bot.game.promises.machine import explore
from tests.bot.game.promises.old_faults import OLD_FAULTS, PRIVATE_FAULTS, hunt


def test_the_five_promises_hold_whatever_happens():
    counts = explore(runs=90)
    print(report(counts))
    assert never_reached(counts) == []


def test_they_hold_in_private_games_too():
    counts = explore(runs=50, evening=private.PrivateEvening)
    assert [event for event in private.EVENTS if not counts[event]] == []


@pytest.mark.parametrize(
    "fault",
    [
        "a deadline falls in quiet hours",
        "retaking a seat gives a fresh clock",
        "a vote waits for someone who has left",
        "a time-out is not noticed",
        "a silent partner blocks a claim",
        *PRIVATE_FAULTS,
    ],
)
def test_an_old_fault_that_is_put_back_is_found(fault):
    error = hunt(fault, runs=300)
    assert error
    assert error.promise == (OLD_FAULTS | PRIVATE_FAULTS)[fault][0]
