"""All the slash commands, as Discord is told of them.

Write descriptions and choices as plain English. They and the options' names are translated from the catalogues, whose
extraction reads ``groups``. Commands keep their English names: a public post names them to readers of any language.
"""

import hashlib
import json
from collections.abc import Sequence
from contextlib import suppress

import discord
from discord import app_commands
from discord.app_commands import TranslationContextLocation as Part

from bot.ui.admin.setting import Setting
from bot.ui.commands.admin import CarolusAdmin
from bot.ui.commands.carolus import Carolus
from bot.ui.commands.parts import Commands, Leave
from bot.ui.discord_api.errors import FAILURES
from bot.ui.interaction.call import Call
from bot.ui.interaction.respond import Responder
from bot.ui.messages.screens import Screen
from bot.ui.wording import option_names
from bot.ui.wording.refusals import WordedError
from render.words.language import ENGLISH, Language, language_for, languages


def groups(
    responder: Responder, parts: Sequence[type[Commands]], leaves: Sequence[Leave], settings: Sequence[Setting]
) -> list[app_commands.Group]:
    """A group to which no feature gives a command is left out."""
    club = app_commands.Group(
        name="carolus-club",
        description="This server's club for Carolus Magnus",
        allowed_contexts=app_commands.AppCommandContext(private_channel=False),
    )
    roots = [Carolus(responder, leaves), CarolusAdmin(responder, settings), club]
    inner = [found for root in roots for found in root.commands if isinstance(found, app_commands.Group)]
    by_name = {group.qualified_name: group for group in (*roots, *inner)}
    for part in parts:
        for command in part(responder).commands:
            by_name[part.within].add_command(command)
    for group in inner:
        if group.parent and not group.commands:
            group.parent.remove_command(group.name)
    return [root for root in roots if root.commands]


class Tree(app_commands.CommandTree[discord.Client]):
    def __init__(self, client: discord.Client, responder: Responder, commands: Sequence[app_commands.Group]) -> None:
        super().__init__(client)
        self._responder = responder
        for group in commands:
            self.add_command(group)

    def offer(self, *, user_installs: bool) -> None:
        """Say where the commands are offered, unless a group says otherwise. Call it before they are synced."""
        self.allowed_installs = app_commands.AppInstallationType(guild=True, user=user_installs)
        self.allowed_contexts = app_commands.AppCommandContext(
            guild=True, dm_channel=True, private_channel=user_installs
        )

    async def on_error(self, interaction: discord.Interaction, error: app_commands.AppCommandError, /) -> None:
        """Answer a command that failed before it reached its handler. A server without the bot gets the invite link."""
        if interaction.type is discord.InteractionType.autocomplete:
            with suppress(*FAILURES):
                await interaction.response.autocomplete([])
            return

        async def refuse(call: Call) -> Screen:
            raise _cause(error, call.lang)

        await self._responder.answer(interaction, refuse)


def _cause(error: app_commands.AppCommandError, lang: Language) -> Exception:
    match error:
        case app_commands.TransformerError(type=discord.AppCommandOptionType.channel):
            return WordedError(
                lang.say("I cannot find that channel. Allow me **View Channel** in it, or choose another.")
            )
        case app_commands.CommandNotFound() | app_commands.CommandSignatureMismatch() | app_commands.TransformerError():
            return WordedError(lang.say("That command has changed. Restart Discord, and then try again."))
        case app_commands.CommandInvokeError():
            return error.original
    return error


def context_of(part: Part, english: str) -> str | None:
    """The context under which the catalogues have a text. None if it is the same in every language."""
    match part:
        case Part.command_name | Part.group_name:
            return None
        case Part.parameter_name:
            return option_names.CONTEXT
        case Part.choice_name:
            return None if english in (lang.name for lang in languages()) else "choice, 100 letters"
        case _:
            return "description, 100 letters"


class Translator(app_commands.Translator):
    def __init__(self) -> None:
        """discord.py asks for every text in every locale, and few of those have a catalogue."""
        self._languages = {
            locale.value: lang for locale in discord.Locale if (lang := language_for(locale.value)) != ENGLISH
        }

    async def translate(
        self, string: app_commands.locale_str, locale: discord.Locale, context: app_commands.TranslationContextTypes
    ) -> str | None:
        english, lang = string.message, self._languages.get(locale.value)
        if lang is None or not (key := context_of(context.location, english)):
            return None
        translated = lang.look_up(english, key)
        return None if translated == english else translated


def mention_ids(tree: Tree, known: Sequence[app_commands.AppCommand]) -> dict[str, int]:
    """By each command's full name, the id that Discord has given its top command. A group cannot be mentioned."""
    ids = {command.name: command.id for command in known}
    commands = (found for found in tree.walk_commands() if isinstance(found, app_commands.Command))
    return {each.qualified_name: ids[top] for each in commands if (top := (each.root_parent or each).name) in ids}


async def digest(tree: app_commands.CommandTree[discord.Client]) -> str:
    """It changes with any command or translation, and with where the commands are offered."""
    definitions = [await command.get_translated_payload(tree, Translator()) for command in tree.get_commands()]
    return hashlib.sha256(json.dumps([tree.client.application_id, definitions], sort_keys=True).encode()).hexdigest()
