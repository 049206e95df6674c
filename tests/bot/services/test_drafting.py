"""The short way of keeping a draft, against a whole change of the table."""

import random
from dataclasses import replace

import pytest

from bot.game import drafts, lobby, play
from bot.game.drafts import Draft
from bot.services import drafting
from bot.services.new_game import Proposal, open_lobby
from bot.services.repository import Caller
from bot.values.clock import Outage
from bot.values.rows import User
from rules import Phase, Placement
from tests.playing import random_move

CALLERS = {n: Caller(User(n, str(n), str(n)), 1, 1) for n in (1, 2)}


async def make_a_move(repository):
    seen = await repository.look(CALLERS[1])
    async with repository.change(CALLERS[seen.acting.user.discord_id]) as table:
        play.make(table, random_move(table.state, random.Random(0)))
    return table


async def due_turn(repository):
    await open_lobby(repository, CALLERS[1], Proposal(2, pace=8 * 3600))
    async with repository.change(CALLERS[2]) as table:
        lobby.join(table)
    while table.state.phase is not Phase.TURN:
        table = await make_a_move(repository)
    async with repository.database.write() as tx:
        await tx.run("DELETE FROM outbox")
    draft = Draft((Placement(table.state.actor.reserve.items()[0][0]),))
    return CALLERS[table.acting.user.discord_id], table.game, draft


async def rows(repository):
    async with repository.database.read() as tx:
        return [list(map(tuple, await tx.run(f"SELECT * FROM {name}"))) for name in ("games", "seats", "identities")]


@pytest.mark.parametrize("news", [None, "name", "outage", "shut out"])
async def test_it_leaves_a_whole_change_nothing_to_do(repository, news, monkeypatch):
    caller, game, draft = await due_turn(repository)
    now, change, changes = repository.clock() + 600, repository.change, []
    repository.clock = lambda: now
    if news == "name":
        caller = replace(caller, user=replace(caller.user, name="Ada"))
    elif news == "outage":
        repository.uptime.add(Outage(now - 500, now - 100))
    elif news == "shut out":
        async with change(None, game.id) as table:
            table.put(replace(table.acting, shut_out=True))
    monkeypatch.setattr(repository, "change", lambda *args: changes.append(args) or change(*args))
    await drafting.save(repository, caller, game.id, game.version, draft)
    saved = await rows(repository)
    async with change(caller, game.id) as table:
        drafts.save(table, draft)
    assert (await rows(repository), bool(changes)) == (saved, bool(news))


async def test_a_move_between_reading_and_writing_leaves_no_draft_behind(repository, monkeypatch):
    caller, game, draft = await due_turn(repository)
    look, after_the_move = repository.look, []

    async def overtaken(*args):
        table = await look(*args)
        monkeypatch.undo()
        await make_a_move(repository)
        after_the_move.extend(await rows(repository))
        return table

    monkeypatch.setattr(repository, "look", overtaken)
    await drafting.save(repository, caller, game.id, game.version, draft)
    assert await rows(repository) == after_the_move
