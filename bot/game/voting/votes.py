"""Putting and answering a question. A motion is carried when all its voters agree, and lapses with the position."""

from bot.game import play, seats
from bot.game.refusals import TableError
from bot.game.table import Table
from bot.game.voting import takebacks
from bot.game.voting.questions import Question, agreed, has_grounds, missing, open_questions
from bot.values.rows import EntryKind, Motion, Origin, PostKind
from rules.state import Ending, Result
from rules.strategy import Level


class AlreadyAgreedError(TableError):
    pass


class AlreadyAskedError(TableError):
    pass


class QuestionClosedError(TableError):
    pass


class OwnCaseError(TableError):
    pass


class AlreadyOpenError(TableError):
    pass


class NotAbsentError(TableError):
    pass


def agree(table: Table, question: Question) -> bool:
    """Put the question, or agree to it. Returns whether that carried it."""
    seat, earlier = table.player().seat, agreed(table, question)
    _check_grounds(table, question)
    spent = question.vote(seat, spent=True)
    asked_before = spent in table.votes
    table.votes.discard(spent)
    table.votes.add(question.vote(seat))
    if not missing(table, question):
        _carry(table, question)
        return True
    if seat in earlier:
        raise AlreadyAgreedError
    if asked_before and not earlier:
        raise AlreadyAskedError
    table.announce(PostKind.AGREED if earlier else PostKind.MOTION, detail=str(question))
    return False


def second(table: Table, question: Question) -> bool:
    """Agree to a question that someone else has put."""
    _check_open(table, question)
    return agree(table, question)


def decline(table: Table, question: Question) -> None:
    """Whoever had agreed withdraws it."""
    _check_open(table, question)
    _check_grounds(table, question)
    askers = agreed(table, question)
    table.votes -= {question.vote(seat) for seat in table.seating.seats}
    table.votes |= {question.vote(seat, spent=True) for seat in askers}
    table.announce(PostKind.DECLINED, table.people(askers), str(question))


def settle(table: Table) -> None:
    """Carry what nobody is missing from any more, as when the last voter has left the server."""
    if question := next((question for question in open_questions(table) if not missing(table, question)), None):
        caller, table.caller = table.caller, None  # It is nobody's doing.
        _carry(table, question)
        table.caller = caller


def check_version(table: Table, question: Question, version: int) -> None:
    """A question about a seat outlives its player's leaving and returning, and so do its buttons."""
    since = [step.entry for step in table.history.steps[version:]] if table.replayed else []
    if not since or any((entry.kind, entry.seat) != (EntryKind.SEAT, question.subject) for entry in since):
        table.check_version(version)


def _check_open(table: Table, question: Question) -> None:
    table.player()
    if not agreed(table, question):
        raise QuestionClosedError


def _check_grounds(table: Table, question: Question) -> None:
    motion = question.motion
    if motion in (Motion.OPEN, Motion.CLAIM) and question.subject == table.player().seat:
        raise OwnCaseError
    if motion is Motion.TAKEBACK:
        takebacks.check_possible(table, question.subject)
    elif table.replayed:  # A damaged game cannot be played out, in a tournament or not.
        table.check_no_tournament()
    if has_grounds(table, question):
        return
    if motion is Motion.COMPUTER:
        seats.check_open(table, question.subject)
    if table.chair(question.subject).is_open:
        raise AlreadyOpenError
    raise NotAbsentError


def _carry(table: Table, question: Question) -> None:
    match question.motion:
        case Motion.END:
            play.end(table, Result(Ending.ABANDONED), Origin.VOTE)
        case Motion.TAKEBACK:
            takebacks.take_back(table, question.subject)
        case Motion.OPEN:
            seats.open_seat(table, question.subject, Origin.VOTE)
        case Motion.CLAIM:
            seats.claim(table, question.subject)
        case Motion.COMPUTER:
            seats.give_to_computer(table, question.subject, Level.NORMAL)
