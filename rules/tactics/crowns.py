"""What a crown of each clan would do for the player's next turn, as the courts and the rivals' reserves stand."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto

from rules.forecast import short_of_control
from rules.pieces import CLANS, Clan
from rules.state import State
from rules.tactics.odds import rolls_for_a_turn
from rules.tactics.threats import is_yet_to_move, open_clans, short_of_safety


class Aim(Enum):
    TAKE = auto()
    HOLD = auto()
    """A rival can take the clan, but the player may move before them."""
    WIN_BACK = auto()
    """A rival who moves before the player can take it."""


@dataclass(frozen=True, slots=True)
class CrownUse:
    aim: Aim
    short: int | None
    """How many more the reserve needs; None if one turn cannot place enough."""


def crown_uses(state: State, named: Sequence[Clan] = ()) -> dict[Clan, CrownUse | None]:
    """None for a clan that is a partner's, or out of the rivals' reach. ``named`` count as in the reserve.

    It is empty for starting crowns, when no court has anything, and where no turn follows.
    """
    if state.laying or not rolls_for_a_turn(state):
        return {}
    return {clan: _use(state, clan, state.actor.reserve[clan] + named.count(clan)) for clan in CLANS}


def _use(state: State, clan: Clan, held: int) -> CrownUse | None:
    takers = [state.player(seat) for seat, clans in open_clans(state).items() if clan in clans]
    if clan not in state.clans(state.actor.side):
        aim, needed = Aim.TAKE, short_of_control(state, state.actor.seat, clan)
    elif any(is_yet_to_move(state, taker) for taker in takers):
        aim, needed = Aim.WIN_BACK, short_of_safety(state, clan) + 1
    elif takers:
        aim, needed = Aim.HOLD, short_of_safety(state, clan)
    else:
        return None
    return CrownUse(aim, max(0, needed - held) if needed <= state.seating.per_turn else None)
