"""Public posts that are not a board: reminders, deadlines and dormancy."""

from discord import ButtonStyle

from bot.store.rows import Status
from bot.tables import clocks
from bot.tables.motions import awaited, open_questions
from bot.tables.posting import Due
from bot.ui import motions, phrases, position, seats
from bot.ui.letters import Letter, pinging
from bot.ui.markup import link, moment
from bot.ui.presses import Action, Press
from bot.ui.screens import Button, Screen


def reminder(due: Due) -> Letter | None:
    table, chair = due.table, due.table.acting
    if not due.current or due.repeated or not chair or not chair.person or clocks.away_until(table, chair):
        return None
    if chair.person.gone:
        lines, rows = seats.remedies(table, [chair.seat])
        return pinging(table, table.humans(), Screen("\n".join(lines), rows))
    words = f"reminder: {phrases.summons(table, table.state)}\nWaiting since {moment(table.game.waiting_since)}."
    words = " ".join([words, *phrases.clock(table)])
    show = [Button("Show the board", Press.at(table, Action.BRIEFING))]
    screen = Screen(words, [position.move_buttons(table), show])
    direct = Screen(f"Carolus Magnus {words}", [[Button("Go to the game", link(table.game))]])
    return pinging(table, [chair.seat], screen, direct if chair.person.preferences.remind_by_dm else None)


def deadline(due: Due) -> Letter | None:
    table = due.table
    if not due.current or due.repeated or not table.acting or not clocks.has_run_out(table):
        return None
    lines, rows = seats.remedies(table, [table.acting.seat])
    text = "\n".join([*lines, "Nobody loses by the clock, and the move can still be made."])
    return pinging(table, table.humans(), Screen(text, rows))


def extended(due: Due) -> Letter | None:
    table = due.table
    if not due.current or not table.acting:
        return None
    return Letter(
        Screen(" ".join([f"{phrases.name(table, table.acting.seat)} has been given more time.", *phrases.clock(table)]))
    )


def morning(due: Due) -> Letter | None:
    """For someone who slept through a post: whatever still needs their answer."""
    table, player = due.table, int(due.post.detail)
    chair = next((chair for chair in table.chairs if chair.person and chair.person.id == player), None)
    if chair and chair.kept and table.game.status is Status.LOBBY:
        return pinging(table, [chair.seat], Screen("a seat is kept for you here: `/carolus join` or `/carolus leave`."))
    if not chair or not table.acting:
        return None
    for question in open_questions(table):
        if chair.seat in awaited(table, question):
            return pinging(table, [chair.seat], motions.post(table, question))
    lines, rows = seats.remedies(table, [seat for seat in table.seating.seats if seat != chair.seat])
    return pinging(table, [chair.seat], Screen("\n".join(lines), rows)) if lines else None


def dormant(due: Due) -> Letter:
    text = "Nobody has played for 30 days, so this game is dormant and the channel is free. Its players can resume it."
    return Letter(Screen(text, [[Button("Resume", Press.at(due.table, Action.RESUME), ButtonStyle.primary)]]))
