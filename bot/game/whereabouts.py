"""Where a game is played, and who can reach it there."""

from dataclasses import replace
from enum import Enum, auto

from bot.game import deadlines, excuses, pings, play
from bot.game.refusals import TableError
from bot.game.table import Table
from bot.values.clock import Cause
from bot.values.rows import Chair, PostKind, Status
from rules import Seat


class NotUnderWayError(TableError):
    pass


class StrangersResumeError(TableError):
    pass


class AlreadyRunningError(TableError):
    pass


class Access(Enum):
    """What Discord says of a player and a channel."""

    SEES = auto()
    SHUT_OUT = auto()
    """They cannot view the channel, or are no member of its private thread."""
    GONE = auto()


def check_can_bring(table: Table, channel_id: int) -> None:
    game = table.game
    if game.status not in (Status.PLAYING, Status.DORMANT):
        raise NotUnderWayError
    if not table.moderating and not table.own_chair:
        raise StrangersResumeError
    if game.status is Status.PLAYING and (game.channel_id == channel_id or not table.moderating):
        raise AlreadyRunningError


def bring(table: Table, channel_id: int, parent_id: int | None) -> None:
    """Go on in this channel: a dormant game by its players, any by a moderator. The time used stays used."""
    check_can_bring(table, channel_id)
    left, was_running = table.game.channel_id, table.game.status is Status.PLAYING and not table.game.parked
    _go_on(table, channel_id, parent_id, PostKind.MOVED if left != channel_id else PostKind.RESUMED)
    if was_running:
        table.announce(PostKind.MOVED_AWAY, detail=str(left))


def rehouse(table: Table, thread_id: int, parent_id: int) -> None:
    """Go on in a thread that the bot has made in place of a lost one."""
    _go_on(table, thread_id, parent_id, PostKind.REHOUSED)


def _go_on(table: Table, channel_id: int, parent_id: int | None, kind: PostKind) -> None:
    game = table.game
    if game.parent_id and game.channel_id != channel_id:  # An erasure would no longer find the thread.
        table.announce(PostKind.RETITLE, detail=str(game.channel_id))
    restored_while_dormant = game.status is Status.DORMANT and _dice_are_unused(table)
    game.channel_id, game.parent_id, game.parked = channel_id, parent_id, None
    game.status, game.active_at = Status.PLAYING, table.now
    table.chairs = [replace(chair, shut_out=False) for chair in table.chairs]
    deadlines.carry_over(table)
    # The board pings the player to act.
    table.announce(kind, table.people(table.humans(besides=game.to_act)))
    if restored_while_dormant:
        table.announce(PostKind.NEW_DICE)
    play.post_afresh(table)


def _dice_are_unused(table: Table) -> bool:
    if table.game.dice_after is None or table.replayed is None:
        return False
    return not any(step.is_move for step in table.history.steps[table.game.dice_after :])


def shut(table: Table, why: str, *, just_now: bool) -> None:
    """The bot cannot post in the channel. Unless it saw that happen, nobody knows since when."""
    if just_now:
        deadlines.stop(table, Cause.SHUT)
    table.game.parked = why


def note_access(table: Table, seat: Seat, access: Access) -> None:
    chair = table.chair(seat)
    if chair.person is None or access is access_of(table, seat):
        return
    person = replace(chair.person, gone=access is Access.GONE)
    table.put(replace(chair, person=person, shut_out=access is Access.SHUT_OUT))
    if table.acting and access is not Access.SEES:
        table.announce(PostKind.GONE if access is Access.GONE else PostKind.SHUT_OUT, [person])
    _call_if_able_again(table, chair)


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


def change_dice(table: Table, secret: bytes) -> None:
    """After a restore: the game may have ended since the backup, and its secret then foretells every roll."""
    game = table.game
    game.secret, game.dice_after = secret, None if game.status is Status.LOBBY else game.version


def restore(table: Table) -> None:
    """The host has gone back to a backup, so the players may remember moves that the game does not."""
    if table.acting and table.replayed:
        table.votes = set()
        play.begin_wait(table)
        table.announce(PostKind.RESTORED, table.people(table.humans(besides=table.game.to_act)))
        table.post_board()
