"""Finding a win in one turn, exactly."""

from collections.abc import Iterator

from rules.strategy.heaps import picks, splits, without
from rules.strategy.model import EMPTY, Plan, Position, control_after, play


def winning_plan(position: Position) -> Plan | None:
    """A turn that wins at once, shared with as few sides as can be, if any legal turn does."""
    side = position.table.side_of[position.actor]
    best, sharing = None, position.table.sides + 1
    for steps in range(1, position.laid[position.actor] + 1):
        if not _may_end(position, steps):
            continue
        for plan in _distinct_plans(position, steps):
            winners = play(position, plan).winners
            if winners == (side,):
                return plan
            if side in winners and len(winners) < sharing:
                best, sharing = plan, len(winners)
    return best


def _may_end(position: Position, steps: int) -> bool:
    """Whether this stop could end the game, other than by a rival's last castle."""
    table, ring = position.table, position.ring
    _, size, _, _ = ring[(steps - 1) % len(ring)]
    return (
        position.last_turn
        or len(ring) - 2 <= table.final_territories
        or position.castles[table.side_of[position.actor]] + size >= table.castles
    )


def _distinct_plans(position: Position, steps: int) -> Iterator[Plan]:
    """A turn for each pair of control and paladins on the stop: nothing else bears on how this turn ends."""
    table, ring = position.table, position.ring
    stop, elsewhere = (steps - 1) % len(ring), steps % len(ring)
    seen = set()
    for court, rest, left in splits(position.reserves[position.actor], table.per_turn, table.no_split):
        control = control_after(position, court)
        for number in (left, 0) if table.no_split else range(left, -1, -1):
            for on_stop in picks(rest, number):
                if (control, on_stop) not in seen:
                    seen.add((control, on_stop))
                    groups = ((stop, on_stop), (elsewhere, picks(without(rest, on_stop), left - number)[0]))
                    yield Plan(court, tuple(group for group in groups if group[1] != EMPTY), steps)
