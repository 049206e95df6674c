"""What a sandbox looks like: the game's own buttons and panel, under a line that says that nothing counts."""

from collections.abc import Sequence
from dataclasses import replace
from enum import StrEnum

from discord import ButtonStyle

from bot.features.study.services import suggestions
from bot.features.study.services.sandboxes import Sandbox
from bot.features.study.ui import study_buttons, suggesting
from bot.features.study.ui.actions import StudyAction
from bot.game.drafts import Draft
from bot.ui.board import free_play, panel
from bot.ui.board.position import confirm_button, picture
from bot.ui.board.view import View
from bot.ui.messages.button_ids import Action, Address, Press
from bot.ui.messages.screens import Button, Screen, latest_lines
from bot.ui.wording import names, phrases
from bot.ui.wording.markup import CLAN_EMOJI, plain, small
from render import Name
from render.words.language import Language, capitalised
from render.words.narration import narrate
from render.words.status import score, verdict
from rules import Clan, LayDisc, Phase, Turn
from rules.events import since_last_turn
from rules.notation import write_faces
from rules.pieces import FACES, Face
from rules.setups import SEATINGS

_ROOM_FOR_THE_STORY = 450


class Control(StrEnum):
    """The sandbox's own buttons. Their values are in ids, so they never change."""

    SHOW = "show"
    BACK = "back"
    CLEAR = "clear"
    DICE = "dice"
    ROLL = "roll"
    COMPUTER = "computer"


def view(sandbox: Sandbox, lang: Language) -> View:
    stored, line = sandbox.stored, sandbox.line
    address = Address.within(StudyAction.SANDBOX, str(stored.id), stored.version)
    if sandbox.table:
        copied = replace(View.of(sandbox.table, lang, stored.seq), address=address)
        if not sandbox.outdated and sandbox.table.acting:
            copied = replace(copied, names=names.for_pictures(sandbox.table, None, lang))
    else:
        seats = tuple(Name(lang.say("Seat {seat}", seat=seat), "") for seat in line.start.seating.seats)
        copied = View(line.start, seats, address)
    marked = since_last_turn([copied.marked, *(outcome.events for outcome in line.outcomes)])
    return replace(
        copied, state=line.state, marked=tuple(marked), hints=sandbox.advised, banner=lang.say("Sandbox: not the game")
    )


def begins_the_move(press: Press) -> bool:
    """Whether a tap leaves nothing chosen, so that the sandbox's own buttons come back."""
    if press.action in (Action.UNDO, Action.CLEAR):
        return not panel.draft_of(press).placements
    return press.action in (Action.CROWNS, Action.BOARD) and not press.argument


def position(sandbox: Sandbox, lang: Language) -> Screen:
    shown = view(sandbox, lang)
    screen = panel.screen(shown, Draft(), lang) if shown.state.phase is Phase.TURN else free_play.screen(shown, lang)
    lines = [_title(sandbox, lang), *_preface(sandbox, lang), *_story(sandbox, shown, lang), _status(shown, lang)]
    rows = [*screen.rows, _controls(sandbox, lang), _to_the_game(sandbox, shown, lang)]
    return replace(screen, text="\n".join([*lines, screen.text]).strip(), rows=rows)


def mid_move(sandbox: Sandbox, screen: Screen, lang: Language) -> Screen:
    head = f"{_title(sandbox, lang)}\n{_status(view(sandbox, lang), lang)}"
    return free_play.confirming_as(screen, lang.say("Try it")).under(head)


def choosing_dice(sandbox: Sandbox, index: int, chosen: Sequence[Face], lang: Language) -> Screen:
    play, shown = sandbox.line.plays[index], view(sandbox, lang)
    ask = lang.plural(
        "**Choose {n} die for {name}.**",
        "**Choose {n} dice for {name}.**",
        len(play.roll) - len(chosen),
        name=_names(shown)[play.move.seat - 1],
    )
    so_far = [lang.say("So far: {faces}.", faces=", ".join(map(lang.word, chosen)))] if chosen else []
    faces = [
        Button(
            capitalised(lang.word(face)),
            _press(sandbox, Control.DICE, write_faces([*chosen, face])),
            emoji=CLAN_EMOJI[face] if isinstance(face, Clan) else "👑",
        )
        for face in FACES
    ]
    others = [
        Button(lang.say("Roll again"), _press(sandbox, Control.ROLL), emoji="🎲"),
        Button(lang.say("Keep the dice"), _press(sandbox, Control.SHOW)),
    ]
    text = "\n".join([_title(sandbox, lang), ask, *so_far])
    return Screen(text, [faces[:3], faces[3:], others], [picture(shown, lang)])


