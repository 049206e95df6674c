"""Making a move, the automatic moves that follow it, and who must be told."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from bot.game import disc_plans, pings, rated
from bot.game.clocks import deadlines
from bot.game.table import AlreadyDoneError, NotNowError, Table
from bot.values.rows import Absence, Chair, EntryKind, Origin, Person, PostKind, Status
from rules import IllegalMoveError, LayDisc, Move, Phase, Seat, dice_needed, write_move
from rules.engine import PHASE_OF, forced_move
from rules.notation import write_result
from rules.state import Result

REPEAT_SECONDS = 10
NUDGE_SECONDS = 5 * 60
PROMPT_SECONDS = 10
"""How long a turn's post, the opening one, or the reply to a disc waits for the computer's answer."""


class NotYourMoveError(NotNowError):
    pass


class WrongPhaseError(NotNowError):
    pass


@dataclass
class RepeatedMoveError(Exception):
    """A player's last move, typed again within seconds and legal again: ask before playing it."""

    table: Table = field(repr=False)
    move: Move


def mover(table: Table, phase: Phase) -> Chair:
    """The caller's chair, if this kind of decision is theirs to make now."""
    chair = table.player()
    if not table.callers_move:
        raise NotYourMoveError(table)
    if table.state.phase is not phase:
        raise WrongPhaseError(table)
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
        raise AlreadyDoneError(table) from None
    raise RepeatedMoveError(table, last.play.move)


def log_move(table: Table, move: Move, origin: Origin) -> None:
    table.append(EntryKind.MOVE, move.seat, write_move(move, table.dice.roll(table.state, move)), origin)


def pass_on(table: Table, mover: Seat | None) -> None:
    """After the position has changed: lay the discs that need no decision, then post now or hold back."""
    while table.state.phase is Phase.DISC:
        planned, forced = disc_plans.use(table), forced_move(table.state)
        if not (move := forced or planned):
            break
        log_move(table, move, Origin.FORCED if forced else Origin.PLAN)
    game, state = table.game, table.state
    if state.result:
        finish(table, state.result)
        return
    begin_wait(table)
    computer = table.chair(state.actor.seat).computer
    if state.to_act != mover and not computer and not _awaits_reply(table):
        table.post_board()
        return
    # Nobody needs a ping: the mover is still here, or the computer is about to move.
    # A turn gets its picture all the same, but not before its crowns are named.
    unposted = table.history.between(game.unposted, game.version)
    turns = [step.entry.origin for step in unposted if step.is_turn]
    # The computer's answer joins that post, but one post never has two turns by computers.
    shared = computer and not (state.phase is Phase.TURN and Origin.COMPUTER in turns)
    if turns and not state.mid_turn and not shared:
        table.post_board(PostKind.PICTURE)
    if not computer:
        pings.hold_until(game, table.now + NUDGE_SECONDS)


def only_computers_lay(table: Table) -> bool:
    """Whether discs are still to be laid this round, and all of them by computers."""
    state = table.state
    return bool(table.acting) and state.laying and all(table.chair(s).computer for s in state.order[state.done :])


def _awaits_reply(table: Table) -> bool:
    """Whether the round's first turn falls to a player whose disc only computers have answered, and at once.

    The reply to that disc has waited for them, and opens the turn.
    """
    state, last = table.state, table.history.last_decision(table.state.actor.seat)
    if state.phase is not Phase.TURN or state.done or not last or last.entry.origin != Origin.HUMAN:
        return False
    since = table.history.between(last.entry.seq + 1, table.game.version)
    by_computers = all(step.entry.seat and table.chair(step.entry.seat).computer for step in since)
    is_disc = last.play is not None and isinstance(last.play.move, LayDisc)
    return is_disc and by_computers and table.now - last.entry.at < PROMPT_SECONDS


def held_for_computer_until(table: Table) -> float | None:
    """When a turn or an opening that waits for the computer's answer is posted without it."""
    if not (table.acting and table.acting.computer):
        return None
    unposted = table.history.between(table.game.unposted, table.game.version)
    if table.game.unposted == 0:
        return (unposted[0].entry.at if unposted else table.game.clock.began) + PROMPT_SECONDS
    turns = [step for step in unposted if step.is_turn]
    if not turns:
        return None
    # A person may have been slow to name their crowns.
    times = (step.entry.at for step in unposted if step.entry.origin == Origin.HUMAN)
    return max([turns[0].entry.at, *times]) + PROMPT_SECONDS


def begin_wait(table: Table) -> None:
    table.chairs = [replace(chair, draft="") for chair in table.chairs]
    table.game.to_act, table.game.waiting_seq = table.state.to_act, table.game.version
    deadlines.begin(table)


def post_afresh(table: Table, whom: Sequence[Person] = ()) -> None:
    """Post at once, after something other than a move. A caller who is to act needs no ping yet."""
    table.post_board(PostKind.PICTURE if table.callers_move else PostKind.BOARD, whom)
    if table.callers_move:
        pings.hold_until(table.game, table.now + NUDGE_SECONDS)


def end(table: Table, result: Result, origin: Origin, seat: Seat | None = None, absence: Absence | None = None) -> None:
    """End the game off the board. ``seat`` is the one that dropped out, if any."""
    table.append(EntryKind.END, seat, write_result(result), origin, absence)
    finish(table, result)


def finish(table: Table, result: Result) -> None:
    game = table.game
    game.status, game.result, game.ended_at = Status.OVER, write_result(result), table.now
    game.rated = rated.is_rated(table)
    game.to_act, game.waiting_seq = None, game.version
    table.chairs = [replace(chair, draft="", plan="") for chair in table.chairs]
    table.post_board()
