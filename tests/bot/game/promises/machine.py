"""Everything that can happen at a table, drawn by Hypothesis. ``referee`` checks the promises after each step."""

import copy
import random
from collections import Counter
from dataclasses import replace
from datetime import UTC, datetime

from hypothesis import HealthCheck, Phase, seed, settings
from hypothesis.stateful import RuleBasedStateMachine, initialize, rule, run_state_machine_as_test
from hypothesis.strategies import booleans, integers, sampled_from

from bot.game import disc_plans, moderation, play, relocating, restoring, seats
from bot.game.access import Access
from bot.game.awaiting import callers_task
from bot.game.clocks import absences, deadlines
from bot.game.refusals import TableError
from bot.game.voting import votes
from bot.game.voting.questions import Question, missing, open_questions
from bot.values.rows import Motion, Origin, Person, Preferences, Status, User
from rules.engine import next_hand
from rules.pieces import DISCS
from tests.bot.game.promises import stonewalling
from tests.bot.game.promises.referee import Referee, hold, holder
from tests.bot.game.promises.stopwatch import DAY, HOUR, MINUTE
from tests.bot.game.promises.venue import OUTAGES, Venue
from tests.playing import random_move

BATCH = 10
"""Runs for each seed. Beyond about so many, Hypothesis mostly varies the runs that it already has."""
PEOPLE = range(1, 8)
ZONES = ["Europe/Berlin", "America/New_York", "Asia/Kolkata", "Australia/Sydney"]
# Shortly before the clocks go forward, before they go back, and before the year ends.
STARTS = [datetime(2027, *day, 20, 15, tzinfo=UTC).timestamp() for day in ((3, 26), (10, 29), (12, 29))]
TABLES = [(3, 0), (2, 0), (4, 0), (3, 0), (2, 0), (3, 1), (4, 1), (4, 2), (2, 1)]
spans = sampled_from([3 * HOUR, 2 * MINUTE, 25 * MINUTE, HOUR, 9 * HOUR, DAY, 3 * DAY])
picks = integers(0, 11)


def pick(among, number):
    return among[number % len(among)] if among else None


def any_quiet_hours(rng):
    """None, a night, or of any length. They end by day: the hours in which the clocks change have their own tests."""
    minutes = rng.choice([0, 0, 9 * 60, 13 * 60, 24 * 60 - 1, rng.randrange(1, 24 * 60), rng.randrange(1, 24 * 60)])
    end = rng.randrange(5 * 60, 22 * 60)
    return {"zone": rng.choice(ZONES), "quiet_from": (end - minutes) % (24 * 60), "quiet_until": end}