def fresh_set_ups(last: int | None, lang: Language) -> Screen:
    sizes = [
        Button(
            lang.plural("{n} player", "{n} players", n), Press(StudyAction.FRESH, argument=str(n)), ButtonStyle.primary
        )
        for n in SEATINGS
    ]
    again = Button(lang.say("Back to my last one"), Press(StudyAction.SANDBOX, argument=f"{last}/{Control.SHOW}"))
    text = lang.say("No game has been played here. Try moves on a fresh set-up, where you move for every seat?")
    return Screen(text, [sizes, [again] if last else []])


def _press(sandbox: Sandbox, control: Control, faces: str = "") -> Press:
    return Press(StudyAction.SANDBOX, version=sandbox.stored.version, argument=f"{sandbox.stored.id}/{control}/{faces}")


def _names(shown: View) -> list[str]:
    return [plain(name.display) for name in shown.names]


def _title(sandbox: Sandbox, lang: Language) -> str:
    moves = len(sandbox.line.plays)
    if not moves:
        return lang.say("🧪 **Sandbox**")
    return lang.plural("🧪 **Sandbox** · {n} move tried", "🧪 **Sandbox** · {n} moves tried", moves)


def _preface(sandbox: Sandbox, lang: Language) -> list[str]:
    lines = []
    if not sandbox.line.plays:
        lines.append(lang.say("You move for every seat. Nothing here counts, and the dice are no game's."))
    if sandbox.outdated:
        lines.append(lang.say("This began in round {round}. The game has moved on.", round=sandbox.line.start.round))
    return list(map(small, lines))


def _story(sandbox: Sandbox, shown: View, lang: Language) -> list[str]:
    """The line's last turn, and what came after it. A disc that led straight to that turn is told too."""
    line = sandbox.line
    first = max((index for index, play in enumerate(line.plays) if isinstance(play.move, Turn)), default=0)
    story = latest_lines(narrate(line.events(first), _names(shown), lang), _ROOM_FOR_THE_STORY)
    before = line.cut(first)
    decided = len(before.back().plays)
    if first and isinstance(disc := line.plays[decided].move, LayDisc) and disc.seat == line.plays[first].move.seat:
        return [*narrate(before.events(decided), _names(shown), lang), *story]
    return story


def _status(shown: View, lang: Language) -> str:
    state = shown.state
    if state.result:
        return f"**{verdict(state, _names(shown), lang)}** {score(state, lang)}"
    who = f"{_names(shown)[state.actor.seat - 1]} ({lang.side(state.actor.side)})"
    return f"**{phrases.is_to_act(state, who, lang)}** · {phrases.standing(state, lang)}"


def _controls(sandbox: Sandbox, lang: Language) -> list[Button]:
    line, buttons = sandbox.line, []
    if line.plays:
        buttons.append(Button(lang.say("Step back"), _press(sandbox, Control.BACK)))
    if line.last_roll() is not None:
        buttons.append(Button(lang.say("Choose dice"), _press(sandbox, Control.DICE), emoji="🎲"))
    if sandbox.advised and not line.state.result:
        buttons.append(Button(lang.say("Computer moves"), _press(sandbox, Control.COMPUTER)))
    if line.back().plays:
        buttons.append(Button(lang.say("Clear the line"), _press(sandbox, Control.CLEAR)))
    return buttons


def _to_the_game(sandbox: Sandbox, shown: View, lang: Language) -> list[Button]:
    table, turn, buttons = sandbox.table, sandbox.turn_for_the_game(), []
    if table is None:
        return []
    if turn and table.callers_move:
        press = Press.at(table, Action.ADOPT, Draft(turn.placements, turn.steps))
        buttons.append(Button(lang.say("Draft my turn in the game"), press, ButtonStyle.primary))
    elif turn and suggestions.may_suggest(table):
        for_partner = replace(shown, address=suggesting.address(table))
        buttons.append(confirm_button(for_partner, turn, lang.say("Suggest my partner's turn"), ButtonStyle.primary))
    if sandbox.outdated:
        buttons.append(study_buttons.try_moves(table, table.game.version, lang, label=lang.say("Try from now")))
    if table.caller:
        buttons.append(study_buttons.note(table, lang, sandbox.stored.id))
    if sandbox.outdated or not table.acting:
        buttons += study_buttons.to_the_review(table, sandbox.stored.seq, lang)
    return buttons
