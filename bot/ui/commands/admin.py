"""``/carolus-admin``: each command's name and options, and the handler that it calls."""

import discord
from discord import Interaction, app_commands
from discord.app_commands import Choice

from bot.ui.admin import checkup, moderating, server_settings
from bot.ui.commands import usual_times
from bot.ui.interaction.respond import Responder
from bot.ui.table.game_lists import game_id, with_game
from bot.ui.wording.language_choice import language_choices
from rules import Seat, Side

_GAME = "The game; by default this channel's"


class CarolusAdmin(app_commands.Group):
    def __init__(self, responder: Responder) -> None:
        super().__init__(
            name="carolus-admin",
            description="Look after this server's games of Carolus Magnus",
            default_permissions=discord.Permissions(manage_channels=True),
            allowed_contexts=app_commands.AppCommandContext(guild=True, dm_channel=False, private_channel=False),
            allowed_installs=app_commands.AppInstallationType(guild=True, user=False),
        )
        self._responder = responder

    @app_commands.command(description="See this server's settings, or change them")
    @app_commands.describe(
        allow="Allow games in this channel and its threads, and then only in those that are allowed",
        club_channel="The channel for results, seeks and open seats",
        pace="Time for each move in a game that names none, such as 2 days, or off",
        threads="Give every new game a thread of its own",
        language="The language of the games' posts",
        daily_puzzle="Where to post a puzzle each day",
    )
    @app_commands.choices(language=language_choices("That of whoever opens the game"))
    async def settings(
        self,
        interaction: Interaction,
        allow: discord.TextChannel | discord.ForumChannel | discord.VoiceChannel | None = None,
        club_channel: discord.TextChannel | None = None,
        pace: str | None = None,
        threads: bool | None = None,
        language: str | None = None,
        daily_puzzle: discord.TextChannel | None = None,
    ) -> None:
        changes = server_settings.Changes(
            allow.id if allow else None,
            club_channel.id if club_channel else None,
            pace,
            threads,
            language,
            daily_puzzle.id if daily_puzzle else None,
        )
        await self._responder.answer(interaction, lambda call: server_settings.settings(call, changes))

    @app_commands.command(description="List this server's games")
    @app_commands.describe(overdue="Only those whose player is out of time")
    async def games(self, interaction: Interaction, overdue: bool = False) -> None:
        await self._responder.answer(interaction, lambda call: moderating.games(call, overdue=overdue))

    @app_commands.command(description="Give the player to act more time for this move")
    @app_commands.describe(time="How much more, such as 36h or 2 days", game=_GAME)
    async def extend(self, interaction: Interaction, time: str, game: str | None = None) -> None:
        await self._responder.answer(
            interaction,
            with_game(game, lambda call, found: moderating.extend(call, found, time), moderating.suggest_games),
        )

    @app_commands.command(description="End a game, or close a lobby")
    @app_commands.describe(game=_GAME, winner="The side to award it to; by default there is no result")
    @app_commands.choices(winner=[Choice(name=side.value, value=side.value) for side in Side])
    async def end(self, interaction: Interaction, game: str | None = None, winner: str | None = None) -> None:
        side = Side(winner) if winner else None
        await self._responder.answer(
            interaction,
            with_game(game, lambda call, found: moderating.ask_end(call, found, side), moderating.suggest_games),
        )

    @app_commands.command(name="open-seat", description="Open a seat for a substitute")
    @app_commands.describe(seat="Whose seat", game=_GAME)
    async def open_seat(self, interaction: Interaction, seat: int, game: str | None = None) -> None:
        await self._responder.answer(
            interaction,
            with_game(
                game, lambda call, found: moderating.ask_open_seat(call, found, Seat(seat)), moderating.suggest_games
            ),
        )

    @app_commands.command(description="Move a game into this channel, also from a locked or deleted one")
    @app_commands.describe(game="The game to bring here")
    async def move(self, interaction: Interaction, game: str) -> None:
        await self._responder.answer(interaction, with_game(game, moderating.ask_move, moderating.suggest_games))

    @app_commands.command(description="Try what a game needs in this channel, and name any missing permission")
    async def check(self, interaction: Interaction) -> None:
        await self._responder.answer(interaction, checkup.check)

    @settings.autocomplete("pace")
    async def _paces(self, interaction: Interaction, typed: str) -> list[Choice[str]]:
        return await self._responder.suggest(interaction, lambda call: usual_times.paces_or_off(call, typed))

    @extend.autocomplete("time")
    async def _times(self, interaction: Interaction, typed: str) -> list[Choice[str]]:
        return await self._responder.suggest(interaction, lambda call: usual_times.paces(call, typed))

    @extend.autocomplete("game")
    @end.autocomplete("game")
    @open_seat.autocomplete("game")
    @move.autocomplete("game")
    async def _games(self, interaction: Interaction, typed: str) -> list[Choice[str]]:
        return await self._responder.suggest(interaction, lambda call: moderating.suggest_games(call, typed))

    @open_seat.autocomplete("seat")
    async def _seats(self, interaction: Interaction, _: str) -> list[Choice[int]]:
        game = interaction.namespace.game
        return await self._responder.suggest(interaction, lambda call: moderating.suggest_seats(call, game_id(game)))
