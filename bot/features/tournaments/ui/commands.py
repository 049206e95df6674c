"""Tournaments: each command's name and options, and the handler that it calls."""

import discord
from discord import Interaction, app_commands
from discord.app_commands import Choice, Range

from bot.features.tournaments.ui import choosing, looking, running
from bot.ui.commands.parts import Commands
from bot.ui.interaction import usual_times
from rules import HouseRules
from rules.setups import LAST_ROUND

_WHICH = "The tournament; by default this channel's"


class Organising(Commands):
    within = "carolus-admin"
    tournament = app_commands.Group(name="tournament", description="Hold a tournament that runs by itself")

    @tournament.command(description="Post a sign-up in this channel, which will hold the games")
    @app_commands.describe(
        name="What it is called, in up to 60 characters",
        pace="Time for each move, from 1 hour to 14 days; by default the server's, or else 2 days",
        starts="Such as 3 jan, monday or 10 days; by default in a week",
        pool_size="The most players in a pool; by default 8",
        games_at_once="How many games a player has at a time; by default 2",
        no_split="House rule: all of a turn's paladins go to one place",
        four_territories="House rule: the game ends at four territories",
        rounds="House rule: this round is the last; 5 makes a quick game",
    )
    async def new(
        self,
        interaction: Interaction,
        name: str,
        pace: str | None = None,
        starts: str | None = None,
        pool_size: Range[int, 3, 12] = running.USUAL_POOL,
        games_at_once: Range[int, 1, 11] = running.USUAL_AT_ONCE,
        no_split: bool = False,
        four_territories: bool = False,
        rounds: Range[int, 1, LAST_ROUND] = LAST_ROUND,
    ) -> None:
        rules = HouseRules(no_split, four_territories, rounds)
        await self._responder.answer(
            interaction,
            lambda call: running.new(
                call, name, pace=pace, starts=starts, pool_size=pool_size, at_once=games_at_once, rules=rules
            ),
        )

    @new.autocomplete("pace")
    async def _paces(self, interaction: Interaction, typed: str) -> list[Choice[str]]:
        return await self._responder.suggest(interaction, lambda call: usual_times.paces(call, typed))

    @tournament.command(description="Close the sign-up, and start the games now")
    @app_commands.describe(tournament=_WHICH)
    async def start(self, interaction: Interaction, tournament: str | None = None) -> None:
        await self._responder.answer(interaction, lambda call: running.ask_start(call, tournament))

    @tournament.command(description="Move the start. Whoever has joined stays on the list, and is told")
    @app_commands.describe(starts="Such as 3 jan, monday or 10 days", tournament=_WHICH)
    async def reschedule(self, interaction: Interaction, starts: str, tournament: str | None = None) -> None:
        await self._responder.answer(interaction, lambda call: running.reschedule(call, starts, tournament))

    @tournament.command(description="Withdraw a player from a tournament")
    @app_commands.describe(player="Whom to withdraw", tournament=_WHICH)
    async def remove(self, interaction: Interaction, player: discord.User, tournament: str | None = None) -> None:
        await self._responder.answer(interaction, lambda call: running.ask_remove(call, player.id, tournament))

    @tournament.command(description="Call a tournament off")
    @app_commands.describe(tournament=_WHICH)
    async def cancel(self, interaction: Interaction, tournament: str | None = None) -> None:
        await self._responder.answer(interaction, lambda call: running.ask_cancel(call, tournament))

    @start.autocomplete("tournament")
    @reschedule.autocomplete("tournament")
    @remove.autocomplete("tournament")
    @cancel.autocomplete("tournament")
    async def _tournaments(self, interaction: Interaction, typed: str) -> list[Choice[str]]:
        return await self._responder.suggest(interaction, lambda call: choosing.suggest(call, typed, unfinished=True))


class Looking(Commands):
    within = "carolus-club"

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
