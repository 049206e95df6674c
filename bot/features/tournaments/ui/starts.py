"""Reading when a tournament starts."""

import asyncio

from bot.ui.interaction.asking_when import PressFor, ask_which, offer_usual, own_zone
from bot.ui.interaction.call import Call
from bot.ui.messages.screens import Screen
from bot.ui.typed import dates
from bot.ui.wording.markup import plain
from bot.ui.wording.refusals import WordedError
from bot.ui.wording.spans import DAY
from render.words.language import Language
from rules import UnreadableError

_FURTHEST_START_DAYS = 90


async def read_start(call: Call, text: str, press_for: PressFor) -> float | Screen:
    """The handler of ``press_for`` must call ``check_start``, since a button can grow old."""
    lang, zone = call.lang, await own_zone(call)
    try:
        found = await asyncio.to_thread(dates.read_starts, text, call.repository.clock(), zone)
        check_start(call, found[0])
    except dates.PastDateError:
        return await offer_usual(call, _past(lang), zone, press_for)
    except UnreadableError as refusal:
        return await offer_usual(call, plain(lang.word(refusal)), zone, press_for)
    except WordedError as refusal:
        return await offer_usual(call, refusal.text, zone, press_for)
    if len(found) == 1:
        return found[0]
    question = lang.say("That could mean more than one time. When does it start?")
    return ask_which(question, [at for at in found if at <= _latest_start(call)], zone, press_for, lang)


def check_start(call: Call, at: float) -> None:
    if at <= call.repository.clock():
        raise WordedError(_past(call.lang))
    if at > _latest_start(call):
        raise WordedError(call.lang.say("A tournament must start within {days} days.", days=_FURTHEST_START_DAYS))


def _latest_start(call: Call) -> float:
    return call.repository.clock() + _FURTHEST_START_DAYS * DAY


def _past(lang: Language) -> str:
    return lang.say("That start is not in the future. Name a later one.")
