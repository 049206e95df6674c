"""Easy: a newcomer who grabs the castle in sight, does not count the rivals' reserves, and overlooks things."""

import random

from rules.moves import LayDisc, Move, NameCrowns
from rules.pieces import CLANS
from rules.state import Phase, State
from rules.strategy.candidates import likely_plans
from rules.strategy.model import Plan, Position, legal_discs, play, turn_of

NOTICED = 0.7
"""The chance of looking at any one stop."""
CLAN_WORTH = 0.4
COURT_WORTH = 0.1
WHIM = 0.3
"""The deviation, in castles, of the error in judging a turn."""
CONSIDERED = 40


def novice_move(state: State, position: Position, rng: random.Random) -> Move:
    """High discs while they last, crowns for the clans it has most of, and the turn that looks best right now."""
    player = state.actor
    if state.phase is Phase.CROWNS:
        liking = [1 + count**2 for count in (player.court + player.reserve).counts]
        return NameCrowns(player.seat, tuple(sorted(rng.choices(CLANS, liking, k=player.crowns))))
    if state.phase is Phase.DISC:
        discs = legal_discs(position)
        return LayDisc(player.seat, rng.choices(discs, [disc**2 for disc in discs])[0])
    plans = likely_plans(position, 1)
    noticed = {steps for steps in range(1, position.laid[position.actor] + 1) if rng.random() < NOTICED}
    seen = [plan for plan in plans if plan.steps in noticed] or plans
    return turn_of(position, max(seen[:CONSIDERED], key=lambda plan: _appeal(position, plan) + rng.gauss(0, WHIM)))


def _appeal(position: Position, plan: Plan) -> float:
    after, side_of = play(position, plan), position.table.side_of
    side = side_of[position.actor]
    if after.winners:
        return position.table.castles * (2 if side in after.winners else -2)
    lead = after.castles[side] - max(castles for other, castles in enumerate(after.castles) if other != side)
    return lead + CLAN_WORTH * sum(side_of[seat] == side for seat in after.control) + COURT_WORTH * sum(plan.court)
