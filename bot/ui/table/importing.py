"""``/carolus import``."""

import asyncio
from dataclasses import replace

import discord

from bot.services.opening import new_game
from bot.ui.discord_api.errors import FAILURES
from bot.ui.interaction.call import Call
from bot.ui.messages.screens import Screen, clip
from bot.ui.table import proposals, server_terms
from bot.ui.wording import names
from bot.ui.wording.markup import plain
from bot.ui.wording.refusals import WordedError
from rules import read_record
from rules.record_reader import check_size


async def import_record(call: Call, file: discord.Attachment, seat: int | None) -> Screen:
    check_size(file.size)
    try:
        record = await asyncio.to_thread(read_record, await file.read())
    except FAILURES:
        raise WordedError(call.lang.say("Discord would not hand me that file. Attach it again.")) from None
    seat = seat or names.seat_in_record(record, call.caller.user)
    proposal = await asyncio.to_thread(new_game.continuing, record, seat)
    opened = await proposals.new(call, replace(proposal, pace=await server_terms.pace(call, None)))
    lines = [call.lang.plural("Imported {n} move.", "Imported {n} moves.", len(record.plays))]
    lines += [
        call.lang.say("Seat {seat} was {name}.", seat=n, name=plain(clip(name, 32)))
        for n, name in enumerate(record.names, 1)
        if name
    ]
    return opened.under(" ".join(lines))
