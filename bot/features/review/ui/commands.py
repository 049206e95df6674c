"""Looking back at a game: each command's name and options, and the handler that it calls."""

from discord import Interaction, app_commands
from discord.app_commands import Choice

from bot.features.review.ui import analysis, history, replay
from bot.ui.commands.parts import Commands
from bot.ui.table import game_lists


class Review(Commands):
    within = "carolus"

    @app_commands.command(description="Step through a game, turn by turn")
    @app_commands.describe(game=game_lists.WHICH_GAME, turn="The turn to start at")
    async def history(self, interaction: Interaction, game: str | None = None, turn: int | None = None) -> None:
        await self._responder.answer(
            interaction, game_lists.with_game(game, lambda call, found: history.history(call, found, turn))
        )

    @app_commands.command(description="Get a game as an animated picture")
    @app_commands.describe(game=game_lists.WHICH_GAME)
    async def replay(self, interaction: Interaction, game: str | None = None) -> None:
        await self._responder.answer(interaction, game_lists.with_game(game, replay.replay))

    @app_commands.command(description="See who was ahead in a finished game, and the turns that mattered")
    @app_commands.describe(game=game_lists.WHICH_GAME)
    async def analysis(self, interaction: Interaction, game: str | None = None) -> None:
        await self._responder.answer(interaction, game_lists.with_game(game, analysis.analysis))

    @history.autocomplete("game")
    @replay.autocomplete("game")
    @analysis.autocomplete("game")
    async def _viewable(self, interaction: Interaction, typed: str) -> list[Choice[str]]:
        return await self._responder.suggest(interaction, lambda call: game_lists.suggest_viewable(call, typed))
