"""The moves that the computer chooses between, each with the position it leads to and a first opinion of it."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from rules.moves import LayDisc, Move, NameCrowns
from rules.pieces import CLANS
from rules.state import Phase, State
from rules.strategy.budget import BudgetSpentError, Meter
from rules.strategy.candidates import likely_plans, variations
from rules.strategy.evaluation import Evaluator
from rules.strategy.heaps import picks
from rules.strategy.model import Plan, Position, lay, legal_discs, play, take, turn_of

VARIANTS = 4
PLANS = 120
VARIED = 4
"""How many of the best plans also have their paladins tried in every territory."""
ALIKE = 3
"""How many turns are kept that have the same stop, the same castles and the same control."""


class Option(NamedTuple):
    chance: float
    move: Move
    after: Position


def options(state: State, position: Position, evaluator: Evaluator, meter: Meter) -> list[Option]:
    """At least one legal move, whatever the budget; the best first."""
    if state.phase is Phase.TURN:
        return _turns(position, evaluator, meter)
    side = position.table.side_of[state.actor.seat - 1]
    found: list[Option] = []
    with suppress(BudgetSpentError):
        for move, after in _crowns(state, position) if state.phase is Phase.CROWNS else _discs(state, position):
            found.append(Option(evaluator.chances(after)[side], move, after))
            meter.spend(1)
    return sorted(found, key=lambda option: -option.chance)


def _discs(state: State, position: Position) -> Iterator[tuple[Move, Position]]:
    return ((LayDisc(state.actor.seat, disc), lay(position, disc)) for disc in legal_discs(position))


def _crowns(state: State, position: Position) -> Iterator[tuple[Move, Position]]:
    seat, crowns = state.actor.seat, state.actor.crowns
    for named in picks((crowns,) * len(CLANS), crowns):
        clans = tuple(clan for clan in CLANS for _ in range(named[clan]))
        yield NameCrowns(seat, clans), take(position, seat - 1, named)


def _turns(position: Position, evaluator: Evaluator, meter: Meter) -> list[Option]:
    side = position.table.side_of[position.actor]
    weighed: dict[Plan, tuple[float, Position]] = {}

    def weigh(plan: Plan) -> None:
        after = play(position, plan)
        weighed[plan] = evaluator.chances(after)[side], after
        meter.spend(1)

    def ranked() -> list[Plan]:
        return sorted(weighed, key=lambda plan: -weighed[plan][0])

    with suppress(BudgetSpentError):
        for plan in likely_plans(position, VARIANTS)[:PLANS]:
            weigh(plan)
        for plan in [plan for plan in ranked() if plan.sent][:VARIED]:
            for variation in variations(position, plan):
                if variation not in weighed:
                    weigh(variation)
    kept: list[Option] = []
    kinds: Counter[object] = Counter()
    for plan in ranked():
        chance, after = weighed[plan]
        kind = (plan.steps, after.castles, after.control)
        kinds[kind] += 1
        if kinds[kind] <= ALIKE:
            kept.append(Option(chance, turn_of(position, plan), after))
    return kept
