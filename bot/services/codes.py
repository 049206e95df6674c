"""Keeping a private game's codes alive for exactly as long as their lobby or open seat."""

from dataclasses import replace

from bot.game.table import Table
from bot.limits import Limits
from bot.values import codes
from bot.values.rows import Status


def settle(table: Table, limits: Limits) -> None:
    """For a table that is about to be saved. A seat that is opened again gets a new code."""
    game = table.game
    if not game.private:
        return
    game.code = (game.code or codes.new()) if game.status is Status.LOBBY and limits.private_games else None
    under_way = game.status in (Status.PLAYING, Status.DORMANT)
    table.chairs = [
        replace(chair, code=(chair.code or codes.new()) if under_way and chair.is_open else None)
        for chair in table.chairs
    ]
