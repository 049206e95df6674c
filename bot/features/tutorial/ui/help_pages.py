"""``/carolus help``: the illustrated guide, a page with real buttons to try, and the list of commands."""

from functools import partial
from importlib.resources import files

from discord import ButtonStyle

from bot.features.tutorial.ui import lesson_screens
from bot.features.tutorial.ui.actions import TutorialAction
from bot.features.tutorial.ui.lesson_screens import Tutor
from bot.ui.interaction.call import Call
from bot.ui.messages.button_ids import Press
from bot.ui.messages.screens import Attachment, Button, Menu, Option, Screen
from bot.ui.wording.markup import small
from render.guide import PAGES, Page, draw_page

COMMANDS = Page("commands", "All the commands", (files("data") / "commands.md").read_text("utf-8").strip())
PLAYING = Page("playing", "Your first move", (files("data") / "guide" / "playing.md").read_text("utf-8").strip())
ERIANTYS = Page(
    "eriantys", "Coming from Eriantys", (files("data") / "guide" / "eriantys.md").read_text("utf-8").strip()
)
TOPICS = {page.topic: page for page in (*PAGES, PLAYING, ERIANTYS, COMMANDS)}


def button(label: str, topic: str = "", style: ButtonStyle = ButtonStyle.secondary) -> Button:
    return Button(label, Press(TutorialAction.HELP, argument=topic), style)


async def show(call: Call, topic: str | None) -> Screen:
    topics, lang = list(TOPICS), call.lang
    topic = topic if topic in topics and topic else topics[0]
    index, page = topics.index(topic), TOPICS[topic].translated(lang)
    number = small(lang.say("Page {page} of {pages}", page=index + 1, pages=len(topics)))
    turning = [button(lang.say("Back"), before) for before in topics[:index][-1:]]
    turning += [button(lang.say("Next"), after, ButtonStyle.primary) for after in topics[index + 1 : index + 2]]
    turning.append(lesson_screens.invitation(lang))
    contents = Menu(
        lang.say("Go to a page…"),
        Press(TutorialAction.HELP),
        [Option(lang.look_up(p.title), p.topic) for p in TOPICS.values()],
    )
    pictures = [Attachment(f"{topic}.png", partial(draw_page, page, lang=lang), page.alt)] if page.figures else []
    trial = Tutor.of(call).trial() if topic == PLAYING.topic else Screen("", (), pictures)
    text = "\n".join(filter(None, [f"**{page.title}**", page.text, trial.text, number]))
    return Screen(text, [*trial.rows, turning, contents], trial.attachments)


async def press_help(call: Call, press: Press) -> Screen:
    return await show(call, press.picked or press.argument)
