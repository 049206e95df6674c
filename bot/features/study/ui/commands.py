"""The sandbox: each command's name and options, and the handler that it calls."""

from discord import Interaction, app_commands
from discord.app_commands import Choice, Range

from bot.features.study.ui import sandbox
from bot.ui.commands.parts import Commands
from bot.ui.table import game_lists


class Study(Commands):
    within = "carolus learn"

    @app_commands.command(description="Try moves for every seat, on a private copy of a game or on a fresh set-up")
    @app_commands.describe(
        game=game_lists.WHICH_GAME,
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
