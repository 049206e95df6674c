"""``/carolus me``: reminders, quiet hours and absence, for all of a player's games."""

import asyncio
import re
from dataclasses import replace
from datetime import datetime

from discord import ButtonStyle
from discord.app_commands import Choice

from bot.game.alarms import REMINDERS
from bot.services import players
from bot.ui.interaction import asking_when
from bot.ui.interaction.call import Call
from bot.ui.messages.button_ids import Action, Press
from bot.ui.messages.screens import Button, Screen
from bot.ui.player import time_away
from bot.ui.typed import durations, vocabulary, zones
from bot.ui.typed.hours import read_quiet, write_hour
from bot.ui.wording import spans
from bot.ui.wording.markup import plain
from bot.ui.wording.refusals import WordedError
from bot.values.quiet_hours import zone_of
from bot.values.rows import Preferences
from render.words.language import Language

_MOST_BUTTONS = 10
_Hours = tuple[int, int]


async def press_meant(call: Call, press: Press) -> Screen:
    """The answer to "Which do you mean?". The button holds the command, with one reading in place of the text."""
    match press.argument.split(" "):
        case ["reminders", seconds, where] if seconds.isdecimal():
            return await _set_reminders(call, int(seconds), where or None)
        case ["quiet", zone, hours]:
            pairs = [(int(start), int(end)) for start, end in re.findall("([0-9]+)-([0-9]+)", hours)]
            return await _set_quiet(call, pairs, await asyncio.to_thread(zones.read_zones, zone) if zone else [])
        case ["away", until] if until.isdecimal() and int(until) > call.repository.clock():
            return await time_away.book(call, int(until))
    raise WordedError(call.lang.say("That choice is out of date, so nothing changed. Give the command again."))


def _which(question: str, choices: dict[str, str]) -> Screen:
    """``choices`` has the argument for each label."""
    shown = list(choices.items())[:_MOST_BUTTONS]
    buttons = [Button(label, Press(Action.MEANT, argument=meant), ButtonStyle.primary) for label, meant in shown]
    return Screen(question, [buttons[first : first + 2] for first in range(0, len(buttons), 2)])


async def reminders(call: Call, after: str | None, where: str | None) -> Screen:
    found = [] if after is None else durations.read_durations(after)
    if len(found) > 1:
        choices = {call.lang.word(spans.span(seconds)): f"reminders {seconds} {where or ''}" for seconds in found}
        return _which(call.lang.say("Do you mean hours or days?"), choices)
    return await _set_reminders(call, found[0] if found else None, where)


async def _set_reminders(call: Call, seconds: int | None, where: str | None) -> Screen:
    def change(wishes: Preferences) -> Preferences:
        by_dm = wishes.remind_by_dm if where is None else where == "dm"
        return replace(wishes, remind_after=wishes.remind_after if seconds is None else seconds, remind_by_dm=by_dm)

    wishes = await players.prefer(call.repository, call.caller, change)
    if not wishes.remind_after:
        return Screen(
            call.lang.say("You get no reminders, only the ping when it is your move. `after: 1 day` turns them on.")
        )
    after = spans.span(wishes.remind_after)
    if call.caller.private and not wishes.remind_by_dm:
        first = call.lang.say("You are reminded after {time}, wherever the game is played.", time=after)
    elif wishes.remind_by_dm:
        first = call.lang.say(
            "You are reminded after {time}, by direct message, or in the channel if those are closed.", time=after
        )
    else:
        first = call.lang.say("You are reminded after {time}, in the game's channel.", time=after)
    further = call.lang.say(
        "Each further wait is twice as long, and there are {most} reminders at most.", most=REMINDERS
    )
    return Screen(f"{first} {further}")


async def quiet(call: Call, start: str | None, end: str | None, zone: str | None) -> Screen:
    if start is None and end is None:
        hours = []
    elif start and vocabulary.says_off(start) and (end is None or (vocabulary.says_off(end) and end != "0")):
        hours = [(0, 0)]
    else:
        hours = read_quiet(start, end)
    places = await asyncio.to_thread(zones.read_places, zone) if zone else []
    screen = await _set_quiet(call, hours, [place.zone for place in places])
    if len(places) == 1 and places[0].region:
        return screen.under(call.lang.say("I found {place}.", place=plain(places[0].name(call.lang))))
    listed = [f"• {plain(p.name(call.lang))}: {plain(p.zone)}" for p in places[:_MOST_BUTTONS] if p.city]
    return replace(screen, text="\n".join([screen.text, *listed]))


async def _set_quiet(call: Call, hours: list[_Hours], places: list[str]) -> Screen:
    """Each list has the readings of its option, if that was given. Nothing is saved until both are certain."""
    if len(places) > 1:
        kept = ",".join(f"{start}-{end}" for start, end in hours)
        return _which(
            call.lang.say("Which time zone do you mean? If yours is not here, name a large city near you."),
            {_zone_now(zone, call): f"quiet {zone} {kept}" for zone in places},
        )
    zone = places[0] if places else (await players.preferences(call.repository, call.caller)).zone
    if zone is None and any(start != end for start, end in hours):
        raise WordedError(call.lang.say("I need your time zone too: add `zone`, such as Berlin or UTC+2."))
    if len(hours) > 1:
        choices = {_from_to(start, end, call.lang): f"quiet {''.join(places)} {start}-{end}" for start, end in hours}
        return _which(call.lang.say("Which hours do you mean?"), choices)

    def change(wishes: Preferences) -> Preferences:
        start, end = hours[0] if hours else (wishes.quiet_from, wishes.quiet_until)
        return replace(wishes, zone=zone, quiet_from=start, quiet_until=end)

    wishes = await players.prefer(call.repository, call.caller, change)
    if wishes.quiet_from == wishes.quiet_until:
        text = call.lang.say("You have no quiet hours. `start`, `end` and `zone` set them.")
    else:
        hours_set = _from_to(wishes.quiet_from, wishes.quiet_until, call.lang)
        text = call.lang.say(
            "Your quiet hours are {hours}: posts come silently, and one ping follows afterwards. From the next "
            "time that play passes to you, a deadline in them moves to an hour after they end.",
            hours=hours_set,
        )
    zone_note = [call.lang.say("Your zone is {zone}.", zone=plain(_zone_now(wishes.zone, call)))] if wishes.zone else []
    return Screen(" ".join([text, *zone_note]))


def _from_to(start: int, end: int, lang: Language) -> str:
    return lang.say("{start} to {end}", start=write_hour(start), end=write_hour(end))


async def suggest_zones(call: Call, typed: str) -> list[Choice[str]]:
    found = await asyncio.to_thread(zones.suggested_zones, typed or "europe")
    return [Choice(name=_zone_now(zone, call), value=zone) for zone in found]


async def away(call: Call, until: str | None) -> Screen:
    if until is None:
        return await time_away.book(call, None)
    if vocabulary.says_back(until[: vocabulary.MAX_TYPED]):
        return await time_away.book(call, call.repository.clock())
    when = await asking_when.read_return(call, until, lambda at: Press(Action.MEANT, argument=f"away {at}"))
    return when if isinstance(when, Screen) else await time_away.book(call, when)


def _zone_now(zone: str | None, call: Call) -> str:
    time = datetime.fromtimestamp(call.repository.clock(), zone_of(zone)).strftime("%H:%M")
    return zones.NOTE.join([str(zone), call.lang.say("now {time}", time=time)])
