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

    def vote(self, voter: Seat, *, spent: bool = False) -> Vote:
        return Vote(self.motion, self.subject, voter, spent)


def agreed(table: Table, question: Question) -> list[Seat]:
    """Whoever has left the server has no say any more."""
    return [seat for seat in table.humans() if question.vote(seat) in table.votes]


def missing(table: Table, question: Question) -> list[Seat]:
    """The voters of an open question who have not agreed yet."""
    answered = (*agreed(table, question), question.subject)
    return [seat for seat in table.humans() if seat not in answered] if question in open_questions(table) else []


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
    asked = {Question(Motion(vote.motion), Seat(vote.subject)) for vote in table.votes} if table.acting else set()
    return sorted((question for question in asked if agreed(table, question) and has_grounds(table, question)), key=str)
