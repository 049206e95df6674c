"""``/carolus me``: each command's name and options. They all work in a direct message too."""

from discord import Interaction, app_commands
from discord.app_commands import Choice

from bot.ui.interaction import usual_times
from bot.ui.interaction.respond import Responder
from bot.ui.player import own_data, own_language, preferences
from bot.ui.wording.language_choice import language_choices


class Me(app_commands.Group):
    def __init__(self, responder: Responder) -> None:
        super().__init__(name="me", description="Your own settings and data, for all your games")
        self._responder = responder

    @app_commands.command(description="Choose when and where you are reminded of a move")
    @app_commands.describe(after="Such as 12h or 2 days, or off", where="In the game's channel, or by direct message")
    @app_commands.choices(where=[Choice(name="channel", value="channel"), Choice(name="direct message", value="dm")])
    async def reminders(self, interaction: Interaction, after: str | None = None, where: str | None = None) -> None:
        await self._responder.answer(interaction, lambda call: preferences.reminders(call, after, where), anywhere=True)

    @reminders.autocomplete("after")
    async def _intervals(self, interaction: Interaction, typed: str) -> list[Choice[str]]:
        return await self._responder.suggest(interaction, lambda call: usual_times.reminders(call, typed))

    @app_commands.command(description="Set the hours in which nothing pings you")
    @app_commands.describe(start="Such as 22:00 or 10pm, or off", end="Such as 7am", zone="A city, a country or UTC+2")
    async def quiet(
        self, interaction: Interaction, start: str | None = None, end: str | None = None, zone: str | None = None
    ) -> None:
        await self._responder.answer(interaction, lambda call: preferences.quiet(call, start, end, zone), anywhere=True)

    @quiet.autocomplete("zone")
    async def _zones(self, interaction: Interaction, typed: str) -> list[Choice[str]]:
        return await self._responder.suggest(interaction, lambda call: preferences.suggest_zones(call, typed))

    @app_commands.command(description="Stop your clocks and reminders until you are back")
    @app_commands.describe(until="Such as 3 jan, monday or 10 days; or back")
    async def away(self, interaction: Interaction, until: str | None = None) -> None:
        await self._responder.answer(interaction, lambda call: preferences.away(call, until), anywhere=True)

    @away.autocomplete("until")
    async def _absences(self, interaction: Interaction, typed: str) -> list[Choice[str]]:
        return await self._responder.suggest(interaction, lambda call: usual_times.absences(call, typed))

    @app_commands.command(description="Choose the language of my replies to you")
    @app_commands.describe(language="Leave it out to see which you have")
    @app_commands.choices(language=language_choices("As in my Discord"))
    async def language(self, interaction: Interaction, language: str | None = None) -> None:
        await self._responder.answer(interaction, lambda call: own_language.choose(call, language), anywhere=True)

    @app_commands.command(description="Get everything that is stored about you")
    async def download(self, interaction: Interaction) -> None:
        await self._responder.answer(interaction, own_data.download, anywhere=True)

    @app_commands.command(description="Remove your Discord id and names from this bot, after a confirmation")
    async def erase(self, interaction: Interaction) -> None:
        await self._responder.answer(interaction, own_data.ask_erase, anywhere=True)
