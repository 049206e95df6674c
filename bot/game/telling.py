"""Who is told of a happening. One function decides it for every post, at the moment when the post is sent."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import takewhile

from bot.game import access, pings, seats
from bot.game.access import Access
from bot.game.awaiting import Task, awaited, awaited_for, holding_up
from bot.game.clocks import deadlines, excuses
from bot.game.table import Table
from bot.game.voting.questions import Question, missing, open_questions
from bot.values.posts import Post
from bot.values.rows import EntryKind, Happening, Origin, Person, PostKind, SeatChange, Status, User

BACKLOG = 4
"""So many unsent boards in a row are sent as one."""
BOARDS = (PostKind.BOARD, PostKind.PICTURE)
_WARNINGS = (PostKind.WARNED, PostKind.EXCUSED_NO_LONGER)


@dataclass(frozen=True, slots=True)
class GamePost:
    """A game's oldest unsent post, with its table and what waits behind it."""

    table: Table
    happening: Happening
    later: tuple[Happening, ...]
    rows: tuple[Post, ...] = ()
    """Those of the outbox that it stands for."""
    reader: Person | None = None
    """In a private game, the one person whom it is for."""

    @classmethod
    def first(cls, table: Table, waiting: Sequence[Happening]) -> GamePost:
        boards = list(takewhile(lambda each: each.kind in BOARDS, waiting))
        if len(boards) < BACKLOG:
            return cls(table, waiting[0], tuple(waiting[1:]))
        calls = any(board.kind is PostKind.BOARD and cls(table, board, ()).current for board in boards)
        kind, whom = PostKind.BOARD if calls else PostKind.PICTURE, {who for board in boards for who in board.whom}
        whole = replace(boards[-1], kind=kind, first_seq=boards[0].first_seq, whom=tuple(sorted(whom)))
        return cls(table, whole, tuple(waiting[len(boards) :]))

    @property
    def kind(self) -> str:
        return self.happening.kind

    @property
    def summons(self) -> bool:
        """Whether it is the kind of post that calls the player to act."""
        return self.kind in (PostKind.BOARD, PostKind.REMINDER, PostKind.BACK, PostKind.EXTENDED, *_WARNINGS)

    @property
    def current(self) -> bool:
        """Whether the decision that was due when the post was made still is."""
        return self.happening.last_seq >= self.table.game.waiting_seq and self.table.acting is not None

    @property
    def repeated(self) -> bool:
        """Whether a later post of the same kind will say it better."""
        return self.followed_by(self.kind)

    @property
    def is_live_board(self) -> bool:
        """Whether this board shows the decision that is due, with no later one to call its player."""
        return self.current and not self.followed_by(PostKind.BOARD)

    def followed_by(self, *kinds: str) -> bool:
        return any(later.kind in kinds for later in self.later)


@dataclass(frozen=True, slots=True)
class Receipt:
    """What delivery learned in sending a post."""

    in_channel: bool = False
    """Whether anything reached the game's channel, or its reader, which shows that it is open."""
    lobby_message: int | None = None
    asleep: Sequence[User] = ()
    """Those who were not notified, because they are away or in their quiet hours."""


Concerned = Callable[[GamePost], list[Person] | None]
"""Gives those whom a post concerns, or None if it has been overtaken."""


def told(post: GamePost, rule: Concerned | None = None) -> list[Person] | None:
    """Those whom a post pings, because they must act or have lost something. None if it has been overtaken."""
    people = (rule or concerned)(post)
    if people is None:
        return None
    # Whoever did it has seen it happen. A board may still call them: it says itself when that is not needed.
    called = post.table.people(awaited_for(post.table, Task.MOVE)) if post.kind is PostKind.BOARD else []
    others = (
        person for person in people if person.id != post.happening.by or (post.is_live_board and person in called)
    )
    reached = (person for person in others if person.user and not person.gone and post.reader in (None, person))
    return list({person.id: person for person in reached}.values())


def is_resting(table: Table, person: Person) -> bool:
    """Whether a post reaches them silently. Nobody is spared a ping for being away while their clock would run."""
    chair = next((chair for chair in table.chairs if chair.person == person), None)
    if chair and not excuses.away_until(table, chair):
        return person.preferences.quiet.hold(table.now)
    return person.preferences.rest_at(table.now)


def note_sent(table: Table, post: GamePost, receipt: Receipt) -> None:
    game = table.game
    game.lobby_message = receipt.lobby_message or game.lobby_message
    if post.reader and receipt.in_channel:
        access.note_direct_messages(table, post.reader.id, Access.SEES)
    if receipt.in_channel and post.table.game.parked:
        game.parked = None
    elif game.parked and table.acting and not post.later:
        table.post_board()  # A parked game needs a post to try its channel with.
    to_the_actor = post.reader is None or (table.acting and table.acting.person == post.reader)
    if receipt.in_channel and to_the_actor and post.kind in (PostKind.REMINDER, PostKind.DEADLINE):
        deadlines.confirm(table)
    # Those who got it silently are pinged when they are awake and back, if something then waits for them.
    for chair in [chair for chair in table.chairs if chair.user in receipt.asleep]:
        if chair != table.acting or not post.summons:
            table.put(replace(chair, ping_owed=True))
        elif table.game.waiting_seq == post.table.game.waiting_seq:
            pings.hold_until(table.game, table.now)


