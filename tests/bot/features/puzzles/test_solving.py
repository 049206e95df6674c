"""Puzzles through the bot: in a channel and a DM, from a finished game, and posted each day."""

import json
from dataclasses import replace
from types import SimpleNamespace

import discord
import pytest

from bot.features.puzzles.model import book
from bot.features.puzzles.services import daily
from bot.features.puzzles.ui import daily_puzzle, solving
from bot.features.puzzles.ui.actions import PuzzleAction
from bot.outbox.sender import Sender
from bot.services.computer.analyses import Analyses
from bot.ui.messages.button_ids import Action, Address, Press
from bot.ui.wording.refusals import WordedError
from bot.values.callers import Caller
from render.words.language import ENGLISH, PSEUDO
from rules import Phase, legal_moves, read_record, write_move, write_record
from rules.strategy.analysis import analyse
from rules.tactics.puzzles import Goal, is_evident, solves, win_in
from rules.turns import until_roll
from tests.bot.club import DAY, HOUR, controls, labels, shown
from tests.bot.ui.tapping import tap_paladins
from tests.catalogues import unmarked
from tests.playing import random_move


def first(goal):
    return next(entry for entry in book.entries().values() if entry.goal is goal)


def other_turn(puzzle, right):
    """A turn that is not the stored solution, and that does not lose at once."""
    state, turns = puzzle.state, legal_moves(puzzle.state)
    turns = (t for t in turns if t.placements != puzzle.solution.placements)
    return next(t for t in turns if solves(state, puzzle.goal, t) is right and (right or not ends(state, t)))


def ends(state, turn):
    return until_roll(state, turn).state.result


async def answer(club, member, panel, state, turn):
    panel, _ = await tap_paladins(club, member, panel, state, turn.placements)
    if "Confirm" not in labels(panel):
        panel = await club.tap(member, panel, f"{turn.steps} →")
    assert "can win" not in panel.content
    return await club.tap(member, panel, "Confirm")


async def tries(club, member):
    download = await club.say(member, "me download")
    return [row["standing"] for row in json.loads(await download.attachments[0].read())["puzzles"]]


async def test_a_wrong_answer_is_refuted_and_an_unlisted_right_one_counts_after_a_restart(club, monkeypatch):
    monkeypatch.setattr(book, "next_for", lambda tries, rng: first(Goal.DEFEND))
    puzzle = book.puzzle(first(Goal.DEFEND))
    panel = await club.say(club.ada, "learn puzzle")
    assert ("Leave no rival a winning turn" in panel.content, "Odds" in labels(panel)) == (True, False)
    wrong = await answer(club, club.ada, panel, puzzle.state, other_turn(puzzle, right=False))
    assert ("Not that one" in wrong.content, "can win" in wrong.content) == (True, True)
    await club.restart()
    panel = await club.tap(club.ada, wrong, "Try again")
    right = await answer(club, club.ada, panel, puzzle.state, other_turn(puzzle, right=True))
    assert ("Solved!" in right.content, "solved 1 puzzle," in right.content) == (True, True)
    assert (await tries(club, club.ada), club.sent()) == (["solved-late"], [])


async def test_in_a_dm_hints_and_solutions_are_noted_and_go_with_erasure(club):
    await club.ada.send_dm("hello")
    panel = shown(await club.ada.user.slash("carolus learn puzzle"))
    assert "level 1 of 5" in panel.content
    begun = await club.tap(club.ada.user, panel, labels(panel)[0])
    sent = next(line for line in begun.content.splitlines() if line.startswith("You send"))
    hinted = await club.tap(club.ada.user, begun, "Hint")
    assert ("One answer takes" in hinted.content, sent in hinted.content) == (True, True)
    panel = await club.tap(club.ada.user, hinted, "Next puzzle")
    assert "One solution" in (await club.tap(club.ada.user, panel, "Solution")).content
    assert await tries(club, club.ada) == ["hinted", "shown"]
    await club.confirm(club.ada, "me erase")
    stored = await club.dump()
    assert (stored["puzzle_tries"], stored["identities"]) == ([], [])


async def test_a_puzzle_that_was_left_comes_back_until_it_is_skipped_or_finished(club):
    async def opened():
        panel = await club.say(club.ada, "learn puzzle")
        return panel, controls(panel)[0]["custom_id"]

    panel, left = await opened()
    await club.tap(club.ada, panel, "Hint")
    await club.restart()
    panel, again = await opened()
    skipped_to = controls(await club.tap(club.ada, panel, "Next puzzle"))[0]["custom_id"]
    panel, second = await opened()
    assert left == again != second == skipped_to
    await club.tap(club.ada, panel, "Solution")
    assert (await opened())[1] not in (left, second)


@pytest.mark.parametrize("goal", Goal)
async def test_every_word_of_a_puzzle_is_translated(goal):
    entry = first(goal)
    posed = replace(solving.posed(entry, PSEUDO), entry=None)
    call = SimpleNamespace(lang=PSEUDO)
    turns = posed.puzzle.solution, other_turn(posed.puzzle, right=False)
    presses = [Press(Action.PANEL), Press(Action.HINT), Press(Action.HINT, argument="solution")]
    presses += [Press(Action.CONFIRM, argument=write_move(turn)) for turn in turns]
    for screen in [daily_puzzle.screen(entry, PSEUDO), *[await solving._answer(call, posed, p) for p in presses]]:
        buttons = [button.label for row in screen.rows if isinstance(row, list) for button in row]
        assert unmarked(" ".join([screen.text, *buttons])) == []


