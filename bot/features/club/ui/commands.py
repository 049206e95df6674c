"""Seeking, blocking and pairing: each command's name and options, and the handler that it calls."""

import discord
from discord import Interaction, app_commands
from discord.app_commands import Choice, Range

from bot.features.club.ui import blocking, pairing, seeking
from bot.ui.commands.parts import Commands
from bot.ui.interaction import usual_times
from bot.ui.interaction.call import user_of
from rules import HouseRules
from rules.setups import LAST_ROUND


class Seeking(Commands):
    within = "carolus-club"

    @app_commands.command(description="Ask for a game against whoever else wants one")
    @app_commands.describe(
        players="How many play: 2 unless you say otherwise; 4 play in two teams",
        pace="Time for each move, such as 36h or 2 days, or off; by default a day or longer",
        anywhere="Look beyond this server, for a game in your direct messages",
    )
    async def seek(
        self, interaction: Interaction, players: Range[int, 2, 4] = 2, pace: str | None = None, anywhere: bool = False
    ) -> None:
        await self._responder.answer(interaction, lambda call: seeking.seek(call, players, pace, anywhere=anywhere))

    @seek.autocomplete("pace")
    async def _paces(self, interaction: Interaction, typed: str) -> list[Choice[str]]:
        return await self._responder.suggest(interaction, lambda call: usual_times.paces_or_off(call, typed))


class Blocking(Commands):
    within = "carolus me"

    @app_commands.command(description="Keep someone from your seeks, lobbies and invitations, or lift a block")
    @app_commands.describe(player="Leave it out for your blocks, and the people from your private games")
    async def block(self, interaction: Interaction, player: discord.User | None = None) -> None:
        other = user_of(player) if player else None
        await self._responder.answer(interaction, lambda call: blocking.block(call, other), anywhere=True)


class Pairing(Commands):
    within = "carolus-admin"

    @app_commands.command(description="Open a game for other people, in a thread; it starts when they accept")
    @app_commands.describe(
        player="The first player",
        player2="The second player",
        player3="A third player",
        player4="A fourth player; the teams are drawn",
        pace="Time for each move, such as 36h or 2 days, or off; by default the server's",
        no_split="House rule: all of a turn's paladins go to one place",
        four_territories="House rule: the game ends at four territories",
        rounds="House rule: this round is the last; 5 makes a quick game",
    )
    async def pair(
        self,
        interaction: Interaction,
        player: discord.User,
        player2: discord.User,
        player3: discord.User | None = None,
        player4: discord.User | None = None,
        pace: str | None = None,
        no_split: bool = False,
        four_territories: bool = False,
        rounds: Range[int, 1, LAST_ROUND] = LAST_ROUND,
    ) -> None:
        members = [member for member in (player, player2, player3, player4) if member]
        rules = HouseRules(no_split, four_territories, rounds)
        await self._responder.answer(interaction, lambda call: pairing.pair(call, members, pace, rules))

    @pair.autocomplete("pace")
    async def _paces(self, interaction: Interaction, typed: str) -> list[Choice[str]]:
        return await self._responder.suggest(interaction, lambda call: usual_times.paces_or_off(call, typed))
