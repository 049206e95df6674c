"""Who is told of a happening. One function decides it for every post, at the moment when the post is sent."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import takewhile

from bot.game import deadlines, excuses, pings, seats
from bot.game.awaiting import Task, awaited, awaited_for, holding_up
from bot.game.table import Table
from bot.game.voting.questions import Question, missing, open_questions
from bot.values.nonces import nonce_for
from bot.values.rows import EntryKind, Origin, Person, Post, PostKind, SeatChange, Status, User

BACKLOG = 4
"""So many unsent boards in a row are sent as one."""
_BOARDS = (PostKind.BOARD, PostKind.PICTURE)
_WARNINGS = (PostKind.WARNED, PostKind.EXCUSED_NO_LONGER)


@dataclass(frozen=True, slots=True)
class Due:
    """A game's oldest unsent post, and those behind it."""

    table: Table
    post: Post
    later: tuple[Post, ...]
    newcomer: bool = False
    """Whether the player to act is still to be offered the tutorial."""

    @classmethod
    def first(cls, table: Table, posts: Sequence[Post]) -> Due:
        boards = list(takewhile(lambda post: post.kind in _BOARDS, posts))
        if len(boards) < BACKLOG:
            return cls(table, posts[0], tuple(posts[1:]))
        calls = any(post.kind is PostKind.BOARD and cls(table, post, ()).current for post in boards)
        kind, whom = PostKind.BOARD if calls else PostKind.PICTURE, {player for post in boards for player in post.whom}
        whole = replace(boards[-1], kind=kind, first_seq=boards[0].first_seq, whom=tuple(sorted(whom)))
        return cls(table, whole, tuple(posts[len(boards) :]))

    @property
    def nonce(self) -> str:
        """The same on every attempt, so that Discord drops a repeat; new once the post covers more."""
        game = self.table.game
        return nonce_for(f"{game.id}/{game.channel_id}/{self.post}")

    @property
    def summons(self) -> bool:
        """Whether it is the kind of post that calls the player to act."""
        return self.post.kind in (PostKind.BOARD, PostKind.REMINDER, PostKind.BACK, PostKind.EXTENDED, *_WARNINGS)

    @property
    def current(self) -> bool:
        """Whether the decision that was due when the post was made still is."""
        return self.post.last_seq >= self.table.game.waiting_seq and self.table.acting is not None

    @property
    def repeated(self) -> bool:
        """Whether a later post of the same kind will say it better."""
        return self.followed_by(self.post.kind)

    @property
    def is_live_board(self) -> bool:
        """Whether this board shows the decision that is due, with no later one to call its player."""
        return self.current and not self.followed_by(PostKind.BOARD)

    def followed_by(self, *kinds: PostKind) -> bool:
        return any(later.kind in kinds for later in self.later)


@dataclass(frozen=True, slots=True)
class Receipt:
    """What delivery learned in sending a post."""

    in_channel: bool = False
    """Whether anything reached the game's channel, which shows that it is open."""
    lobby_message: int | None = None
    asleep: Sequence[User] = ()
    """Those who were not notified, because they are away or in their quiet hours."""


def told(due: Due) -> list[Person] | None:
    """Those whom a post pings, because they must act or have lost something. None if it has been overtaken."""
    people = _concerned(due)
    if people is None:
        return None
    # Whoever did it has seen it happen. A board may still call them: it says itself when that is not needed.
    called = due.table.people(awaited_for(due.table, Task.MOVE)) if due.post.kind is PostKind.BOARD else []
    others = (person for person in people if person.id != due.post.by or (due.is_live_board and person in called))
    return list({person.id: person for person in others if person.user and not person.gone}.values())


def is_resting(table: Table, person: Person) -> bool:
    """Whether a post reaches them silently. Nobody is spared a ping for being away while their clock would run."""
    chair = next((chair for chair in table.chairs if chair.person == person), None)
    if chair and not excuses.away_until(table, chair):
        return person.preferences.quiet.hold(table.now)
    return person.preferences.rest_at(table.now)


def note_sent(table: Table, due: Due, receipt: Receipt) -> None:
    game = table.game
    game.lobby_message = receipt.lobby_message or game.lobby_message
    if receipt.in_channel and due.table.game.parked:
        game.parked = None
    elif game.parked and table.acting and not due.later:
        table.post_board()  # A parked game needs a post to try its channel with.
    if receipt.in_channel and due.post.kind in (PostKind.REMINDER, PostKind.DEADLINE):
        deadlines.confirm(table)
    # Those who got it silently are pinged when they are awake and back, if something then waits for them.
    for chair in [chair for chair in table.chairs if chair.user in receipt.asleep]:
        if chair != table.acting or not due.summons:
            table.put(replace(chair, ping_owed=True))
        elif table.game.waiting_seq == due.table.game.waiting_seq:
            pings.hold_until(table.game, table.now)


