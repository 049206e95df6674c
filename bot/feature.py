"""All that a feature gives the bot. Each has a ``FEATURE`` in its ``feature.py``, and ``bot.app`` lists them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

import discord
from discord import app_commands

from bot.background.loop import Worker
from bot.outbox.kinds import Kind
from bot.outbox.sender import Sender
from bot.services.repository import Repository
from bot.ui.admin import core_settings
from bot.ui.admin.setting import Setting
from bot.ui.board.additions import Additions
from bot.ui.commands import tree
from bot.ui.commands.parts import Buttons, Commands, Leave
from bot.ui.interaction.respond import Responder
from bot.values.personal import PersonalData


@dataclass(frozen=True, slots=True)
class Core:
    """What a feature's workers may use."""

    client: discord.Client
    repository: Repository
    sender: Sender


@dataclass(frozen=True, slots=True)
class Feature:
    commands: Sequence[type[Commands]] = ()
    buttons: Buttons = field(default_factory=dict)
    settings: Sequence[Setting] = ()
    additions: Additions = field(default_factory=Additions)
    personal: PersonalData = field(default_factory=PersonalData)
    posts: Sequence[Kind] = ()
    start: Callable[[Core], Sequence[Worker]] = lambda _: ()
    """Subscribes to events, and gives the workers to run."""
    leave: Leave | None = None


def all_settings(features: Sequence[Feature]) -> list[Setting]:
    added = (setting for feature in features for setting in feature.settings)
    return sorted([*core_settings.SETTINGS, *added], key=lambda setting: setting.rank)


def command_groups(responder: Responder, features: Sequence[Feature]) -> list[app_commands.Group]:
    return tree.groups(
        responder,
        [part for feature in features for part in feature.commands],
        [feature.leave for feature in features if feature.leave],
        all_settings(features),
    )
