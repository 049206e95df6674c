"""Who is asking."""

from dataclasses import dataclass, replace

from bot.values.rows import NO_SERVER, GameId, User


@dataclass(frozen=True, slots=True)
class Caller:
    """Who is asking, and where."""

    user: User
    guild_id: int
    channel_id: int
    parent_id: int | None = None
    moderator: bool = False
    """Whether they are using a moderator's command, which reaches every game of the server."""
    language: str | None = None
    confirmed: frozenset[GameId] = frozenset()
    """The games of other channels in which, as Discord has just said, they could move."""

    means: GameId | None = None
    """The game that their command is about, if that is not simply their channel's."""
    admitted_to: GameId | None = None
    """A private game in which they may ask for a seat, because they have shown its code."""

    @property
    def private(self) -> bool:
        """Whether they are outside the bot's servers, where every game is a private one."""
        return self.guild_id == NO_SERVER

    @property
    def outside_servers(self) -> "Caller":
        return replace(self, guild_id=NO_SERVER, parent_id=None, moderator=False)
