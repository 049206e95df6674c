"""Making a move, the automatic moves that follow it, and who must be told."""

from collections.abc import Sequence
from dataclasses import replace

from bot.store.rows import Chair, EntryKind, Origin, PostKind, Status
from bot.tables.refusals import NotNowError, RepeatedMoveError
from bot.tables.table import Table
from rules import IllegalMoveError, Move, Phase, Seat, dice_needed, write_move
from rules.engine import PHASE_OF, duty, forced_move
from rules.notation import write_result
from rules.state import Result

REPEAT_SECONDS = 10
NUDGE_SECONDS = 5 * 60


def mover(table: Table, phase: Phase) -> Chair:
    """The caller's chair, if this kind of decision is theirs to make now."""
    chair = table.player()
    if not table.callers_move:
        raise NotNowError(table, "It is not your move. You will be pinged when it is.")
    if table.state.phase is not phase:
        raise NotNowError(table, f"First you must {duty(table.state)}.")
    return chair


def make(table: Table, move: Move) -> None:
    """Play the caller's move."""
    mover(table, PHASE_OF[type(move)])
    log_move(table, move, Origin.HUMAN)
    pass_on(table, move.seat)


def check_repeat(table: Table, moves: Sequence[Move]) -> None:
    """A typed move has no version, so one that is sent twice must be known by its content."""
    last = table.history.last_decision(table.player().seat)
    if not last or not last.play or last.play.move not in moves or table.now - last.entry.at > REPEAT_SECONDS:
        return
    try:
        dice_needed(table.state, last.play.move)
    except IllegalMoveError:
        raise NotNowError(table, "That is already done.") from None
    raise RepeatedMoveError(table, last.play.move)


def log_move(table: Table, move: Move, origin: Origin) -> None:
    table.append(EntryKind.MOVE, move.seat, write_move(move, table.dice.roll(table.state, move)), origin)


def pass_on(table: Table, mover: Seat | None) -> None:
    """After the position has changed: lay the discs that need no decision, then post now or hold back."""
    while move := forced_move(table.state):
        log_move(table, move, Origin.FORCED)
    game, state = table.game, table.state
    if state.result:
        finish(table, state.result)
        return
    table.chairs = [replace(chair, draft="") for chair in table.chairs]
    game.to_act, game.waiting_seq, game.waiting_since = state.to_act, game.version, table.now
    if state.to_act != mover:
        table.post_board()
        return
    # The mover is still here and needs no ping. A turn gets its picture, but not before its crowns are named.
    unposted = table.history.between(game.unposted, game.version)
    if state.phase is not Phase.CROWNS and any(step.is_turn for step in unposted):
        table.post_board(PostKind.PICTURE)
    game.ping_due = table.now + NUDGE_SECONDS


def end(table: Table, result: Result, seat: Seat | None = None) -> None:
    """End the game off the board. ``seat`` is the one that dropped out, if any."""
    table.append(EntryKind.END, seat, write_result(result))
    finish(table, result)


def finish(table: Table, result: Result) -> None:
    game = table.game
    game.status, game.result, game.ended_at = Status.OVER, write_result(result), table.now
    game.to_act, game.waiting_seq = None, game.version
    table.chairs = [replace(chair, draft="") for chair in table.chairs]
    table.post_board()