async def test_neither_a_running_game_nor_a_win_that_the_stops_show_gives_a_puzzle(club, monkeypatch):
    await club.begin(rounds=2)
    last = await club.play_until(lambda state: (state.round, state.phase, state.done) == (2, Phase.TURN, 1))
    assert is_evident(last, Goal.WIN)
    while solves(last, Goal.WIN, turn := random_move(last, club.rng)):
        pass
    member, before = await club.actor(), await club.table()
    caller = Caller(before.acting.user, club.guild.id, club.channel.id)
    call = SimpleNamespace(repository=club.bot.repository, caller=caller, lang=ENGLISH)
    early = Address.within(PuzzleAction.PUZZLE, before.game.id, before.game.version).press(Action.HINT)
    with monkeypatch.context() as anywhere:
        anywhere.setattr(solving, "win_in", lambda _: win_in(last))
        with pytest.raises(WordedError):  # A running game gives no answers away.
            await solving.press_puzzle(call, early)
    await club.type_move(turn)
    assert not any("Missed win" in label for label in labels(await club.say(member, "analysis")))


async def test_a_missed_win_is_a_puzzle_in_the_analysis(club, monkeypatch):
    async def hastily(_self, record, *_):
        return analyse(record, nodes=0)

    monkeypatch.setattr(Analyses, "of", hastily)
    entry = first(Goal.WIN)
    record, puzzle = read_record(entry.record), book.puzzle(entry)
    saved = write_record(replace(record, plays=record.plays[: entry.after])).encode()
    await club.say(club.ada, "import", record=("game.txt", saved))
    await club.tap(club.bob, club.post(), "Join")
    await club.type_move(other_turn(puzzle, right=False))
    await club.confirm(club.ada, "resign")
    version = (await club.table()).game.version
    panel = await club.tap(club.ada, await club.say(club.ada, "analysis"), "Missed win")
    assert f"missed in round {puzzle.state.round}" in panel.content
    solved = await answer(club, club.ada, panel, puzzle.state, puzzle.solution)
    assert ("Solved!" in solved.content, labels(solved)) == (True, ["Back to the analysis"])
    assert ((await club.table()).game.version, await tries(club, club.ada)) == (version, [])


def daily_posts(club, channel=None):
    return [message for message in (channel or club.channel).history() if "puzzle" in message.content]


async def turn_on(club, channel=None):
    async with club.bot.repository.work() as work:
        await daily.post_in(work, club.guild.id, (channel or club.channel).id)
    await club.env.settle()


async def test_a_moderator_turns_the_daily_puzzle_on_and_off(club):
    moderator, shut = await club.moderator(), await club.new_channel(send_messages=False)
    refused = await club.say(moderator, "carolus-admin settings", daily_puzzle=shut, threads=True)
    assert ("Send Messages" in refused.content, (await club.dump())["server_settings"]) == (True, [])
    await club.say(moderator, "carolus-admin settings", daily_puzzle=club.channel, pace="dragons")
    assert daily_posts(club) == []
    settings = await club.say(moderator, "carolus-admin settings", daily_puzzle=club.channel, language="de")
    assert f"posted in <#{club.channel.id}> each day" in settings.content
    assert "Rätsel des Tages" in club.post().content
    assert "none is posted" in (await club.pick(moderator, settings, "daily_puzzle")).content
    await club.wait(2 * DAY)
    assert len(club.sent()) == 1


async def test_the_daily_puzzle_comes_once_a_day_whatever_happens(club):
    await turn_on(club)
    await club.restart(HOUR)
    async with club.bot.repository.work() as work:
        await daily.post_in(work, club.guild.id, None)
    await turn_on(club)
    assert len(daily_posts(club)) == 1
    await club.wait(DAY - HOUR + 1)
    assert len(daily_posts(club)) == 2
    await club.restart(3 * DAY + HOUR)
    await club.wait(DAY - 2 * HOUR)
    assert len(daily_posts(club)) == 3
    club.refuse_posts(403, 40004, times=2)
    await club.wait(2 * HOUR)
    assert len(daily_posts(club)) == 4
    assert not any(sent.pings for sent in club.sent())
    posted = club.post().content
    for member in (club.ada, club.bob):
        assert "Place" in (await club.tap(member, club.post(), "Solve it privately")).content
    assert (club.post().content, len(daily_posts(club))) == (posted, 4)


@pytest.mark.parametrize("arrives", [False, True])
@pytest.mark.parametrize("crashes", [False, True])
async def test_a_daily_puzzle_that_got_no_answer_is_posted_once(club, monkeypatch, errors, arrives, crashes):
    compute, history = club.env.backend.compute_permissions, discord.Permissions(read_message_history=True).value
    monkeypatch.setattr(club.env.backend, "compute_permissions", lambda *where: compute(*where) | history)
    send, tries = Sender.send, []

    async def unanswered(*args):
        if arrives and not tries:
            await send(*args)
        tries.append(args)
        raise RuntimeError("crash") if crashes else TimeoutError

    with monkeypatch.context() as failing:
        failing.setattr(Sender, "send", unanswered)
        await turn_on(club)
    assert len(errors) == crashes
    errors.clear()
    await club.restart(HOUR)
    await club.wait(HOUR)
    assert (len(tries), len(club.sent())) == (1, 1)
    await club.wait(DAY)
    assert len(club.sent()) == 2


async def test_a_shut_channel_loses_a_day_and_a_deleted_one_turns_the_puzzle_off(club):
    channel = await club.new_channel()
    await club.deny(club.bot.user.id, channel, send_messages=False)
    await turn_on(club, channel)
    await club.deny(club.bot.user.id, channel)
    await club.wait(DAY + 1)
    assert (len(club.sent(channel)), len(daily_posts(club, channel))) == (2, 1)
    await club.delete_channel(channel)
    await club.wait(DAY)
    assert await daily.channel(club.bot.repository, club.guild.id) is None
