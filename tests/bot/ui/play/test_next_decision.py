"""A reply is the next decision, and what a player has prepared is found where the decision is made."""

import random

import pytest

from bot.game import lobby, play
from bot.services.computer.computer_moves import Computers
from bot.ui.messages import forms
from bot.values.rows import Origin
from rules import LayDisc, Phase
from tests.bot.club import HOUR, controls, labels, shown
from tests.bot.ui.tapping import tap_turn
from tests.playing import random_move


async def write_note(club, member):
    board = await club.say(member, "board")
    form = await member.click(board, label="Note")
    shown(await member.submit_modal(form, {forms.FIELD: "keep\nred\n" * 40}))


@pytest.mark.parametrize("computer", [False, True])
async def test_in_a_whole_game_no_reply_to_a_move_offers_only_the_way_to_the_next(club, computer):
    await (club.say(club.ada, "new", computer="easy", rounds=10) if computer else club.begin(rounds=10))
    phases = set()
    while not (await club.state()).result:
        mover, version = await club.actor(), (await club.table()).game.version
        reply, table = await club.move(), await club.table()
        assert "Play turn" not in labels(reply)
        since = table.history.steps[version:]
        told_by_a_post = any(step.is_turn and step.entry.origin == "computer" for step in since)
        if table.state.result or await club.actor() is not mover or told_by_a_post:
            continue
        if computer and table.state.laying and any(step.entry.origin == "computer" for step in since):
            continue
        phases.add(table.state.phase)
        first = {Phase.TURN: "→ court", Phase.DISC: "Disc", Phase.CROWNS: "Red"}[table.state.phase]
        assert (first in labels(reply)[0], len(reply.attachments)) == (True, 1)
        assert ("Compare discs" in labels(reply)) is (table.state.phase is Phase.DISC)
    assert phases >= {Phase.TURN, Phase.CROWNS}


async def to_lay_before_the_computer(club, monkeypatch):
    """Ada is to lay the game's first disc, and her 1 is sure to move first."""
    monkeypatch.setattr(lobby, "draw_seats", lambda table: None)
    await club.say(club.ada, "new", computer="easy")
    state = await club.play_until(Phase.DISC)
    assert (state.to_act, state.done) == (1, 0)
    return LayDisc(state.to_act, 1)


async def test_a_disc_that_the_computer_answers_opens_the_panel_with_no_post_until_the_player_stops(club, monkeypatch):
    disc = await to_lay_before_the_computer(club, monkeypatch)
    posts = len(club.sent())
    reply = await club.type_move(disc)
    assert (f"disc {disc.number} against" in reply.content, "Place 3" in reply.content) == (True, True)
    assert club.sent()[posts:] == []
    await club.wait(play.NUDGE_SECONDS + 1)
    assert [sent.pings for sent in club.sent()[posts:]] == [[club.ada.id]]


async def test_a_computer_that_is_slow_to_lay_calls_the_player_by_a_post(club, monkeypatch):
    disc = await to_lay_before_the_computer(club, monkeypatch)
    posts = len(club.sent())

    async def nothing(*_):
        """The computer has stalled, and the reply has given up on it."""

    with monkeypatch.context() as stalled:
        stalled.setattr(Computers, "_move", nothing)
        stalled.setattr(Computers, "finish_laying", nothing)
        assert "**Done.**" in (await club.type_move(disc)).content
        await club.wait(play.PROMPT_SECONDS + 1)
    async with club.bot.repository.change(None, (await club.table()).game.id) as table:
        while table.state.laying:
            answer = random_move(table.state, club.rng)
            play.log_move(table, answer, Origin.COMPUTER)
            play.pass_on(table, answer.seat)
    await club.env.settle()
    assert [sent.pings for sent in club.sent()[posts:]] == [[club.ada.id]]


@pytest.mark.parametrize("language", ["en", "de"])
async def test_with_a_long_note_and_hints_the_panel_has_eight_lines_at_most(club, language):
    await club.say(club.ada, "new", computer="easy", rounds=8)
    await write_note(club, club.ada)
    await club.say(club.ada, "me language", language=language)
    panels = []

    async def press(message, action):
        button = next(c for c in controls(message) if c.get("custom_id", "").startswith(f"cm:{action}:"))
        return shown(await club.ada.click(message, custom_id=button["custom_id"]))

    while not (state := await club.state()).result:
        if state.phase is not Phase.TURN:
            reply = (await club.move()).content
            panels += [reply] if "📝" in reply else []
            continue
        hinted = await press(await club.say(club.ada, "turn"), "hint")
        panels.append(hinted.content)
        listed = await press(await club.say(club.ada, "games"), "open")
        panels.append(listed.content)
        assert "📝" in listed.content
        await press(listed, "confirm")
    assert 5 < max(len(text.splitlines()) for text in panels) <= 8


