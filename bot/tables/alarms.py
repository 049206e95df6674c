"""What falls due at a table, and when. It all follows from the table, so an alarm lapses with its cause."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from bot.store.rows import Chair, Person, PostKind, Status
from bot.tables import clocks, lobby, play
from bot.tables.quiet import past_quiet
from bot.tables.table import Table
from rules.state import Ending, Result

Alarm = tuple[float, Callable[[Table], None]]
REMINDERS = 4
"""Each comes after twice the wait of the one before: by default on days 1, 3, 7 and 15."""
DORMANT_SECONDS = 30 * 86_400


def next_due(table: Table) -> float | None:
    return min((at for at, _ in _alarms(table)), default=None)


def ring(table: Table) -> None:
    """Do whatever is due."""
    while due := [action for at, action in _alarms(table) if at <= table.now]:
        due[0](table)


def _alarms(table: Table) -> list[Alarm]:
    mornings: list[Alarm] = [
        (past_quiet(chair.person.preferences, table.now), partial(_wake, chair, chair.person))
        for chair in table.chairs
        if chair.ping_owed and chair.person
    ]
    if table.game.status is Status.LOBBY:
        return [*mornings, (lobby.closes_at(table), lobby.close)]
    return [*mornings, *_for_the_player_to_act(table)] if table.game.status is Status.PLAYING else []


def _for_the_player_to_act(table: Table) -> list[Alarm]:
    game = table.game
    person = table.acting.person if table.acting else None
    if person is None or table.replayed is None:
        return [(game.active_at + DORMANT_SECONDS, _fall_dormant)]
    wishes = person.preferences
    alarms: list[Alarm] = [(max(game.active_at, wishes.away_until) + DORMANT_SECONDS, _fall_dormant)]
    if wishes.away_until > table.now or (game.paused_at is not None and not game.parked):
        alarms.append((wishes.away_until, clocks.settle))
    if game.ping_due is not None:
        # A held post goes on time, silently if need be. A mere ping waits for the quiet hours to end.
        held = game.unposted <= game.version
        alarms.append((game.ping_due if held else past_quiet(wishes, max(game.ping_due, table.now)), Table.post_board))
    elif game.paused_at is None and wishes.remind_after and game.reminders < REMINDERS:
        due = game.told_at + wishes.remind_after * 2**game.reminders
        alarms.append((past_quiet(wishes, max(due, table.now)), _remind))
    if (deadline := clocks.runs_out_at(table)) and not game.overdue:
        alarms.append((deadline, _miss_deadline))
    return alarms


def _wake(chair: Chair, person: Person, table: Table) -> None:
    table.put(replace(chair, ping_owed=False))
    table.announce(PostKind.MORNING, str(person.id))


def _remind(table: Table) -> None:
    table.game.reminders, table.game.told_at = table.game.reminders + 1, table.now
    table.announce(PostKind.REMINDER)


def _miss_deadline(table: Table) -> None:
    table.game.overdue = True
    table.announce(PostKind.DEADLINE)


def _fall_dormant(table: Table) -> None:
    if table.replayed is None:  # A damaged game could never be resumed.
        play.end(table, Result(Ending.ABANDONED))
        return
    table.game.status, table.votes = Status.DORMANT, set()
    table.announce(PostKind.DORMANT)
