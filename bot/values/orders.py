"""An order for a thread, as it is stored."""

from dataclasses import dataclass

from bot.values.rows import GameId, PlayerId


@dataclass(frozen=True, slots=True)
class Order:
    """A thread that is to be made under a channel, and the game that is to be played in it."""

    key: str
    """Says what the order is for, such as ``seek/17``. A key that is known already places no second order."""
    guild_id: int
    channel_id: int
    players: tuple[PlayerId, ...]
    start: str = ""
    rules: str = ""
    pace: int | None = None
    hints: bool = False
    language: str | None = None
    strict: bool = False
    bulk: bool = False
    """Whether it is one of many that nobody is waiting for just now, so that other orders go first."""
    greeting: str | None = None
    """The kind of a post to all the players, which goes before the board."""
    detail: str = ""
    game_id: GameId | None = None
    """For a game that exists, and has lost its thread."""
    patience: float = 86_400
    """For how long Discord or the host's limits may refuse it before it is given up."""
    id: int = 0
    tried_at: float | None = None
    """When Discord was last asked for the thread. From the first time on, it may exist."""
