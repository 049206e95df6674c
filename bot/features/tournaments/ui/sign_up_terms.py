"""A tournament that is not yet opened, in a button's id. The name may take 60 of its 100 characters."""

from dataclasses import dataclass

from bot.features.tournaments.services.organising import LONGEST_NAME, TournamentNameError
from bot.features.tournaments.ui.actions import TournamentAction
from bot.ui.messages.button_ids import Press
from rules import HouseRules


@dataclass(frozen=True, slots=True)
class Terms:
    name: str
    pace: int
    pool_size: int
    at_once: int
    rules: HouseRules


def press_for(terms: Terms, starts_at: int) -> Press:
    name, rules = " ".join(terms.name.split()), terms.rules
    if not 0 < len(name) <= LONGEST_NAME:
        raise TournamentNameError(LONGEST_NAME)
    small = f"{terms.pool_size:x}{terms.at_once:x}{rules.no_split:x}{rules.four_territories:x}{rules.rounds:x}"
    return Press(TournamentAction.SIGN_UP, argument=f"{starts_at:x} {terms.pace:x} {small} {name}")


def read(press: Press) -> tuple[Terms, int]:
    """The terms and the start."""
    starts_at, pace, small, name = press.argument.split(" ", 3)
    pool_size, at_once, no_split, four_territories = (int(figure, 16) for figure in small[:4])
    rules = HouseRules(bool(no_split), bool(four_territories), int(small[4:], 16))
    return Terms(name, int(pace, 16), pool_size, at_once, rules), int(starts_at, 16)
