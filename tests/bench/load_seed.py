"""A database for the load benchmark, filled in bulk from a few hundred distinct games."""

import contextlib
import copy
import random
import sqlite3
import string
import time
from dataclasses import dataclass, replace

from bot.game import play
from bot.game.history import History
from bot.game.table import Table
from bot.store.database import Database
from bot.store.games import to_row
from bot.values.clock import Clock, Pings
from bot.values.rows import NO_CHANNEL, NO_SERVER, Chair, Entry, Game, Person, Status
from rules import HouseRules, Move, Record, State, write_record
from rules.dice import SCHEME
from rules.notation import write_house_rules
from rules.records import FORMAT
from tests.playing import random_move

RECORDS = 200
_HOUR = 3600


@dataclass(frozen=True)
class Decision:
    before: Game
    state: State
    move: Move
    posted: bool
    """Whether a public post follows. If not, the picture is in the private reply."""
    next_seat: int | None
    """Who is to act after it."""


@dataclass(frozen=True)
class Script:
    """A whole game. Its copies share its secret, so they roll its dice and can be played on from any point."""

    decisions: list[Decision]
    log: list[Entry]
    end: Game


@dataclass
class OpenGame:
    id: str
    channel: str
    users: list[str]
    next: Decision
    told_in: str
    """Where the post of the next move goes. In a private game, ``channel`` is the mover's direct messages."""
    touched: bool = False

    @property
    def mover(self):
        return self.users[self.next.move.seat - 1]


def script(number):
    """Random moves through the bot's own table code, an hour ago. A third each have two, three and four players."""
    rng, then, players = random.Random(number), time.time() - _HOUR, 2 + number % 3
    rules = write_house_rules(HouseRules())
    game = Game(
        "",
        0,
        0,
        None,
        0,
        players,
        rules,
        FORMAT,
        SCHEME,
        rng.randbytes(32),
        then,
        Clock.begun(then, 0),
        Pings(then),
        Status.PLAYING,
    )
    table = Table(game, [Chair(seat, Person(seat, None)) for seat in range(1, players + 1)], set(), then)
    game.setup = write_record(Record(table.dice.setup(players, table.rules)))
    table.replayed = History.replayed(game.setup)
    play.pass_on(table, mover=None)
    decisions = []
    while table.acting:
        before, state, move = copy.copy(game), table.state, random_move(table.state, rng)
        table.caller, table.happenings = table.acting.person, []
        play.make(table, move)
        decisions.append(Decision(before, state, move, bool(table.happenings), game.to_act))
    return Script(decisions, table.new_entries, game)


async def seed(path, server, channels, scripts, stored):
    """An open game at a random point in each channel, with players of its own; finished ones make up ``stored``.

    A channel of None gives a private game, whose players share no server with the bot.
    """
    database = Database(path)
    await database.open()
    await database.close()
    rng, opened, people, rows = random.Random(0), [], [], []
    for index, channel in enumerate(channels):
        number = index % len(scripts)
        decision = rng.choice(scripts[number].decisions)
        game, guild = decision.before, int(server.channels[channel]["guild_id"]) if channel else NO_SERVER
        users = [f"player{index}.{seat}" for seat in range(game.players)]
        where = {"guild_id": guild, "channel_id": int(channel or NO_CHANNEL), "opener_id": len(people) + 1}
        game_id, places = rng.randbytes(6).hex(), []
        rows.append((number, replace(game, id=game_id, pings=replace(game.pings, owed_at=None), **where)))
        for user in users:
            name = "".join(rng.choices(string.ascii_lowercase, k=rng.randint(4, 16))).title()
            user_id = server.user_id(user, name) if channel else server.stranger(user, name)
            places.append(channel or server.dm_id(user_id))
            direct = (None, None) if channel else (int(places[-1]), "en")
            people.append((len(people) + 1, guild, int(user_id), name, user, *direct))
        if not channel:
            server.install(*users)
            if decision.next_seat == decision.move.seat:  # A private game posts only to call someone, or to end.
                decision = replace(decision, posted=False)
        told_in = places[(decision.next_seat or decision.move.seat) - 1]
        opened.append(OpenGame(game_id, places[decision.move.seat - 1], users, decision, told_in))
    for index in range(stored - len(channels)):
        number, game = rows[index % len(channels)]
        where = {"guild_id": game.guild_id, "channel_id": game.channel_id, "opener_id": game.opener_id}
        rows.append((number, replace(scripts[number].end, id=rng.randbytes(6).hex(), **where)))
    with contextlib.closing(sqlite3.connect(path)) as connection, connection:
        _write(connection, scripts, people, sorted(rows, key=lambda row: row[1].id))
    return opened


def _write(connection, scripts, people, rows):
    """A game's players have consecutive ids, from its opener's."""
    connection.executescript(
        "PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; PRAGMA cache_size = -200000;"
        "CREATE TEMP TABLE copies (id PRIMARY KEY, script) WITHOUT ROWID;"
        "CREATE TEMP TABLE lines (script, seq, kind, seat, body, at, actor, origin, PRIMARY KEY (script, seq));"
    )
    connection.executemany("INSERT INTO players (id) VALUES (?)", [person[:1] for person in people])
    connection.executemany(
        "INSERT INTO identities (player_id, guild_id, discord_id, name, username, direct_channel, spoken)"
        " VALUES (?, ?, ?, ?, ?, ?, ?)",
        people,
    )
    columns = to_row(rows[0][1])
    connection.executemany(
        f"INSERT INTO games ({', '.join(columns)}) VALUES ({', '.join('?' * len(columns))})",
        (list(to_row(game).values()) for _, game in rows),
    )
    connection.executemany(
        "INSERT INTO seats (game_id, seat, player_id, starter_id) VALUES (?, ?, ?, ?)",
        ((g.id, n + 1, g.opener_id + n, g.opener_id + n) for _, g in rows for n in range(g.players)),
    )
    connection.executemany("INSERT INTO copies VALUES (?, ?)", ((game.id, number) for number, game in rows))
    connection.executemany(
        "INSERT INTO lines VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
        ((n, e.seq, e.kind, e.seat, e.body, e.at, e.player_id, e.origin) for n, s in enumerate(scripts) for e in s.log),
    )
    connection.executescript(
        "INSERT INTO log SELECT g.id, seq, kind, seat, body, at, opener_id + actor - 1, origin, NULL"
        "  FROM copies c CROSS JOIN games g ON g.id = c.id CROSS JOIN lines l ON l.script = c.script"
        "  WHERE seq <= +g.version;"
        f"INSERT INTO timers SELECT id, told_at + {24 * _HOUR} FROM games WHERE status = 'playing';"
        "INSERT INTO ratings (guild_id, player_id, game_id, mu, sigma) SELECT guild_id, player_id, id, 25, 8"
        "  FROM games JOIN seats ON game_id = id WHERE status = 'over';"
        "INSERT INTO readers SELECT player_id, id, unposted FROM games JOIN seats ON game_id = id"
        f"  WHERE guild_id = {NO_SERVER} AND status = 'playing';"
        "UPDATE games SET rated = 1; PRAGMA journal_mode = WAL;"
    )
