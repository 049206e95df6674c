"""A message that is ready to send, and whom it may notify."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

import discord

from bot.ui.messages import screens
from bot.ui.messages.button_ids import Press
from bot.ui.messages.screens import Screen
from bot.ui.wording.markup import mention
from bot.values.rows import Person, User
from render.words.language import Language

_TIMES = re.compile(r"<t:-?\d+(:\w)?>")


@dataclass(frozen=True, slots=True)
class Message:
    screen: Screen
    lang: Language
    bare: str = "Carolus Magnus"
    """What is said instead if Discord refuses its words."""
    mark: Press | None = None
    """Its first button, if no other message has that. It is then found again even if its words have changed."""
    nonce: str | None = None
    """In place of its post's own, for a message that several posts share."""
    pings: Sequence[User] = ()
    asleep: Sequence[User] = ()
    """Those who are addressed, but away or in their quiet hours."""
    hushed: bool = False
    """Whether it is silent unless it pings. A direct message notifies without a mention."""

    def to(self, people: Sequence[Person], now: float) -> Self:
        return self.mentioning(people, [person for person in people if person.preferences.rest_at(now)])

    def mentioning(self, people: Sequence[Person], resting: Sequence[Person]) -> Self:
        """The mentions that it lacks go first, or last if it opens with one: a lock screen shows the opening."""
        pings = [person.user for person in people if person.user and person not in resting]
        asleep = [person.user for person in people if person.user and person in resting]
        text = self.screen.text
        if lacking := " ".join(mention(user) for user in (*pings, *asleep) if mention(user) not in text):
            text = f"{text}\n{lacking}" if text.startswith("<@") else f"{lacking} {text}"
        return replace(self, screen=replace(self.screen, text=text), pings=pings, asleep=asleep)

    @property
    def silent(self) -> bool:
        return bool((self.asleep or self.hushed) and not self.pings)

    def is_shown_by(self, shown: discord.Message) -> bool:
        """Without a mark it must say the same, but for deadlines, which an outage moves; and have been as loud."""
        if self.mark:
            return has_mark(self.mark, shown)
        words = _TIMES.sub("", screens.content(self.screen)).strip()
        return _TIMES.sub("", shown.content).startswith(words) and (self.silent or not shown.flags.silent)


def has_mark(mark: Press, shown: discord.Message) -> bool:
    buttons = [row.children[0] for row in shown.components if isinstance(row, discord.ActionRow)]
    return bool(buttons) and buttons[0].custom_id == mark.custom_id
