"""Putting and answering a question. A motion is carried when all its voters agree, and lapses with the position.

Nobody can block a question about an absent player. When its time is up, silence counts as yes, and a no gives that
player's seat to the computer.
"""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from bot.game import play, seats
from bot.game.refusals import TableError
from bot.game.table import AlreadyDoneError, NotNowError, Table
from bot.game.voting import takebacks
from bot.game.voting.questions import (
    Question,
    agreed,
    answers_due,
    has_grounds,
    missing,
    open_questions,
    refusing,
    votes_on,
)
from bot.values.clock import Outage
from bot.values.rows import EntryKind, Motion, Origin, PostKind, Vote
from rules import Seat
from rules.state import Ending, Result

ANSWER_SECONDS = 3 * 86_400
"""How long a question about an absent player waits in a game with no pace."""


@dataclass
class LapsedError(NotNowError):
    by_own_move: bool


class AlreadyRefusedError(TableError):
    pass


class AlreadyAgreedError(TableError):
    pass


@dataclass
class AlreadyAskedError(TableError):
    until: float | None
    """None for the rest of this position."""


class QuestionClosedError(TableError):
    pass


class OwnCaseError(TableError):
    pass


class AlreadyOpenError(TableError):
    pass


class NotAbsentError(TableError):
    pass


class NotLateError(NotAbsentError):
    """In a private game, whose players have no server to leave."""


def would_carry(table: Table, question: Question) -> bool:
    """Whether the caller's yes is the last that is needed. Refuses what they could not ask."""
    seat, earlier = table.player().seat, agreed(table, question)
    _check_grounds(table, question)
    if set(table.humans(besides=question.subject)) <= {seat, *earlier}:
        return True
    if seat in earlier:
        raise AlreadyAgreedError
    if not earlier:
        _check_may_ask_again(table, question, votes_on(table, question).get(seat))
    return False


def agree(table: Table, question: Question) -> bool:
    """Put the question, or agree to it. Returns whether that carried it."""
    seat, earlier = table.player().seat, agreed(table, question)
    if would_carry(table, question):
        _cast(table, question, [seat])
        _carry(table, question, Origin.VOTE)
        return True
    if earlier:
        _cast(table, question, [seat], due=answers_due(table, question))
    else:
        table.votes -= {vote for vote in votes_on(table, question).values() if vote.refused}
        _cast(table, question, [seat], due=_time_to_answer(table, question))
    table.announce(PostKind.AGREED if earlier else PostKind.MOTION, detail=str(question))
    return False


def second(table: Table, question: Question) -> bool:
    """Agree to a question that someone else has put."""
    _check_open(table, question)
    return agree(table, question)


def decline(table: Table, question: Question) -> None:
    """That closes it, unless it is about removing an absent player and someone else still wants that."""
    _check_open(table, question)
    _check_grounds(table, question)
    seat, askers = table.player().seat, agreed(table, question)
    if seat in refusing(table, question):
        raise AlreadyRefusedError
    if question.motion in (Motion.OPEN, Motion.CLAIM) and askers != [seat]:
        _cast(table, question, [seat], refused=True)
        table.announce(PostKind.REFUSED, table.people(askers), str(question))
        return
    due = answers_due(table, question)
    table.votes -= {vote for vote in votes_on(table, question).values() if not vote.spent}
    _cast(table, question, askers, spent=True, due=due)
    table.announce(PostKind.DECLINED, table.people(askers), str(question))


def settle(table: Table) -> None:
    """Carry what nobody is missing from any more, as when the last voter has left the server."""
    unopposed = (q for q in open_questions(table) if not missing(table, q) and not refusing(table, q))
    if question := next(unopposed, None):
        caller, table.caller = table.caller, None  # It is nobody's doing.
        _carry(table, question, Origin.VOTE)
        table.caller = caller


