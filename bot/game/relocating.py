"""Where a game is played: moving it, resuming it, and parking it while its channel is shut."""

from dataclasses import replace

from bot.game import play
from bot.game.clocks import deadlines
from bot.game.refusals import TableError
from bot.game.table import Table
from bot.values.clock import Cause
from bot.values.rows import PostKind, Status


class NotUnderWayError(TableError):
    pass


class StrangersResumeError(TableError):
    pass


class AlreadyRunningError(TableError):
    pass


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