def all_but_the_player_to_act(post: GamePost) -> list[Person] | None:
    """For a post before a game's first board, which calls that player."""
    table = post.table
    return table.people(table.humans(besides=table.game.to_act)) if table.acting else None


def concerned(post: GamePost) -> list[Person] | None:
    """For the core's kinds. Any other concerns those whom it names."""
    table, happening = post.table, post.happening
    named = [person for player in happening.whom if (person := table.person(player))]
    match happening.kind:
        case PostKind.BOARD | PostKind.PICTURE:
            return [*_by_a_board(post), *named]
        case PostKind.LOBBY if table.game.lobby_message is None:
            return table.people(awaited_for(table, Task.INVITATION)) if table.game.status is Status.LOBBY else None
        case PostKind.LOBBY:
            return None if post.repeated else []
        case PostKind.MOTION | PostKind.AGREED | PostKind.REFUSED | PostKind.SEAT_ASKED:
            return _by_a_question(post, named)
        case PostKind.AWAY:
            away = any(chair.person in named and excuses.away_until(table, chair) for chair in table.chairs)
            repeated = any((later.kind, later.whom) == (happening.kind, happening.whom) for later in post.later)
            return [] if away and table.acting and not repeated else None
        case PostKind.MORNING:
            waits = [table.chair(wait.seat).person for wait in awaited(table)]
            return [person for person in waits if person and person.id == int(happening.detail)] or None
        case PostKind.GONE | PostKind.SHUT_OUT:
            absent = [c for c in table.chairs if c.person in named and excuses.is_unable(table, c)]
            return table.people(table.humans(besides=absent[0].seat)) if absent and table.acting else None
        case PostKind.DORMANT:
            return [] if table.game.status is Status.DORMANT else None
        case PostKind.WARNED | PostKind.EXCUSED_NO_LONGER:
            return named if post.current else None
        case PostKind.ACCESS:
            return None
        case PostKind.REMINDER | PostKind.DEADLINE | PostKind.EXTENDED | PostKind.BACK:
            return _by_the_clock(post, named) if post.current and not post.repeated and table.replayed else None
    return named


def _by_a_question(post: GamePost, named: list[Person]) -> list[Person] | None:
    table, happening = post.table, post.happening
    if happening.kind is PostKind.SEAT_ASKED:
        return (
            table.people(table.humans()) if table.acting and int(happening.detail) in seats.open_seats(table) else None
        )
    question = Question.read(happening.detail)
    if not post.current or question not in open_questions(table):
        return None
    return table.people(missing(table, question)) if happening.kind is PostKind.MOTION else named


def _by_the_clock(post: GamePost, named: list[Person]) -> list[Person] | None:
    table = post.table
    match post.kind:
        case PostKind.REMINDER:
            chairs = map(table.chair, holding_up(table))
            there = [c.seat for c in chairs if not (excuses.is_unable(table, c) or excuses.away_until(table, c))]
            people = [p for p in table.people(there) if p.preferences.remind_after]
            # The news that someone has gone asks for a decision, but calls nobody to their move.
            asked_later = post.followed_by(PostKind.GONE) and not awaited_for(table, Task.MOVE)
            return None if asked_later or post.followed_by(PostKind.BOARD, PostKind.DEADLINE) else people or None
        case PostKind.DEADLINE:
            return table.people(table.humans()) if deadlines.has_run_out(table) else None
        case PostKind.BACK:
            return None if table.acting and excuses.away_until(table, table.acting) else named
        case _:
            return named or table.people(awaited_for(table, Task.MOVE))


def _by_a_board(post: GamePost) -> list[Person]:
    table, happening = post.table, post.happening
    if table.replayed is None:
        return table.people(table.humans()) if table.game.status is Status.OVER else []
    people: list[Person | None] = []
    if happening.kind is PostKind.BOARD and post.is_live_board and not post.followed_by(PostKind.GONE):
        people += table.people(holding_up(table))
    for entry in (step.entry for step in table.history.between(happening.first_seq, happening.last_seq)):
        if entry.kind == EntryKind.SEAT and entry.seat and entry.body in (SeatChange.OPENED, SeatChange.RESIGNED):
            stint = table.stint_at(entry.seat, entry.seq)
            people += [table.person(stint.player)] if stint.was_removed else []
            people += table.people(table.humans()) if table.acting and seats.absence(table, entry.seat) else []
        elif entry.kind == EntryKind.SEAT and entry.player_id != happening.by:  # Someone else has let them sit down.
            people.append(table.person(entry.player_id))
        if entry.origin in (Origin.SILENCE, Origin.DISPUTE):
            people += table.people(table.humans())
    if table.history.state_at(happening.last_seq).result:
        # The result also counts for whoever began the game in a seat.
        people += [*table.people(table.humans()), *(table.person(chair.starter_id) for chair in table.chairs)]
    return [person for person in people if person]
