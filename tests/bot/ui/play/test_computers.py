import asyncio
from dataclasses import replace

import pytest

from bot.background.process_pool import ProcessPool
from bot.game import lobby
from rules import Phase, Turn, dice_needed
from rules.strategy.analysis import hint
from rules.turns import until_roll
from tests.bot.club import HOUR, labels
from tests.playing import position


@pytest.mark.parametrize(("players", "level"), [(2, "master"), (3, "easy"), (4, "normal")])
async def test_a_whole_game_against_the_computer_pings_once_each_time_play_comes_back(club, players, level):
    await club.say(club.ada, "new", players=players, computer=level, rounds=6)
    assert club.pings(club.ada) == 1
    while not (table := await club.table()).state.result:
        pings = club.pings(club.ada)
        opened = "Still your move: disc" in (await club.move()).content
        origins = [step.entry.origin for step in (await club.table()).history.steps[table.game.version :]]
        assert club.pings(club.ada) - pings == ("computer" in origins and not opened)
    seat = (await club.seated()).index(club.ada) + 1
    turns = sum(isinstance(play.move, Turn) and play.move.seat != seat for play in (await club.exported()).plays)
    assert sum(sent.content.count(" sent ") - sent.content.count("Ada sent ") for sent in club.sent()) == turns
    assert f"{level.title()} computer" in club.post().attachments[0].description


@pytest.mark.parametrize("slow", [False, True])
async def test_a_game_that_a_computer_starts_opens_with_one_board_unless_it_is_slow(club, monkeypatch, slow):
    answer = asyncio.Event()

    async def think(_pool, _asker, job, *arguments):
        if slow:
            await club.env.external_wait(answer.wait(), reason="thinking")
        return job(*arguments)

    def seat_ada_last(table):
        table.chairs = [replace(chair, seat=3 if chair.person else chair.seat - 1) for chair in table.chairs]
        table.chairs.sort(key=lambda chair: chair.seat)

    monkeypatch.setattr(ProcessPool, "run", think)
    monkeypatch.setattr(lobby, "draw_seats", seat_ada_last)
    await club.say(club.ada, "new", players=3, computer="easy")
    await club.wait(11)
    answer.set()
    await club.wait(1)
    boards = [sent for sent in club.sent() if sent.pictures]
    assert [sent.pings for sent in boards] == [[]] * slow + [[club.ada.id]]
    assert ("The game begins" in boards[0].content, "Dice check" in boards[0].content) == (True, True)


async def test_three_friends_seat_a_computer_in_the_lobby(club):
    await club.begin(4, members=club.members[:3])
    assert "Only the player who opened" in (await club.pick(club.bob, club.post(), "easy")).content
    await club.pick(club.ada, club.post(), "easy")
    await club.play_until(lambda state: state.round == 2)
    assert (await club.seated()).count(None) == 1


async def test_an_open_seat_goes_to_the_computer_when_the_others_agree(club):
    await club.begin(3)
    leaver, second, third = await club.seated()
    await club.tap(leaver, await club.say(leaver, "substitute"), "Open my seat")
    await club.tap(second, club.post(), "Seat a computer")
    assert (await club.state()).to_act == 1
    await club.tap(third, club.post(), "Agree")
    assert club.sent()[-1].pings == [second.id]


async def test_the_computer_plays_on_after_its_process_has_died(club):
    await club.say(club.ada, "new", computer="easy")
    await club.play_until(lambda state: state.round == 2)
    club.bot._thinking._process.kill()
    await club.play_until(lambda state: state.round == 3)
    assert await club.actor() is club.ada


async def test_a_restart_in_mid_thought_loses_nothing(club, monkeypatch):
    await club.say(club.ada, "new", computer="easy")
    thoughts = []

    async def think_for_ever(*_):
        thoughts.append("begun")
        try:
            await club.env.external_wait(asyncio.Event().wait(), reason="thinking")
        finally:
            thoughts.append("cut short")

    club.bot._thinking.run = think_for_ever
    await club.pass_play()
    stuck, pings = await club.table(), club.pings(club.ada)
    assert (thoughts, stuck.acting.computer) == (["begun"], "easy")

    async def think_here(_pool, _asker, job, *arguments):  # simcord gives a restart too little time for a new process.
        return job(*arguments)

    monkeypatch.setattr(ProcessPool, "run", think_here)
    await club.restart()
    assert thoughts == ["begun", "cut short"]
    assert (await club.table()).history.steps[stuck.game.version].entry.origin == "computer"
    assert (await club.actor(), club.pings(club.ada)) == (club.ada, pings + 1)


async def test_a_hint_fills_the_panel_and_says_what_it_achieves(club):
    await club.say(club.ada, "new", computer="easy")
    state, before = await club.play_until(Phase.TURN), await club.exported()
    panel = await club.tap(club.ada, await club.say(club.ada, "turn"), "Hint")
    assert (panel.content.startswith("💡 This "), await club.state()) == (True, state)
    await club.tap(club.ada, await club.say(club.ada, "turn"), "Confirm")
    played = (await club.exported()).plays[len(before.plays)].move
    assert until_roll(state, played).state == until_roll(state, hint(state)).state


async def test_twenty_hints_at_once_are_all_given(club):
    winning = position("B::r GHIJKLMNO:white:rrrrr", courts=("rrr", ""))
    asked = (club.bot.responder.computers.best_move(winning, asker=asker) for asker in range(20))
    assert set(await asyncio.gather(*asked)) == {hint(winning)}


@pytest.mark.parametrize("hints", [False, True])
async def test_among_people_hints_are_there_only_if_the_table_chose_them(club, hints):
    await club.begin(hints=hints)
    await club.play_until(Phase.TURN)
    assert ("Hint" in labels(await club.say(await club.actor(), "turn"))) is hints


async def test_a_takeback_against_the_computer_needs_nobodys_consent(club):
    await club.say(club.ada, "new", computer="easy", pace="1h")
    state = await club.play_until(Phase.TURN)
    await club.play_until(lambda s: s.phase is not Phase.CROWNS and s != state)
    await club.say(club.ada, "takeback")
    await club.wait(2 * HOUR)
    assert (await club.state(), "run out of time" in club.post().content) == (state, False)


async def test_ending_a_game_that_nobody_else_has_a_say_in_is_confirmed(club):
    await club.say(club.ada, "new", computer="easy")
    question = await club.say(club.ada, "end")
    assert not (await club.state()).result
    await club.tap(club.ada, question, "End the game")
    assert (await club.table()).game.result == "abandoned"


async def test_the_computer_advises_on_a_position_that_belongs_to_no_game(club):
    state = position()
    move = await club.bot.responder.computers.best_move(state, asker=club.ada.id)
    assert dice_needed(state, move) == 3


async def test_the_thinking_process_has_loaded_the_network_before_its_first_job(club):
    club.bot._thinking._living_process().kill()  # It may be one that an earlier test has used.
    loaded = await club.bot._thinking.run(None, eval, "list(__import__('sys').modules)")
    assert "rules.strategy.learned.network" in loaded
    assert "discord" not in loaded


async def test_thinking_and_replays_give_way_to_drawing_but_keep_a_tenth_of_a_busy_core(club):
    media = club.bot.media
    for pool in (club.bot._thinking, media._reviewing):
        assert 0 < media._drawing.usual_niceness < pool.usual_niceness <= 10
