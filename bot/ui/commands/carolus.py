"""``/carolus``: each command's name and options, and the handler that it calls."""

from collections.abc import Sequence

import discord
from discord import Interaction, app_commands
from discord.app_commands import Choice, Range

from bot.game.lobby import LeaveAfterStartError
from bot.game.refusals import NoGameError
from bot.services.opening.new_game import Proposal
from bot.ui.commands import in_a_game
from bot.ui.commands.in_a_game import WHICH, suggesting
from bot.ui.commands.me import Me
from bot.ui.commands.parts import Leave
from bot.ui.interaction import usual_times
from bot.ui.interaction.call import Call, user_of
from bot.ui.interaction.respond import Responder
from bot.ui.messages.screens import Screen
from bot.ui.play import typed_turns
from bot.ui.table import (
    exporting,
    game_lists,
    importing,
    joining,
    proposals,
    resuming,
    server_terms,
)
from bot.ui.wording.refusals import WordedError
from rules import HouseRules
from rules.setups import LAST_ROUND
from rules.strategy import Level

_TEAMS = [Choice(name="white", value="white"), Choice(name="black", value="black")]


def _team_number(team: str | None) -> int | None:
    return next((number for number, choice in enumerate(_TEAMS, 1) if choice.value == team), None)


class Carolus(app_commands.Group):
    def __init__(self, responder: Responder, other_leaves: Sequence[Leave]) -> None:
        super().__init__(name="carolus", description="Play Carolus Magnus")
        self._responder, self._other_leaves = responder, other_leaves
        self.add_command(Me(responder))
        self.add_command(app_commands.Group(name="learn", description="Learn and practise, in private"))

    @app_commands.command(description="Open a game in this channel, or a private one from a direct message")
    @app_commands.describe(
        players="How many play: 2 unless you say otherwise; 4 play in two teams",
        invite="Keep a seat for this player, and ping them",
        invite2="A second player to invite",
        invite3="A third player to invite",
        computer="Fill the other seats with computers of this level",
        pace="Time for each move, such as 36h or 2 days; by default no limit, unless the server sets one",
        thread="Open the game in a thread of its own",
        team="Your team, with four players",
        hints="Let everyone ask the computer for hints; the game is then unrated",
        no_split="House rule: all of a turn's paladins go to one place",
        four_territories="House rule: the game ends at four territories",
        rounds="House rule: this round is the last; 5 makes a quick game",
    )
    @app_commands.choices(team=_TEAMS, computer=[Choice(name=level.value, value=level.value) for level in Level])
    async def new(
        self,
        interaction: Interaction,
        players: Range[int, 2, 4] | None = None,
        invite: discord.User | None = None,
        invite2: discord.User | None = None,
        invite3: discord.User | None = None,
        computer: str | None = None,
        pace: str | None = None,
        thread: bool = False,
        team: str | None = None,
        hints: bool = False,
        no_split: bool = False,
        four_territories: bool = False,
        rounds: Range[int, 1, LAST_ROUND] = LAST_ROUND,
    ) -> None:
        async def handle(call: Call) -> Screen:
            invited = [user for user in (invite, invite2, invite3) if user]
            if any(user.bot for user in invited):
                raise WordedError(call.lang.say("A bot cannot take a seat. Invite a person, or use `computer`."))
            size = max(2, 1 + len(invited) + bool(computer)) if players is None else players
            proposal = Proposal(
                players=size,
                rules=HouseRules(no_split, four_territories, rounds),
                invitees=tuple(map(user_of, invited)),
                team=_team_number(team),
                pace=await server_terms.pace(call, pace),
                hints=hints,
                computers=(Level(computer),) * min(3, max(1, size - 1 - len(invited))) if computer else (),
            )
            return await proposals.new(call, proposal, in_thread=thread)

        await self._responder.answer(interaction, handle)

    @new.autocomplete("pace")
    async def _paces(self, interaction: Interaction, typed: str) -> list[Choice[str]]:
        return await self._responder.suggest(interaction, lambda call: usual_times.paces_for_a_new_game(call, typed))

    @app_commands.command(description="Take a seat in this channel's game, or in a private one by its code")
    @app_commands.describe(team="Your team, with four players", code="That of a private lobby or an open seat")
    @app_commands.choices(team=_TEAMS)
    async def join(self, interaction: Interaction, team: str | None = None, code: str | None = None) -> None:
        async def handle(call: Call) -> Screen:
            if code is None:
                return await joining.join(call, _team_number(team))
            return await joining.join_by_code(call, code, _team_number(team))

        await self._responder.answer(interaction, handle, anywhere=code is not None)

    @app_commands.command(description="Free your seat in the lobby, decline an invitation, or leave a tournament")
    @app_commands.describe(game=WHICH)
    async def leave(self, interaction: Interaction, game: str | None = None) -> None:
        async def handle(call: Call) -> Screen:
            try:
                return await in_a_game.handler("leave", game)(call)
            except (LeaveAfterStartError, NoGameError) as refusal:
                for leave in self._other_leaves:
                    if screen := await leave(call, refusal):
                        return screen
                raise

        await self._responder.answer(interaction, handle)

    @app_commands.command(description="Lay a disc: the lowest plays first, the highest moves the Emperor furthest")
    @app_commands.describe(number="A disc from your hand", game=WHICH)
    async def disc(self, interaction: Interaction, number: int, game: str | None = None) -> None:
        await self._responder.answer(interaction, in_a_game.handler("disc", game, number))

    @disc.autocomplete("number")
    async def _discs(self, interaction: Interaction, typed: str) -> list[Choice[int]]:
        return await self._responder.suggest(
            interaction, suggesting("disc", lambda call: typed_turns.suggest_discs(call, str(typed)))
        )

    @app_commands.command(description="Place paladins and move the Emperor; leave an option out to tap instead")
    @app_commands.describe(
        paladins="Such as: red, red, blue to C (no destination means your court)",
        steps="How far the Emperor moves",
        game=WHICH,
    )
    async def turn(
        self, interaction: Interaction, paladins: str | None = None, steps: int | None = None, game: str | None = None
    ) -> None:
        await self._responder.answer(
            interaction, in_a_game.handler("turn", game, paladins and typed_turns.without_note(paladins), steps)
        )

    @turn.autocomplete("paladins")
    async def _paladins(self, interaction: Interaction, typed: str) -> list[Choice[str]]:
        return await self._responder.suggest(
            interaction, suggesting("turn", lambda call: typed_turns.suggest_paladins(call, typed))
        )

    @turn.autocomplete("steps")
    async def _steps(self, interaction: Interaction, typed: str) -> list[Choice[int]]:
        paladins = interaction.namespace.paladins or ""
        return await self._responder.suggest(
            interaction, suggesting("turn", lambda call: typed_turns.suggest_steps(call, paladins, str(typed)))
        )

    @app_commands.command(description="Name a clan for each crown that you rolled")
    @app_commands.describe(clans="Such as: red blue", game=WHICH)
    async def crowns(self, interaction: Interaction, clans: str, game: str | None = None) -> None:
        await self._responder.answer(interaction, in_a_game.handler("crowns", game, typed_turns.without_note(clans)))

    @crowns.autocomplete("clans")
    async def _clans(self, interaction: Interaction, typed: str) -> list[Choice[str]]:
        return await self._responder.suggest(
            interaction, suggesting("crowns", lambda call: typed_turns.suggest_crowns(call, typed))
        )

    @app_commands.command(description="See the position, privately")
    @app_commands.describe(text="As words in place of a picture", game=WHICH)
    async def board(self, interaction: Interaction, text: bool = False, game: str | None = None) -> None:
        await self._responder.answer(interaction, in_a_game.handler("board", game, text))

    @app_commands.command(description="Get the record of a game")
    @app_commands.describe(game=game_lists.WHICH_GAME)
    async def export(self, interaction: Interaction, game: str | None = None) -> None:
        await self._responder.answer(interaction, game_lists.with_game(game, exporting.export))

    @export.autocomplete("game")
    async def _viewable(self, interaction: Interaction, typed: str) -> list[Choice[str]]:
        return await self._responder.suggest(interaction, lambda call: game_lists.suggest_viewable(call, typed))

    @app_commands.command(description="Give up the game, after a confirmation")
    @app_commands.describe(game=WHICH)
    async def resign(self, interaction: Interaction, game: str | None = None) -> None:
        await self._responder.answer(interaction, in_a_game.handler("resign", game))

    @app_commands.command(description="End the game with no result, if all the players agree")
    @app_commands.describe(game=WHICH)
    async def end(self, interaction: Interaction, game: str | None = None) -> None:
        await self._responder.answer(interaction, in_a_game.handler("end", game))

    @app_commands.command(description="Choose your next disc in advance, secretly")
    @app_commands.describe(
        discs="In order of preference (3 1 5), or answers (if 1 then 2); leave it out to tap", game=WHICH
    )
    async def plan(
        self, interaction: Interaction, discs: Range[str, 1, 100] | None = None, game: str | None = None
    ) -> None:
        await self._responder.answer(interaction, in_a_game.handler("plan", game, discs))

    @app_commands.command(description="List your games, those that wait for you first")
    async def games(self, interaction: Interaction) -> None:
        await self._responder.answer(interaction, game_lists.own_games, anywhere=True)

    @app_commands.command(description="Open your seat or an absent player's, or take an open one")
    @app_commands.describe(game=WHICH)
    async def substitute(self, interaction: Interaction, game: str | None = None) -> None:
        await self._responder.answer(interaction, in_a_game.handler("substitute", game))

    @app_commands.command(description="Ask the others to let you take back your last move")
    @app_commands.describe(game=WHICH)
    async def takeback(self, interaction: Interaction, game: str | None = None) -> None:
        await self._responder.answer(interaction, in_a_game.handler("takeback", game))

    @app_commands.command(description="Invite the players of the last game here to the same rules")
    @app_commands.describe(game=game_lists.WHICH_GAME)
    async def rematch(self, interaction: Interaction, game: str | None = None) -> None:
        await self._responder.answer(interaction, game_lists.with_game(game, proposals.rematch))

    @rematch.autocomplete("game")
    async def _played(self, interaction: Interaction, typed: str) -> list[Choice[str]]:
        return await self._responder.suggest(interaction, lambda call: game_lists.suggest_viewable(call, typed))

    @leave.autocomplete("game")
    @disc.autocomplete("game")
    @turn.autocomplete("game")
    @crowns.autocomplete("game")
    @board.autocomplete("game")
    @resign.autocomplete("game")
    @end.autocomplete("game")
    @plan.autocomplete("game")
    @substitute.autocomplete("game")
    @takeback.autocomplete("game")
    async def _own(self, interaction: Interaction, typed: str) -> list[Choice[str]]:
        return await self._responder.suggest(interaction, lambda call: in_a_game.suggest_games(call, typed))

    @app_commands.command(description="Wake a dormant game of yours, here")
    @app_commands.describe(game="Which one, if you have several")
    async def resume(self, interaction: Interaction, game: str | None = None) -> None:
        await self._responder.answer(interaction, game_lists.with_game(game, resuming.resume, resuming.suggest_dormant))

    @resume.autocomplete("game")
    async def _dormant(self, interaction: Interaction, typed: str) -> list[Choice[str]]:
        return await self._responder.suggest(interaction, lambda call: resuming.suggest_dormant(call, typed))

    @app_commands.command(name="import", description="Continue a game from its record, unrated")
    @app_commands.describe(record="A file from /carolus export", seat="The seat that you take")
    async def import_(
        self, interaction: Interaction, record: discord.Attachment, seat: Range[int, 1, 4] | None = None
    ) -> None:
        await self._responder.answer(interaction, lambda call: importing.import_record(call, record, seat))
