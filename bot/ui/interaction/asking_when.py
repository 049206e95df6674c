"""A typed date as one moment, or else as a question with a button for each reading or for each usual answer."""

import asyncio
from collections.abc import Callable
from datetime import tzinfo

from discord import ButtonStyle

from bot.services import players
from bot.ui.interaction.call import Call
from bot.ui.messages.button_ids import Press
from bot.ui.messages.screens import Button, Screen
from bot.ui.typed import dates
from bot.ui.wording.markup import plain
from bot.values.quiet_hours import zone_of
from render.words.language import Language
from rules import UnreadableError

PressFor = Callable[[int], Press]
"""The press that carries out the command for a moment."""


def usual_answers(lang: Language) -> list[str]:
    """Each can be typed, and has one reading."""
    return [
        lang.duration(3, "day"),
        lang.say_as("typed", "monday"),
        lang.duration(1, "week"),
        lang.duration(2, "week"),
    ]


async def read_return(call: Call, text: str, press_for: PressFor) -> float | Screen:
    lang, zone = call.lang, await own_zone(call)
    try:
        found = await asyncio.to_thread(dates.read_returns, text, call.repository.clock(), zone)
    except UnreadableError as refusal:
        return await offer_usual(call, plain(lang.word(refusal)), zone, press_for)
    if len(found) == 1:
        return found[0]
    days = lang.either(dict.fromkeys(dates.write_day(at, zone or zone_of(None), lang) for at in found))
    question = lang.say("That could mean more than one time, on {days}. When are you back?", days=days)
    return ask_which(question, found, zone, press_for, lang)


async def own_zone(call: Call) -> tzinfo | None:
    name = (await players.preferences(call.repository, call.caller)).zone
    return zone_of(name) if name else None


def ask_which(question: str, found: list[float], zone: tzinfo | None, press_for: PressFor, lang: Language) -> Screen:
    return _choice(question, {dates.write_moment(at, zone or zone_of(None), lang): at for at in found}, press_for)


async def offer_usual(call: Call, refusal: str, zone: tzinfo | None, press_for: PressFor) -> Screen:
    now = call.repository.clock()
    moments = await asyncio.to_thread(
        lambda: {answer: dates.read_returns(answer, now, zone)[0] for answer in usual_answers(call.lang)}
    )
    offer = call.lang.say("Nothing changed. Try again, or tap one of these.")
    return _choice(offer, moments, press_for).under(refusal)


def _choice(text: str, moments: dict[str, float], press_for: PressFor) -> Screen:
    buttons = [Button(label, press_for(int(at)), ButtonStyle.primary) for label, at in moments.items()]
    return Screen(text, [buttons[first : first + 2] for first in range(0, len(buttons), 2)])
