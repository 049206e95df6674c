"""The slash commands as Discord knows them, and their options read from the page's text."""

import base64
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from discord import AppCommandOptionType as Kind
from discord.app_commands import AppCommand, AppCommandGroup, Argument

from bot.cli.demo.cast import Member, Visit


class RefusedError(Exception):
    """What Discord's own app would not let a member do. Its text is for them."""


@dataclass(frozen=True, slots=True)
class Command:
    name: str
    description: str
    options: Sequence[Argument]

    def described(self, visit: Visit, members: Sequence[Member]) -> dict[str, Any]:
        options = [
            {
                "name": option.name,
                "description": option.description,
                "kind": option.type.name,
                "required": option.required,
                "autocomplete": option.autocomplete,
                "choices": None if (choices := _choices(option, visit, members)) is None else list(choices),
            }
            for option in self.options
        ]
        return {"name": self.name, "description": self.description, "options": options}

    def read(self, given: dict[str, Any], visit: Visit, members: Sequence[Member]) -> dict[str, Any]:
        """The values that simcord takes. It checks their ranges and lengths, and that none is missing."""
        options = {option.name: option for option in self.options}
        if unknown := given.keys() - options.keys():
            raise RefusedError(f"/{self.name} has no option “{min(unknown)}”.")
        return {name: _value(options[name], text, visit, members) for name, text in given.items()}


def flattened(commands: Sequence[AppCommand | AppCommandGroup], prefix: str = "") -> Iterator[Command]:
    for command in commands:
        if groups := [option for option in command.options if isinstance(option, AppCommandGroup)]:
            yield from flattened(groups, f"{prefix}{command.name} ")
        else:
            options = [option for option in command.options if isinstance(option, Argument)]
            yield Command(prefix + command.name, command.description, options)


def _choices(option: Argument, visit: Visit, members: Sequence[Member]) -> dict[str, Any] | None:
    """What the option's picker offers, by name, if it has one."""
    server = visit.place.guild
    match option.type:
        case Kind.boolean:
            return {"True": True, "False": False}
        case Kind.user if server:
            return {each.part.name: each.actor for each in members if each.actor.guild.id == server.id}
        case Kind.user:
            return {each.part.name: each.actor.user for each in members}
        case Kind.channel:
            threads = not option.channel_types or any("thread" in kind.name for kind in option.channel_types)
            places = visit.member.places() if server else []
            return {str(place.name): place for place in places if place.guild and (threads or not place.is_thread)}
    return {choice.name: choice.value for choice in option.choices} or None


def _value(option: Argument, given: Any, visit: Visit, members: Sequence[Member]) -> Any:
    if option.type is Kind.attachment:
        if not isinstance(given, dict):
            raise RefusedError(f"“{option.name}” takes a file. Pick the command from the list to choose one.")
        return given["name"], base64.b64decode(given["base64"])
    text = str(given)
    if (choices := _choices(option, visit, members)) is not None:
        for name, value in choices.items():
            if text.lstrip("@#").casefold() in (name.casefold(), str(value).casefold()):
                return value
        raise RefusedError(f"“{option.name}” must be one of: {', '.join(choices) or 'nothing here'}.")
    try:
        return {Kind.integer: int, Kind.number: float}.get(option.type, str)(text)
    except ValueError:
        wanted = "a whole number" if option.type is Kind.integer else "a number"
        raise RefusedError(f"“{option.name}” must be {wanted}, not “{text}”.") from None
