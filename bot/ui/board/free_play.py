"""Playing on a position that is no stored game, with a game's own buttons and panel.

Nothing is kept here. The owner of the position, such as a sandbox, gives its view an ``Address.within`` its own
action, passes each unwrapped press to ``tapped``, and decides what a finished move leads to.
"""

from collections.abc import Sequence
from dataclasses import replace

from bot.game.drafts import Draft
from bot.ui.board import discs, panel, position
from bot.ui.board.view import View
from bot.ui.messages.button_ids import Action, Press
from bot.ui.messages.screens import Button, Menu, Screen
from render.words.language import Language
from rules import Clan, LayDisc, Move, NameCrowns, Phase, read_move
from rules.engine import check_due, dice_needed
from rules.notation import read_clans, read_number, write_faces
from rules.turns import check_placements, check_steps


def screen(view: View, lang: Language) -> Screen:
    """The picture, the buttons for the next move and what they would bring. The owner adds its own lines above."""
    advice = "\n".join(position.move_advice(view.state, lang))
    return Screen(advice, position.move_rows(view, lang), [position.picture(view, lang)])


def tapped(view: View, press: Press, lang: Language) -> Screen | Move:
    """The next screen, of four rows at most, or else the finished move, which is legal.

    A press that does not fit the position raises a ``RefusalError``. Hint is the owner's to answer.
    """
    match press.action:
        case Action.PANEL:
            return _drafting(view, Draft(), lang)
        case Action.DRAFT | Action.UNDO | Action.CLEAR | Action.AIM:
            return _drafting(view, panel.draft_of(press), lang)
        case Action.ODDS:
            return panel.odds(view, panel.draft_of(press), lang)
        case Action.BOARD if press.argument == position.ADVICE and view.state.phase is Phase.DISC:
            return discs.compared(view, lang)
        case Action.DISC:
            return _legal(view, LayDisc(view.state.actor.seat, read_number(press.argument, "The disc")))
        case Action.CROWNS:
            return _naming(view, read_clans(press.argument), lang)
        case Action.CONFIRM:
            return _legal(view, read_move(press.argument).move)
    return screen(view, lang)


def confirming_as(shown: Screen, label: str) -> Screen:
    """With another word on Confirm, so that nobody takes it for a move in a game."""

    def relabelled(button: Button) -> Button:
        inner = button.target.unwrapped()[1] if isinstance(button.target, Press) else None
        return replace(button, label=label) if inner and inner.action == Action.CONFIRM else button

    return replace(shown, rows=[row if isinstance(row, Menu) else list(map(relabelled, row)) for row in shown.rows])


def _drafting(view: View, draft: Draft, lang: Language) -> Screen:
    state = view.state
    check_due(state, state.actor.seat, Phase.TURN)
    check_placements(state, draft.placements, partial=True)
    if draft.steps is not None:
        check_steps(state, draft.steps)
    return panel.screen(view, draft, lang)


def _naming(view: View, named: Sequence[Clan], lang: Language) -> Screen | Move:
    actor = view.state.actor
    check_due(view.state, actor.seat, Phase.CROWNS)
    if len(named) >= actor.crowns:
        return _legal(view, NameCrowns(actor.seat, tuple(named)))
    if not named:
        return screen(view, lang)
    line, (clans, _) = position.naming_crowns(view, named, lang)
    back = Button(lang.say("Step back"), view.press(Action.CROWNS, write_faces(named[:-1])))
    return Screen(
        line, [clans, [back]], [position.picture(view, lang, banner=position.crowns_left(view.state, named, lang))]
    )


def _legal(view: View, move: Move) -> Move:
    dice_needed(view.state, move)
    return move
