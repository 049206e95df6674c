"""``/carolus learn tutorial``: its command and its buttons."""

from dataclasses import replace

from bot.features.tutorial import services
from bot.features.tutorial.model import LESSONS
from bot.features.tutorial.services import END
from bot.features.tutorial.ui import first_game
from bot.features.tutorial.ui.actions import TutorialAction
from bot.features.tutorial.ui.lesson_screens import BEGIN, PLAY, TRIAL, Tutor, after
from bot.ui.interaction.call import Call
from bot.ui.messages.button_ids import Press
from bot.ui.messages.screens import Screen

_BY_ID = {lesson.id: lesson for lesson in LESSONS}


async def resume(call: Call) -> Screen:
    """Wherever the caller was. One who comes back can also pick another lesson."""
    tutor, place = Tutor.of(call), await services.place(call.repository, call.caller)
    if place not in _BY_ID:
        return tutor.end() if place == END else tutor.welcome()
    opening = tutor.opening(_BY_ID[place])
    return replace(opening, rows=[*opening.rows, tutor.contents()])


async def press_tutorial(call: Call, press: Press) -> Screen:
    tutor, (place, inner) = Tutor.of(call), press.unwrapped()
    if inner is None:
        place = press.picked or place
    if opens_a_game(press):
        return await first_game.begin(call)
    if place == END:
        return tutor.end()
    if place == BEGIN and await services.place(call.repository, call.caller) not in _BY_ID:
        place = LESSONS[0].id
    lesson = TRIAL if place == TRIAL.id else _BY_ID.get(place)
    if lesson is None:
        return await resume(call)
    if inner is None:
        if lesson is not TRIAL:
            await services.note(call.repository, call.caller, lesson.id)
        return tutor.opening(lesson)
    move = tutor.tapped(lesson, inner)
    if isinstance(move, Screen):
        return move
    # The help's practice board, and a lesson in an older message, pass over no lesson.
    on_course = await services.place(call.repository, call.caller) == lesson.id
    if on_course and not lesson.mistake_in(lesson.play(move)):
        await services.note(call.repository, call.caller, after(lesson))
    return tutor.played(lesson, move)


def opens_a_game(press: Press) -> bool:
    return press.action == TutorialAction.TUTORIAL and press.argument == PLAY
