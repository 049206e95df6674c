"""``/carolus``: each command's name and options, and the handler that it calls."""

import discord
from discord import Interaction, app_commands
from discord.app_commands import Choice, Range

from bot.store.rows import Motion
from bot.tables.motions import Question
from bot.tables.opening import Proposal
from bot.tables.refusals import TableError
from bot.ui import help as guide
from bot.ui import lobby, motions, moves, typed_turns, viewing
from bot.ui.desk import Call, Desk, user_of
from bot.ui.screens import Screen
from rules import HouseRules
from rules.setups import LAST_ROUND

_TEAMS = [Choice(name="white", value="white"), Choice(name="black", value="black")]


def _team_number(team: str | None) -> int | None:
    return next((number for number, choice in enumerate(_TEAMS, 1) if choice.value == team), None)


class Carolus(app_commands.Group):
    def __init__(self, desk: Desk) -> None:
        super().__init__(
            name="carolus",
            description="Play Carolus Magnus",
            allowed_contexts=app_commands.AppCommandContext(guild=True, dm_channel=True, private_channel=False),
            allowed_installs=app_commands.AppInstallationType(guild=True, user=False),
        )
        self._desk = desk

    @app_commands.command(description="Open a game in this channel")
    @app_commands.describe(
        players="How many play: 2 unless you say otherwise; 4 play in two teams",
        invite="Keep a seat for this player, and ping them",
        invite2="A second player to invite",
        invite3="A third player to invite",
        team="Your team, with four players",
        no_split="House rule: all of a turn's paladins go to one place",
        four_territories="House rule: the game ends at four territories",
        rounds="House rule: this round is the last; 5 makes a quick game",
    )
    @app_commands.choices(team=_TEAMS)
    async def new(
        self,
        interaction: Interaction,
        players: Range[int, 2, 4] | None = None,
        invite: discord.User | None = None,
        invite2: discord.User | None = None,
        invite3: discord.User | None = None,
        team: str | None = None,
        no_split: bool = False,
        four_territories: bool = False,
        rounds: Range[int, 1, LAST_ROUND] = LAST_ROUND,
    ) -> None:
        async def handle(call: Call) -> Screen:
            invited = [user for user in (invite, invite2, invite3) if user]
            if any(user.bot for user in invited):
                raise TableError("A bot cannot take a seat. Invite a person.")
            proposal = Proposal(
                players=max(2, len(invited) + 1) if players is None else players,
                rules=HouseRules(no_split, four_territories, rounds),
                invitees=tuple(map(user_of, invited)),
                team=_team_number(team),
            )
            return await lobby.new(call, proposal)

        await self._desk.answer(interaction, handle)

    @app_commands.command(description="Take a seat in this channel's game")
    @app_commands.describe(team="Your team, with four players")
    @app_commands.choices(team=_TEAMS)
    async def join(self, interaction: Interaction, team: str | None = None) -> None:
        await self._desk.answer(interaction, lambda call: lobby.join(call, _team_number(team)))

    @app_commands.command(description="Free your seat in the lobby, or decline an invitation")
    async def leave(self, interaction: Interaction) -> None:
        await self._desk.answer(interaction, lobby.leave)

    @app_commands.command(description="Lay a disc: the lowest plays first, the highest moves the Emperor furthest")
    @app_commands.describe(number="A disc from your hand")
    async def disc(self, interaction: Interaction, number: int) -> None:
        await self._desk.answer(interaction, lambda call: moves.disc(call, number))

    @disc.autocomplete("number")
    async def _discs(self, interaction: Interaction, _: str) -> list[Choice[int]]:
        return await self._desk.suggest(interaction, typed_turns.suggest_discs)

    @app_commands.command(description="Place paladins and move the Emperor; leave an option out to tap instead")
    @app_commands.describe(
        paladins="Such as: red, red, blue to C (no destination means your court)", steps="How far the Emperor moves"
    )
    async def turn(self, interaction: Interaction, paladins: str | None = None, steps: int | None = None) -> None:
        await self._desk.answer(interaction, lambda call: typed_turns.turn(call, paladins, steps))

    @turn.autocomplete("paladins")
    async def _paladins(self, interaction: Interaction, typed: str) -> list[Choice[str]]:
        return await self._desk.suggest(interaction, lambda call: typed_turns.suggest_paladins(call, typed))

    @turn.autocomplete("steps")
    async def _steps(self, interaction: Interaction, _: str) -> list[Choice[int]]:
        paladins = interaction.namespace.paladins or ""
        return await self._desk.suggest(interaction, lambda call: typed_turns.suggest_steps(call, paladins))

    @app_commands.command(description="Name a clan for each crown that you rolled")
    @app_commands.describe(clans="Such as: red blue")
    async def crowns(self, interaction: Interaction, clans: str) -> None:
        await self._desk.answer(interaction, lambda call: moves.crowns(call, typed_turns.without_note(clans)))

    @crowns.autocomplete("clans")
    async def _clans(self, interaction: Interaction, typed: str) -> list[Choice[str]]:
        return await self._desk.suggest(interaction, lambda call: typed_turns.suggest_crowns(call, typed))

    @app_commands.command(description="See the position, privately")
    @app_commands.describe(text="As words in place of a picture")
    async def board(self, interaction: Interaction, text: bool = False) -> None:
        await self._desk.answer(interaction, lambda call: viewing.board(call, text))

    @app_commands.command(description="Get the record of this channel's latest game")
    async def export(self, interaction: Interaction) -> None:
        await self._desk.answer(interaction, viewing.export)

    @app_commands.command(description="Give up the game, after a confirmation")
    async def resign(self, interaction: Interaction) -> None:
        await self._desk.answer(interaction, motions.ask_resign)

    @app_commands.command(description="End the game with no result, if all the players agree")
    async def end(self, interaction: Interaction) -> None:
        await self._desk.answer(interaction, lambda call: motions.put(call, Question(Motion.END)))

    @app_commands.command(description="Learn the game in a few pictures")
    @app_commands.describe(topic="The page to open")
    @app_commands.choices(topic=[Choice(name=title, value=topic) for topic, title in guide.TOPICS.items()])
    async def help(self, interaction: Interaction, topic: str | None = None) -> None:
        await self._desk.answer(interaction, lambda call: guide.show(call, topic), anywhere=True)
