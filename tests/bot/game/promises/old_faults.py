"""Faults that the bot once had, or might have had, to put back and so show that the property test can fail."""

import pytest

from bot.game import access, play, readers, seats
from bot.game.clocks import excuses
from bot.game.voting import votes
from bot.services.uptime import Uptime
from bot.ui.discord_api import membership
from bot.values.quiet_hours import QuietHours
from tests.bot.game.promises.machine import Evening, explore
from tests.bot.game.promises.private import PrivateEvening
from tests.bot.game.promises.referee import BrokenPromiseError

_take = seats.take


def _take_with_a_fresh_clock(table, seat):
    _take(table, seat)
    if seat == table.game.to_act:
        play.begin_wait(table)


async def _always_inside(member, thread_id):
    return True


def _only_the_player_to_act(table, happening, chairs_before):
    return [table.acting.person.id] if table.acting and table.acting.person else []


# For each: the promise that it breaks, and what to replace with what.
OLD_FAULTS = {
    "a deadline falls in quiet hours": (1, QuietHours, "spare", lambda self, deadline: deadline),
    "a suspended host's time counts": (1, Uptime, "pulse", lambda self: None),
    "retaking a seat gives a fresh clock": (2, seats, "take", _take_with_a_fresh_clock),
    "a vote waits for someone who has left": (4, votes, "settle", lambda table: None),
    "an empty seat wins": (4, seats, "deserted", lambda table: []),
    "a time-out is not noticed": (1, access, "is_new_time_out", lambda *_: False),
    "a private thread is open to all": (1, membership, "_is_inside", _always_inside),
    "hiding stops a clock for ever": (2, excuses, "_MOST_SECONDS", 10**9),
    "erasure gives a fresh clock": (2, seats, "_needs_a_yes", lambda table: False),
    "a silent partner blocks a claim": (4, votes, "_time_to_answer", lambda *_: 10**12),
    "a substitute resigns for a team": (4, seats, "stands_in", lambda table: False),
}


PRIVATE_FAULTS = {
    "closed direct messages stop no clock": (1, access, "note_direct_messages", lambda *_: None),
    "closed direct messages stop a clock for ever": (2, excuses, "_MOST_SECONDS", 10**9),
    "only the player to act is told": (3, readers, "of", _only_the_player_to_act),
}


def hunt(fault, runs):
    """The broken promise that the test finds with this fault put back, if any."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(*(OLD_FAULTS | PRIVATE_FAULTS)[fault][1:])
        try:
            explore(runs, evening=PrivateEvening if fault in PRIVATE_FAULTS else Evening)
        except BrokenPromiseError as error:
            return error
    return None
