"""The tutorial's frame. tests/bot/features/tutorial/test_lessons.py reads each lesson in the pseudo-language."""

from bot.features.tutorial.model.lessons import LESSONS
from bot.ui.messages.button_ids import Action


async def visit_the_tutorial(club):
    await club.press(club.ada, await club.say(club.ada, "learn tutorial"), Action.TUTORIAL)
    screen = await club.pick(club.ada, await club.say(club.ada, "learn tutorial"), LESSONS[-1].id)
    for argument in ("ending|confirm|1 turn r g g move 3", "end", "play"):
        screen = await club.press(club.ada, screen, Action.TUTORIAL, argument)
    await club.press(club.ada, await club.say(club.ada, "learn tutorial"), Action.TUTORIAL, "play")
