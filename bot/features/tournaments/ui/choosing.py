"""Which tournaments a member is shown, and the question when a command could mean several."""

from collections.abc import Sequence
from dataclasses import replace

import discord
from discord.app_commands import Choice

from bot.features.tournaments.model.rows import Tournament
from bot.features.tournaments.services import finding, organising
from bot.features.tournaments.ui import labels
from bot.features.tournaments.ui.labels import of_tournament
from bot.ui.discord_api import channels
from bot.ui.interaction.call import Call
from bot.ui.messages.button_ids import Press
from bot.ui.messages.screens import Menu, Option, Screen, clip
from bot.ui.wording.refusals import WordedError
from render.words.language import Language

IN_A_MENU = 25


def visible_channels(call: Call) -> frozenset[int]:
    member, caller = call.interaction.user, call.caller
    elsewhere = channels.visible_to(member) if isinstance(member, discord.Member) else frozenset()
    return elsewhere | {caller.parent_id or caller.channel_id}


async def known(call: Call) -> finding.Known:
    if call.caller.private:
        raise WordedError(call.lang.say("Tournaments belong to a server. Use this command in a server that I am in."))
    member = call.interaction.user
    moderates = isinstance(member, discord.Member) and member.guild_permissions.manage_channels
    return await finding.known_to(call.repository, replace(call.caller, moderator=moderates), visible_channels(call))


async def look(call: Call, tournament_id: int) -> Tournament:
    """With its entrants and pairings, if the caller may see it."""
    tournament = await organising.look(call.repository, call.caller.guild_id, tournament_id)
    if not any(tournament.id == other.id for other in (await known(call)).every):
        raise organising.HiddenTournamentError
    return tournament


def which(found: Sequence[Tournament], press: Press, lang: Language) -> Screen:
    """The press gets the id of the one that is picked."""
    menu = Menu(lang.say("Choose a tournament"), press, [option(t, lang) for t in found[:IN_A_MENU]])
    return Screen(lang.say("Which tournament do you mean?"), [menu])


def option(tournament: Tournament, lang: Language) -> Option:
    return Option(of_tournament(tournament, lang), str(tournament.id), labels.phase(tournament, lang))


async def suggest(call: Call, typed: str, *, unfinished: bool = False) -> list[Choice[str]]:
    """A label ends with its value, since Discord sends the label when a command is edited."""
    lang = call.lang
    return [
        Choice(name=f"{clip(of_tournament(t, lang), 64)} · {labels.phase(t, lang)} · #{t.id}", value=f"#{t.id}")
        for t in (await known(call)).every
        if typed.strip().casefold() in t.name.casefold() and (t.phase in organising.UNFINISHED or not unfinished)
    ]
