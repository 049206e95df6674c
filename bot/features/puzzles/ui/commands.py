"""Puzzles: each command's name and options, and the handler that it calls."""

from discord import Interaction, app_commands

from bot.features.puzzles.ui import solving
from bot.ui.commands.parts import Commands


class Puzzles(Commands):
    within = "carolus learn"

    @app_commands.command(description="Solve a puzzle near your level: one turn to find")
    async def puzzle(self, interaction: Interaction) -> None:
        await self._responder.answer(interaction, solving.open_puzzle, anywhere=True)
