"""A position with the buttons for its next move: the heart of the turn post and of most private replies."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from discord import ButtonStyle

from bot.game import drafts
from bot.game.table import Table
from bot.ui.board.view import View
from bot.ui.messages.button_ids import Action, Press
from bot.ui.messages.screens import MAX_TEXT, Attachment, Button, Row, Screen, clip
from bot.ui.wording import forecasts, phrases
from bot.ui.wording.markup import CLAN_EMOJI, plain, small
from render import alt_text, draw_board, text_board
from render.words.language import Language, capitalised
from rules import Clan, Move, Phase, State, write_move
from rules.engine import legal_discs
from rules.events import Event
from rules.forecast import Stop
from rules.notation import write_faces
from rules.pieces import CLANS, DISCS
from rules.tactics.crowns import crown_uses

ADVICE = "advice"
_TAUGHT_ROUNDS = 2


def picture(view: View, lang: Language, stops: Sequence[Stop] | None = None, banner: str | None = None) -> Attachment:
    banner = view.banner or banner
    return Attachment(
        "board.png",
        partial(draw_board, view.state, view.names, view.marked, stops=stops, banner=banner, lang=lang),
        partial(alt_text, view.state, view.names, stops=stops, banner=banner, lang=lang),
        partial(in_words, view, lang, stops, banner),
    )


def in_words(
    view: View, lang: Language, stops: Sequence[Stop] | None = None, banner: str | None = None, room: int = MAX_TEXT
) -> str:
    words = text_board(view.state, view.names, stops=stops, banner=banner, lang=lang)
    text = "\n".join(map(plain, words.split("\n")))
    # Escaping names that are all markup can outgrow a message; a code block needs none.
    return text if clip(text, room) == text else f"```\n{clip(words.replace('`', 'ˋ'), room - 8)}\n```"


def confirm_button(view: View, move: Move, label: str, style: ButtonStyle = ButtonStyle.success) -> Button:
    return Button(label, view.press(Action.CONFIRM, write_move(move)), style)


def move_buttons(view: View, lang: Language) -> list[Button]:
    match view.state.phase:
        case Phase.DISC:
            return [
                Button(lang.say("Disc {n}", n=n), view.press(Action.DISC, n), ButtonStyle.primary)
                for n in legal_discs(view.state)
            ]
        case Phase.CROWNS:
            return _crown_buttons(view, (), lang)
        case Phase.TURN:
            return [Button(lang.say("Play turn"), view.press(Action.PANEL), ButtonStyle.primary)]
        case Phase.OVER:
            return []


def move_rows(view: View, lang: Language) -> list[list[Button]]:
    """The same with **Compare discs**, which needs a second row beside five discs."""
    buttons = move_buttons(view, lang)
    if view.state.phase is not Phase.DISC:
        return [buttons]
    compare = Button(lang.say("Compare discs"), view.press(Action.BOARD, ADVICE))
    return [buttons, [compare]] if len(buttons) == len(DISCS) else [[*buttons, compare]]


def move_advice(state: State, lang: Language) -> list[str]:
    """The rule for the decision that is due, in one line."""
    rule = rules(lang).get(state.phase)
    return [rule] if rule else []


def rules(lang: Language) -> dict[Phase, str]:
    return {
        Phase.DISC: small(lang.say("The lowest disc plays first. Its number is how far you may move the Emperor.")),
        Phase.CROWNS: small(lang.say("A crown on a die brings one paladin of your choice to your reserve.")),
    }


def teaching(table: Table, lang: Language) -> tuple[list[str], list[Button]]:
    """The advice for the player to act: in their first two rounds, and after that a button for the crowns' rule."""
    state, person = table.state, table.acting and table.acting.person
    turns = sum(step.is_turn for step in table.history.line() if person and step.entry.player_id == person.id)
    if turns - state.mid_turn < _TAUGHT_ROUNDS:  # A turn's crowns belong to its round.
        return move_advice(state, lang), []
    asking = Button(lang.say("Explain crowns"), Press.at(table, Action.BOARD, ADVICE))
    return [], [asking] if state.phase is Phase.CROWNS else []


def naming_crowns(view: View, named: Sequence[Clan], lang: Language) -> tuple[str, list[Row]]:
    """The line and the buttons for crowns of which only these are named yet."""
    line = lang.plural(
        "**Still your move: name {n} more crown.** So far: {clans}.",
        "**Still your move: name {n} more crowns.** So far: {clans}.",
        view.state.actor.crowns - len(named),
        clans=lang.listed(named),
    )
    return line, [_crown_buttons(view, named, lang), [Button(lang.say("Start over"), view.press(Action.CROWNS))]]


def crowns_left(state: State, named: Sequence[Clan], lang: Language) -> str:
    """The picture's banner meanwhile."""
    return lang.plural("Name {n} more crown", "Name {n} more crowns", state.actor.crowns - len(named))


def current(table: Table, lang: Language, lines: Sequence[str] = (), marked: Sequence[Event] | None = None) -> Screen:
    """A game's position now, for the caller alone, with buttons if the move is theirs."""
    view, own = View.of(table, lang), table.callers_move
    rows: Sequence[Row] = move_rows(view, lang) if own else []
    status = phrases.status(table, lang)
    if own and view.state.phase is Phase.CROWNS and (named := drafts.crowns_so_far(table)):
        status, rows = naming_crowns(view, named, lang)
        view = replace(view, banner=crowns_left(view.state, named, lang))
    advice = teaching(table, lang)[0] if own else []
    text = "\n".join([status, *lines, *map(small, phrases.clock(table, lang)), *advice])
    return Screen(text, rows, [picture(view if marked is None else replace(view, marked=tuple(marked)), lang)])


def _crown_buttons(view: View, named: Sequence[Clan], lang: Language) -> list[Button]:
    """Those stand out with which the remaining crowns are enough to take or hold a clan."""
    state, buttons = view.state, []
    uses, left = crown_uses(state, named), state.actor.crowns - len(named)
    for clan in CLANS:
        label, use = capitalised(lang.clan(clan)), uses.get(clan)
        if uses:
            label += f": {forecasts.crown_use(state, clan, use, lang)}"
        style = ButtonStyle.primary if use and use.short and use.short <= left else ButtonStyle.secondary
        buttons.append(Button(label, view.press(Action.CROWNS, write_faces([*named, clan])), style, CLAN_EMOJI[clan]))
    return buttons
