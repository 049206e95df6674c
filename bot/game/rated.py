"""Which games count for ratings."""

from bot.game.table import Table
from bot.values.rows import Absence, Origin
from rules import HouseRules

FEWEST_ROUNDS = 5
"""A game that the house rule ends sooner is decided by the deal."""


def long_enough(rules: HouseRules) -> bool:
    return rules.rounds >= FEWEST_ROUNDS


def begins_rated(table: Table) -> bool:
    """Asked once, at the start. The answer is stored, so that no later rule changes a game's terms."""
    only_people = all(chair.starter_id for chair in table.chairs)
    return only_people and not table.game.hints and table.game.imported is None and long_enough(table.rules)


def is_rated(table: Table) -> bool:
    """Asked once, at the end. The answer is stored, so that the ratings can be rebuilt without the log."""
    history = table.replayed
    if not history or not history.state.result or not history.state.result.winners:
        return False
    all_played = {step.entry.seat for step in history.line() if step.is_turn} == set(table.seating.seats)
    return all_played and is_played_for_ratings(table)


def is_played_for_ratings(table: Table) -> bool:
    """Whether it will be rated, if all take a turn and it ends with a result."""
    over_a_time_out = any(step.entry.absence == Absence.TIMED_OUT for step in table.history.steps)
    return bool(table.game.rated) and not over_a_time_out and not _own_moderator(table)


def _own_moderator(table: Table) -> bool:
    """Whether one of its own players used a moderator's powers on it."""
    players = {stint.player for seat in table.seating.seats for stint in table.stints(seat) if stint.player}
    return any(
        step.entry.origin == Origin.MODERATOR and step.entry.player_id in players for step in table.history.steps
    )