def keep_time(table: Table) -> None:
    """A question's time runs only while it can be answered. After a break it is put anew, with all its time."""
    answerable = [] if table.game.parked else open_questions(table)
    for question in sorted({Question.of(vote) for vote in table.votes if vote.is_yes}, key=str):
        ayes = [vote.voter for vote in votes_on(table, question).values() if vote.is_yes]
        if question not in answerable:
            _cast(table, question, ayes, due=None)
        elif question.is_about_absence and not answers_due(table, question):
            _cast(table, question, ayes, due=_time_to_answer(table, question))
            table.announce(PostKind.MOTION, detail=str(question))


def catch_up(table: Table, outages: Iterable[Outage]) -> None:
    """On loading: after the bot's outage, a question stays open for at least as long as that lasted."""
    allowed = table.game.pace or ANSWER_SECONDS
    earliest = max((outage.until + min(allowed, outage.until - outage.since) for outage in outages), default=0)
    table.votes = {replace(v, due=max(v.due, earliest)) if v.is_yes and v.due else v for v in table.votes}


def decide(table: Table, question: Question) -> None:
    """The question's time is up."""
    if not refusing(table, question):
        _carry(table, question, Origin.SILENCE)
    elif table.game.imported is None:
        seats.give_to_computer(table, question.subject, Origin.DISPUTE)
    else:  # The computer could give away what to do in the game that this one was copied from.
        play.end(table, Result(Ending.ABANDONED), Origin.DISPUTE)


def check_version(table: Table, question: Question, version: int) -> None:
    """A question about a seat outlives a player's leaving and returning, and so do its buttons."""
    since = [step.entry for step in table.history.steps[version:]] if table.replayed else []
    if question.is_about_absence:
        since = [entry for entry in since if entry.kind != EntryKind.SEAT or entry.origin != Origin.HUMAN]
    if not since:
        return
    own = table.caller is not None and since[0].player_id == table.caller.id
    if own and since[0].origin == Origin.VOTE:
        raise AlreadyDoneError(table)
    if since[0].kind == EntryKind.MOVE:
        raise LapsedError(table, own)
    table.check_version(version, makes=())


def _cast(
    table: Table,
    question: Question,
    voters: Iterable[Seat],
    *,
    spent: bool = False,
    refused: bool = False,
    due: float | None = None,
) -> None:
    """In place of their earlier answers."""
    cast = {seat: Vote(question.motion, question.subject, seat, spent, refused, due) for seat in voters}
    table.votes -= {vote for seat, vote in votes_on(table, question).items() if seat in cast}
    table.votes |= set(cast.values())


def _time_to_answer(table: Table, question: Question) -> float | None:
    """One more pace. Like a deadline, it does not end while a voter is asleep."""
    if not question.is_about_absence:
        return None
    due = table.now + (table.game.pace or ANSWER_SECONDS)
    voters = table.people(
        seat for seat in table.humans(besides=question.subject) if seat not in agreed(table, question)
    )
    return max((person.preferences.quiet.spare(due) for person in voters if person != table.caller), default=due)


def _check_may_ask_again(table: Table, question: Question, own: Vote | None) -> None:
    """Asking pings the others. But a game that is stuck in one position must not stay so for want of a question."""
    if own and own.spent and (not question.is_about_absence or (own.due or 0) > table.now):
        raise AlreadyAskedError(own.due)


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
    elif table.replayed:  # A damaged game cannot be played out, strict or not.
        table.check_not_strict()
    if has_grounds(table, question):
        return
    if motion is Motion.COMPUTER:
        seats.check_open(table, question.subject)
    if table.chair(question.subject).is_open:
        raise AlreadyOpenError
    raise NotLateError if table.game.private else NotAbsentError


def _carry(table: Table, question: Question, origin: Origin) -> None:
    match question.motion:
        case Motion.END:
            play.end(table, Result(Ending.ABANDONED), origin)
        case Motion.TAKEBACK:
            takebacks.take_back(table, question.subject)
        case Motion.OPEN:
            seats.open_seat(table, question.subject, origin)
        case Motion.CLAIM:
            seats.claim(table, question.subject, origin)
        case Motion.COMPUTER:
            seats.give_to_computer(table, question.subject, origin)
