"""Results and ratings: each command's name and options, and the handler that it calls."""

import discord
from discord import Interaction, app_commands

from bot.features.ratings.ui import statistics
from bot.ui.commands.parts import Commands
from bot.ui.interaction.call import user_of


class Ratings(Commands):
    within = "carolus"

    @app_commands.command(description="See a player's results and rating in this server, or yours in private games")
    @app_commands.describe(player="By default, you")
    async def stats(self, interaction: Interaction, player: discord.User | None = None) -> None:
        await self._responder.answer(
            interaction, lambda call: statistics.stats(call, user_of(player or interaction.user))
        )

    @app_commands.command(description="See this server's ratings, or those of private games")
    async def leaderboard(self, interaction: Interaction) -> None:
        await self._responder.answer(interaction, statistics.leaderboard)
