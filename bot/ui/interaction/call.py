"""One command or tap, as its handler gets it."""

from collections.abc import AsyncIterator, Awaitable, Callable, Mapping
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field

import discord

from bot.game.table import Table
from bot.game.voting import votes
from bot.game.voting.questions import Question
from bot.services.computer.computer_moves import Computers
from bot.services.repository import Repository
from bot.ui.board.additions import Additions
from bot.ui.discord_api import permissions
from bot.ui.discord_api.direct_messages import DirectMessages
from bot.ui.discord_api.errors import FAILURES
from bot.ui.interaction.media import Media
from bot.ui.messages.button_ids import FOR_ONE_POSITION, Action, Press
from bot.ui.messages.screens import MAX_TEXT, Screen, clip
from bot.values.callers import Caller
from bot.values.rows import NO_SERVER, EntryKind, GameId, User
from render.words.language import Language

_LOGGED_AS: dict[str, tuple[EntryKind, ...]] = {
    Action.RESIGN: (EntryKind.END, EntryKind.SEAT),
    Action.VACATE: (EntryKind.SEAT,),
    Action.WAIT: (),
}
"""For the buttons that make no move: what shows that one has done its work already."""
_ON_A_LOBBY = (Action.JOIN, Action.LEAVE, Action.CANCEL, Action.COMPUTER, Action.RELEASE)


def user_of(member: discord.User | discord.Member) -> User:
    return User(member.id, member.display_name, member.name, member.global_name or member.name)


@dataclass(frozen=True, slots=True)
class Call:
    """An acknowledged interaction, and all that its handler may use."""

    interaction: discord.Interaction
    repository: Repository
    computers: Computers
    media: Media
    additions: Additions
    command_ids: Mapping[str, int]
    direct: DirectMessages
    lang: Language
    """For private replies: the caller's choice, or else their client's."""
    press: Press | None = None
    confirmed: frozenset[GameId] = frozenset()
    means: GameId | None = None
    seen: list[Table] = field(default_factory=list)
    """The tables that it has looked at or changed, so that its reply can name their game."""

    @property
    def caller(self) -> Caller:
        interaction, channel = self.interaction, self.interaction.channel
        parent = channel.parent_id if isinstance(channel, discord.Thread) else None
        user, guild_id = user_of(interaction.user), interaction.guild_id or NO_SERVER
        if permissions.is_outside_servers(interaction):
            user, guild_id, parent = user.known_in(NO_SERVER), NO_SERVER, None
        place = guild_id, interaction.channel_id or 0, parent
        return Caller(user, *place, language=self.lang.code, confirmed=self.confirmed, means=self.means)

    @property
    def in_direct_messages(self) -> bool:
        """In those with the bot, and not with a friend."""
        return self.interaction.context.dm_channel

    @property
    def taps_a_shared_lobby(self) -> bool:
        """A private game's, in a message that stays. Only this tap's token can bring that up to date."""
        message = self.interaction.message
        stays = message is not None and not message.flags.ephemeral
        return stays and self.press is not None and self.press.action in _ON_A_LOBBY and self.caller.private

    def is_at(self, table: Table) -> bool:
        """Whether it comes from the game's own channel. Only then do its permissions say anything about the game."""
        return self.interaction.channel_id == table.game.channel_id

    async def working(self, text: str) -> None:
        """Say what is taking a while. The handler's screen replaces it."""
        with suppress(*FAILURES):
            await self.interaction.edit_original_response(content=text)

    @asynccontextmanager
    async def thinking(self) -> AsyncIterator[None]:
        """Add a line to the tapped panel while the computer thinks. A refusal leaves the panel, so the line goes."""
        before = self.interaction.message.content if self.interaction.message else ""
        await self.working(clip(f"{before}\n{self.lang.say('The computer is thinking…')}", MAX_TEXT))
        try:
            yield
        except Exception:
            await self.working(before)
            raise

    async def look(self, game_id: GameId | None = None) -> Table:
        """This game, or else the pressed button's, or else the channel's."""
        table = await self.repository.look(self.caller, game_id or self._pressed_game)
        self.seen.append(table)
        self._refuse_if_stale(table)
        return table

    @asynccontextmanager
    async def change(self, game_id: GameId | None = None) -> AsyncIterator[Table]:
        """The same, to change."""
        async with self.repository.change(self.caller, game_id or self._pressed_game) as table:
            self.seen.append(table)
            self._refuse_if_stale(table)
            yield table

    @property
    def _pressed_game(self) -> GameId | None:
        return self.press.game if self.press else None

    def _refuse_if_stale(self, table: Table) -> None:
        """The one check for a button that was made for an earlier position."""
        press = self.press
        if not press or press.action not in FOR_ONE_POSITION:
            return
        if press.action in (Action.PUT, Action.CARRY, Action.AGREE, Action.DECLINE):
            votes.check_version(table, Question.read(press.argument), press.version)
        else:
            table.check_version(press.version, _LOGGED_AS.get(press.action, (EntryKind.MOVE,)))


Handler = Callable[[Call], Awaitable[Screen]]
