"""A message as a value, and the one place where it becomes Discord's, within Discord's limits."""

import io
import logging
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, Self

import discord
from discord import ButtonStyle

from bot.ui.messages.button_ids import Press
from render.words.language import Language

log = logging.getLogger(__name__)
MAX_TEXT, MAX_LABEL, MAX_OPTION, MAX_ALT = 2000, 80, 100, 1024
_MAX_ROWS = _MAX_ROW = 5
Draw = Callable[[Callable[[], bytes]], Awaitable[bytes]]
"""Runs an attachment's ``make`` away from the event loop."""


@dataclass(frozen=True, slots=True)
class Button:
    """``target`` is what a press means, or the address that the button opens."""

    label: str
    target: Press | str
    style: ButtonStyle = ButtonStyle.secondary
    emoji: str | None = None


class Option(NamedTuple):
    label: str
    value: str
    description: str = ""
    chosen: bool = False


@dataclass(frozen=True, slots=True)
class Menu:
    placeholder: str
    press: Press
    options: Sequence[Option]


@dataclass(frozen=True, slots=True)
class Attachment:
    """``make`` runs off the event loop, when the message is sent."""

    filename: str
    make: Callable[[], bytes]
    describe: str | Callable[[], str]
    """Its alt text, or what makes that."""
    words: Callable[[], str] | None = None
    """What stands in for it where Discord takes no uploads, with names escaped."""
    lasting: bool = False
    """Whether its name stands for its content, so that a message which has a file of that name can keep it."""

    @property
    def alt(self) -> str:
        return self.describe if isinstance(self.describe, str) else self.describe()


Row = Sequence[Button] | Menu


@dataclass(frozen=True, slots=True)
class Screen:
    text: str
    rows: Sequence[Row] = ()
    attachments: Sequence[Attachment] = ()
    public: bool = False
    """For a reply that the player has asked to share."""
    shared: "Screen | None" = None
    """What follows a private reply, for all who are there to see."""

    def under(self, line: str) -> Self:
        """The same, with a line above it."""
        return replace(self, text=f"{line}\n{self.text}")

    def plus(self, button: Button) -> Self:
        """The same, with one more button: beside a few lesser ones in the last row, or else below."""
        *upper, last = [row for row in self.rows if row] or [[]]
        if isinstance(last, Menu):
            return replace(self, rows=[*upper, last, [button]])
        lesser = len(last) < _MAX_ROW - 1 and all(other.style is ButtonStyle.secondary for other in last)
        joins = lesser or len(upper) + 1 == _MAX_ROWS
        return replace(self, rows=[*upper, [*last, button]] if joins else [*upper, last, [button]])


def clip(text: str, most: int) -> str:
    """Cut to a limit. Emoji count double, in case Discord counts as JavaScript does."""
    if 2 * len(text) <= most:
        return text
    units = text.encode("utf-16-le", errors="replace")
    return text if len(units) <= 2 * most else units[: 2 * most - 2].decode("utf-16-le", errors="ignore") + "…"


def latest_lines(lines: Sequence[str], room: int) -> list[str]:
    """As many of the last lines as fit."""
    kept: list[str] = []
    for line in reversed(lines):
        room -= len(line.encode("utf-16-le")) // 2 + 1
        if room < 0:
            return ["…", *kept]
        kept.insert(0, line)
    return kept


def in_words(screen: Screen, lang: Language) -> list[Screen]:
    """A screen whose files Discord refuses: one message if that has room, or else several, with the buttons last."""
    stand_ins = [
        file.words() if file.words else lang.say("-# Discord refused my upload of `{file}`.", file=file.filename)
        for file in screen.attachments
    ]
    whole = "\n".join([screen.text, *stand_ins])
    if clip(whole, MAX_TEXT) == whole:
        return [replace(screen, text=whole, attachments=())]
    return [*(Screen(text, public=screen.public) for text in stand_ins), replace(screen, attachments=())]


def content(screen: Screen) -> str:
    return clip(screen.text, MAX_TEXT)


def view(screen: Screen) -> discord.ui.View:
    """Presses are routed by id, so it is stopped at once: discord.py sends a stopped view, but does not keep it."""
    rows = [row for row in screen.rows if (row.options if isinstance(row, Menu) else row)]
    if len(rows) > _MAX_ROWS or any(len(row) > _MAX_ROW for row in rows if not isinstance(row, Menu)):
        raise ValueError("The buttons do not fit into a message")
    made = discord.ui.View(timeout=None)
    for number, row in enumerate(rows):
        if isinstance(row, Menu):
            made.add_item(_select(row, number))
        else:
            for button in row:
                made.add_item(_button(button, number))
    made.stop()
    return made


class _Upload(discord.File):
    """Frees its bytes once sent. discord.py leaves a buffer in a reference cycle, to wait for a full collection."""

    def close(self) -> None:
        super().close()
        self.fp.close()


async def files(screen: Screen, draw: Draw) -> list[discord.File]:
    """A picture that cannot be drawn is left out, so that the words and the ping still go."""
    made: list[discord.File] = []
    for attachment in screen.attachments:
        try:
            data = await draw(attachment.make)
        except Exception:
            log.exception("Could not make %s", attachment.filename)
        else:
            made.append(_Upload(io.BytesIO(data), attachment.filename, description=clip(attachment.alt, MAX_ALT)))
    return made


def _button(button: Button, row: int) -> discord.ui.Button[discord.ui.View]:
    label = clip(button.label, MAX_LABEL)
    if isinstance(button.target, str):
        return discord.ui.Button(label=label, url=button.target, row=row)
    return discord.ui.Button(
        label=label, custom_id=button.target.custom_id, style=button.style, emoji=button.emoji or None, row=row
    )


def _select(menu: Menu, row: int) -> discord.ui.Select[discord.ui.View]:
    options = [
        discord.SelectOption(
            label=clip(option.label, MAX_OPTION),
            value=option.value,
            description=clip(option.description, MAX_OPTION) or None,
            default=option.chosen,
        )
        for option in menu.options
    ]
    return discord.ui.Select(custom_id=menu.press.custom_id, placeholder=menu.placeholder, options=options, row=row)
