"""The post with the board: the opening, each turn, and the close."""

from collections.abc import Sequence

from discord import ButtonStyle

from bot.store.rows import Chair, Origin, PostKind
from bot.tables.posting import Due
from bot.tables.table import Table
from bot.ui import help as guide
from bot.ui import phrases, position, seats
from bot.ui.letters import Letter, pinging
from bot.ui.markup import small
from bot.ui.presses import Action, Press
from bot.ui.screens import MAX_TEXT, Button, Row, Screen, latest_lines
from rules import Seat

_ROOM_FOR_MENTIONS = 150


def write(due: Due) -> Letter:
    table, post = due.table, due.post
    state, steps = table.history.state_at(post.last_seq), table.history.between(post.first_seq, post.last_seq)

    steps = tuple(step for step in steps if step.entry.origin != Origin.IMPORT)

    def letter(to: Sequence[Seat], head: str, foot: Sequence[str] = (), rows: Sequence[Row] = ()) -> Letter:
        story = [*(_opening(table) if post.first_seq == 0 else []), *phrases.story(table, steps)]
        story = latest_lines(story, MAX_TEXT - _ROOM_FOR_MENTIONS - len(head) - sum(map(len, foot)))
        board = position.picture(table, state, position.last_turn(table, post.last_seq))
        return pinging(table, to, Screen("\n".join([head, *story, *foot]), rows, [board]))

    # Whoever brought this post about has seen it happen.
    causes = {step.entry.player_id for step in steps[-1:]}
    others = [seat for seat in table.humans() if (person := table.chair(seat).person) and person.id not in causes]
    if state.result:
        secret = small(f"The dice's secret was `{table.game.secret.hex()}`. `/carolus export` gives the record.")
        return letter(others, f"**Game over.** {phrases.status(table, state)}", [secret], [_afterwards(table)])
    chair = table.acting
    if not due.current or not chair or any(later.kind is PostKind.BOARD for later in due.later):
        return letter([], phrases.status(table, state))
    pings = post.kind is PostKind.BOARD
    stalls, remedies = seats.remedies(table)
    if chair.seat not in table.humans():
        return letter(others if pings and not chair.computer else [], phrases.status(table, state), stalls, remedies)
    foot = [*position.move_advice(state), *map(small, phrases.clock(table)), *stalls]
    extras = [Button("What changed?", Press.at(table, Action.BRIEFING))]
    if _is_new(table, chair):
        foot.append(small("First turn? `/carolus help` teaches the game in a few pictures."))
        extras.append(guide.button("How to play"))
    head = phrases.summons(table, state) if pings else phrases.status(table, state)
    return letter([chair.seat] if pings else [], head, foot, [position.move_buttons(table), extras, *remedies[:3]])


def _is_new(table: Table, chair: Chair) -> bool:
    return not any(
        step.is_turn and chair.person and step.entry.player_id == chair.person.id for step in table.history.steps
    )


def _afterwards(table: Table) -> list[Button]:
    return [
        Button("Rematch", Press.at(table, Action.REMATCH), ButtonStyle.success),
        Button("Replay", Press.at(table, Action.REPLAY)),
        Button("Analysis", Press(Action.ANALYSIS, table.game.id)),
    ]


def _opening(table: Table) -> list[str]:
    drawn = ", ".join(f"{phrases.name(table, seat)} ({table.seating.side(seat)})" for seat in table.seating.seats)
    return [
        f"**The game begins.** Seats: {drawn}. {phrases.terms(table)}",
        small(f"To check the dice afterwards, the hash of their secret: `{table.dice.hash}`"),
    ]
