"""What the next roll must bring the player to act, clan by clan, and how likely that is."""

from dataclasses import dataclass
from fractions import Fraction
from math import comb

from rules.forecast import short_of_control
from rules.pieces import CLANS, FACES, Clan
from rules.state import State
from rules.tactics.threats import short_of_safety

SERVES = Fraction(2, len(FACES))
"""A die yields a wanted clan if it shows that clan or a crown."""


@dataclass(frozen=True, slots=True)
class Prospect:
    """A clan that the player might take with their next turn."""

    clan: Clan
    back: bool
    """Whether it is theirs now, and this is to take it back from a rival who brings all that they can."""
    to_roll: int
    """How many must be rolled, beyond those in the reserve."""
    chance: Fraction
    """Nought if one turn cannot place enough."""


def chance_of(wanted: int, dice: int) -> Fraction:
    """The chance that so many dice yield at least so many of one clan."""
    terms = (comb(dice, n) * SERVES**n * (1 - SERVES) ** (dice - n) for n in range(wanted, dice + 1))
    return sum(terms, Fraction())


def rolls_for_a_turn(state: State) -> bool:
    """Whether the player to act can get another turn, so that their roll matters."""
    return not state.result and state.round < state.rules.rounds


def prospects(state: State) -> list[Prospect]:
    """The clans that are not the side's, as the courts stand, and the player's own that a rival can take."""
    player, due, found = state.actor, state.seating.per_turn, []
    for clan in CLANS:
        back = state.control[clan] == player.seat
        if back:
            if not (behind := short_of_safety(state, clan)):
                continue
            short = behind + 1
        elif clan in state.clans(player.side):
            continue
        else:
            short = short_of_control(state, player.seat, clan)
        to_roll = max(0, short - player.reserve[clan])
        found.append(Prospect(clan, back, to_roll, chance_of(to_roll, due) if short <= due else Fraction()))
    return found
