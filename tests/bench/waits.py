"""How many waits disc plans save, through the real tables layer: ``python -m tests.bench.waits``."""

import asyncio
import random
import tempfile
from pathlib import Path

from bot.game import disc_plans, lobby, play
from bot.limits import Limits
from bot.services.opening.new_game import Proposal, open_lobby
from bot.services.repository import Repository
from bot.store.database import Database
from bot.values.callers import Caller
from bot.values.rows import PostKind, User
from rules import LayDisc, Phase
from rules.engine import legal_discs, next_disc_round, next_hand
from rules.strategy import Budget, Level, choose

GAMES = 100


def preference(seed, state, seat, round_):
    """A player's order of discs for a round. It is the same with and without plans, and so are the games."""
    hand = next_hand(state, seat)
    return tuple(random.Random(f"{seed}/{seat}/{round_}").sample(hand, len(hand)))


def decide(seed, state):
    if state.phase is not Phase.DISC:
        return choose(state, Level.EASY, Budget(nodes=100), seed)
    wishes = preference(seed, state, state.to_act, state.round)
    return LayDisc(state.to_act, next(disc for disc in wishes if disc in legal_discs(state)))


async def count_waits(repository, seed, players, planning):
    """A wait is a post that pings the next player. Returns their number, and the game."""
    callers = {n: Caller(User(n, f"p{n}", f"p{n}"), 1, 1) for n in range(1, players + 1)}
    await open_lobby(repository, callers[1], Proposal(players))
    for n in range(2, players + 1):
        async with repository.change(callers[n]) as table:
            table.game.secret = str(seed).encode()
            lobby.join(table)
    waits = 1
    while not table.state.result:
        caller = callers[table.acting.user.discord_id]
        async with repository.change(caller) as table:
            seat, turn_under_way = table.state.to_act, not table.state.laying
            play.make(table, decide(seed, table.state))
        state = table.state
        waits += not state.result and any(post.kind is PostKind.BOARD for post in table.happenings)
        if planning and turn_under_way and state.to_act != seat and (round_ := next_disc_round(state, seat)):
            async with repository.change(caller) as table:
                disc_plans.save(table, disc_plans.Plan(preference(seed, state, seat, round_)), round_)
    return waits, table.history.record()


async def measure(players, games, path):
    """The mean waits for a game, without plans and with them."""
    database = Database(path)
    await database.open()
    try:
        repository, totals = Repository(database, lambda: 1.0, Limits(openings_per_user=2 * games)), [0, 0]
        for seed in range(games):
            (plain, game), (planned, same_game) = [
                await count_waits(repository, seed, players, on) for on in (False, True)
            ]
            assert game == same_game
            totals = [totals[0] + plain, totals[1] + planned]
        return [total / games for total in totals]
    finally:
        await database.close()


async def main():
    print("| Players | Waits without plans | With plans | Ratio |\n| --- | --- | --- | --- |")
    with tempfile.TemporaryDirectory() as folder:
        for players in (2, 3, 4):
            plain, planned = await measure(players, GAMES, Path(folder) / f"{players}.db")
            print(f"| {players} | {plain:.1f} | {planned:.1f} | {planned / plain:.1%} |")


if __name__ == "__main__":
    asyncio.run(main())
