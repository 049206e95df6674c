"""What is really so in the server, and the bot's own way of asking about it."""

import asyncio
from datetime import UTC, datetime
from types import SimpleNamespace
from unittest.mock import Mock

import discord

from bot.game.access import Access
from bot.ui.discord_api import membership

_LOOP = asyncio.new_event_loop()
_UNKNOWN_MEMBER = SimpleNamespace(status=404, reason="Not Found"), {"code": 10007}


class Server:
    """As much of ``discord.Guild`` as ``membership.find`` uses. The game is in a channel, or in a private thread."""

    def __init__(self, players, private):
        self.private = private
        self.left, self.hidden, self.put_out = set(), set(), set()
        self.time_outs = dict.fromkeys(players, 0)
        self._channel = SimpleNamespace(
            permissions_for=lambda member: discord.Permissions(view_channel=member.id not in self.hidden)
        )
        self._thread = Mock(discord.Thread, is_private=lambda: True, fetch_member=self._inside)
        self._thread.parent = self._channel

    def access(self, player):
        if player in self.left:
            return Access.GONE
        return Access.SHUT_OUT if player in self.hidden | self.put_out else Access.SEES

    def lets_move(self, player, now):
        return self.access(player) is Access.SEES and self.time_outs.get(player, 0) <= now

    def shut_out(self, player):
        (self.put_out if self.private else self.hidden).add(player)

    def let_in(self, player):
        for outside in (self.left, self.hidden, self.put_out):
            outside.discard(player)

    def ask(self, user):
        place = SimpleNamespace(channel_id=2, parent_id=1 if self.private else None)
        return _LOOP.run_until_complete(membership.find(self, place, user))

    async def fetch_member(self, player):
        if player in self.left:
            raise discord.NotFound(*_UNKNOWN_MEMBER)
        until = self.time_outs[player]
        return SimpleNamespace(id=player, guild=self, timed_out_until=until and datetime.fromtimestamp(until, UTC))

    def get_channel(self, _):
        return self._channel

    def get_thread(self, _):
        return self._thread

    async def _inside(self, player):
        if player in self.put_out:
            raise discord.NotFound(*_UNKNOWN_MEMBER)
