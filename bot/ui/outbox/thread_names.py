"""One try at renaming a thread."""

import logging

import discord

from bot.game.table import Table
from bot.services.shut_channels import Obstacle
from bot.ui.discord_api import time_limit
from bot.ui.discord_api.errors import FAILURES, Remedy, remedy
from bot.ui.outbox.sender import Sender
from bot.ui.table import threads

log = logging.getLogger(__name__)
_PATIENCE_SECONDS = 3
"""Discord allows a thread two new names in ten minutes, and the other threads do not wait for that."""


async def rename(client: discord.Client, sender: Sender, table: Table, left: int | None) -> bool:
    """False if the old name may still be there."""
    for _ in range(3):  # A look, the new name, and archiving it again.
        await sender.wait_for_turn()
    try:
        await time_limit.within(_PATIENCE_SECONDS, threads.retitle(client, table, left))
    except FAILURES as error:
        if remedy(error) is Remedy.PLAINER and not left:  # The others' names are refused, so it is named after nobody.
            return await rename(client, sender, table, table.game.channel_id)
        log.warning("%r: its thread was not renamed: %r", table.game, error)
        return remedy(error) is Obstacle.DELETED
    return True
