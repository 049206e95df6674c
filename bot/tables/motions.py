"""What the players decide together. A motion is carried when all its voters agree, and lapses with the position."""

from dataclasses import dataclass

from bot.store.rows import Motion, PostKind, Vote
from bot.tables import play, seats, takebacks
from bot.tables.refusals import TableError
from bot.tables.table import Table
from rules import Seat
from rules.state import Ending, Result
from rules.strategy import Level


@dataclass(frozen=True, slots=True)
class Question:
    """A motion, and the seat that it is about, or 0."""

    motion: Motion
    subject: Seat = Seat(0)

    def __str__(self) -> str:
        return f"{self.motion} {self.subject}"

    @classmethod
    def read(cls, text: str) -> "Question":
        motion, subject = text.split()
        return cls(Motion(motion), Seat(int(subject)))


def agreed(table: Table, question: Question) -> set[Seat]:
    return {v.voter for v in table.votes if (v.motion, v.subject) == (question.motion, question.subject)}


def open_questions(table: Table) -> list[Question]:
    return sorted({Question(Motion(vote.motion), Seat(vote.subject)) for vote in table.votes}, key=str)


def awaited(table: Table, question: Question) -> list[Seat]:
    """The voters who have not agreed yet."""
    return [seat for seat in table.humans(besides=question.subject) if seat not in agreed(table, question)]


def agree(table: Table, question: Question) -> bool:
    """Put the question, or agree to it. Returns whether that carried it."""
    seat, earlier = table.player().seat, agreed(table, question)
    _check_grounds(table, question)
    if seat in earlier and awaited(table, question):
        raise TableError("You have already agreed. It happens when all the others have.")
    table.votes.add(Vote(question.motion, question.subject, seat))
    if not awaited(table, question):
        _carry(table, question)
        return True
    if not earlier:
        table.announce(PostKind.MOTION, str(question))
    return False


def second(table: Table, question: Question) -> bool:
    """Agree to a question that someone else has put."""
    _check_open(table, question)
    return agree(table, question)


def decline(table: Table, question: Question) -> None:
    _check_open(table, question)
    _check_grounds(table, question)
    table.votes -= {Vote(question.motion, question.subject, seat) for seat in agreed(table, question)}
    table.announce(PostKind.DECLINED, str(question))


def _check_open(table: Table, question: Question) -> None:
    table.player()
    if not agreed(table, question):
        raise TableError("That question is no longer open, so nothing changed.")


def _check_grounds(table: Table, question: Question) -> None:
    match question.motion:
        case Motion.TAKEBACK:
            takebacks.check_all_can_answer(table)
            takebacks.undone(table, question.subject)
        case Motion.OPEN | Motion.CLAIM if question.subject == table.player().seat:
            raise TableError("That is for the other players to decide. Making your move settles it.")
        case Motion.OPEN:
            seats.check_absent(table, question.subject)
        case Motion.CLAIM if not table.chair(question.subject).is_open:
            seats.check_absent(table, question.subject)
        case Motion.COMPUTER:
            seats.check_open(table, question.subject)


def _carry(table: Table, question: Question) -> None:
    match question.motion:
        case Motion.END:
            play.end(table, Result(Ending.ABANDONED))
        case Motion.TAKEBACK:
            takebacks.take_back(table, question.subject)
        case Motion.OPEN:
            seats.open_seat(table, question.subject)
        case Motion.CLAIM:
            seats.claim(table, question.subject)
        case Motion.COMPUTER:
            seats.give_to_computer(table, question.subject, Level.NORMAL)
