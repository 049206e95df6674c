"""The one policy for Discord's refusals, from the table in ``discord_api.errors``."""

import discord

from bot.outbox.kinds import Kind, Refusal, ShutError
from bot.services.shut_channels import Obstacle
from bot.ui.discord_api import permissions
from bot.ui.discord_api.errors import Remedy, is_denial, remedy
from bot.values.posts import Post

PROBE_SECONDS = 3600.0
"""How often a shut place is tried at least."""
_PROBE_UNKNOWN_SECONDS = 300.0
"""The same where the cause is unknown, and so may pass by itself."""
_SOON_SECONDS = 60.0
"""For a direct message that is refused although it is not closed, as can happen just after it was opened."""
_DENIALS = 7
"""A denial with no known cause counts as lasting once a post has failed so often, which takes a minute."""


def lasting_cause(error: Exception, post: Post, failures: int, guild: discord.Guild | None) -> str | None:
    """None for a fault that may pass. ``failures`` counts those before this one."""
    verdict = error.why if isinstance(error, ShutError) else remedy(error)
    if isinstance(verdict, Obstacle):
        return permissions.true_cause(verdict, guild)
    if isinstance(verdict, str):
        return verdict
    if verdict is Remedy.DROP:
        return Obstacle.CLOSED
    return Obstacle.REFUSED if is_denial(error) and (post.refused_at or failures + 1 >= _DENIALS) else None


def next_probe(kind: Kind, refusal: Refusal) -> float:
    """In how many seconds."""
    longest = _PROBE_UNKNOWN_SECONDS if refusal.why is Obstacle.REFUSED else PROBE_SECONDS
    may_pass = refusal.post.place.player and refusal.why is not Obstacle.CLOSED
    return min(longest, max(min(kind.first_probe, _SOON_SECONDS) if may_pass else kind.first_probe, refusal.seconds))
