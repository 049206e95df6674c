"""The odds, and comparing discs. tests/bot/ui/board/test_dangers.py reads the warnings in the pseudo-language."""

from bot.ui.messages.button_ids import Action
from rules import Phase


async def visit_the_odds(club):
    await club.begin()
    await club.play_until(Phase.TURN)
    member = await club.actor()
    await club.press(member, await club.press(member, await club.say(member, "board"), Action.PANEL), Action.ODDS)


async def visit_the_discs_and_a_kept_plan(club):
    await club.begin(hints=True)
    state = await club.play_until(Phase.TURN)
    member = await club.actor()
    await club.say(member, "plan", discs=f"always {state.actor.laid}")
    await club.play_until(lambda s: s.phase is Phase.DISC and s.to_act == state.to_act)
    compared = await club.press(member, await club.say(member, "board"), Action.BOARD)
    await club.press(member, compared, Action.HINT)
    plan = await club.press(member, await club.say(member, "plan"), Action.BOARD)
    plan = await club.press(member, plan, Action.PLAN)
    await club.press(member, plan, Action.PLAN)
