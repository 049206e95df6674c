"""Noting who can reach a game, as Discord has answered."""

from dataclasses import replace
from enum import Enum, auto

from bot.game import pings
from bot.game.clocks import deadlines, excuses
from bot.game.table import Table
from bot.values.rows import Chair, PlayerId, PostKind, Status
from rules import Seat


class Access(Enum):
    """What Discord says of a player and a channel."""

    SEES = auto()
    SHUT_OUT = auto()
    """They cannot view the channel, or are no member of its private thread."""
    GONE = auto()


def note_access(table: Table, seat: Seat, access: Access) -> None:
    chair = table.chair(seat)
    if chair.person is None or access is access_of(table, seat):
        return
    person = replace(chair.person, gone=access is Access.GONE)
    table.put(replace(chair, person=person, shut_out=access is Access.SHUT_OUT))
    if table.acting and access is not Access.SEES:
        table.announce(PostKind.GONE if access is Access.GONE else PostKind.SHUT_OUT, [person])
    _call_if_able_again(table, chair)


def note_direct_messages(table: Table, player: PlayerId, access: Access) -> None:
    """A private game's post has reached them, or was refused. Either way they can still move, and need no new call."""
    chair = next((chair for chair in table.chairs if chair.person and chair.person.id == player), None)
    shut = access is Access.SHUT_OUT
    if not (chair and chair.person) or bool(chair.shut_out) == shut or table.game.status is Status.LOBBY:
        return
    table.put(replace(chair, shut_out=shut))
    if table.callers_move:  # They have seen that, so the reminders begin from here.
        pings.summoned(table.game, table.now)
    # Each of their moves may be held up so, and the others hear of it once.
    if shut and table.acting and not chair.excused:
        table.announce(PostKind.SHUT_OUT, [chair.person])


def note_time_out(table: Table, seat: Seat, until: float) -> None:
    """Discord gives the end of a member's latest time-out, often also when that is past, but never its start."""
    chair = table.chair(seat)
    if chair.person is None or not is_new_time_out(table, chair, until):
        return
    if chair == table.acting and table.game.clock.began < until <= table.now:
        deadlines.give_back(table)
    table.put(replace(table.chair(seat), timed_out_until=until))
    if table.acting and until > table.now and not excuses.is_timed_out(table, chair):
        table.announce(PostKind.SHUT_OUT, [chair.person])
    _call_if_able_again(table, chair)


def _call_if_able_again(table: Table, before: Chair) -> None:
    """Also if their excuses are used up, so that their clock has run meanwhile."""
    chair = table.acting
    if not chair or chair.seat != before.seat or table.callers_move:
        return
    if excuses.is_unable(table, before) and not excuses.is_unable(table, chair):
        pings.hold_until(table.game, table.now)


def is_new_time_out(table: Table, chair: Chair, until: float) -> bool:
    """Whether one has been given, changed or lifted. One that ended before this wait does not matter."""
    return until != chair.timed_out_until and (until > table.game.clock.began or excuses.is_timed_out(table, chair))


def note_presence(table: Table, seat: Seat, channel_id: int) -> None:
    """Its player has just used the bot in this channel of the server, which nobody can do during a time-out."""
    if excuses.is_timed_out(table, table.chair(seat)):
        note_time_out(table, seat, 0)
    if channel_id == table.game.channel_id:
        note_access(table, seat, Access.SEES)


def access_of(table: Table, seat: Seat) -> Access:
    """As it was last noted."""
    chair = table.chair(seat)
    if chair.person and chair.person.gone:
        return Access.GONE
    return Access.SHUT_OUT if chair.shut_out else Access.SEES
