"""What falls due at a table, and when. It all follows from the table, so an alarm lapses with its cause."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from bot.game import deadlines, forfeits, lobby, pings, play
from bot.game.awaiting import holding_up
from bot.game.table import Table
from bot.game.voting import votes
from bot.game.voting.questions import open_questions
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


def next_due(table: Table) -> float | None:
    return min((at for at, _ in _alarms(table)), default=None)


def ring(table: Table, reminders_by: float = 0) -> None:
    """Do whatever is due. The first ping settles those that are due with it.

    A reminder that would be due by ``reminders_by`` comes now, unless its player is pinged anyway.
    """
    while due := [action for at, action in _alarms(table) if at <= table.now]:
        due[0](table)
    if table.replayed and not table.new_posts and any(at <= reminders_by for at, _ in _reminders(table)):
        _remind(table)


def _alarms(table: Table) -> list[Alarm]:
    mornings: list[Alarm] = [
        (chair.person.preferences.quiet.past(table.now), partial(_wake, chair, chair.person))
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
        *(_for_the_player_to_act(table, person) if person else []),
        *mornings,
        *_reminders(table),
        *_looks(table),
        *_standstill(table, person),
        *([(held, _post_without_answer)] if (held := play.held_for_computer_until(table)) else []),
    ]


def _standstill(table: Table, person: Person | None) -> list[Alarm]:
    """A tournament's game never goes dormant. If nobody can play it, it ends, so that the tournament can."""
    game = table.game
    if not game.tournament_id:
        return [(max(game.active_at, person.preferences.away_until if person else 0) + DORMANT_SECONDS, _fall_dormant)]
    return [(game.clock.since + DORMANT_SECONDS, forfeits.give_up)] if game.parked or not table.replayed else []


def _for_the_player_to_act(table: Table, person: Person) -> list[Alarm]:
    game, wishes = table.game, person.preferences
    deadline = deadlines.runs_out_at(table)
    alarms: list[Alarm] = []
    if Cause.AWAY in game.clock.causes:
        alarms.append((wishes.away_until, deadlines.settle))
    if table.acting and table.acting.excused_since and (until := deadlines.excused_until(table, table.acting)):
        alarms.append((until, deadlines.settle))
    if (owed_at := game.pings.owed_at) is not None:
        # A held post goes on time, silently if need be. A mere ping waits for the quiet hours to end.
        held = game.unposted <= game.version
        alarms.append((owed_at if held else wishes.quiet.past(max(owed_at, table.now)), Table.post_board))
    if game.pings.overdue:
        return alarms
    if deadlines.has_run_out(table):
        alarms.append((table.now, _miss_deadline))
    elif deadline:
        alarms.append((deadline, _miss_deadline))
        if game.tournament_id and game.looked_at < deadline - _LAST_LOOK_SECONDS:  # A forfeit cannot be taken back.
            alarms.append((deadline - _LAST_LOOK_SECONDS, _ask_about_access))
        if game.pace and wishes.remind_after and not game.pings.last_call:
            call_at = deadline - game.pace * pings.LAST_CALL_SHARE
            alarms.append((wishes.quiet.past(max(call_at, table.now)), _make_last_call))
    return alarms


def _reminders(table: Table) -> list[Alarm]:
    """Nobody is reminded while a ping is still owed, or while they could not answer."""
    game = table.game
    if game.pings.owed_at is not None or game.pings.reminders >= REMINDERS or game.parked:
        return []
    alarms: list[Alarm] = []
    for chair in map(table.chair, holding_up(table)):
        if chair.person and chair.person.preferences.remind_after and not chair.shut_out:
            wishes = chair.person.preferences
            due = game.pings.told_at + wishes.remind_after * 2**game.pings.reminders
            alarms.append((wishes.quiet.past(max(due, wishes.away_until, table.now)), _remind))
    return alarms


def _looks(table: Table) -> list[Alarm]:
    """Discord does not say when a player is let in again, or when a voter leaves the server."""
    game = table.game
    if game.parked or not (Cause.SHUT_OUT in game.clock.causes or open_questions(table)):
        return []
    return [(max(game.looked_at, game.clock.began) + ACCESS_SECONDS, _ask_about_access)]


def _wake(chair: Chair, person: Person, table: Table) -> None:
    table.put(replace(chair, ping_owed=False))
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
    if table.game.tournament_id:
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
