"""``/carolus learn``: each command's name and options. They all work in a direct message too."""

from discord import Interaction, app_commands
from discord.app_commands import Choice, Range

from bot.features.puzzles.ui import solving
from bot.features.study.ui import sandbox
from bot.features.tutorial.ui import tutorial
from bot.ui.interaction.respond import Responder
from bot.ui.table import game_lists


class Learn(app_commands.Group):
    def __init__(self, responder: Responder) -> None:
        super().__init__(name="learn", description="Learn and practise, in private")
        self._responder = responder

    @app_commands.command(description="Learn the game in five minutes, by playing short lessons")
    async def tutorial(self, interaction: Interaction) -> None:
        await self._responder.answer(interaction, tutorial.resume, anywhere=True)

    @app_commands.command(description="Solve a puzzle near your level: one turn to find")
    async def puzzle(self, interaction: Interaction) -> None:
        await self._responder.answer(interaction, solving.next_puzzle, anywhere=True)

    @app_commands.command(description="Try moves for every seat, on a private copy of a game or on a fresh set-up")
    @app_commands.describe(
        game="One of this channel's games or of yours; by default this channel's latest",
        players="For a fresh set-up instead: how many play",
    )
    async def sandbox(
        self, interaction: Interaction, game: str | None = None, players: Range[int, 2, 4] | None = None
    ) -> None:
        await self._responder.answer(
            interaction,
            game_lists.with_game(game, lambda call, found: sandbox.command(call, found, players)),
            anywhere=True,
        )

    @sandbox.autocomplete("game")
    async def _viewable(self, interaction: Interaction, typed: str) -> list[Choice[str]]:
        return await self._responder.suggest(interaction, lambda call: game_lists.suggest_viewable(call, typed))
