"""The phrases that many messages share. Names come out escaped."""

from collections.abc import Iterable, Sequence

from bot.store.rows import Status
from bot.tables.history import Step
from bot.tables.table import Table
from bot.ui.markup import plain
from render.narration import castle_count, narrate, verdict
from rules import HouseRules, Seat, State
from rules.endings import rivals
from rules.engine import duty
from rules.setups import LAST_ROUND
from rules.wording import listed


def name(table: Table, seat: Seat) -> str:
    return plain(table.name(seat))


def names(table: Table, seats: Iterable[Seat] | None = None) -> list[str]:
    return [name(table, seat) for seat in (table.seating.seats if seats is None else seats)]


def matchup(table: Table) -> str:
    """``Adelheid v Pippin``, unescaped, for menus and autocomplete."""
    sides = (table.seating.seats_of(side) for side in table.seating.sides)
    return " v ".join(" & ".join(table.name(seat) for seat in seats) for seats in sides)


def house_rules(rules: HouseRules) -> str:
    chosen = {
        "no split (a turn's paladins all go to one place)": rules.no_split,
        "ends at four territories": rules.four_territories,
        f"round {rules.rounds} is the last": rules.rounds != LAST_ROUND,
    }
    on = [text for text, is_on in chosen.items() if is_on]
    return f"House rules: {'; '.join(on)}." if on else "Standard rules."


def standing(state: State) -> str:
    last = "" if state.rules.rounds == LAST_ROUND else f" of {state.rules.rounds}"
    return f"round {state.round}{last} · castles: {castle_count(state)}"


def summons(table: Table, state: State) -> str:
    """What follows the mention in a turn post: all that a lock screen needs."""
    seats = (seat for side in rivals(state, state.actor.seat) for seat in state.seating.seats_of(side))
    return f"{duty(state)} as {state.actor.side} against {listed(names(table, seats))} · {standing(state)}"


def status(table: Table, state: State | None = None) -> str:
    """Where a game stands, in a line, for anyone."""
    state = state or table.state
    if state.result:
        return f"{verdict(state, names(table))} Castles: {castle_count(state)}."
    if table.callers_move and state is table.state:
        return f"**Your move:** {summons(table, state)}"
    asleep = "Dormant: " if table.game.status is Status.DORMANT else ""
    return f"{asleep}{name(table, state.actor.seat)} is to {duty(state)} · {standing(state)}"


def story(table: Table, steps: Sequence[Step]) -> list[str]:
    """What happened in a stretch of the log."""
    lines = narrate((event for step in steps for event in step.events), names(table))
    return lines + [f"{name(table, s.entry.seat)} resigned." for s in steps if not s.play and s.entry.seat]
