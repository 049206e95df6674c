"""Who is asking."""

from dataclasses import dataclass

from bot.values.rows import GameId, User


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

    @property
    def in_dm(self) -> bool:
        return self.guild_id < 0
