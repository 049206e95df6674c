"""Autocomplete for lengths of time, so that the usual ones take a tap. Anything else can still be typed.

A suggestion's value is its label, since Discord sends the label of one that was edited.
"""

from collections.abc import Sequence

from discord.app_commands import Choice

from bot.services import server_settings
from bot.ui.interaction.asking_when import usual_answers
from bot.ui.interaction.call import Call
from bot.ui.messages.screens import MAX_OPTION
from render.words.language import Language, Unit

_PACES: tuple[tuple[int, Unit], ...] = (12, "hour"), (1, "day"), (2, "day"), (3, "day"), (1, "week")


async def paces(call: Call, typed: str) -> list[Choice[str]]:
    return _offer(typed, _times(call.lang, *_PACES), ["hour", "day"], call.lang)


async def paces_or_off(call: Call, typed: str) -> list[Choice[str]]:
    return _offer(typed, [*_times(call.lang, *_PACES), call.lang.say_as("typed", "off")], ["hour", "day"], call.lang)


async def paces_for_a_new_game(call: Call, typed: str) -> list[Choice[str]]:
    """Only where the server has a pace of its own is there one to turn off."""
    has_default = (await server_settings.get(call.repository, call.caller.guild_id)).pace
    return await (paces_or_off if has_default else paces)(call, typed)


async def reminders(call: Call, typed: str) -> list[Choice[str]]:
    usual = _times(call.lang, (6, "hour"), (12, "hour"), (1, "day"), (2, "day"))
    return _offer(typed, [*usual, call.lang.say_as("typed", "off")], ["hour", "day"], call.lang)


async def absences(call: Call, typed: str) -> list[Choice[str]]:
    lang = call.lang
    return _offer(typed, [*usual_answers(lang), lang.say_as("typed", "back")], ["day"], lang)


def _times(lang: Language, *times: tuple[int, Unit]) -> list[str]:
    return [lang.duration(count, unit) for count, unit in times]


def _offer(typed: str, usual: Sequence[str], units: Sequence[Unit], lang: Language) -> list[Choice[str]]:
    """A bare number is offered with each unit. Other text is offered as it is, unless it begins a usual answer."""
    typed = " ".join(typed.split())
    if typed.isascii() and typed.isdecimal() and len(typed) <= 3 and int(typed):
        answers = [lang.duration(int(typed), unit) for unit in units]
    else:
        answers = [answer for answer in usual if answer.lower().startswith(typed.lower())] or [typed]
    return [Choice(name=answer, value=answer) for answer in answers if len(answer) <= MAX_OPTION]
