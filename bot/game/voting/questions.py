"""What the players can be asked, whether there are grounds for it, and who has agreed."""

from __future__ import annotations

from dataclasses import dataclass

from bot.game import seats
from bot.game.table import Table
from bot.values.rows import Absence, Motion, Vote
from rules import Seat


@dataclass(frozen=True, slots=True)
class Question:
    """A motion, and the seat that it is about, or 0."""

    motion: Motion
    subject: Seat = Seat(0)

    def __str__(self) -> str:
        return f"{self.motion} {self.subject}"

    @classmethod
    def read(cls, text: str) -> Question:
        motion, subject = text.split()
        return cls(Motion(motion), Seat(int(subject)))

    @classmethod
    def of(cls, vote: Vote) -> Question:
        return cls(Motion(vote.motion), Seat(vote.subject))

    @property
    def is_about_absence(self) -> bool:
        """Such a question cannot be blocked. The others need a yes from everyone."""
        return self.motion in (Motion.OPEN, Motion.CLAIM, Motion.COMPUTER)


def votes_on(table: Table, question: Question) -> dict[Seat, Vote]:
    return {vote.voter: vote for vote in table.votes if Question.of(vote) == question}


def agreed(table: Table, question: Question) -> list[Seat]:
    """Whoever has left the server has no say any more."""
    cast = votes_on(table, question)
    return [seat for seat in table.humans() if seat in cast and cast[seat].is_yes]


def refusing(table: Table, question: Question) -> list[Seat]:
    cast = votes_on(table, question)
    return [seat for seat in table.humans() if seat in cast and cast[seat].refused]


def missing(table: Table, question: Question) -> list[Seat]:
    """The voters of an open question who have not answered yet."""
    answered = (*agreed(table, question), *refusing(table, question), question.subject)
    return [seat for seat in table.humans() if seat not in answered] if question in open_questions(table) else []


def answers_due(table: Table, question: Question) -> float | None:
    return max((vote.due for vote in votes_on(table, question).values() if vote.is_yes and vote.due), default=None)


def has_grounds(table: Table, question: Question) -> bool:
    match question.motion:
        case Motion.END:
            return True
        case Motion.TAKEBACK:
            return all(chair.computer or chair.seat in table.humans() for chair in table.chairs)
        case Motion.OPEN:
            return seats.absence(table, question.subject) not in (None, Absence.EMPTY)
        case Motion.CLAIM:
            return seats.absence(table, question.subject) is not None
        case Motion.COMPUTER:
            return seats.absence(table, question.subject) is Absence.EMPTY


def open_questions(table: Table) -> list[Question]:
    asked = set(map(Question.of, table.votes)) if table.acting else set()
    return sorted((question for question in asked if agreed(table, question) and has_grounds(table, question)), key=str)
