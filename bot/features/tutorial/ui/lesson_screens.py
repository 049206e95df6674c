"""What the tutorial shows. Each button names its lesson and holds its draft, so no screen depends on stored state."""

from __future__ import annotations

from dataclasses import dataclass, replace

from discord import ButtonStyle

from bot.features.tutorial.model import LESSONS, Lesson
from bot.features.tutorial.services import END
from bot.features.tutorial.ui.actions import TutorialAction
from bot.game.drafts import Draft
from bot.ui.board import free_play, panel, position
from bot.ui.board.view import View
from bot.ui.interaction.call import Call
from bot.ui.messages.button_ids import Action, Address, Press
from bot.ui.messages.screens import Button, Menu, Option, Row, Screen
from bot.ui.wording.markup import plain, small
from render import Name
from render.words.language import Language, capitalised
from render.words.narration import narrate
from rules import Move, Phase, Side, write_move
from rules.events import RoundBegan

PLAY, BEGIN = "play", "begin"
"""What a button can name besides a lesson and the ``END``."""
TRIAL = replace(next(lesson for lesson in LESSONS if lesson.state.phase is Phase.DISC), id="trial")
"""The help's practice board. It is no place in the tutorial, and leads to its beginning."""
_CORRECTIONS = (Action.UNDO, Action.CLEAR)


def _button(label: str, place: str, style: ButtonStyle = ButtonStyle.primary) -> Button:
    return Button(label, Press(TutorialAction.TUTORIAL, argument=place), style)


def invitation(lang: Language) -> Button:
    """It leads to wherever the player was."""
    return Button(lang.say("Tutorial"), Press(TutorialAction.TUTORIAL), ButtonStyle.success, "🎓")


def after(lesson: Lesson) -> str:
    if lesson is TRIAL:
        return BEGIN
    later = LESSONS[LESSONS.index(lesson) + 1 :]
    return later[0].id if later else END


