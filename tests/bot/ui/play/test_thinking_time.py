"""The computer's time is shared out by player, and not by game."""

from unittest.mock import AsyncMock

import pytest

from bot.background.process_pool import ProcessPool
from bot.limits import Limits
from bot.services.computer.computer_moves import Computers
from bot.services.events import TableSaved
from bot.services.repository import Repository
from rules.strategy import Budget, Level

USUAL = 2.0


async def thoughts(club, monkeypatch, openers, *, restarted=False):
    """Each opens a game in which the computer is to move. Gives who is served, and for how long, in order."""
    served = []
    monkeypatch.setattr(club.bot.responder.computers.worker, "wake", lambda: None)
    monkeypatch.setattr(club.bot.responder.computers, "finish_laying", AsyncMock())
    repository = Repository(club.database, club.now, Limits(think_seconds=USUAL))
    computers = Computers(repository, ProcessPool("idle", seconds=1, niceness=0))
    opener_of = {}
    for member in openers:
        room = await club.new_channel()
        await club.say(member, "new", room, computer="master")
        while not (table := await club.table(room)).acting.computer:
            await club.move(room)
        opener_of[table.state.territories] = member
        if not restarted:
            repository.events.tell_listeners(TableSaved(table))

    async def think(_asker, choose, state, _level, budget, seed):
        served.append((opener_of[state.territories], budget.seconds))
        return choose(state, Level.EASY, Budget(nodes=0), seed)

    monkeypatch.setattr(computers._thinking, "run", think)
    monkeypatch.setattr(repository.events, "tell_listeners", lambda event: None)  # No game asks a second time.
    for _ in openers:
        await computers._move_once()
    return served


@pytest.mark.parametrize("restarted", [False, True])
async def test_eight_games_of_one_player_neither_weaken_nor_hold_up_anothers_master(club, monkeypatch, restarted):
    served = await thoughts(club, monkeypatch, [club.ada] * 8 + [club.bob], restarted=restarted)
    assert (club.bob, USUAL) in served[:2]
    assert next(seconds for member, seconds in served if member is club.ada) == 0.1


async def test_many_players_at_once_each_get_less_time(club, monkeypatch):
    served = await thoughts(club, monkeypatch, club.members)
    assert [seconds for _, seconds in served] == [USUAL / 16, USUAL / 9, USUAL / 4, USUAL, USUAL]
