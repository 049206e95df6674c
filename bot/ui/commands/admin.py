"""``/carolus-admin``: each command's name and options, and the handler that it calls."""

from collections.abc import Sequence
from functools import partial
from inspect import Parameter, Signature
from typing import Any

import discord
from discord import Interaction, app_commands
from discord.app_commands import Choice

from bot.ui.admin import checkup, moderating, server_settings
from bot.ui.admin.setting import Setting, Suggest
from bot.ui.interaction import usual_times
from bot.ui.interaction.respond import Responder
from bot.ui.table.game_lists import game_id, with_game
from rules import Seat, Side

_GAME = "The game; by default this channel's"


class CarolusAdmin(app_commands.Group):
    def __init__(self, responder: Responder, settings: Sequence[Setting]) -> None:
        super().__init__(
            name="carolus-admin",
            description="Look after this server's games of Carolus Magnus",
            default_permissions=discord.Permissions(manage_channels=True),
            allowed_contexts=app_commands.AppCommandContext(guild=True, dm_channel=False, private_channel=False),
            allowed_installs=app_commands.AppInstallationType(guild=True, user=False),
        )
        self._responder, self._settings = responder, settings
        self.add_command(_settings_command(responder, settings))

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
        await self._responder.answer(interaction, partial(checkup.check, self._settings))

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


def _settings_command(responder: Responder, every: Sequence[Setting]) -> app_commands.Command[Any, ..., None]:
    async def settings(interaction: Interaction, **given: object) -> None:
        await responder.answer(interaction, lambda call: server_settings.change(every, call, given))

    # discord.py takes a command's options from its function's signature.
    options = [Parameter(s.name, Parameter.KEYWORD_ONLY, default=None, annotation=s.takes | None) for s in every]
    signature = Signature([Parameter("interaction", Parameter.POSITIONAL_OR_KEYWORD), *options])
    settings.__signature__ = signature  # type: ignore[attr-defined]
    command: app_commands.Command[Any, ..., None] = app_commands.Command(
        name="settings", description="See this server's settings, or change them", callback=settings
    )
    app_commands.describe(**{each.name: app_commands.locale_str(each.description) for each in every})(command)
    app_commands.choices(**{setting.name: list(setting.choices) for setting in every if setting.choices})(command)
    for setting in every:
        if suggest := setting.autocomplete():
            _add_autocomplete(command, setting.name, responder, suggest)
    return command


def _add_autocomplete(
    command: app_commands.Command[Any, ..., None], option: str, responder: Responder, suggest: Suggest
) -> None:
    @command.autocomplete(option)
    async def complete(interaction: Interaction, typed: str) -> list[Choice[str]]:
        return await responder.suggest(interaction, lambda call: suggest(call, typed))
