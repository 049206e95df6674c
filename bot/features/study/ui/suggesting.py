"""Drafting a turn for one's partner on the panel, and finding it in one's own."""

from dataclasses import replace

from discord import ButtonStyle

from bot.features.study.services import advice, suggestions
from bot.features.study.ui import trying
from bot.features.study.ui.actions import StudyAction
from bot.game.drafts import Draft
from bot.game.table import Table
from bot.services.repository import Repository
from bot.ui.board import free_play
from bot.ui.board.view import View
from bot.ui.interaction.call import Call
from bot.ui.messages.button_ids import Action, Address, Press
from bot.ui.messages.screens import Button, Screen
from bot.ui.wording import forecasts, names
from bot.ui.wording.markup import plain
from render.words.language import Language
from rules import State, Turn
from rules.forecast import stops

_WITHDRAW = "withdraw"


def address(table: Table) -> Address:
    return replace(Address.of(table), owner=StudyAction.SUGGEST)


async def press_suggest(call: Call, press: Press) -> Screen:
    table, lang, (key, inner) = await call.look(), call.lang, press.unwrapped()
    table.check_version(press.version)
    partner = plain(names.of_person(table, suggestions.pair(table)[1], lang))
    view = replace(View.of(table, lang), address=address(table), hints=await advice.is_fair(call.repository, table))
    if key == _WITHDRAW:
        await suggestions.make(call.repository, call.caller, press.game, press.version, None)
        return Screen(lang.say("Your suggestion is withdrawn."))
    result = await trying.tapped(call, table, view, inner or Press(Action.PANEL))
    if isinstance(result, Turn):
        await suggestions.make(call.repository, call.caller, press.game, press.version, result)
        done = lang.say("**Suggested.** {name} finds it under **Play turn**, and is not pinged.", name=partner)
        change = Button(lang.say("Suggest another"), Press.at(table, StudyAction.SUGGEST))
        return Screen(f"{done}\n{_spelled(view.state, result, lang)}", [[change, _withdraw(table, lang)]])
    assert isinstance(result, Screen)
    screen = free_play.confirming_as(result, lang.say("Suggest it"))
    if not inner and (earlier := await suggestions.standing(call.repository, table)):
        line = lang.say("You have suggested: {turn}", turn=_spelled(view.state, earlier, lang))
        screen = screen.under(line).plus(_withdraw(table, lang))
    return screen.under(lang.say("💬 **A suggestion for {name}.** Nobody else will see it.", name=partner))


async def offered(repository: Repository, table: Table, screen: Screen, lang: Language) -> Screen:
    """The caller's own panel, with their partner's suggestion if there is one."""
    turn = await suggestions.standing(repository, table)
    if not turn:
        return screen
    name = plain(names.of_person(table, suggestions.suggester(table), lang))
    line = lang.say("💬 **{name} suggests:** {turn}", name=name, turn=_spelled(table.state, turn, lang))
    press = Press.at(table, Action.ADOPT, Draft(turn.placements, turn.steps))
    return screen.under(line).plus(Button(lang.say("Show the suggestion"), press, ButtonStyle.primary))


def _withdraw(table: Table, lang: Language) -> Button:
    return Button(lang.say("Withdraw it"), Press.at(table, StudyAction.SUGGEST, _WITHDRAW))


def _spelled(state: State, turn: Turn, lang: Language) -> str:
    stop = forecasts.stop_line(stops(state, turn.placements)[turn.steps - 1], state.actor.side, lang)
    return lang.say("{paladins}; Emperor {stop}", paladins=forecasts.spelled(state, turn.placements, lang), stop=stop)