def _concerned(due: Due) -> list[Person] | None:
    table, post = due.table, due.post
    named = [person for player in post.whom if (person := table.person(player))]
    match post.kind:
        case PostKind.BOARD | PostKind.PICTURE:
            return [*_by_a_board(due), *named]
        case PostKind.LOBBY if table.game.lobby_message is None:
            return table.people(awaited_for(table, Task.INVITATION)) if table.game.status is Status.LOBBY else None
        case PostKind.LOBBY:
            return None if due.repeated else []
        case PostKind.MOTION | PostKind.AGREED | PostKind.REFUSED | PostKind.SEAT_ASKED:
            return _by_a_question(due, named)
        case PostKind.AWAY:
            away = any(chair.person in named and excuses.away_until(table, chair) for chair in table.chairs)
            repeated = any((later.kind, later.whom) == (post.kind, post.whom) for later in due.later)
            return [] if away and table.acting and not repeated else None
        case PostKind.MORNING:
            waits = [table.chair(wait.seat).person for wait in awaited(table)]
            return [person for person in waits if person and person.id == int(post.detail)] or None
        case PostKind.GONE | PostKind.SHUT_OUT:
            absent = [c for c in table.chairs if c.person in named and excuses.is_unable(table, c)]
            return table.people(table.humans(besides=absent[0].seat)) if absent and table.acting else None
        case PostKind.DORMANT:
            return [] if table.game.status is Status.DORMANT else None
        case PostKind.ARRANGED:  # The lobby that follows invites them.
            return []
        case PostKind.PAIRED | PostKind.MATCHED:  # The board that follows calls the player to act.
            return table.people(table.humans(besides=table.game.to_act)) if table.acting else None
        case PostKind.WARNED | PostKind.EXCUSED_NO_LONGER:
            return named if due.current else None
        case PostKind.ACCESS | PostKind.RETITLE:
            return None
        case PostKind.REMINDER | PostKind.DEADLINE | PostKind.EXTENDED | PostKind.BACK:
            return _by_the_clock(due, named) if due.current and not due.repeated and table.replayed else None
    return named


def _by_a_question(due: Due, named: list[Person]) -> list[Person] | None:
    table, post = due.table, due.post
    if post.kind is PostKind.SEAT_ASKED:
        return table.people(table.humans()) if table.acting and int(post.detail) in seats.open_seats(table) else None
    question = Question.read(post.detail)
    if not due.current or question not in open_questions(table):
        return None
    return table.people(missing(table, question)) if post.kind is PostKind.MOTION else named


def _by_the_clock(due: Due, named: list[Person]) -> list[Person] | None:
    table = due.table
    match due.post.kind:
        case PostKind.REMINDER:
            chairs = map(table.chair, holding_up(table))
            there = [c.seat for c in chairs if not (excuses.is_unable(table, c) or excuses.away_until(table, c))]
            people = [p for p in table.people(there) if p.preferences.remind_after]
            # The news that someone has gone asks for a decision, but calls nobody to their move.
            asked_later = due.followed_by(PostKind.GONE) and not awaited_for(table, Task.MOVE)
            return None if asked_later or due.followed_by(PostKind.BOARD, PostKind.DEADLINE) else people or None
        case PostKind.DEADLINE:
            return table.people(table.humans()) if deadlines.has_run_out(table) else None
        case PostKind.BACK:
            return None if table.acting and excuses.away_until(table, table.acting) else named
        case _:
            return named or table.people(awaited_for(table, Task.MOVE))


def _by_a_board(due: Due) -> list[Person]:
    table, post = due.table, due.post
    if table.replayed is None:
        return table.people(table.humans()) if table.game.status is Status.OVER else []
    people: list[Person | None] = []
    if post.kind is PostKind.BOARD and due.is_live_board and not due.followed_by(PostKind.GONE):
        people += table.people(holding_up(table))
    for entry in (step.entry for step in table.history.between(post.first_seq, post.last_seq)):
        if entry.kind == EntryKind.SEAT and entry.seat and entry.body in (SeatChange.OPENED, SeatChange.RESIGNED):
            stint = table.stint_at(entry.seat, entry.seq)
            people += [table.person(stint.player)] if stint.was_removed else []
            people += table.people(table.humans()) if table.acting and seats.absence(table, entry.seat) else []
        elif entry.kind == EntryKind.SEAT and entry.player_id != post.by:  # Someone else has let them sit down.
            people.append(table.person(entry.player_id))
        if entry.origin in (Origin.SILENCE, Origin.DISPUTE):
            people += table.people(table.humans())
    if table.history.state_at(post.last_seq).result:
        # The result also counts for whoever began the game in a seat.
        people += [*table.people(table.humans()), *(table.person(chair.starter_id) for chair in table.chairs)]
    return [person for person in people if person]
