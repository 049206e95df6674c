"""The shapes in which a feature gives its commands and buttons."""

from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass
from typing import ClassVar

from discord import app_commands

from bot.game.refusals import TableError
from bot.ui.interaction.call import Call
from bot.ui.interaction.respond import Responder
from bot.ui.messages.button_ids import Press
from bot.ui.messages.forms import Form
from bot.ui.messages.screens import Screen

PressHandler = Callable[[Call, Press], Awaitable[Screen]]
Leave = Callable[[Call, TableError], Awaitable[Screen | None]]
"""What else ``/carolus leave`` may mean, given why there is no lobby to leave."""


class Commands(app_commands.Group):
    """Slash commands that join one of the bot's groups."""

    within: ClassVar[str]
    """The group's full name, such as ``carolus learn``."""

    def __init__(self, responder: Responder) -> None:
        super().__init__()
        self._responder = responder


@dataclass(frozen=True, slots=True)
class Once:
    """For a button that opens a thread or shares a reply, and so has no version that a second tap could fail.

    It is refused while an earlier tap is under way, and for a while after one that was answered in public.
    """

    handler: PressHandler
    when: Callable[[Press], object] = lambda _: True


@dataclass(frozen=True, slots=True)
class WithForm:
    """For a button that is answered with a form."""

    make: Callable[[Call, Press], Awaitable[Form]]


Buttons = Mapping[str, PressHandler | Once | WithForm]
"""By action."""
