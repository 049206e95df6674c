"""A club that speaks the pseudo-language, and a proofreader who sees all that the bot shows there."""

import re
from functools import partial

from bot.background.process_pool import ProcessPool
from bot.outbox.kinds import Attempt
from bot.ui.interaction import respond
from bot.ui.interaction.media import Media
from bot.ui.messages import forms, screens
from bot.ui.messages.button_ids import Action, Press
from bot.ui.messages.screens import MAX_ALT, MAX_LABEL, MAX_OPTION, MAX_TEXT, Menu
from bot.ui.player import own_language
from render.words.language import PSEUDO, languages
from rules import LayDisc, NameCrowns
from rules.notation import write_placements
from tests.bot.club import Club, controls, shown
from tests.catalogues import unmarked

MAX_PLACEHOLDER = 150
# What is the same in every language: the club's names, the game's, code, links, Discord's markup, tiles, ids and zones.
_NO_WORDS = re.compile(
    r"#[0-9a-f]{4}\b|"  # A private game's tag.
    r"\b(Ada|Bob|Cy|Di|Eve|Fay|Gus|Hal|Ida|mod|Carolus Magnus|[A-O]+|[0-9a-f]{6,})\b|"
    r"`[^`\n]*`|https://[\w./]+|<[@#t][^>]*>|\b\w+/\w+\b"
)
_CLDR = re.compile(
    r"\b(and|or|(hour|day|week)s?|\w+day|(Jan|Febr)uary|March|April|May|June|July|August|\w+ber)\b|"
    r"\b(Berlin|Germany|Hyderabad|India|Pakistan)\b|"  # The cities' names are from GeoNames.
    + "|".join(lang.name for lang in languages())
)


class TourClub(Club):
    """Labels are not English here, so its players find a button by what it does."""

    async def press(self, member, message, action, argument=None):
        """Press the first button for this action, or pick the first value of its menu."""
        for control in controls(message):
            press = Press.read(control.get("custom_id", ""))
            if press and press.action == action and argument in (None, press.argument):
                if "options" in control:
                    return await self.pick(member, message, control["options"][0]["value"])
                return shown(await member.click(message, custom_id=control["custom_id"]))
        raise AssertionError(f"no {action} under {message.content!r}")

    def offers(self, message, action):
        return any(c.get("custom_id", "").startswith(f"cm:{action}:") for c in controls(message))

    async def type_move(self, move, channel=None):
        if isinstance(move, LayDisc | NameCrowns):
            return await super().type_move(move, channel)
        member = (await self.seated(channel))[move.seat - 1]
        reply = await self.say(member, "turn", channel, paladins=write_placements(move.placements), steps=move.steps)
        return await self.press(member, reply, Action.CONFIRM) if self.offers(reply, Action.CONFIRM) else reply


class Proofreader:
    """Reads each screen before it is cut to fit, and notes which commands, actions and posts have been seen."""

    def __init__(self):
        self.faults, self.visited = [], set()

    def watch(self, monkeypatch):
        content, send = screens.content, Attempt.send
        answer, suggest = respond.Responder.answer, respond.Responder.suggest

        def reading(screen):
            self.read(screen)
            return content(screen)

        async def sending(attempt, *message):
            self.visited.add(f"{attempt.post.kind} post")
            return await send(attempt, *message)

        async def answering(responder, interaction, handler, **how):
            if press := how.get("press"):
                self.visited.add(f"{press.action} button")
            elif interaction.command:
                self.visited.add("/" + interaction.command.qualified_name)
            await answer(responder, interaction, handler, **how)

        async def suggesting(responder, interaction, handler):
            async def read_choices(call):
                choices = await handler(call)
                # The forecast of a stop puts the weightiest first, so that it may be cut.
                most = None if interaction.command.name == "turn" else MAX_OPTION
                for choice in choices:
                    self.check("choice", choice.name, most)
                self.visited.update([f"/{interaction.command.qualified_name} autocomplete"] if choices else [])
                return choices

            return await suggest(responder, interaction, read_choices)

        monkeypatch.setattr(screens, "content", reading)
        self._watch_forms(monkeypatch)
        monkeypatch.setattr(Attempt, "send", sending)
        monkeypatch.setattr(respond.Responder, "answer", answering)
        monkeypatch.setattr(respond.Responder, "suggest", suggesting)
        self._spare_the_work(monkeypatch)
        for module in (respond, own_language):  # Discord has no such locale.
            monkeypatch.setattr(module, "language_for", lambda _: PSEUDO)

    def _spare_the_work(self, monkeypatch):
        """tests/render looks at the pictures themselves, and starting a process would take most of the time."""

        async def draw(_, make):
            if not (isinstance(make, partial) and make.func.__module__.startswith("render.")):
                return make()
            self._check_language(make.func.__name__, make.keywords.get("lang"))
            return b"a picture"

        async def replay(_, asker, record, lang, most_bytes, announce):
            self._check_language("the replay", lang)
            await announce()
            return b"a replay"

        async def run_here(_, asker, work, *arguments):
            return work(*arguments)

        monkeypatch.setattr(Media, "draw", draw)
        monkeypatch.setattr(Media, "replay", replay)
        monkeypatch.setattr(ProcessPool, "run", run_here)

    def _watch_forms(self, monkeypatch):
        ask = respond.Responder.ask

        async def asking(responder, interaction, make, press):
            async def read_form(call):
                form = await make(call)
                self.check("title", form.title, forms.MAX_TITLE)
                self.check("label", form.label, forms.MAX_TITLE)
                self.check("description", form.about, MAX_OPTION)
                self.visited.add(f"{press.action} button")
                return form

            await ask(responder, interaction, read_form, press)

        monkeypatch.setattr(respond.Responder, "ask", asking)

    def read(self, screen):
        self.check("text", screen.text, MAX_TEXT)
        for row in screen.rows:
            if isinstance(row, Menu):
                self.check("placeholder", row.placeholder, MAX_PLACEHOLDER)
                for option in row.options:
                    self.check("option", option.label, MAX_OPTION)
                    self.check("option", option.description, MAX_OPTION)
            else:
                for button in row:
                    self.check("label", button.label, MAX_LABEL)
        for file in screen.attachments:
            self.check("alt text", file.alt, MAX_ALT)
            if file.words:
                self.check("stand-in", file.words(), MAX_TEXT)

    def check(self, what, text, most):
        if words := unmarked(_CLDR.sub(" ", _NO_WORDS.sub(" ", text))):
            self.faults.append(f"{what} has {words} from no catalogue: {text!r}")
        if (most and screens.clip(text, most) != text) or text.count("‹") != text.count("›"):
            self.faults.append(f"{what} is cut short: {text!r}")

    def _check_language(self, picture, lang):
        if lang != PSEUDO:
            self.faults.append(f"{picture} is not given the reader's language")
