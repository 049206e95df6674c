"""Who is awaited at a table, and for what. The list of games and the reminders both ask here."""

from dataclasses import dataclass
from enum import Enum, auto

from bot.game import seats
from bot.game.table import Table
from bot.game.voting.questions import Question, missing, open_questions
from bot.values.rows import Status
from rules import Seat


class Task(Enum):
    INVITATION = auto()
    MOVE = auto()
    VOTE = auto()
    SEAT = auto()
    """Deciding about a seat that is open, or whose player is absent."""


@dataclass(frozen=True, slots=True)
class Wait:
    seat: Seat
    task: Task
    question: Question | None = None


def awaited(table: Table) -> list[Wait]:
    """Only people who can still be reached. It needs no position, so it serves for lists of games too."""
    people = table.humans()
    if table.game.status is Status.LOBBY:
        return [Wait(seat, Task.INVITATION) for seat in people if table.chair(seat).kept]
    if table.acting is None:
        return []
    waits = [Wait(table.acting.seat, Task.MOVE)] if table.acting.seat in people else []
    questions = open_questions(table)
    for question in questions:
        waits += [Wait(seat, Task.VOTE, question) for seat in missing(table, question)]
    for chair in table.chairs:
        if seats.absence(table, chair.seat) and all(question.subject != chair.seat for question in questions):
            waits += [Wait(seat, Task.SEAT) for seat in people if seat != chair.seat]
    return waits


def to_ask_about(table: Table) -> list[Seat]:
    """Those whose presence a deadline or a question may turn on."""
    concerned = {wait.seat for wait in awaited(table) if wait.question}
    concerned |= {question.subject for question in open_questions(table) if question.is_about_absence}
    return sorted(concerned | {table.acting.seat}) if table.acting else []


def awaited_for(table: Table, task: Task, question: Question | None = None) -> list[Seat]:
    return sorted({wait.seat for wait in awaited(table) if (wait.task, wait.question) == (task, question)})


def holding_up(table: Table) -> list[Seat]:
    """Those without whom the game cannot go on: the player to act or, if there is none, whoever can decide."""
    if table.acting and table.acting.computer:
        return []
    return awaited_for(table, Task.MOVE) or sorted({wait.seat for wait in awaited(table)})


def callers_task(table: Table) -> Task | None:
    """The most pressing thing that waits for the caller."""
    return next((wait.task for wait in awaited(table) if table.chair(wait.seat) == table.own_chair), None)
