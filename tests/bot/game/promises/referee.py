"""The five promises of ``docs/players/time.md``, held against a game.

The referee takes its facts from the log, the seats and the posts that arrive. It never reads the stored clock, pings
or votes: it keeps its own, and compares them with the verdicts that players would get.
"""

import random
from collections import Counter
from dataclasses import dataclass

from bot.features.ratings import model as ratings
from bot.game import seats
from bot.game.access import Access
from bot.game.voting.questions import Question, agreed
from bot.values.rows import Absence, EntryKind, Motion, Origin, PostKind, SeatChange, Skill, Status
from rules import LayDisc, Phase
from tests.bot.game.promises.stopwatch import DAY, HOUR, MINUTE, Stopwatch

_LATE = (Absence.LATE, Absence.SILENT, Absence.TIMED_OUT)
_REMOVALS = (Motion.OPEN, Motion.CLAIM)
EXCUSED = 14 * DAY


class BrokenPromiseError(AssertionError):
    def __init__(self, promise, how):
        super().__init__(f"promise {promise}: {how}")
        self.promise = promise


def hold(promise, kept, how):
    if not kept:
        raise BrokenPromiseError(promise, how)


def holder(table, seat):
    person = table.chair(seat).person if seat else None
    return person.id if person else None


def _gets_it_in_the_reply(table):
    """Computers have at once answered a player's disc, and the round's first turn is that player's."""
    if not table.acting or table.state.phase is not Phase.TURN or table.state.done:
        return False
    of_people = (s for s in reversed(table.history.steps) if not (s.entry.seat and table.chair(s.entry.seat).computer))
    last = next(of_people, None)
    own_disc = last and last.play and isinstance(last.play.move, LayDisc) and last.entry.seat == table.game.to_act
    return bool(own_disc and last.entry.origin == Origin.HUMAN and table.now - last.entry.at < 10)


@dataclass
class Wait:
    """One decision, from the moment when it falls due."""

    since: float
    began: float
    """Later than ``since`` if the game has been resumed or moved."""
    watch: Stopwatch
    knows: bool
    """Whether its player brought it about, or has been sent word of it."""
    heard: bool
    """The same, aloud."""
    shown: bool = False
    last_call: bool = False
    excused: bool = False
    """Whether a ping may have gone astray: the outbox was slow, say, or the player changed their quiet hours."""
    late: bool = False
    unseen_return: float = 0


