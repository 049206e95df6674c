"""Discord's markup: writing it, and keeping users' text from becoming it."""

import re
import unicodedata

from bot.values import codes
from bot.values.rows import Game, Person, User
from rules import Clan

CLAN_EMOJI = {Clan.RED: "🟥", Clan.YELLOW: "🟡", Clan.GREEN: "💚", Clan.BLUE: "🔷", Clan.PINK: "🌸"}
"""A different shape for each clan, as on the board."""

# discord.utils.escape_markdown leaves links, timestamps and channel mentions alive.
_MARKUP = re.compile(r"[\\*_~`|<>\[\]#]|^[-+]|:(?=\S)")
_LIST_NUMBER = re.compile(r"^(\d+)\.")
_LINKS_AND_MENTIONS = re.compile(r"@|\.(?=[a-z]{2})|:(?=/)", re.IGNORECASE)
_TEXT_DIRECTION = re.compile("[\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069]")


def plain(text: str) -> str:
    """One line that shows as it was written: no formatting, link or mention."""
    line = " ".join(_TEXT_DIRECTION.sub("", text).split())
    line = "".join(c for c in line if unicodedata.category(c) not in ("Cc", "Cs"))
    line = _LIST_NUMBER.sub(r"\1\\.", _MARKUP.sub(r"\\\g<0>", line))
    return _LINKS_AND_MENTIONS.sub("\\g<0>\u200b", line)


def mention(user: User) -> str:
    return f"<@{user.discord_id}>"


def channel_mention(channel_id: int) -> str:
    return f"<#{channel_id}>"


def link(game: Game, reader: Person | None = None) -> str:
    """To a game's channel. Unlike a channel mention, it works from anywhere and on a button."""
    if game.private:
        return f"https://discord.com/channels/@me/{(reader and reader.direct_channel) or ''}".rstrip("/")
    return f"https://discord.com/channels/{game.guild_id}/{game.channel_id}"


def code_command(code: str) -> str:
    return f"`/carolus join code: {codes.shown(code)}`"


def moment(at: float, style: str = "R") -> str:
    """A time that each reader sees in their own zone. ``R`` is relative, ``f`` a date and time, ``D`` a date."""
    return f"<t:{int(at)}:{style}>"


def small(text: str) -> str:
    return f"-# {text}"