@pytest.mark.parametrize("hints", [False, True])
async def test_discs_are_compared_from_a_post_and_a_reminder_with_a_hint_where_hints_are_on(club, hints):
    await club.begin(hints=hints)
    state = await club.play_until(Phase.DISC)
    await club.wait(HOUR)
    mover, post = await club.actor(), club.post()
    await club.wait(25 * HOUR)
    assert ("Reminder" in club.post().content, "Compare discs" in labels(club.post())) == (True, True)
    (button,) = (control for control in controls(post) if control.get("label") == "Compare discs")
    assert button["custom_id"].endswith(":advice"), "the id that Explain discs was posted with"
    compared = await club.tap(mover, post, "Compare discs")
    assert ("** · you move first" in compared.content, "Hint" in labels(compared)) == (True, hints)
    if hints:
        compared = await club.tap(mover, compared, "Hint")
        assert ("\n💡 The computer would lay " in compared.content, await club.state()) == (True, state)
    await club.tap(mover, compared, "Disc 2")
    assert (await club.state()).player(state.to_act).laid == 2


async def test_the_sandbox_compares_discs_and_gives_a_hint_for_one(club):
    box = await club.say(club.ada, "learn sandbox", players=2)
    while "Compare discs" not in labels(box):
        box = await club.tap(club.ada, box, "Red")
    before = labels(box)
    box = await club.tap(club.ada, await club.tap(club.ada, box, "Compare discs"), "Hint")
    assert "The computer would lay" in box.content
    assert labels(await club.tap(club.ada, box, "Back")) == before


async def test_a_second_crown_of_one_colour_on_the_post_is_told_how_to_be_named(club):
    await club.begin()
    state = await club.play_until(lambda s: s.phase is Phase.CROWNS and s.actor.crowns == 2)
    await club.wait(HOUR)
    mover, post = await club.actor(), club.post()
    await club.tap(mover, post, "Blue")
    reply = await club.tap(mover, post, "Blue")
    assert reply.content.startswith("You have named blue already. For another, tap it here.")
    await club.tap(mover, reply, "Blue")
    named = [step.play.move for step in (await club.table()).history.line() if step.entry.origin == "human"][-1]
    assert (named.seat, list(map(str, named.clans))) == (state.to_act, ["blue", "blue"])


async def test_a_turn_prepared_in_the_sandbox_during_the_rivals_is_offered_by_the_panel(club):
    await club.begin()
    state = await club.play_until(lambda s: s.phase is Phase.TURN and s.done == 0)
    await club.wait(HOUR)
    waiting, rng = await club.other(), random.Random(1)
    box = await tap_turn(
        club, waiting, await club.tap(waiting, club.post(), "Try moves"), state, random_move(state, rng), "Try it"
    )
    while labels(box)[0].startswith("Red:"):
        box = await club.tap(waiting, box, "Red")
    while "Try it" not in labels(box):
        box = await club.tap(waiting, box, labels(box)[0])
    (sent,) = (line for line in box.content.splitlines() if line.startswith("You send"))
    await club.tap(waiting, box, "Try it")
    assert "My turn from the sandbox" not in labels(await club.say(await club.actor(), "turn"))
    await club.pass_play()
    panel = await club.tap(waiting, await club.tap(waiting, club.post(), "Play turn"), "My turn from the sandbox")
    assert (sent.partition(" to court")[0] in panel.content, labels(panel)[0]) == (True, "Confirm")
    assert "My turn from the sandbox" not in labels(await club.say(waiting, "turn"))


@pytest.mark.parametrize("typed", [False, True])
async def test_a_kept_plan_can_be_seen_and_cleared_while_the_disc_is_due(club, typed):
    await club.begin()
    state = await club.play_until(Phase.TURN)
    planner, spent = await club.actor(), state.actor.laid
    await club.say(planner, "plan", discs=f"always {spent}")
    state = await club.play_until(lambda s: s.phase is Phase.DISC and s.to_act == state.to_act)
    await club.wait(HOUR)
    plan = await (club.say(planner, "plan") if typed else club.tap(planner, club.post(), "Plan"))
    assert f"Your plan is **{spent}, every round**" in plan.content
    assert "Your disc is due now" in (await club.say(planner, "plan", discs="always 1 2 3 4 5")).content
    cleared = await (club.say(planner, "plan", discs="none") if typed else club.tap(planner, plan, "Clear plan"))
    assert ("Your plan is cleared." in cleared.content, labels(cleared)[0][:4]) == (True, "Disc")
    assert ((await club.table()).chair(state.to_act).plan, await club.state()) == ("", state)


async def test_a_second_crown_is_asked_for_once(club):
    await club.begin()
    await club.play_until(lambda state: state.phase is Phase.CROWNS and state.actor.crowns == 2)
    member = await club.actor()
    board = await club.say(member, "board")
    reply = await club.tap(member, board, labels(board)[0])
    assert reply.content.startswith("**Still your move: name 1 more crown.**")
    assert "2 crowns" not in reply.content
    assert "Name 1 more crown" in reply.attachments[0].description
