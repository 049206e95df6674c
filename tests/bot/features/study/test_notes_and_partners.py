import json
import random

import pytest

from rules import Phase
from tests.bot.club import controls, labels, shown
from tests.bot.ui.tapping import tap_turn
from tests.playing import random_move


async def open_form(member, message):
    (button,) = (control for control in controls(message) if control.get("label") == "Note")
    return await member.click(message, custom_id=button["custom_id"])


async def write_note(member, message, text):
    return shown(await member.submit_modal(await open_form(member, message), {"text": text}))


async def at_a_turn(club, players):
    await club.begin(players)
    state = await club.play_until(Phase.TURN)
    await club.wait(600)
    return state, await club.actor()


async def hand_over(club, leaver):
    await club.tap(leaver, await club.say(leaver, "substitute"), "Open my seat")
    await club.tap(club.eve, club.post(), "Take")
    assert club.eve in await club.seated()


async def test_a_note_is_sent_after_a_restart_and_shown_as_text_to_its_author_alone(club):
    _, actor = await at_a_turn(club, 2)
    form = await open_form(actor, await club.tap(actor, club.post(), "Play turn"))
    await club.restart()
    panel = shown(await actor.submit_modal(form, {"text": "# keep **red**\n\n@everyone"}))
    expected = "> 📝 \\# keep \\*\\*red\\*\\*\n> @\u200beveryone\n"
    for shown_panel in (panel, await club.say(actor, "turn")):
        assert expected.replace("\n> ", " ") in shown_panel.content
    assert "Place 3 paladins" in panel.content
    for command in ("board", "learn sandbox"):
        assert expected in (await club.say(actor, command)).content
    assert "keep **red**" in json.dumps((await open_form(actor, panel)).modal)
    assert "📝" not in (await club.say(await club.other(), "board")).content
    assert "Note" not in labels(await club.say(club.eve, "board"))
    await hand_over(club, actor)
    assert "📝" not in (await club.say(club.eve, "turn")).content
    assert not any("keep" in sent.content for sent in club.sent())


async def test_a_note_leads_back_to_its_sandbox_fits_any_screen_and_can_be_deleted_or_erased(club):
    _, actor = await at_a_turn(club, 2)
    other = await club.other()
    box = await write_note(other, await club.say(other, "learn sandbox"), "*\n" * 199 + "😀")
    assert "Sandbox" in box.content
    assert box.content.endswith((await club.say(actor, "learn sandbox")).content)
    await write_note(other, box, " ")
    assert (await club.dump())["notes"] == []
    await write_note(other, await club.say(other, "board"), "a secret plan")
    assert b"a secret plan" in await (await club.say(other, "me download")).attachments[0].read()
    await club.confirm(other, "me erase")
    assert not any(b"a secret plan" in path.read_bytes() for path in club.database.path.parent.iterdir())


async def suggested(club):
    state, actor = await at_a_turn(club, 4)
    (seat,) = set(state.seating.seats_of(state.actor.side)) - {state.to_act}
    partner, turn = (await club.seated())[seat - 1], random_move(state, random.Random(2))
    before, posts = await club.dump(), len(club.sent())
    panel = await club.tap(partner, club.post(), "Suggest a turn")
    reply = await tap_turn(club, partner, panel, state, turn, "Suggest it")
    after = await club.dump()
    assert ([name for name in after if after[name] != before[name]], len(club.sent())) == (["suggestions"], posts)
    return actor, partner, turn, reply


async def test_a_partner_finds_a_suggestion_and_opponents_nothing(club):
    actor, partner, turn, reply = await suggested(club)
    rival = next(member for member in await club.seated() if member not in (actor, partner))
    assert "Only the partner" in (await club.tap(rival, club.post(), "Suggest a turn")).content
    assert "suggest" not in (await club.say(rival, "board")).content
    assert json.loads(await (await club.say(rival, "me download")).attachments[0].read())["suggestions"] == []
    panel = await club.tap(actor, club.post(), "Play turn")
    assert "suggests:" in panel.content
    await club.tap(actor, await club.tap(actor, panel, "Show the suggestion"), "Confirm")
    played = (await club.table()).history.line()[-1].play.move
    assert (sorted(played.placements, key=str), played.steps) == (sorted(turn.placements, key=str), turn.steps)
    assert "Place" not in (await club.tap(partner, reply, "Suggest another")).content


@pytest.mark.parametrize("end", ["withdrawn", "actor leaves", "partner leaves", "partner erased"])
async def test_a_suggestion_ends_with_either_partner(club, end):
    actor, partner, _, reply = await suggested(club)
    if end == "withdrawn":
        await club.tap(partner, reply, "Withdraw")
    elif end == "partner erased":
        await club.confirm(partner, "me erase")
        assert (await club.dump())["suggestions"] == []
    else:
        await hand_over(club, actor if end == "actor leaves" else partner)
    panel = await club.say(await club.actor(), "turn")
    assert ("Place 3 paladins" in panel.content, "suggests" in panel.content) == (True, False)
    if end == "partner leaves":
        assert "You have suggested" not in (await club.tap(club.eve, club.post(), "Suggest a turn")).content


async def test_a_turn_tried_for_a_partner_can_be_suggested(club):
    actor, partner, _, _ = await suggested(club)
    state, first = await club.state(), (await club.dump())["suggestions"]
    box = await club.tap(partner, club.post(), "Try moves")
    box = await tap_turn(club, partner, box, state, random_move(state, random.Random(5)), "Try it")
    await club.tap(partner, box, "Suggest my partner's turn")
    assert len(second := (await club.dump())["suggestions"]) == 1
    assert second != first
    assert "suggests:" in (await club.say(actor, "turn")).content
