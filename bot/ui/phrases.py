"""The phrases that many messages share. Names come out escaped."""

from collections.abc import Iterable, Sequence
from itertools import groupby

from bot.store.rows import Entry, EntryKind, SeatChange, Status
from bot.tables import clocks
from bot.tables.history import Step
from bot.tables.table import Table
from bot.ui.markup import moment, plain
from bot.ui.times import span
from render.narration import castle_count, narrate, verdict
from rules import Seat, State
from rules.endings import rivals
from rules.engine import duty
from rules.notation import read_result
from rules.setups import LAST_ROUND
from rules.state import Ending
from rules.wording import listed


def name(table: Table, seat: Seat) -> str:
    return plain(table.name(seat))


def names(table: Table, seats: Iterable[Seat] | None = None) -> list[str]:
    return [name(table, seat) for seat in (table.seating.seats if seats is None else seats)]


def names_in(table: Table, steps: Sequence[Step]) -> list[str]:
    """The names for these moves. A substitute is not credited with what their predecessor did."""
    seated = {chair.seat: chair.person and chair.person.id for chair in table.chairs}
    earlier = {s.entry.seat for s in steps if s.play and s.entry.player_id not in (None, seated[s.play.move.seat])}
    return [f"Seat {seat}'s earlier player" if seat in earlier else name(table, seat) for seat in table.seating.seats]


def matchup(table: Table) -> str:
    """``Adelheid v Pippin``, unescaped, for menus and autocomplete."""
    if not table.game.setup:
        return ", ".join(table.name(chair.seat) for chair in table.chairs) or "An empty lobby"
    sides = (table.seating.seats_of(side) for side in table.seating.sides)
    return " v ".join(" & ".join(table.name(seat) for seat in seats) for seats in sides)


def terms(table: Table) -> str:
    """What was agreed when the game was opened."""
    rules, game = table.rules, table.game
    chosen = {
        "no split (a turn's paladins all go to one place)": rules.no_split,
        "ends at four territories": rules.four_territories,
        f"round {rules.rounds} is the last": rules.rounds != LAST_ROUND,
    }
    on = [text for text, is_on in chosen.items() if is_on]
    parts = [
        f"House rules: {'; '.join(on)}." if on else "Standard rules.",
        f"{span(game.pace)} for each move." if game.pace else "",
        "Hints are on." if game.hints else "",
        "It continues an imported record, unrated." if game.imported is not None else "",
    ]
    return " ".join(filter(None, parts))


def clock(table: Table) -> list[str]:
    """The deadline, and who is away."""
    lines = [f"Due {moment(at)}, {moment(at, 'f')}."] if (at := clocks.deadline(table)) else []
    away = {chair.seat: clocks.away_until(table, chair) for chair in table.chairs}
    return lines + [f"{name(table, seat)} is away until {moment(until, 'D')}." for seat, until in away.items() if until]


def standing(state: State) -> str:
    last = "" if state.rules.rounds == LAST_ROUND else f" of {state.rules.rounds}"
    return f"round {state.round}{last} · castles of {state.seating.castles}: {castle_count(state)}"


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
    lines: list[str] = []
    for are_moves, run in groupby(steps, key=lambda step: step.play is not None):
        if are_moves:
            lines += narrate((event for step in run for event in step.events), names_in(table, steps))
        else:
            lines += [_aside(table, step.entry, step.entry.seat) for step in run if step.entry.seat]
    return lines


def _aside(table: Table, entry: Entry, seat: Seat) -> str:
    """A log entry that is about a seat, but is no move."""
    place = f"Seat {seat} ({table.seating.side(seat)})"
    if entry.kind == EntryKind.TAKEBACK:
        return f"**{name(table, seat)} took back a move**, by agreement. The same dice will fall again."
    if entry.kind == EntryKind.END:
        resigned = read_result(entry.body).reason is Ending.RESIGNED
        who = name(table, seat) if table.chair(seat).person else place
        return f"{who} resigned." if resigned else f"{who} was absent, and the others claimed the game."
    if entry.body in (SeatChange.OPENED, SeatChange.RESIGNED):
        return f"{place} was {entry.body}."
    return f"{place} is now played by {name(table, seat)}."
