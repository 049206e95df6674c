"""Help and the tutorial: each command's name and options, and the handler that it calls."""

from discord import Interaction, app_commands
from discord.app_commands import Choice

from bot.features.tutorial.ui import help_pages, tutorial
from bot.ui.commands.parts import Commands


class Help(Commands):
    within = "carolus"

    @app_commands.command(description="Learn the game in a few pictures")
    @app_commands.describe(topic="The page to open")
    @app_commands.choices(topic=[Choice(name=page.title, value=topic) for topic, page in help_pages.TOPICS.items()])
    async def help(self, interaction: Interaction, topic: str | None = None) -> None:
        await self._responder.answer(interaction, lambda call: help_pages.show(call, topic), anywhere=True)


class Tutorial(Commands):
    within = "carolus learn"

    @app_commands.command(description="Learn the game in five minutes, by playing short lessons")
    async def tutorial(self, interaction: Interaction) -> None:
        await self._responder.answer(interaction, tutorial.resume, anywhere=True)
