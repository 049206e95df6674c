import json
import random
from types import SimpleNamespace

import pytest

from bot.background.process_pool import BusyError
from bot.features.study import model as line
from bot.features.study.services import sandboxes
from bot.features.study.ui import study_buttons
from bot.services.computer.computer_moves import Computers
from render.words.language import ENGLISH
from rules import Phase, Turn, read_move
from tests.bot.club import controls, labels, shown
from tests.bot.ui.tapping import tap_turn
from tests.playing import random_move


@pytest.fixture(autouse=True)
def _seeded(monkeypatch):
    monkeypatch.setattr(line, "secrets", SimpleNamespace(token_bytes=random.Random(3).randbytes))


async def tried(club):
    """The moves of the newest sandbox."""
    return [read_move(text) for text in (await club.dump())["sandboxes"][-1][5].splitlines()]


async def games(club):
    return {name: rows for name, rows in (await club.dump()).items() if name in ("games", "seats", "log", "outbox")}


async def at_a_turn(club, **options):
    await club.begin(**options)
    state = await club.play_until(Phase.TURN)
    await club.wait(600)  # For the post that is held back while the same player goes on.
    return state, random_move(state, random.Random(1))


async def test_a_line_leaves_the_game_alone_outlives_a_restart_and_becomes_the_draft(club):
    state, turn = await at_a_turn(club)
    actor, before, posts = await club.actor(), await games(club), len(club.sent())
    box = await tap_turn(club, actor, await club.tap(actor, club.post(), "Try moves"), state, turn, "Try it")
    assert {"Computer moves", "Hint"}.isdisjoint(labels(box))
    box = await club.tap(actor, box, "Choose dice")
    for face in ("Pink", "Crown", "Pink"):
        box = await club.tap(actor, box, face)
    assert "Dice: pink, crown, pink" in box.content
    await club.restart()
    box = await club.tap(actor, box, "Red")
    assert "(crown: 1 red)" in box.content
    assert (await club.tap(actor, club.post(), "Try moves")).content == box.content
    assert "moves tried" not in (await club.tap(await club.other(), club.post(), "Try moves")).content
    assert ([row for name in ("seats", "log") for row in (await games(club))[name]], len(club.sent())) == (
        [*before["seats"], *before["log"]],
        posts,
    )
    panel = await club.tap(actor, box, "Draft my turn")
    assert "Sandbox" not in panel.content
    await club.tap(actor, panel, "Confirm")
    played = (await club.table()).history.line()[-1].play.move
    assert (sorted(played.placements, key=str), played.steps) == (sorted(turn.placements, key=str), turn.steps)
    old = await club.tap(actor, club.channel.history()[posts - 1], "Try moves")
    assert "The game has moved on" in old.content
    assert "Draft my turn in the game" not in labels(old)


async def test_the_dice_are_not_the_games(club):
    state, turn = await at_a_turn(club)
    box = await tap_turn(club, club.eve, await club.tap(club.eve, club.post(), "Try moves"), state, turn, "Try it")
    assert {"Draft my turn in the game", "Note"}.isdisjoint(labels(box))
    rolls = set()
    for _ in range(3):
        rolls.add((await tried(club))[0].roll)
        box = await club.tap(club.eve, await club.tap(club.eve, box, "Choose dice"), "Roll again")
    assert len(rolls - {(await club.table()).dice.roll(state, turn)}) == 3


async def test_a_second_copy_of_the_sandbox_cannot_play_over_the_first(club):
    await club.begin()
    await club.play_until(Phase.DISC)
    first, second = [await club.say(club.ada, "learn sandbox") for _ in range(2)]
    await club.tap(club.ada, first, "Disc 2")
    second = await club.tap(club.ada, second, "Disc 4")
    assert "earlier position" in second.content
    assert [play.move.number for play in await tried(club)] == [2]
    await club.tap(club.ada, second, "Step back")
    assert await tried(club) == []


@pytest.mark.parametrize("copy_ends_first", [True, False])
async def test_the_computer_answers_only_once_neither_a_game_nor_its_copy_is_played_unaided(club, copy_ends_first):
    await at_a_turn(club)
    record = await (await club.say(club.ada, "export")).attachments[0].read()
    elsewhere = await club.new_channel()
    await club.say(club.ada, "import", elsewhere, record=("game.txt", record), seat=1)
    assert "fresh set-up" in (await club.say(club.ada, "learn sandbox", elsewhere)).content
    await club.say(club.eve, "join", elsewhere)
    first, second = (elsewhere, club.channel) if copy_ends_first else (club.channel, elsewhere)
    await club.confirm(club.ada, "resign", first)
    box = await club.say(club.ada, "learn sandbox", first)
    assert ("Sandbox" in box.content, {"Computer moves", "Hint"} & set(labels(box))) == (True, set())
    await club.confirm(club.ada, "resign", second)
    box = await club.tap(club.bob, await club.say(club.bob, "learn sandbox"), "Hint")
    assert "Try it" in labels(box)
    await club.tap(club.bob, await club.tap(club.bob, box, "Start over"), "Computer moves")
    assert isinstance((await tried(club))[0].move, Turn)


