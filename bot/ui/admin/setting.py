"""What a server setting says about itself. Its option, its line and its entry in the menu all come from this."""

from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable, Sequence
from typing import Any, ClassVar

from discord.app_commands import Choice

from bot.services import server_settings
from bot.services.repository import UnitOfWork
from bot.ui.interaction.call import Call
from bot.ui.messages.screens import Option
from bot.values.rows import ServerSettings
from render.words.language import Language

Suggest = Callable[[Call, str], Awaitable[list[Choice[str]]]]


class Setting(ABC):
    """It is stored under its name, and needs no migration. Its value is anything that JSON holds; None if unset."""

    name: ClassVar[str]
    description: ClassVar[str]
    takes: ClassVar[Any]
    """The option's type."""
    rank: ClassVar[int] = 100
    """Options and lines are in this order."""
    choices: ClassVar[Sequence[Choice[str]]] = ()

    @abstractmethod
    def label(self, lang: Language) -> str:
        """In the menu that unsets it."""

    @abstractmethod
    def line(self, call: Call, value: Any) -> str: ...

    def read(self, call: Call, given: Any, settings: ServerSettings) -> Any:
        """The value for what a moderator gave. It may refuse."""
        return given

    def autocomplete(self) -> Suggest | None:
        return None

    def warnings(self, call: Call, settings: ServerSettings) -> list[str]:
        return []

    def verdicts(self, lang: Language) -> tuple[str, str] | None:
        """For a channel that the bot posts in: what ``/carolus-admin check`` says if it may, and if it may not."""
        return None

    def unsettable(self, call: Call, value: Any) -> list[Option]:
        return [Option(self.label(call.lang), self.name)] if value else []

    async def unset(self, call: Call, work: UnitOfWork, picked: str) -> None:
        if picked == self.name:
            await self.put(call, work, None)

    async def get(self, call: Call, settings: ServerSettings) -> Any:
        return settings.get(self.name)

    async def put(self, call: Call, work: UnitOfWork, value: Any) -> None:
        await server_settings.put(work, call.caller.guild_id, self.name, value)
