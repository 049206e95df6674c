"""A row of the outbox."""

import hashlib
import secrets
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from bot.values.rows import GameId, PlayerId, PostKind

REOPENING = "reopening"
"""The kind of post that every parked game has. It says nothing, but looks whether the channel is open again."""


def nonce_for(key: str) -> str:
    """The same for the same key, in the 25 characters that Discord allows."""
    return hashlib.sha256(key.encode()).hexdigest()[:25]


@dataclass(frozen=True, slots=True)
class Place:
    """A channel, or else a player's direct messages. Servers take turns, so each place counts for one."""

    guild_id: int
    channel_id: int = 0
    player: PlayerId | None = None

    @property
    def party(self) -> int:
        """Whose turn it uses. Outside servers each player has their own."""
        return self.guild_id or self.player or 0


@dataclass(frozen=True, slots=True)
class Post:
    """Something that the bot owes to Discord. It holds what happened, and is worded when it is sent."""

    kind: str
    lane: str
    """The posts of a lane go out in order, and hold up no other lane."""
    place: Place
    made_at: float
    values: Mapping[str, Any] = field(default_factory=dict)
    """Whatever its kind needs, as JSON can hold it. Never a user's Discord id or name."""
    game_id: GameId | None = None
    due_at: float = 0
    """Until then, later posts of its lane overtake it."""
    refused_at: float | None = None
    """Since when its place has been shut."""
    nonce: str = field(default_factory=lambda: secrets.token_hex(12))
    """By this, Discord drops a message that is sent twice."""
    id: int = 0


def game_lane(game_id: GameId, reader: PlayerId | None = None) -> str:
    """A private game has one for each of its people."""
    return f"game/{game_id}/{reader}" if reader else f"game/{game_id}"


def reopening_lane(game_id: GameId) -> str:
    return f"{REOPENING}/{game_id}"


def renaming(game_id: GameId, thread: Place) -> Post:
    """In a lane of its own, since Discord allows a thread only two new names in ten minutes."""
    return Post(PostKind.RETITLE, f"name/{game_id}/{thread.channel_id}", thread, 0, game_id=game_id)
