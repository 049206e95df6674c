"""The one table of Discord's refusals, and what to do about each. Posts, replies and threads all consult it."""

from enum import Enum, IntEnum, auto

import aiohttp
import discord

from bot.services.shut_channels import Obstacle

NETWORK_FAULTS = (aiohttp.ClientError, OSError, TimeoutError)
FAILURES = (discord.HTTPException, *NETWORK_FAULTS)
"""All that a call to Discord may raise through no fault of ours."""


class Remedy(Enum):
    RETRY = auto()
    WITHOUT_FILES = auto()
    """Send it again, with words in place of its pictures."""
    PLAINER = auto()
    """Something in its text is refused, so send a fixed sentence or name instead."""
    DROP = auto()
    """What it was meant for is gone: a message, a reply's token, or the way to a user."""


class Code(IntEnum):
    """The error codes that a caller asks about by name."""

    UNKNOWN_MESSAGE = 10008
    ALREADY_ACKNOWLEDGED = 40060
    ARCHIVED = 50083


_BY_CODE: dict[int, Remedy | Obstacle] = {
    10003: Obstacle.DELETED,  # unknown channel
    10004: Obstacle.REMOVED,  # unknown server
    Code.UNKNOWN_MESSAGE: Remedy.DROP,
    10013: Remedy.DROP,  # unknown user
    10015: Remedy.DROP,  # unknown webhook
    10062: Remedy.DROP,  # unknown interaction
    20016: Remedy.RETRY,  # slow mode
    20031: Remedy.PLAINER,  # a name holds words that are not allowed
    40003: Remedy.RETRY,  # direct messages are being opened too fast
    40004: Remedy.RETRY,  # sending is switched off for a while
    40005: Remedy.WITHOUT_FILES,  # too large
    40333: Remedy.RETRY,  # Cloudflare is in the way
    50001: Obstacle.HIDDEN,  # missing access
    50007: Remedy.DROP,  # the user takes no direct messages
    50013: Obstacle.FORBIDDEN,  # missing permissions
    50027: Remedy.DROP,  # the reply's token has expired
    50035: Remedy.PLAINER,  # invalid form body
    Code.ARCHIVED: Obstacle.LOCKED,  # A post reopens an archived thread, unless it is locked.
    50278: Remedy.DROP,  # no server in common with the user
    160005: Obstacle.LOCKED,
    160006: Obstacle.CROWDED,  # too many active threads
    200000: Remedy.PLAINER,  # AutoMod blocked the message
    200001: Remedy.PLAINER,  # AutoMod blocked the title
    400001: Remedy.WITHOUT_FILES,  # the server's uploads are limited
}
_BY_STATUS = {400: Remedy.PLAINER, 413: Remedy.WITHOUT_FILES}


def remedy(error: Exception) -> Remedy | Obstacle:
    """An obstacle lasts until somebody changes something, so it parks a game. What is not known is tried again."""
    if not isinstance(error, discord.HTTPException):
        return Remedy.RETRY
    return _BY_CODE.get(error.code) or _BY_STATUS.get(error.status, Remedy.RETRY)


def is_denial(error: Exception) -> bool:
    """Whether Discord said no, as against failing. A denial that keeps coming is an obstacle, whatever its code."""
    return isinstance(error, discord.HTTPException) and error.status in (400, 403, 404, 413)


def is_shut(error: Exception) -> bool:
    """Whether a place is known to be closed to the bot, or gone. A 403 that passes says nothing about that."""
    return isinstance(error, discord.Forbidden | discord.NotFound) and remedy(error) is not Remedy.RETRY


def retry_after(error: Exception) -> float:
    """How long a 429 asks us to wait. discord.py sits out most, but not Cloudflare's, nor the fifth in a row."""
    if not isinstance(error, discord.HTTPException) or error.status != 429:
        return 0
    try:
        return float(getattr(error.response, "headers", {}).get("Retry-After", 0))
    except ValueError:
        return 0


def bars_everything(error: Exception) -> bool:
    """Whether a 429 is Cloudflare's, which is for the host's address and so for every channel."""
    return isinstance(error, discord.HTTPException) and retry_after(error) > 0 and "Via" not in error.response.headers
