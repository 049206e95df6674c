"""Where a game stands, in the words that the picture and the text board share."""

from rules.setups import LAST_ROUND
from rules.state import Ending, State
from rules.wording import counted


def last_round(state: State) -> int | None:
    """The last round, if it is worth knowing: a house rule sets it, or it is near."""
    last = state.rules.rounds
    return last if last < LAST_ROUND or last - state.round < 10 else None


def why_over(state: State, reason: Ending) -> str:
    return {
        Ending.CASTLES: "all castles built",
        Ending.TERRITORIES: f"{counted(len(state.territories), 'territory', 'territories')} left",
        Ending.ROUNDS: "last round played",
        Ending.RESIGNED: "by resignation",
        Ending.CLAIMED: "claimed on time",
        Ending.AWARDED: "by award",
        Ending.ABANDONED: "abandoned",
    }[reason]
