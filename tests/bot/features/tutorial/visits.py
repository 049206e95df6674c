"""The tutorial's frame. tests/bot/features/tutorial/test_lessons.py reads each lesson in the pseudo-language."""

from bot.features.tutorial.model import LESSONS
from bot.features.tutorial.ui.actions import TutorialAction
from bot.features.tutorial.ui.help_pages import TOPICS


async def visit_the_tutorial(club):
    await club.press(club.ada, await club.say(club.ada, "learn tutorial"), TutorialAction.TUTORIAL)
    screen = await club.pick(club.ada, await club.say(club.ada, "learn tutorial"), LESSONS[-1].id)
    for argument in ("ending|confirm|1 turn r g g move 3", "end", "play"):
        screen = await club.press(club.ada, screen, TutorialAction.TUTORIAL, argument)
    await club.press(club.ada, await club.say(club.ada, "learn tutorial"), TutorialAction.TUTORIAL, "play")


async def visit_the_guide(club):
    for topic in TOPICS:
        await club.say(club.ada, "help", topic=topic)
    await club.begin()
    await club.press(await club.actor(), club.post(), TutorialAction.HELP)
