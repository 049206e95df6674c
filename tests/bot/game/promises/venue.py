"""One game with its store, timer and outbox in memory, and with what is really so in its channel."""

import copy
from dataclasses import dataclass, field, replace

from bot.game import access, alarms, lobby, relocating
from bot.game.access import Access
from bot.game.awaiting import to_ask_about
from bot.game.clocks import deadlines, excuses
from bot.game.table import Table
from bot.game.telling import GamePost, Receipt, is_resting, note_sent, told
from bot.game.voting import votes
from bot.services.uptime import STORAGE, Uptime
from bot.values.clock import Clock, Outage, Pings
from bot.values.rows import Game, PostKind
from rules.dice import SCHEME
from rules.records import FORMAT
from rules.strategy import Level
from tests.bot.game.promises.server import Server

OUTAGES = ("gateway lost", "unable to save", "suspended", "restart", "crash")


@dataclass
class Store:
    """What a backup holds."""

    game: Game
    people: dict
    chairs: list = field(default_factory=list)
    votes: set = field(default_factory=set)
    history: object = None
    outbox: list = field(default_factory=list)
    outages: list = field(default_factory=list)
    unposted: dict = field(default_factory=dict)
    """In a private game, where each person's next board begins."""
    due_at: float | None = None
    written_at: float = 0

    def copy(self):
        parts = ("game", "people", "chairs", "votes", "outbox", "outages", "unposted")
        return replace(self, **{part: copy.copy(getattr(self, part)) for part in parts})


class Venue:
    """It calls the game's functions as the repository and the workers do, and reports all that happens to a referee."""

    def __init__(self, referee, now, people, players, pace, secret, private=False):
        self.referee, self.now = referee, now
        clock = Clock.begun(now, lobby.LOBBY_SECONDS)
        game = Game(
            "game", 1, 1, None, 1, players, "standard", FORMAT, SCHEME, secret, now, clock, Pings(now), pace=pace
        )
        self.store = Store(game, {person.id: person for person in people})
        self.uptime = Uptime(lambda: self.now)
        self.shut = self.slow = False
        self.server = Server(self.store.people, private)

    def start(self, computers):
        for player in range(1, self.store.game.players - computers + 1):
            self.change(lobby.join, player)
        for _ in range(computers):
            self.change(lambda table: lobby.seat_computer(table, Level.EASY), 1)

    def load(self, player=None):
        store = self.store
        chairs = [replace(c, person=store.people[c.person.id]) if c.person else c for c in store.chairs]
        table = Table(copy.copy(store.game), chairs, set(store.votes), self.now, store.history)
        table.former, table.caller = dict(store.people), store.people.get(player)
        calls = self.calls(table)
        boards = [post for post in calls if post.kind is PostKind.BOARD]
        untold = any(post.first_seq <= store.game.waiting_seq <= post.last_seq for post in boards)
        untold |= any(post.kind in (PostKind.RESTORED, PostKind.RESUMED, PostKind.MOVED) for post in calls)
        outages = self.uptime.outages_after(store.game.clock.since)
        deadlines.catch_up(table, outages, untold=untold)
        votes.catch_up(table, outages)
        return table

    def calls(self, table):
        """The unsent posts that may be for the player to act."""
        return self.store.outbox

    def queue(self, table, chairs_before):
        self.store.outbox += table.happenings

    def change(self, action, player=None, *, moderating=False):
        """All of it is saved or, if it is refused, nothing."""
        table, store = self.load(player), self.store
        table.moderating = moderating
        action(table)
        alarms.settle(table)
        self.queue(table, store.chairs)
        store.game, store.chairs, store.votes, store.history = table.game, table.chairs, table.votes, table.replayed
        store.people |= {chair.person.id: chair.person for chair in table.chairs if chair.person}
        store.outages += self.uptime.unsaved
        store.due_at, store.written_at = alarms.next_due(table), self.now
        self.uptime.unsaved.clear()
        self.uptime.written()
        self.referee.saved(table)
        return table

    def look_at(self, player):
        """Ask Discord about a player."""
        table, person = self.load(), self.store.people[player]
        chair = next((chair for chair in table.chairs if chair.person and chair.person.id == player), None)
        if not person.user:
            return
        found, until = self.server.ask(person.user)
        if chair is None:
            self.store.people[player] = replace(person, gone=found is Access.GONE)
            return
        self.referee.looked(table, player, self.server)
        if found is not Access.GONE and access.is_new_time_out(table, chair, until):
            self.change(lambda table: access.note_time_out(table, chair.seat, until))
        if access.access_of(table, chair.seat) is not found:
            self.change(lambda table: access.note_access(table, chair.seat, found))

    def work(self):
        """Ring the alarms that are post, and send what can be sent."""
        for _ in range(2000):
            if self.store.due_at is not None and self.store.due_at <= self.now:
                self.change(alarms.ring)
            elif self.slow or not self.store.outbox or not self._send():
                return
        raise AssertionError("the timer or the outbox never comes to rest")

    def wait(self, seconds):
        until = self.now + seconds
        while self.now < until:
            table, since = self.load(), self.now
            ends = [end for end in self.server.time_outs.values() if end > since]
            self.now = min(until, self.store.due_at or until, *ends)
            self.referee.passed(table, since, self)
            self.work()
            self.referee.check(self, by_time=True)

    def suffer(self, outage, seconds):
        if outage in ("crash", "unable to save"):
            self.referee.give_back_to("write")
        if outage in ("restart", "crash"):
            self.restart(self.store.written_at if outage == "crash" else self.now, seconds)
        elif outage == "suspended":
            self.uptime.pulse()
            self.uptime.pulse_seconds, self.now = 30, self.now + seconds
            self.uptime.pulse()
            self.uptime.pulse_seconds = None
        else:
            trouble = STORAGE if outage == "unable to save" else "shard"
            self.uptime.lost(trouble)
            self.now += seconds
            self.uptime.regained(trouble)
        self.store.outages += self.uptime.unsaved
        self.uptime.unsaved.clear()

    def restart(self, alive_at, seconds):
        self.now += seconds
        self.uptime = Uptime(lambda: self.now)
        self.uptime.remember(self.store.outages)
        self.uptime.add(Outage(alive_at, self.now))

    def _send(self):
        """False if the channel refuses the post."""
        outbox = self.store.outbox
        for player in self._to_look_at(GamePost.first(self.load(), outbox)):
            self.look_at(player)
        post = GamePost.first(self.load(), outbox)
        people, receipt = told(post), Receipt()
        if people is not None and self.shut:
            if not post.table.game.parked:
                self.referee.found_shut(just_now=False)
                self.change(lambda table: relocating.shut(table, "shut", just_now=False))
            return False
        if people is not None:
            asleep = [person for person in people if is_resting(post.table, person)]
            held_back = post.kind is PostKind.REMINDER and asleep == people
            receipt = Receipt(not held_back, 1, [person.user for person in asleep])
            if not held_back:
                self.referee.posted(post, people, asleep, self)
        covered = len(outbox) - len(post.later)
        self.change(lambda table: note_sent(table, post, receipt))
        del outbox[:covered]
        return True

    def _to_look_at(self, post):
        """The fewest looks that the sender ever makes."""
        table, chair = post.table, post.table.acting
        if not post.current:
            return []
        seats = set()
        if post.kind in (PostKind.REMINDER, PostKind.DEADLINE, PostKind.ACCESS):
            seats = to_ask_about(table)
        elif post.summons and excuses.is_unable(table, chair):
            seats = {chair.seat}
        return [person.id for person in table.people(sorted(seats))]
