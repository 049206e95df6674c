"""``/carolus turn``: playing what was typed, asking what was meant, and autocomplete for typed moves."""

import contextlib
from itertools import combinations_with_replacement

from discord import ButtonStyle
from discord.app_commands import Choice

from bot.game import drafts, play
from bot.game.drafts import Draft
from bot.ui.board import position
from bot.ui.board.view import View
from bot.ui.interaction.call import Call
from bot.ui.messages.button_ids import Action
from bot.ui.messages.screens import MAX_OPTION, Button, Screen, clip
from bot.ui.play import moves, tapped_turns
from bot.ui.typed.paladins import is_plain, read_crowns, read_paladins, readings
from bot.ui.wording import forecasts
from render.words.language import Language
from rules import LayDisc, Phase, Placement, RefusalError, State, Turn, apply
from rules.engine import may_place
from rules.forecast import disc_choices, stops
from rules.notation import write_placements
from rules.pieces import CLANS
from rules.turns import check_steps
from rules.typed import Reading
from rules.wording import plural_phrase

_NOTE = " · "


def without_note(text: str) -> str:
    """Discord sends a suggestion's label in place of its value when the player edits the command again."""
    return text.partition(_NOTE)[0]


async def turn(call: Call, paladins: str | None, steps: int | None) -> Screen:
    """Plain text acts at once. A sentence is shown first, and text with several readings is asked about."""
    text = without_note(paladins or "").strip()
    async with call.change() as table:
        seat, state = table.player().seat, table.state
        moves.check_typed(
            table, Phase.TURN, lambda: [Turn(seat, r, steps or 0) for r in readings(text, state)] if text else []
        )
        if steps is not None:
            check_steps(state, steps)
        found = read_paladins(text, state, partial=steps is None) if text else [drafts.stored(table).placements]
        if len(found) > 1:
            return _which(View.of(table, call.lang), found, steps, call.lang)
        if text and steps is not None and is_plain(text, found[0], state):
            play.make(table, Turn(seat, found[0], steps))
        else:
            draft = Draft(found[0], steps) if text or steps else drafts.stored(table)
            drafts.save(table, draft)
    if table.new_entries:
        return await moves.played(call, table)
    panel = await tapped_turns.opened(call, table)
    if text and steps is not None:
        return panel.under(call.lang.say("**Not played yet.** This is how I read your words. **Confirm** plays it."))
    return panel


def _which(view: View, found: list[Reading], steps: int | None, lang: Language) -> Screen:
    state, lines, buttons = view.state, [lang.say("That can be read in more than one way. Which do you mean?")], []
    for reading in found:
        words = forecasts.spelled(state, reading, lang)
        if steps is None:
            lines.append(f"• {words}")
            buttons.append(Button(words, view.press(Action.DRAFT, Draft(reading)), ButtonStyle.primary))
            continue
        stop, side = stops(state, reading)[steps - 1], state.actor.side
        emperor, warning = (
            lang.say("Emperor {stop}", stop=forecasts.stop_line(stop, side, lang)),
            forecasts.warning(stop, side, lang),
        )
        lines.append(f"• **{words}**; {emperor}{f' ⚠️ {warning}' if warning else ''}")
        buttons.append(
            position.confirm_button(view, Turn(state.actor.seat, reading, steps), words, ButtonStyle.primary)
        )
    return Screen("\n".join(lines), [[button] for button in buttons])


async def _position(call: Call, phase: Phase) -> State:
    table = await call.look()
    play.mover(table, phase)
    return table.state


def _problem(text: str, refusal: RefusalError, lang: Language) -> list[Choice[str]]:
    return [Choice(name=f"{clip(text, 20)}{_NOTE}{lang.word(refusal)}", value=text[:MAX_OPTION])]


async def suggest_paladins(call: Call, typed: str) -> list[Choice[str]]:
    """The readings of what is typed; while paladins are missing, the ways to make up the rest at court."""
    state, text = await _position(call, Phase.TURN), without_note(typed).strip()
    try:
        found = read_paladins(text, state, partial=True) if text else [()]
    except RefusalError as refusal:
        return _problem(text, refusal, call.lang)
    choices = []
    for reading in found:
        missing = Draft(reading).missing(state)
        if reading and missing:
            name = _NOTE.join(
                [forecasts.spelled(state, reading, call.lang), call.lang.say("{n} more to place", n=missing)]
            )
            choices.append(Choice(name=name, value=write_placements(reading)))
        wholes = [(*reading, *map(Placement, rest)) for rest in combinations_with_replacement(CLANS, missing)]
        gains = {whole: forecasts.clans_won(state, whole) for whole in wholes if may_place(state, whole)}
        for whole in sorted(gains, key=lambda whole: not gains[whole])[: 24 // len(found) - 1]:
            name = forecasts.spelled(state, whole, call.lang)
            if gains[whole]:
                name += _NOTE + call.lang.say("takes {clans}", clans=call.lang.listed(gains[whole]))
            choices.append(Choice(name=name, value=write_placements(whole)))
    return choices


async def suggest_steps(call: Call, paladins: str, typed: str) -> list[Choice[int]]:
    """What each stop would bring, given the paladins if they have one reading."""
    state = await _position(call, Phase.TURN)
    found: list[Reading] = []
    with contextlib.suppress(RefusalError):
        found = read_paladins(without_note(paladins), state, partial=True)
    reading = found[0] if len(found) == 1 else ()
    note = "" if reading else _NOTE + call.lang.say("before your paladins")
    return [
        Choice(name=forecasts.stop_line(stop, state.actor.side, call.lang, brief=True) + note, value=stop.steps)
        for stop in stops(state, reading)
        if typed in ("", str(stop.steps))
    ]


async def suggest_discs(call: Call, typed: str) -> list[Choice[int]]:
    state = await _position(call, Phase.DISC)
    number = int(typed) if typed in list("0123456789") else None
    try:
        if number is not None:
            apply(state, LayDisc(state.actor.seat, number))
    except RefusalError as refusal:  # Offering the other discs instead would let Enter pick one of them.
        return [Choice(name=call.lang.word(refusal), value=number or 0)]
    return [
        Choice(name=forecasts.disc_line(state, c, call.lang).replace("*", ""), value=c.number)
        for c in disc_choices(state)
        if number in (None, c.number)
    ]


async def suggest_crowns(call: Call, typed: str) -> list[Choice[str]]:
    state, text = await _position(call, Phase.CROWNS), without_note(typed).strip()
    try:
        named = read_crowns(text, state) if text else ()
    except RefusalError as refusal:
        return _problem(text, refusal, call.lang)
    left = state.actor.crowns - len(named)
    if left < 0:
        too_many = plural_phrase("You have only {n} crown.", "You have only {n} crowns.", state.actor.crowns)
        return _problem(text, RefusalError(too_many), call.lang)
    offers = [(*named, *more) for more in combinations_with_replacement(CLANS, min(left, 2))]
    note = _NOTE + call.lang.say("{n} more to name", n=left - 2) if left > 2 else ""
    return [
        Choice(name=" ".join(map(call.lang.clan, offer)) + note, value=" ".join(map(str, offer))) for offer in offers
    ]