class Evening(RuleBasedStateMachine):
    """A group plays one game after another."""

    venue_type = Venue

    def __init__(self, counts):
        super().__init__()
        self.counts = counts

    @initialize(
        size=sampled_from(TABLES),
        pace=sampled_from([8 * HOUR, None, 2 * HOUR, DAY, None, 3 * DAY]),
        now=sampled_from(STARTS),
        number=integers(0, 99),  # For larger ones Hypothesis borrows constants from whatever modules are loaded.
    )
    def sit_down(self, size, pace, now, number):
        self.size, self.pace, self.rng = size, pace, random.Random(number)
        self.counts["runs"] += 1
        self.new_game(now)

    def new_game(self, now):
        (players, computers), rng = self.size, self.rng
        wishes = [Preferences(rng.choice([DAY, DAY, HOUR, 0]), **any_quiet_hours(rng)) for _ in PEOPLE]
        people = [Person(n, User(n, str(n), str(n)), preferences=wishes[n - 1]) for n in PEOPLE]
        self.venue = self.venue_type(
            Referee(self.counts), now, people, players, self.pace, rng.randbytes(8), rng.random() < 0.5
        )
        self.backup = None
        self.venue.start(computers)
        self.counts.update([f"games: {players} players", f"games: {'with a' if self.pace else 'with no'} pace"])
        self.counts["games: with computers"] += bool(computers)
        self.settle()

    @property
    def referee(self):
        return self.venue.referee

    @property
    def table(self):
        return self.venue.load()

    def settle(self):
        """The workers catch up, and the referee looks."""
        self.venue.work()
        self.referee.check(self.venue)
        while (table := self.table).acting and table.acting.computer:
            self.venue.change(self._computer_moves)
            self.venue.work()
            self.referee.check(self.venue)

    def done(self, event=None):
        """The end of every step."""
        self.counts["steps"] += 1
        if event:
            self.counts[event] += 1
        self.settle()
        if self.venue.store.game.status is Status.OVER:
            self.venue.slow = self.venue.shut = False
            self.settle()
            self.new_game(self.venue.now)

    def _computer_moves(self, table):
        move = random_move(table.state, self.rng)
        play.log_move(table, move, Origin.COMPUTER)
        play.pass_on(table, move.seat)

    def can_move(self, player):
        return self.venue.server.lets_move(player, self.venue.now)

    def seated(self):
        return [chair.person.id for chair in self.venue.store.chairs if chair.person]

    def someone(self, number):
        """Half of the time, the player to act."""
        return (number % 2 == 0 and holder(self.table, self.table.game.to_act)) or pick(self.seated(), number // 2)

    def act(self, player, action, *, looks=False):
        """A player does something in the channel, if they can get there. Returns the table, or None if refused."""
        if not player or self.venue.shut or not self.can_move(player):
            return None
        for other in self.seated() if looks else []:
            self.venue.look_at(other)
        self.venue.look_at(player)
        return self.attempt(action, player)

    def attempt(self, action, player, **how):
        try:
            return self.venue.change(action, player, **how)
        except TableError:
            self.counts["refusals"] += 1
            return None

    def prefer(self, player, wishes):
        people = self.venue.store.people
        before, people[player] = people[player].preferences, replace(people[player], preferences=wishes)
        table = self.venue.load(player)
        if table.own_chair.ping_owed or callers_task(table) or wishes.away_until != before.away_until:
            self.venue.change(lambda table: absences.note_change(table, before), player)

    @rule(moves=sampled_from([1, 2, 5, 14, 1, 3, 150]))
    def move(self, moves):
        self.play(moves)
        self.done()

    def play(self, moves):
        for _ in range(moves):
            player = holder(self.table, self.table.game.to_act)
            if not self.act(player, lambda table: play.make(table, random_move(table.state, self.rng))):
                break
            self.counts["moves"] += 1
            self.settle()

    @rule(seconds=spans)
    def wait(self, seconds):
        self.venue.wait(seconds)
        self.done("time passes")

    @rule(share=sampled_from([1, 1, 0.5, 0.9]))
    def dawdle(self, share):
        self.use_up(share)
        self.done("time passes")

    def use_up(self, share):
        watch, now = self.referee.wait.watch, self.venue.now
        self.venue.wait(round(share * (watch.spared_until(now + watch.most) - now)) + 6 * MINUTE)

    @rule(who=picks, elsewhere=booleans(), neglect=booleans())
    def neglect_and_resume(self, who, elsewhere, neglect):
        if neglect and self.table.acting:
            self.venue.wait(31 * DAY)
            self.counts["dormant"] += self.table.game.status is Status.DORMANT
        player = self.someone(who)
        resumed = who < 10 and self.table.game.status is Status.DORMANT and self.bring(player, elsewhere)
        self.done("resumed" if resumed else None)

    def bring(self, player, elsewhere, **how):
        venue, server = self.venue, self.venue.server
        if (player and not self.can_move(player)) or (not elsewhere and (venue.shut or server.hidden | server.put_out)):
            return None
        channel = venue.store.game.channel_id + elsewhere
        if player:
            venue.look_at(player)
        if table := self.attempt(lambda table: relocating.bring(table, channel, None), player, **how):
            venue.shut = False
            server.hidden, server.put_out = set(), set()
            self.referee.brought(table)
        return table

    @rule(who=picks)
    def set_quiet_hours(self, who):
        player, quiet = self.someone(who), any_quiet_hours(self.rng)
        self.referee.wait.excused |= player == holder(self.table, self.table.game.to_act)
        self.prefer(player, replace(self.table.person(player).preferences, **quiet))
        self.done("quiet hours changed")

    @rule(who=picks, seconds=sampled_from([HOUR, 0, 15 * HOUR, 2 * DAY, 20 * DAY]))
    def go_away(self, who, seconds):
        player, now = self.someone(who), self.venue.now
        before = self.table.person(player).preferences
        try:
            self.prefer(player, absences.away(before, now, now + seconds))
        except TableError:
            return self.done("refusals")
        late = self.referee.wait.late and player == holder(self.table, self.table.game.to_act)
        return self.done(("away: after the deadline" if late else "away: in time") if seconds else "away: back")

    @rule(who=picks, access=sampled_from([Access.GONE, Access.SHUT_OUT]), seen=booleans(), then=spans)
    def lose_or_regain_access(self, who, access, seen, then):
        venue = self.venue
        outside = [player for player in self.seated() if venue.server.access(player) is not Access.SEES]
        player, access = (outside[0], Access.SEES) if outside and who < 9 else (self.someone(who), access)
        self.set_access(player, access)
        if seen:
            venue.look_at(player)
        self.settle()
        venue.wait(then)
        self.done(f"access: {access.name.lower().replace('_', ' ')}")

    def set_access(self, player, access):
        server = self.venue.server
        if not self.can_move(player) and player == holder(self.table, self.table.game.to_act):
            self.referee.never_found()
        server.let_in(player)
        {Access.GONE: server.left.add, Access.SHUT_OUT: server.shut_out, Access.SEES: server.let_in}[access](player)

    @rule(who=picks, seconds=sampled_from([HOUR, 0, 7 * HOUR, DAY, 28 * DAY]), seen=booleans(), then=spans)
    def time_out(self, who, seconds, seen, then):
        player = self.someone(who)
        self.set_time_out(player, seconds)
        if seen:
            self.venue.look_at(player)
        self.settle()
        self.venue.wait(then)
        self.done("time-out: given" if seconds else "time-out: lifted")

    def set_time_out(self, player, seconds):
        if not seconds and player == holder(self.table, self.table.game.to_act):
            self.referee.never_found()
        self.venue.server.time_outs[player] = seconds and int(self.venue.now + seconds)

    @rule(who=picks, kept=booleans())
    def plan(self, who, kept):
        def save(table):
            hand = DISCS if kept else next_hand(table.state, table.player().seat)
            plan = disc_plans.Plan(tuple(self.rng.sample(hand, len(hand))), kept=kept)
            disc_plans.save(table, plan, disc_plans.planned_round(table))

        planned = [self.act(player, save) for player in self.seated()[who % 2 :]]
        self.done("plans made" if any(planned) else None)

    @rule(who=picks, returns=booleans())
    def erase(self, who, returns):
        """Whoever comes back is a stranger to the bot."""
        seat = self.erase_player(self.someone(who))
        self.settle()
        if returns:
            self.ask_for_seat(seat, self.stranger(), admitter=pick(self.seated(), who))
        self.done("erased")

    def erase_player(self, player):
        venue, seat = self.venue, self.venue.load(player).own_chair.seat
        self.referee.erased.add(player)
        venue.change(lambda table: seats.remove(table, seat, Origin.ERASURE))
        venue.store.people[player] = Person(player, None, gone=True)
        venue.server.left.add(player)
        return seat

    def stranger(self):
        return next((player for player in PEOPLE[::-1] if player not in self.referee.players), None)

    def ask_for_seat(self, seat, player, admitter):
        table = self.act(player, lambda table: seats.take(table, seat))
        if table and not table.own_chair:
            self.settle()
            self.act(admitter, lambda table: seats.admit(table, seat, player))

    @rule(who=picks, way=sampled_from(stonewalling.WAYS), absentee=booleans())
    def stonewall(self, who, way, absentee):
        self.done(stonewalling.overcome(self, self.someone(who), way, absentee))

    @rule(seen=booleans(), seconds=spans, stays=sampled_from([False, False, True]), restart=booleans())
    def shut_or_open_channel(self, seen, seconds, stays, restart):
        venue, event = self.venue, None
        if not venue.shut:
            venue.shut, event = True, "channel shut: seen" if seen else "channel shut: unnoticed"
            if seen and self.table.acting:
                self.referee.found_shut(just_now=True)
                venue.change(lambda table: relocating.shut(table, "shut", just_now=True))
            self.settle()
            venue.wait(seconds)
            if restart:
                venue.suffer("restart", MINUTE)
                self.settle()
                venue.wait(seconds)
        if not (event and stays):
            venue.shut = False
            self.referee.never_found()
            if self.table.game.parked and self.table.acting and not venue.store.outbox:
                venue.change(lambda table: table.post_board())
        self.done(event)

    @rule(slow=sampled_from([False, False, True]))
    def delay_posts(self, slow):
        self.venue.slow = slow and not self.venue.slow
        self.done("posts delayed" if self.venue.slow else None)

    @rule(outage=sampled_from(OUTAGES), seconds=spans)
    def suffer(self, outage, seconds):
        self.venue.suffer(outage, seconds)
        self.done(f"outage: {outage}")

    @rule(seconds=spans)
    def back_up_or_restore(self, seconds):
        venue, counts = self.venue, {id(self.counts): self.counts}
        if self.backup is None or seconds > HOUR * 3:
            self.backup = venue.store.copy(), copy.deepcopy(self.referee, counts)
            return self.done()
        (venue.store, venue.referee), self.backup = self.backup, None
        self.referee.give_back_to("write")
        venue.restart(venue.store.written_at, seconds)
        if (table := self.table).acting:
            self.referee.ayes = {}
            self.referee.begin_wait(table)
            self.referee.tell(venue.change(restoring.restore), table.seating.seats)
            if not (venue.shut or venue.slow):
                self.referee.known_shut = False
        return self.done("restored")

    def vote(self, player, question):
        def agree(table):
            ayes = self.referee.ayes
            foretold = seats.claimed(table, question.subject) if question.motion is Motion.CLAIM else None
            asked = not ayes.get(question, set()) & set(self.referee.present(table))
            carried = votes.agree(table, question)
            self.referee.answered(table, question, yes=True)
            hold(4, not (carried and foretold) or table.state.result == foretold, "a claim did not do what it said")
            if asked and not carried:
                self.referee.tell(table, set(table.seating.seats) - {question.subject})

        if self.act(player, agree, looks=True):
            self.counts["votes"] += 1
        self.settle()

    def ask(self, who, motion, all_agree):
        table = self.table
        absent = [c.seat for c in table.chairs if c.is_open or holder(table, c.seat) in self.venue.server.left]
        subject = pick(absent, who) or table.game.to_act
        if subject is None:  # The game has ended meanwhile.
            return
        voters = [player for player in self.seated() if player != holder(table, subject)] or self.seated()
        if motion in (Motion.END, Motion.TAKEBACK):
            voters = self.seated()
            own = self.venue.load(pick(voters, who)).own_chair.seat
            subject = own if motion is Motion.TAKEBACK else 0
        version = table.game.version
        for turn in range(len(voters) if all_agree else 1):
            if self.venue.store.game.version == version:
                self.vote(pick(voters, who + turn), Question(motion, subject))

    @rule(who=picks, motion=sampled_from([Motion.TAKEBACK, Motion.END, Motion.TAKEBACK]), all_agree=booleans())
    def propose(self, who, motion, all_agree):
        if motion is Motion.TAKEBACK:
            self.play(len(self.seated()))
        self.ask(who, motion, all_agree)
        self.done()

    @rule(
        who=picks,
        motion=sampled_from([Motion.CLAIM, Motion.OPEN, Motion.CLAIM, Motion.COMPUTER]),
        all_agree=sampled_from([True, True, False]),
        patiently=sampled_from([True, True, False]),
    )
    def move_against_a_seat(self, who, motion, all_agree, patiently):
        if patiently:
            self.use_up(1)
        self.ask(who, motion, all_agree)
        self.done()

    @rule(who=picks, answer=sampled_from(["leave", "decline", "agree"]), motion=sampled_from(list(Motion)))
    def answer(self, who, answer, motion):
        if not open_questions(self.table):
            self.ask(who, motion, all_agree=False)
        table = self.table
        if not (question := pick(open_questions(table), who)):
            return self.done()
        voters = [holder(table, seat) for seat in missing(table, question)]
        if answer == "agree":
            self.vote(pick(voters, who), question)
        elif answer == "leave":
            for player in voters:
                self.venue.server.left.add(player)
                self.venue.look_at(player)
        elif self.decline(pick(voters or self.seated(), who), question):
            return self.done("declined")
        return self.done()

    def decline(self, player, question):
        def decline(table):
            referee = self.referee
            votes.decline(table, question)
            askers = referee.ayes[question] & set(referee.present(table))
            referee.tell(table, askers)
            referee.answered(table, question, yes=False)
            if question.motion not in (Motion.OPEN, Motion.CLAIM) or askers == {table.own_chair.seat}:
                del referee.ayes[question]

        return self.act(player, decline)

    @rule(who=picks)
    def give_more_time(self, who):
        self.use_up(who % 2)
        self.done("waited for" if self.grant_time(pick(self.seated(), who)) else None)

    def grant_time(self, player):
        def extend(table):
            deadlines.extend(table)
            hold(2, not table.callers_move, "a player gave themselves more time")
            self.referee.granted(table, self.pace or 7 * DAY)

        return self.act(player, extend)

    @rule(who=picks, resign=sampled_from([False, False, True]), returns=booleans())
    def leave_seat(self, who, resign, returns):
        player = self.someone(who)
        seat = self.venue.load(player).own_chair.seat
        left = self.act(player, seats.resign if resign else seats.give_up_seat)
        self.settle()
        if left and returns:
            self.act(player, lambda table: seats.take(table, seat))
        self.done(left and ("seat: resigned" if resign else "seat: opened"))

    @rule(who=picks, former=booleans(), resigns=booleans())
    def take_seat(self, who, former, resigns):
        if seat := pick(seats.open_seats(self.table), who):
            player = self.referee.last_holder[seat] if former else pick(PEOPLE[::-1], who)
            self.ask_for_seat(seat, player, admitter=pick(self.seated(), who))
            self.settle()
            if resigns and player in self.seated() and self.act(player, seats.resign):
                self.counts["seat: a substitute resigned"] += 1
        self.done()

    @rule(who=picks, what=sampled_from(["open seat", "move", "extend", "end", "award"]), plays=booleans())
    def moderate(self, who, what, plays):
        seat, player = pick(self.table.seating.seats, who), pick(self.seated(), who // 3) if plays else None

        def extend(table):
            table.check_running()
            deadlines.grant(table, DAY)
            self.referee.granted(table, DAY)

        if player and not self.can_move(player):
            player = None
        if player:
            self.venue.look_at(player)
        actions = {
            "open seat": lambda table: moderation.open_seat(table, seat),
            "extend": extend,
            "end": lambda table: moderation.end(table, None),
            "award": lambda table: moderation.end(table, table.seating.side(seat)),
        }
        if what == "move":
            did = self.bring(player, elsewhere=True, moderating=True)
        else:
            did = self.attempt(actions[what], player, moderating=True)
        self.done(did and f"moderator: {what}")


def explore(runs, number=0, *, steps=50, shrink=False, evening=Evening):
    """Raises ``BrokenPromiseError``, or returns how often each thing happened. Shrinking takes minutes."""
    counts = Counter()
    options = settings(
        max_examples=BATCH,
        stateful_step_count=steps,
        deadline=None,
        database=None,
        phases=[Phase.generate, Phase.shrink] if shrink else [Phase.generate],
        report_multiple_bugs=False,
        suppress_health_check=list(HealthCheck),
    )
    for batch in range(runs // BATCH):
        run_state_machine_as_test(seed(f"{number}/{batch}")(lambda: evening(counts)), settings=options)
    return counts
