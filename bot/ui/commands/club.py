"""``/carolus-club``: each command's name and options, and the handler that it calls."""

from discord import Interaction, app_commands
from discord.app_commands import Choice, Range

from bot.features.club.ui import seeking
from bot.features.tournaments.ui import choosing, looking
from bot.ui.commands import usual_times
from bot.ui.interaction.respond import Responder


class CarolusClub(app_commands.Group):
    def __init__(self, responder: Responder) -> None:
        super().__init__(
            name="carolus-club",
            description="This server's club for Carolus Magnus",
            allowed_contexts=app_commands.AppCommandContext(guild=True, dm_channel=False, private_channel=False),
            allowed_installs=app_commands.AppInstallationType(guild=True, user=False),
        )
        self._responder = responder

    @app_commands.command(description="Ask for a game against whoever else wants one")
    @app_commands.describe(
        players="How many play: 2 unless you say otherwise; 4 play in two teams",
        pace="Time for each move, such as 36h or 2 days, or off; by default a day or longer",
    )
    async def seek(self, interaction: Interaction, players: Range[int, 2, 4] = 2, pace: str | None = None) -> None:
        await self._responder.answer(interaction, lambda call: seeking.seek(call, players, pace))

    @seek.autocomplete("pace")
    async def _paces(self, interaction: Interaction, typed: str) -> list[Choice[str]]:
        return await self._responder.suggest(interaction, lambda call: usual_times.paces_or_off(call, typed))

    @app_commands.command(description="List this server's tournaments")
    @app_commands.describe(tournament="Show only this one")
    async def tournaments(self, interaction: Interaction, tournament: str | None = None) -> None:
        await self._responder.answer(interaction, lambda call: looking.tournaments(call, tournament))

    @app_commands.command(description="See a tournament's cross-table, where you stand, and what comes next")
    @app_commands.describe(tournament="The tournament; by default this channel's, or your own")
    async def standings(self, interaction: Interaction, tournament: str | None = None) -> None:
        await self._responder.answer(interaction, lambda call: looking.standings(call, tournament))

    @tournaments.autocomplete("tournament")
    @standings.autocomplete("tournament")
    async def _tournaments(self, interaction: Interaction, typed: str) -> list[Choice[str]]:
        return await self._responder.suggest(interaction, lambda call: choosing.suggest(call, typed))
