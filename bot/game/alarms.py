"""What falls due at a table, and when. It all follows from the table, so an alarm lapses with its cause."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from bot.game import forfeits, lobby, pings, play
from bot.game.awaiting import Task, awaited, holding_up
from bot.game.clocks import deadlines, excuses
from bot.game.table import Table
from bot.game.voting import votes
from bot.game.voting.questions import answers_due, open_questions
from bot.values.clock import Cause
from bot.values.rows import Chair, Origin, Person, PostKind, Status
from rules.state import Ending, Result

Alarm = tuple[float, Callable[[Table], None]]
REMINDERS = 4
"""Each comes after twice the wait of the one before: by default on days 1, 3, 7 and 15."""
DORMANT_SECONDS = 30 * 86_400
ACCESS_SECONDS = 6 * 3600
_LAST_LOOK_SECONDS = 600


def settle(table: Table) -> None:
    """What follows by itself from any change."""
    forfeits.settle(table)
    votes.settle(table)
    deadlines.settle(table)
    votes.keep_time(table)


def next_due(table: Table) -> float | None:
    return min((at for at, _ in _alarms(table)), default=None)


def ring(table: Table, reminders_by: float = 0) -> None:
    """Do whatever is due. The first ping settles those that are due with it.

    A reminder that would be due by ``reminders_by`` comes now, unless its player is pinged anyway.
    """
    deadlines.settle(table)
    while due := [action for at, action in _alarms(table) if at <= table.now]:
        due[0](table)
    if table.replayed and not table.happenings and any(at <= reminders_by for at, _ in _reminders(table)):
        _remind(table)


def _alarms(table: Table) -> list[Alarm]:
    mornings: list[Alarm] = [
        (_next_ping(table, chair, table.now), partial(_wake, chair, chair.person))
        for chair in table.chairs
        if chair.ping_owed and chair.person
    ]
    if table.game.status is Status.LOBBY:
        return [*mornings, (lobby.closes_at(table), lobby.close)]
    if table.acting is None:
        return []
    person = table.acting.person
    if table.replayed is None:
        return [*mornings, *_standstill(table, person)]
    return [
        *(_for_the_player_to_act(table, table.acting, person) if person else []),
        *_verdicts(table),
        *_reminders(table),
        *mornings,
        *_looks(table),
        *_standstill(table, person),
        *([(held, _post_without_answer)] if (held := play.held_for_computer_until(table)) else []),
    ]


def _standstill(table: Table, person: Person | None) -> list[Alarm]:
    """A strict game never goes dormant. If nobody can play it, it ends, since others wait for its result."""
    game = table.game
    if not game.strict:
        return [(max(game.active_at, person.preferences.away_until if person else 0) + DORMANT_SECONDS, _fall_dormant)]
    return [(game.clock.since + DORMANT_SECONDS, forfeits.give_up)] if game.parked or not table.replayed else []


def _for_the_player_to_act(table: Table, chair: Chair, person: Person) -> list[Alarm]:
    game, wishes = table.game, person.preferences
    deadline = deadlines.runs_out_at(table)
    alarms: list[Alarm] = []
    if Cause.AWAY in game.clock.causes:
        alarms.append((wishes.away_until, deadlines.settle))
    if excuses.is_timed_out(table, chair):
        alarms.append((chair.timed_out_until, deadlines.settle))
    elif chair.timed_out_until > game.pings.told_at and not excuses.is_unable(table, chair):
        alarms.append((_next_ping(table, chair, table.now), Table.post_board))
    if chair.excused_since:
        alarms.append((excuses.last_until(table, chair), deadlines.settle))
    if (owed_at := game.pings.owed_at) is not None:
        # A held post goes on time, silently if need be. A mere ping waits until its player may be pinged.
        held = game.unposted <= game.version
        alarms.append((owed_at if held else _next_ping(table, chair, owed_at), Table.post_board))
    if game.pings.overdue:
        return alarms
    if deadlines.has_run_out(table):
        alarms.append((table.now, _miss_deadline))
    elif deadline:
        alarms += [(deadline, _miss_deadline), *(_last_look(table, deadline) if game.strict else [])]
        if wishes.remind_after and not game.pings.last_call and (call_at := pings.last_call_at(game, table.now)):
            alarms.append((_next_ping(table, chair, call_at), _make_last_call))
    return alarms


def _verdicts(table: Table) -> list[Alarm]:
    """A question about an absent player is decided in the end, whoever keeps silent."""
    alarms: list[Alarm] = []
    for question in open_questions(table):
        if due := answers_due(table, question):
            alarms += [(due, partial(votes.decide, question=question)), *_last_look(table, due)]
    return alarms


def _last_look(table: Table, verdict_at: float) -> list[Alarm]:
    """Before what cannot be taken back, Discord is asked once more who can move."""
    at = verdict_at - _LAST_LOOK_SECONDS
    return [(at, _ask_about_access)] if table.game.looked_at < at else []


def _reminders(table: Table) -> list[Alarm]:
    """Nobody is reminded while a ping is still owed, or while they could not answer."""
    game = table.game
    if game.pings.owed_at is not None or game.pings.reminders >= REMINDERS or game.parked:
        return []
    alarms: list[Alarm] = []
    for chair in map(table.chair, holding_up(table)):
        if chair.person and chair.person.preferences.remind_after and not excuses.is_unable(table, chair):
            due = game.pings.told_at + chair.person.preferences.remind_after * 2**game.pings.reminders
            alarms.append((_next_ping(table, chair, due), _remind))
    return alarms


def _next_ping(table: Table, chair: Chair, earliest: float) -> float:
    """The first moment from then on at which its player is neither away nor asleep."""
    at = max(earliest, table.now, excuses.away_until(table, chair) or 0)
    return chair.person.preferences.quiet.past(at) if chair.person else at


def _looks(table: Table) -> list[Alarm]:
    """Discord does not say when a player is let in again, or when a voter leaves the server."""
    game = table.game
    in_doubt = (table.acting and excuses.is_unable(table, table.acting)) or open_questions(table)
    if game.parked or game.private or not in_doubt:
        return []
    return [(max(game.looked_at, game.clock.began) + ACCESS_SECONDS, _ask_about_access)]


def _wake(chair: Chair, person: Person, table: Table) -> None:
    """One ping is enough, so a player who is being called anyway gets no other."""
    table.put(replace(chair, ping_owed=False))
    calls = (PostKind.BOARD, PostKind.BACK, *([PostKind.REMINDER] if person.preferences.remind_after else []))
    called = chair.seat in holding_up(table) and any(post.kind in calls for post in table.happenings)
    if not called or any((wait.seat, wait.task) == (chair.seat, Task.VOTE) for wait in awaited(table)):
        table.announce(PostKind.MORNING, detail=str(person.id))


def _post_without_answer(table: Table) -> None:
    table.post_board(PostKind.PICTURE)


def _remind(table: Table) -> None:
    pings.reminded(table.game, table.now)
    table.announce(PostKind.REMINDER)


def _make_last_call(table: Table) -> None:
    pings.made_last_call(table.game, table.now)
    table.announce(PostKind.REMINDER)


def _ask_about_access(table: Table) -> None:
    table.game.looked_at = table.now
    table.announce(PostKind.ACCESS)


def _miss_deadline(table: Table) -> None:
    if table.game.strict:
        forfeits.miss_deadline(table)
        return
    if any(at <= table.now for at, _ in _reminders(table)):
        pings.reminded(table.game, table.now)
    pings.told_of_deadline(table.game)
    table.announce(PostKind.DEADLINE)


def _fall_dormant(table: Table) -> None:
    if table.replayed is None:  # A damaged game could never be resumed.
        play.end(table, Result(Ending.ABANDONED), Origin.FORCED)
        return
    table.game.status = Status.DORMANT
    table.announce(PostKind.DORMANT)
