"""What a run of the property test must have reached, if it is to mean anything."""

from bot.values.rows import Absence, Motion
from tests.bot.game.promises.stonewalling import WAYS
from tests.bot.game.promises.venue import OUTAGES

KINDS = {
    "games": ["2 players", "3 players", "4 players", "with a pace", "with no pace", "with computers"],
    "away": ["in time", "after the deadline", "back"],
    "access": ["gone", "shut out", "sees"],
    "channel shut": ["seen", "unnoticed"],
    "time-out": ["given", "lifted"],
    "found": ["channel shut", "shut out", "put out of a private thread", "timed out", "a time-out that is over"],
    "outage": OUTAGES,
    "seat": ["opened", "resigned", "retaken", "substitute", "a substitute resigned", "admitted after an erasure"],
    "carried": [*Motion, "when the last voter left", "by silence", "the computer sits after a no"],
    "claim": [why for why in Absence if why is not Absence.WITHDRAWN],
    "moderator": ["open seat", "move", "extend", "end", "award"],
    "overcome": WAYS,
    "ended": ["on the board", "resigned", "claimed", "awarded", "abandoned"],
}
EVENTS = [
    *("runs", "steps", "moves", "time passes", "quiet hours changed", "posts delayed", "restored", "dormant"),
    *("resumed", "deadline missed", "deadline spared by quiet hours", "last call heard", "waited for", "votes"),
    *("declined", "refusals", "rated", "unrated", "excuses used up", "erased", "plans made", "disc laid by a plan"),
    "planned disc taken back",
    *(f"{group}: {kind}" for group, kinds in KINDS.items() for kind in kinds),
]


def never_reached(counts):
    return [event for event in EVENTS if not counts[event]]


def report(counts):
    return "\n".join(f"{event:<44}{counts[event]:>7}" for event in EVENTS)
