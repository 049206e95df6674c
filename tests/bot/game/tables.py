"""Tables in memory, with no store and no Discord."""

import copy
import random

from bot.game import alarms, lobby, play
from bot.game.table import Table
from bot.game.voting import votes
from bot.game.voting.questions import Question
from bot.values.clock import Clock, Pings
from bot.values.rows import Chair, Game, Person, User
from rules.dice import SCHEME
from rules.records import FORMAT
from tests.playing import random_move

NOW, DAY = 1_800_000_000.0, 86_400
ADA, BOB, CY, DI, EVE = PEOPLE = [
    Person(n, User(n, name, name.lower())) for n, name in enumerate(("Ada", "Bob", "Cy", "Di", "Eve"), 1)
]


def empty(players=2, rules="standard"):
    """A lobby that Ada is opening."""
    clock = Clock.begun(NOW, lobby.LOBBY_SECONDS)
    game = Game("game", 1, 1, None, ADA.id, players, rules, FORMAT, SCHEME, b"secret", NOW, clock, Pings(NOW))
    return Table(game, [], set(), NOW)


def started(players=2, rules="standard"):
    """Ada has seat 1, Bob seat 2, and so on."""
    table = empty(players, rules)
    table.chairs = [Chair(person.id, person) for person in PEOPLE[:players]]
    lobby.start(table)
    return table


def do(table, person, action, *args):
    """As ``Repository.change`` would: all of it happens or, if it is refused, none."""
    trial = copy.copy(table)
    trial.game, trial.chairs, trial.votes = copy.copy(table.game), list(table.chairs), set(table.votes)
    trial.caller, trial.new_entries, trial.happenings = person, [], []
    result = action(trial, *args)
    alarms.settle(trial)
    vars(table).update(vars(trial))
    return result


def make(table, move):
    do(table, table.acting.person, play.make, move)


def move(table):
    make(table, random_move(table.state, random.Random(table.game.version)))


def play_until(table, reached):
    while not reached(table.state):
        move(table)
    return table.state


def all_agree(table, people, motion, subject=0):
    """Whether each one's answer carried it."""
    return [do(table, person, votes.agree, Question(motion, subject)) for person in people]


def seated(table):
    return [chair.person for chair in table.chairs]