@dataclass(frozen=True, slots=True)
class Tutor:
    """The screens for one learner."""

    learner: Name
    lang: Language

    @classmethod
    def of(cls, call: Call) -> Tutor:
        return cls(Name(call.caller.user.name, call.caller.user.username), call.lang)

    def welcome(self) -> Screen:
        lang = self.lang
        text = lang.say(
            "**Learn Carolus Magnus in five minutes**\n"
            "You play **white**, against black. The Emperor tours a ring of territories, and wherever he stops, "
            "the stronger side gets a castle. **The first to 10 castles wins.**"
        )
        early = next(lesson for lesson in LESSONS if all(map(lesson.state.castles, lesson.state.seating.sides)))
        picture = position.picture(self._view(early), lang, (), lang.say("Early in a game"))
        return Screen(text, [[_button(lang.say("Start"), LESSONS[0].id)]], [picture])

    def opening(self, lesson: Lesson) -> Screen:
        """The lesson's few words stand in for the panel's own, until the first tap."""
        lang, view = self.lang, self._view(lesson)
        at_once = lesson.state.phase is Phase.TURN and not lesson.unaided
        board = panel.screen(view, Draft(lesson.placed), lang) if at_once else free_play.screen(view, lang)
        text = "\n".join([self._heading(lesson), lang.look_up(lesson.text), self._task(lesson)])
        return replace(board, text=text, rows=[*map(_without_corrections, board.rows), [self._show_me(lesson)]])

    def trial(self) -> Screen:
        """For the help: a round's first buttons."""
        return replace(free_play.screen(self._view(TRIAL), self.lang), text=self._task(TRIAL))

    def tapped(self, lesson: Lesson, press: Press) -> Screen | Move:
        """The panel's next screen, under the task, or else the finished move."""
        shown = free_play.tapped(self._view(lesson), press, self.lang)
        if not isinstance(shown, Screen):
            return shown
        confirming = any(_inner_action(b) is Action.CONFIRM for r in shown.rows if not isinstance(r, Menu) for b in r)
        tip = [small(self.lang.look_up(lesson.tip))] if confirming and lesson.tip else []
        text = "\n".join([self._task(lesson), *self._head_start(lesson), shown.text, *tip])
        return replace(shown, text=text, rows=[*shown.rows, [self._show_me(lesson)]])

    def played(self, lesson: Lesson, move: Move) -> Screen:
        """The move played out, right or wrong, and why."""
        lang, view, outcome = self.lang, self._view(lesson), lesson.play(move)
        events = tuple(event for event in outcome.events if not isinstance(event, RoundBegan))
        story = [f"> {line}" for line in narrate(events, [plain(name.display) for name in view.names], lang)]
        if mistake := lesson.mistake_in(outcome):
            banner, verdict = lang.say("Not quite"), f"❌ {lang.look_up(mistake.text)}"
            rows: list[Row] = [[_button(lang.say("Try again"), lesson.id), self._show_me(lesson)]]
        else:
            banner, verdict = lang.say("Lesson done"), f"✅ {lang.look_up(lesson.success)}"
            again = _button(lang.say("Once more"), lesson.id, ButtonStyle.secondary)
            rows = [[_button(lang.say("Next"), after(lesson), ButtonStyle.success), again]]
        shown = replace(view, state=outcome.state, marked=events)
        picture = position.picture(shown, lang, (), None if outcome.state.result else banner)
        return Screen("\n".join([self._heading(lesson), *story, "", verdict]), rows, [picture])

    def end(self) -> Screen:
        lang = self.lang
        text = lang.say(
            "🎓 **You know the game.** Each round, everyone lays a disc, and the lowest plays first. On your turn:\n"
            "1. **Place 3 paladins**: at court to win clans, or on the land for strength.\n"
            "2. **Move the Emperor**. Whoever is strongest at his stop builds or takes over.\n"
            "3. **The dice** refill your reserve.\n"
            "Win with 10 castles, or with the most when only 3 territories remain.\n"
            "**In a game you may be black:** sides are drawn by lot.\n"
            "-# Early on, the court is usually the better place. "
            "Three or four can play too: see `/carolus help`."
        )
        return Screen(text, [self.contents(), [_button(lang.say("Play the easy computer"), PLAY, ButtonStyle.success)]])

    def contents(self) -> Menu:
        options = [Option(f"{n}. {self.lang.look_up(each.title)}", each.id) for n, each in enumerate(LESSONS, 1)]
        return Menu(self.lang.say("Go to a lesson…"), Press(TutorialAction.TUTORIAL), options)

    def _view(self, lesson: Lesson) -> View:
        rival = Name(capitalised(self.lang.side(Side.BLACK)))
        return View(lesson.state, (self.learner, rival), Address.within(TutorialAction.TUTORIAL, lesson.id), odds=False)

    def _heading(self, lesson: Lesson) -> str:
        number = "" if lesson is TRIAL else f"{LESSONS.index(lesson) + 1}/{len(LESSONS)} · "
        return f"**{number}{self.lang.look_up(lesson.title)}**"

    def _task(self, lesson: Lesson) -> str:
        return f"🎯 **{self.lang.look_up(lesson.task)}**"

    def _head_start(self, lesson: Lesson) -> list[str]:
        """The panel says "You send" also of paladins that the learner never touched."""
        return [self.lang.say("This lesson began with your 3 paladins placed for you.")] if lesson.placed else []

    def _show_me(self, lesson: Lesson) -> Button:
        """It confirms the solution. The version keeps its id apart from that of the panel's own Confirm."""
        address = Address.within(TutorialAction.TUTORIAL, lesson.id, version=1)
        return Button(self.lang.say("Show me"), address.press(Action.CONFIRM, write_move(lesson.solution)), emoji="💡")


def _inner_action(button: Button) -> str | None:
    inner = button.target.unwrapped()[1] if isinstance(button.target, Press) else None
    return inner.action if inner else None


def _without_corrections(row: Row) -> Row:
    """Before the first tap there is nothing of the learner's to undo."""
    return row if isinstance(row, Menu) else [each for each in row if _inner_action(each) not in _CORRECTIONS]