async def test_a_finished_game_opens_before_its_last_turn_and_history_opens_any(club):
    await club.begin(rounds=1)
    await club.play_until(Phase.OVER)
    table = await club.table()
    *_, last = (step for step in table.history.line() if step.is_turn)
    page = await club.say(club.ada, "history", turn=0)
    assert "round 1" in (await club.tap(club.ada, page, "Try moves")).content
    assert "is to take a turn" in (await club.say(club.ada, "learn sandbox")).content
    assert [row[3] for row in (await club.dump())["sandboxes"]] == [0, last.entry.seq - 1]
    button = study_buttons.try_moves(table, last.entry.seq - 1, ENGLISH, last.play.move)
    stored = club.env.backend.get_message(club.channel.id, club.post().id)
    stored.components[0]["components"][0]["custom_id"] = button.target.custom_id
    box = shown(await club.ada.click(club.post(), custom_id=button.target.custom_id))
    assert [play.move for play in await tried(club)] == [last.play.move]
    assert "Step back" in labels(box)
    assert "Computer moves" not in labels(box)


async def test_fresh_set_ups_are_bounded_downloaded_and_erased(club, monkeypatch):
    monkeypatch.setattr(sandboxes, "MAX_SANDBOXES", 2)
    used = await club.tap(club.ada, await club.say(club.ada, "learn sandbox"), "3 players")
    used = await club.tap(club.ada, used, labels(used)[0])
    unused, _ = [await club.say(club.ada, "learn sandbox", players=4) for _ in range(2)]
    assert "is gone" in (await club.tap(club.ada, unused, labels(unused)[0])).content
    last = await club.tap(club.ada, await club.say(club.ada, "learn sandbox"), "Back to my last")
    assert controls(last)[0]["custom_id"].startswith("cm:sandbox::0:3|")
    data = json.loads(await (await club.say(club.ada, "me download")).attachments[0].read())
    assert [box["id"] for box in data["sandboxes"]] == [1, 3]
    await club.confirm(club.ada, "me erase")
    assert "is gone" in (await club.tap(club.ada, used, labels(used)[0])).content
    assert ((await club.dump())["sandboxes"], (await club.dump())["identities"]) == ([], [])


async def test_a_takeback_leads_back_to_the_line_of_that_position(club):
    state, turn = await at_a_turn(club)
    actor, other = await club.actor(), await club.other()
    await tap_turn(club, actor, await club.tap(actor, club.post(), "Try moves"), state, turn, "Try it")
    await club.type_move(turn)
    await club.say(actor, "takeback")
    await club.tap(other, club.post(), "Agree")
    assert await club.state() == state
    assert "Draft my turn in the game" in labels(await club.say(actor, "learn sandbox"))


async def test_a_sandbox_works_in_a_direct_message(club):
    user = club.ada.user
    await user.send_dm("hello")
    box = await club.tap(user, shown(await user.slash("carolus learn sandbox")), "2 players")
    assert "1 move tried" in (await club.tap(user, box, labels(box)[0])).content


@pytest.mark.parametrize("busy", [False, True])
async def test_the_sandbox_says_that_the_computer_is_thinking(club, monkeypatch, busy):
    box, best_move, meanwhile = await club.say(club.ada, "learn sandbox", players=2), Computers.best_move, []
    before = box.content

    async def watched(*args, **options):
        meanwhile.append(box.content)
        if busy:
            raise BusyError
        return await best_move(*args, **options)

    monkeypatch.setattr(Computers, "best_move", watched)
    await club.tap(club.ada, box, "Computer moves")
    assert meanwhile[0] == f"{before}\nThe computer is thinking…"
    assert ("thinking" in box.content, box.content == before) == (False, busy)


async def test_a_post_that_awaits_an_open_seat_and_the_closing_post_have_try_moves(club):
    await club.begin()
    other = await club.other()
    await club.confirm(await club.actor(), "substitute")
    assert "is open" in club.post().content
    assert "Sandbox" in (await club.tap(other, club.post(), "Try moves")).content
    await club.confirm(other, "end")
    assert "Game over" in club.post().content
    assert "Computer moves" in labels(await club.tap(other, club.post(), "Try moves"))
