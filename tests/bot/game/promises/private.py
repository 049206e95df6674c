"""The same evening in a private game: a lane for each person, direct messages that close, and no moderator."""

from dataclasses import replace

from hypothesis.stateful import rule
from hypothesis.strategies import booleans

from bot.game import access, readers, relocating, seats
from bot.game.access import Access
from bot.game.telling import BOARDS, GamePost, Receipt, is_resting, note_sent, told
from bot.values.rows import NO_CHANNEL, NO_SERVER, PostKind
from tests.bot.game.promises.machine import Evening, picks, spans
from tests.bot.game.promises.referee import hold, holder
from tests.bot.game.promises.venue import Venue

EVENTS = [
    *("moves", "games: 2 players", "games: 3 players", "games: 4 players", "games: with computers", "rated"),
    *("direct messages: closed", "direct messages: opened again", "refused", "reached again", "opened while closed"),
    *("excuses used up", "deadline missed", "last call heard", "resumed", "restored", "erased", "seat: substitute"),
    *("carried: takeback", "carried: by silence", "overcome: hides", "a board covered several", "ended: on the board"),
]


class Inboxes:
    """In place of a server. Anyone can move, and the bot learns of closed direct messages only by writing."""

    def __init__(self, venue):
        self._venue, self.closed = venue, set()
        self.left, self.time_outs = set(), {}

    def access(self, player):
        return self._venue.referee.known.get(player, Access.SEES)

    def lets_move(self, player, now):
        return bool(player and self._venue.store.people[player].user)


class PrivateVenue(Venue):
    """Its outbox holds each post with its reader."""

    def __init__(self, *args):
        super().__init__(*args)
        self.store.game.guild_id, self.store.game.channel_id = NO_SERVER, NO_CHANNEL
        self.server = Inboxes(self)

    def lane(self, player):
        return [happening for reader, happening in self.store.outbox if reader == player]

    def calls(self, table):
        chair = table.acting
        return self.lane(chair.person.id) if chair and chair.person and not chair.shut_out else []

    def queue(self, table, chairs_before):
        store = self.store
        for happening in table.happenings:
            for reader in readers.of(table, happening, chairs_before):
                hold(3, seats.held_by(table, table.person(reader)), "someone who has had no seat is told")
                post = happening
                if happening.kind in BOARDS:
                    post = readers.since_their_last(table, happening, reader, store.unposted.get(reader))
                    store.unposted[reader] = happening.last_seq + 1
                    self.referee.counts["a board covered several"] += post.first_seq < happening.first_seq
                store.outbox.append((reader, post))

    def look_at(self, player):
        """Discord is never asked."""

    def open_game(self, player):
        chair = self.load(player).own_chair
        if chair and chair.shut_out:
            self.store.outbox = [(reader, post) for reader, post in self.store.outbox if reader != player]
            self.referee.known.pop(player, None)
            self.change(lambda table: access.note_direct_messages(table, player, Access.SEES), player)
            self.referee.counts["opened while closed"] += 1
            self._excuse_from_hearing(player)
            if player == holder(self.load(), self.store.game.to_act):
                self.referee.wait.knows = self.referee.wait.shown = True

    def wait(self, seconds):
        self._note_what_closed_messages_cost()
        super().wait(seconds)

    def work(self):
        super().work()
        self._note_what_closed_messages_cost()

    def _note_what_closed_messages_cost(self):
        """Nobody is owed a post that they refuse or that their erasure has dropped, nor time until it arrives."""
        for player in self.server.closed | self.referee.erased:
            self._excuse_from_hearing(player)
        chair = self.load().acting
        if chair and chair.person and self.referee.is_unable(chair.person.id, self.now):
            self.referee.wait.shown = self.referee.wait.excused = True

    def _excuse_from_hearing(self, player):
        self.referee.to_tell.pop(player, None)
        self.referee.to_tell_even_late.discard(player)
        self.referee.plans_lost.discard(player)

    def _send(self):
        return any(map(self._send_to, dict.fromkeys(reader for reader, _ in self.store.outbox)))

    def _send_to(self, player):
        """False if nothing came of it."""
        table, lane = self.load(), self.lane(player)
        post = replace(GamePost.first(table, lane), reader=table.person(player))
        people, receipt = told(post), Receipt()
        asleep = [person for person in people or () if is_resting(table, person)]
        if people is None or not readers.is_sent(post, people) or not post.reader.user:
            pass
        elif post.kind is PostKind.REMINDER and asleep == people:
            receipt = Receipt(asleep=[person.user for person in asleep])
        elif player in self.server.closed:
            return self._refused(table, player)
        else:
            receipt = Receipt(True, None, [person.user for person in asleep])
            self.referee.counts["reached again"] += self.referee.known.pop(player, None) is not None
            self.referee.posted(post, people, asleep, self)
        self.change(lambda table: note_sent(table, post, receipt))
        for happening in lane[: len(lane) - len(post.later)]:
            self.store.outbox.remove((player, happening))
        return True

    def _refused(self, table, player):
        if not (table.acting and table.person(player) in table.people(table.humans())):
            return False
        is_news = not self.referee.is_unable(player, self.now)
        self.referee.counts["refused"] += is_news
        self.referee.known[player] = Access.SHUT_OUT
        self.change(lambda table: access.note_direct_messages(table, player, Access.SHUT_OUT))
        return is_news


class PrivateEvening(Evening):
    venue_type = PrivateVenue
    lose_or_regain_access = time_out = shut_or_open_channel = moderate = None

    def act(self, player, action, *, looks=False):
        if not self.can_move(player):
            return None
        self.venue.open_game(player)
        return self.attempt(action, player)

    def bring(self, player, elsewhere):
        if table := self.act(player, lambda table: relocating.bring(table, NO_CHANNEL, None)):
            self.referee.brought(table)
        return table

    def set_access(self, player, found):
        closed = self.venue.server.closed
        (closed.discard if found is Access.SEES else closed.add)(player)

    def set_time_out(self, player, seconds):
        """The nearest thing here: closing one's messages, and looking in without moving."""
        if seconds:
            self.set_access(player, Access.SHUT_OUT)
            self.venue.open_game(player)

    @rule(who=picks, then=spans, for_long=booleans())
    def close_or_open_direct_messages(self, who, then, for_long):
        closed = sorted(self.venue.server.closed)
        player, found = (closed[0], Access.SEES) if closed and who < 5 else (self.someone(who), Access.SHUT_OUT)
        self.set_access(player, found)
        self.settle()
        self.venue.wait(5 * then if for_long else then)
        self.done(f"direct messages: {'opened again' if found is Access.SEES else 'closed'}")

    @rule(who=picks)
    def look_in(self, who):
        self.venue.open_game(self.someone(who))
        self.done()
