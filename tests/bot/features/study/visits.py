"""The sandbox, notes and suggestions."""

from bot.features.study.ui.actions import StudyAction
from bot.ui.messages import forms
from bot.ui.messages.button_ids import Action
from rules import Phase
from tests.bot.club import controls, shown


def ids(message, part):
    return [control["custom_id"] for control in controls(message) if part in control.get("custom_id", "")]


async def tap(member, message, part):
    return shown(await member.click(message, custom_id=ids(message, part)[0]))


async def tap_a_turn(member, panel):
    while not ids(panel, "|confirm|"):
        panel = await tap(member, panel, "|draft|")
    return await tap(member, panel, "|confirm|")


async def visit_a_fresh_sandbox(club):
    box = await club.press(club.ada, await club.say(club.ada, "learn sandbox"), StudyAction.FRESH)
    await club.say(club.ada, "learn sandbox")
    while not ids(box, "/dice/"):
        box = await tap(club.ada, box, "/computer/")
    for _ in range(4):
        box = await tap(club.ada, box, "/dice/")
    await tap(club.ada, box, "/clear/")


async def visit_a_team_that_thinks(club):
    await club.begin(4)
    opening = club.post()
    state = await club.play_until(Phase.TURN)
    await club.wait(600)
    await club.suggest(club.ada, "learn sandbox", "game")
    await club.press(club.ada, opening, StudyAction.TRY)
    (seat,) = set(state.seating.seats_of(state.actor.side)) - {state.to_act}
    actor, partner = await club.actor(), (await club.seated())[seat - 1]
    await tap_a_turn(partner, await club.press(partner, club.post(), StudyAction.TRY))
    reply = await tap_a_turn(partner, await club.press(partner, club.post(), StudyAction.SUGGEST))
    again = await club.press(partner, reply, StudyAction.SUGGEST)
    panel = await club.press(actor, club.post(), Action.PANEL)
    form = await actor.click(panel, custom_id=ids(panel, "cm:note:")[0])
    panel = shown(await actor.submit_modal(form, {forms.FIELD: "Ada"}))
    await club.press(actor, panel, Action.ADOPT)
    await tap(partner, again, "withdraw")
    await tap_a_turn(actor, await club.press(actor, club.post(), StudyAction.TRY))