class Referee:
    def __init__(self, counts):
        self.counts = counts
        self.wait = None
        self.known = {}
        """What the bot has found out about each player."""
        self.known_shut = False
        self.time_outs = Counter()
        """The same for the end of their latest time-out."""
        self.excused_least, self.excused_most = Counter(), Counter()
        """For how long being unable has stopped each player's clock. Time that is given back is not known exactly."""
        self.being_excused, self.checked_at = None, 0
        self.ayes, self.noes, self.asked_at = {}, {}, {}
        self.planners, self.plans_lost = set(), set()
        self.over_a_time_out = False
        self.to_tell = {}
        """Who must be named in a post, and who must be given as the doer."""
        self.to_tell_even_late = set()
        self.players, self.erased = set(), set()
        self.last_holder, self.barred, self.movers = {}, set(), {}

    # What happens

    def saved(self, table):
        by = table.caller.id if table.caller else None
        if table.replayed and not self.wait:
            self.last_holder = {chair.seat: holder(table, chair.seat) for chair in table.chairs}
            self.players = set(self.last_holder.values())
            self.begin_wait(table)
        for entry in table.new_entries:
            if entry.origin in (Origin.VOTE, Origin.SILENCE):
                self._carried(table, entry)
            elif entry.origin == Origin.DISPUTE and entry is table.new_entries[0]:
                self._disputed(table, entry)
            self._follow_plans(table, entry)
            if entry.kind == EntryKind.SEAT:
                self._seat_changed(table, entry)
            else:
                self.ayes = {}
                self.begin_wait(table)
            if entry.kind == EntryKind.MOVE and entry.origin == Origin.HUMAN:
                self.movers[entry.seq] = entry.seat, by
        if table.new_entries and table.game.status is Status.OVER:
            self._ended(table)
        if self.wait:
            self.wait.watch.mark("write")
        self.planners = {chair.person.id for chair in table.chairs if chair.person and chair.plan}

    def _follow_plans(self, table, entry):
        self.counts["disc laid by a plan"] += entry.origin == Origin.PLAN
        if entry.kind == EntryKind.TAKEBACK:
            undone = [step.entry for step in table.history.line(entry.seq - 1) if step.entry.seq > int(entry.body)]
            owners = {holder(table, laid.seat) for laid in undone if laid.origin == Origin.PLAN} - {None}
            self.counts["planned disc taken back"] += bool(owners)
            self.plans_lost |= self.planners | owners

    def begin_wait(self, table):
        person = table.acting.person if table.acting else None
        watch = Stopwatch(table.game.pace or 7 * DAY, person.preferences if person else None)
        here = table.callers_move or _gets_it_in_the_reply(table)
        self.wait = Wait(table.now, table.now, watch, knows=here, heard=here)
        self.wait.excused = not person

    def passed(self, table, since, venue):
        wait, player = self.wait, holder(table, table.game.to_act)
        if not table.acting:
            return
        away = player and table.person(player).preferences.away_until > since
        known, really = self.known.get(player, Access.SEES), venue.server.access(player)
        unable, otherwise_free = self.is_unable(player, since), not (away or self.known_shut)
        free = otherwise_free and not (unable and self.excused_most[player] < EXCUSED)
        surely_free = otherwise_free and not (unable and self.excused_least[player] < EXCUSED)
        self.excused_least[player] += venue.now - since if unable and otherwise_free else 0
        self.counts["excuses used up"] += unable and surely_free
        hidden = venue.shut or (not unable and really is not Access.GONE and not venue.server.lets_move(player, since))
        unaware = venue.slow and not wait.knows and not wait.shown and venue.now - wait.began > 5 * MINUTE
        wait.watch.run(since, venue.now, perhaps=free and not unaware, surely=surely_free and wait.shown, hidden=hidden)
        wait.excused |= venue.slow or (free and (hidden or unable or really is Access.GONE))
        overlooked = known is not Access.SEES and really is Access.SEES and not (venue.slow or venue.shut)
        wait.unseen_return = wait.unseen_return + venue.now - since if overlooked else 0
        hold(2, wait.unseen_return <= 6 * HOUR, "a clock stands still although its player is back")

    def posted(self, post, people, asleep, venue):
        wait, happening, player = self.wait, post.happening, holder(post.table, post.table.game.to_act)
        self.known_shut = False
        reached = {post.reader.id} if post.reader else {player, *happening.whom}
        if happening.kind in (PostKind.BOARD, PostKind.PICTURE):
            self.plans_lost -= set(happening.whom) & reached
        for person in people:
            hold(3, person in asleep or person.preferences.away_until <= venue.now, "pinged while away")
            hold(3, person in asleep or not person.preferences.quiet.hold(venue.now), "pinged in quiet hours")
            self.to_tell_even_late.discard(person.id)
            if self.to_tell.get(person.id, ()) in (None, "a moderator" if happening.by_moderator else happening.by):
                del self.to_tell[person.id]
        if not wait or player not in reached:
            return
        if happening.kind in (PostKind.BOARD, PostKind.PICTURE) and not post.followed_by(PostKind.BOARD):
            wait.shown |= happening.last_seq >= post.table.game.waiting_seq
        if happening.kind in (PostKind.REMINDER, PostKind.DEADLINE):
            wait.watch.mark("reminder")
        if player in [person.id for person in people] and happening.kind is not PostKind.DEADLINE:
            wait.knows = True
            wait.excused |= venue.server.access(player) is not Access.SEES and not self.is_unable(player, venue.now)
            if player not in [person.id for person in asleep] and venue.server.lets_move(player, venue.now):
                night = wait.watch.quiet_minutes and wait.watch.quiet_minutes * MINUTE + 2 * HOUR
                wait.heard = True
                wait.last_call |= wait.watch.least <= (post.table.game.pace or 0) / 4 + night + 1

    def looked(self, table, player, server):
        """The bot has asked Discord about a player, so it knows what is really so."""
        access, until = server.access(player), server.time_outs[player]
        was_unable, new_time_out = self.is_unable(player, table.now), until != self.time_outs[player]
        self.known[player] = access
        if access is Access.GONE:
            self.to_tell.pop(player, None)
            return
        self.time_outs[player] = until
        if not table.acting or player != holder(table, table.game.to_act):
            return
        if self.is_unable(player, table.now) and not was_unable:
            self._found_unable(table, player, "timed out" if until > table.now else "shut out")
            self.counts["found: put out of a private thread"] += player in server.put_out
        elif new_time_out and self.wait.since < until <= table.now:
            self._found_unable(table, player, "a time-out that is over")

    def _found_unable(self, table, player, how):
        self.counts[f"found: {how}"] += 1
        self.excused_most[player] += table.now - self.wait.since
        if self.excused_most[player] >= EXCUSED:
            self.never_found()
        self.wait.watch.found_hidden()

    def is_unable(self, player, now):
        return self.known.get(player, Access.SEES) is not Access.SEES or self.time_outs[player] > now

    def answered(self, table, question, *, yes):
        seat = table.own_chair.seat
        if yes and not self.ayes.get(question, set()) & set(self.present(table)):
            self.asked_at[question], self.noes[question] = table.now, set()
        self.ayes[question] = (self.ayes.get(question, set()) - {seat}) | ({seat} if yes else set())
        self.noes[question] = (self.noes[question] - {seat}) | (set() if yes else {seat})

    def found_shut(self, *, just_now):
        self.known_shut = True
        if not just_now:
            self.counts["found: channel shut"] += 1
            self.wait.watch.found_hidden()

    def never_found(self):
        """An obstacle has come and gone between two posts. Nothing could have shown it to the bot."""
        self.wait.watch.hidden = 0

    def brought(self, table):
        """The game goes on, perhaps in another channel, which everyone can see."""
        self.known_shut = False
        self.known = {player: access for player, access in self.known.items() if access is Access.GONE}
        if table.acting:
            self.never_found()
            self.wait.began, self.wait.knows, self.wait.shown = table.now, table.callers_move, False
            self.tell(table, table.seating.seats)

    def give_back_to(self, mark):
        self.wait.watch.give_back_to(mark)

    def granted(self, table, seconds):
        self.wait.watch.grant(table.now, seconds)
        self.wait.last_call, self.wait.heard = False, self.wait.heard or table.callers_move
        seat = table.game.to_act
        self.ayes = {q: ayes for q, ayes in self.ayes.items() if q.subject != seat or q.motion is Motion.TAKEBACK}
        self.tell(table, [seat])

    def tell(self, table, among, *, by_whom=True):
        by = "a moderator" if table.moderating else table.caller.id if table.caller else None
        for seat in self.present(table):
            if seat in among and table.chair(seat) != table.own_chair:
                self.to_tell[holder(table, seat)] = by if by_whom else None

    def present(self, table):
        return [c.seat for c in table.chairs if c.person and self.known.get(c.person.id) is not Access.GONE]

    # What must hold

    def check(self, venue, *, by_time=False):
        table = venue.load()
        flowing, player = not (venue.slow or venue.shut), holder(table, table.game.to_act)
        self.excused_most[self.being_excused] += venue.now - self.checked_at
        self.being_excused, self.checked_at = player if self.is_unable(player, venue.now) else None, venue.now
        hold(3, not (flowing and self.to_tell), f"not told, or not by whom: {self.to_tell}")
        self.to_tell = {}
        if flowing:
            untold = {player for player in self.to_tell_even_late if not table.person(player).gone}
            hold(3, not untold, f"players {untold} were not told what they lost")
            hold(3, not self.plans_lost, f"players {self.plans_lost} were not told that their plan is gone")
            self.to_tell_even_late = set()
        if table.acting:
            self._check_time(table, by_time=by_time)
            self._check_questions(table)
            resting = player and table.person(player).preferences.rest_at(venue.now)
            if flowing and player and not resting and not self.is_unable(player, venue.now):
                hold(3, self.wait.knows, "the player to act has not been called")

    def _check_time(self, table, *, by_time):
        wait, watch, seat = self.wait, self.wait.watch, table.acting.seat
        late = seats.absence(table, seat) in _LATE
        hold(1, not late or watch.least <= 0, f"late with {watch.least} s left")
        if seat in self.present(table) and len(self.present(table)) > 1:
            hold(2, late or watch.most, "not late, although all the time has been used")
        if late and by_time and not wait.late:
            self.counts["deadline missed"] += 1
            self.counts["deadline spared by quiet hours"] += watch.spared_until(table.now - 1) == table.now
            hold(1, watch.spared_until(table.now) == table.now, "a deadline fell in quiet hours, or the hour after")
            if not wait.excused:
                hold(3, wait.heard, "late without one audible ping")
                if table.game.pace and table.acting.person.preferences.remind_after:
                    self.counts["last call heard"] += 1
                    hold(1, wait.last_call, "late without a last call")
        wait.late = late or seat not in self.present(table)

    def _check_questions(self, table):
        for question, ayes in self.ayes.items():
            voters = set(self.present(table)) - {question.subject if question.motion is not Motion.TAKEBACK else 0}
            promise = 2 if question.motion in (Motion.OPEN, Motion.CLAIM) else 4
            hold(promise, set(agreed(table, question)) == ayes & voters, f"the votes for {question} have changed")
            if voters and voters <= ayes:
                hold(4, not self._has_grounds(table, question), f"nobody is missing from {question}")
        for seat in table.seating.seats:
            for question in (Question(motion, 0 if motion is Motion.END else seat) for motion in Motion):
                hold(4, question in self.ayes or not agreed(table, question), f"{question} should have lapsed")

    def _has_grounds(self, table, question):
        if question.motion is Motion.END:
            return True
        if question.motion is Motion.TAKEBACK:
            return all(chair.computer or chair.seat in self.present(table) for chair in table.chairs)
        chair = table.chair(question.subject)
        if chair.is_open:
            return question.motion is not Motion.OPEN
        absent = chair.person and (chair.seat not in self.present(table) or (chair == table.acting and self.wait.late))
        return absent and question.motion is not Motion.COMPUTER

    def _carried(self, table, entry):
        if entry.kind == EntryKind.SEAT:
            motion = Motion.OPEN if entry.body == SeatChange.OPENED else Motion.COMPUTER
        else:
            motion = Motion.TAKEBACK if entry.kind == EntryKind.TAKEBACK else Motion.CLAIM if entry.seat else Motion.END
        question = Question(motion, entry.seat or 0)
        missing = set(self.present(table)) - {entry.seat} - self.ayes.get(question, set())
        if entry.origin == Origin.SILENCE:
            self.counts["carried: by silence"] += 1
            self._check_waited(table, question)
            missing &= self.noes[question]
        hold(4, not missing, f"{question} was carried without seats {missing}")
        self._note_removal(table, entry)
        if entry.absence in _LATE:
            left = self.wait.watch.least + self.wait.watch.hidden
            hold(1, left <= 0, f"{question} was carried with {left} s left")
        self.counts[f"carried: {motion}"] += 1
        self.counts["carried: when the last voter left"] += entry.origin == Origin.VOTE and not entry.player_id
        if motion is Motion.CLAIM:
            self.counts[f"claim: {entry.absence}"] += 1
            hold(4, table.seating.side(entry.seat) not in table.state.result.winners, "a claim's loser won")

    def _disputed(self, table, entry):
        self.counts["carried: the computer sits after a no"] += 1
        refused = [q for q in self.ayes if q.subject == entry.seat and q.motion in _REMOVALS and self.noes[q]]
        hold(4, refused, "the computer was seated although nobody had said no")
        self._check_waited(table, min(refused, key=self.asked_at.get))
        self._note_removal(table, entry)

    def _check_waited(self, table, question):
        hold(4, table.now >= self.asked_at[question] + (table.game.pace or 3 * DAY), f"{question} did not wait")

    def _note_removal(self, table, entry):
        player = self.last_holder.get(entry.seat)
        seated = entry.absence in _LATE and entry.kind != EntryKind.TAKEBACK
        self.over_a_time_out |= seated and self.time_outs[player] > table.now

    def _seat_changed(self, table, entry):
        seat, before, now = entry.seat, self.last_holder[entry.seat], holder(table, entry.seat)
        leaving = entry.body in (SeatChange.OPENED, SeatChange.RESIGNED)
        self.ayes = {question: ayes for question, ayes in self.ayes.items() if question.motion in _REMOVALS}
        if leaving:
            if before and (entry.body == SeatChange.RESIGNED or entry.origin != Origin.HUMAN):
                self.barred.add(before)
            if before and entry.origin != Origin.HUMAN and entry.player_id != before:
                self.to_tell_even_late.add(before)
            if table.acting:
                self.tell(table, table.seating.seats, by_whom=table.moderating or entry.player_id is not None)
        elif now and now == before:
            self.counts["seat: retaken"] += 1
            self.known.pop(now, None)
        else:
            self.counts["seat: substitute"] += 1
            if now and self.erased & self.players and set(self.present(table)) - {seat}:
                self.counts["seat: admitted after an erasure"] += 1
                hold(2, table.caller.id != now, "a seat was taken with a fresh clock, and nobody knows by whom")
            self.players.add(now)
            self.plans_lost |= self.planners - {before}
            self.ayes, self.last_holder[seat] = {}, now
            self.known.pop(now, None)
            self.time_outs.pop(now, None)
            if seat == table.game.to_act:
                self.begin_wait(table)
        if seat == table.game.to_act and before == self.last_holder[seat]:
            self.wait.knows |= bool(now)
            self.wait.excused = True
            self.never_found()
        hold(2, now not in self.barred, "a removal did not hold")
        self._check_names(table)

    def _check_names(self, table):
        for seq, (seat, player) in self.movers.items():
            hold(3, table.stint_at(seat, seq).player == player, f"move {seq} has lost its player's name")

    def _ended(self, table):
        result, sides = table.state.result, table.seating
        self.counts["ended: on the board" if result.reason.on_board else f"ended: {result.reason}"] += 1
        by = table.new_entries[-1].player_id if not table.moderating or table.caller else None
        self.to_tell_even_late |= {holder(table, seat) for seat in self.present(table)} - {by}
        self._check_names(table)
        manned = {sides.side(c.seat) for c in table.chairs if c.computer or c.seat in self.present(table)}
        hold(4, result.reason.on_board or set(result.winners) <= manned, "an empty seat won")
        played = {step.entry.seat for step in table.history.line() if step.is_turn} == set(sides.seats)
        entries = [step.entry for step in table.history.steps]
        by_people, last = all(chair.starter_id for chair in table.chairs), entries[-1]
        if last.kind == EntryKind.END and last.origin == Origin.HUMAN and last.seat and len(sides.seats) > 2:
            hold(4, last.player_id == table.chair(last.seat).starter_id or not result.winners, "a substitute gave up")
        own_moderator = any(entry.origin == Origin.MODERATOR and entry.player_id for entry in entries)
        counts = played and by_people and bool(result.winners) and not own_moderator and not self.over_a_time_out
        hold(5, bool(table.game.rated) == counts, f"the game should {'' if counts else 'not '}be rated")
        self.counts["rated" if counts else "unrated"] += 1
        if counts:
            self._check_ratings(table)

    def _check_ratings(self, table):
        rng, winners = random.Random(table.now), table.state.result.winners
        for _ in range(10):
            before = {chair.starter_id: Skill(rng.uniform(0, 50), rng.uniform(1, 8.4)) for chair in table.chairs}
            after = ratings.rated(table, before)
            for chair in table.chairs:
                change = ratings.points(after[chair.starter_id]) - ratings.points(before[chair.starter_id])
                side = table.seating.side(chair.seat)
                hold(5, side in winners or change <= 0, "a loss raised a rating")
                hold(5, winners != (side,) or change >= 0, "a sole win lowered a rating")
            figures = sorted(map(ratings.points, [*after.values(), *after.values()]), reverse=True)
            hold(5, ratings.ranks(figures) == [figures.index(f) + 1 for f in figures], "equal figures rank apart")
