"""**Compare discs**: what each disc would lead to, as things stand."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

from discord import ButtonStyle

from bot.ui.board import position
from bot.ui.board.view import View
from bot.ui.messages.button_ids import Action
from bot.ui.messages.screens import Button, Screen
from bot.ui.wording import forecasts
from bot.ui.wording.markup import small
from render.words.language import Language
from rules import LayDisc, State
from rules.engine import legal_discs
from rules.forecast import Stop
from rules.pieces import DISCS, label
from rules.tactics.discs import DiscOutlook, Opening, disc_outlooks
from rules.tactics.merges import last_merges
from rules.tactics.threats import fatal_discs


def compared(view: View, lang: Language, hint: LayDisc | None = None) -> Screen:
    """A phone shows the end of a long message, so the warning and the hint come last, and are on the buttons too."""
    lines = _outlook_lines(view, lang)
    fatal = fatal_discs(view.state) if view.hints else []
    if fatal:
        lines.append(
            "🚨 " + lang.say("**After disc {discs}, a rival can move first and win.**", discs=lang.either(fatal))
        )
    if hint:
        lines.append("💡 " + lang.say("The computer would lay {n}.", n=hint.number))
    laying = []
    for number, button in zip(legal_discs(view.state), position.move_buttons(view, lang), strict=True):
        if number in fatal:
            laying.append(replace(button, style=ButtonStyle.secondary, emoji="🚨"))
        elif hint and number == hint.number:
            laying.append(replace(button, style=ButtonStyle.success, emoji="💡"))
        else:
            laying.append(button)
    asking = [Button(lang.say("Hint"), view.press(Action.HINT), emoji="💡")] if view.hints and not hint else []
    back = [Button(lang.say("Back"), view.press(Action.BOARD))] if view.address.owner else []
    lesser = [*asking, *back]
    rows = [[*laying, *lesser]] if len(laying) + len(lesser) <= len(DISCS) else [laying, lesser]
    return Screen("\n".join(lines), rows, [position.picture(view, lang)])


def hinted(view: View, disc: LayDisc, lang: Language) -> Screen:
    return compared(view, lang, disc)


def _outlook_lines(view: View, lang: Language) -> list[str]:
    """Discs that give the same order share a heading. A stop is told once, under the lowest discs that reach it."""
    lines, reached = [], 0
    for (order, starters_reach), group in groupby(disc_outlooks(view.state), lambda each: _start(view, each, lang)):
        outlooks = list(group)
        numbers = lang.either(outlook.choice.number for outlook in outlooks)
        lines.append(lang.say("**Disc {n}** · {order}", n=numbers, order=order))
        if starters_reach:
            lines.append(f"> {starters_reach}")
        for outlook in outlooks:
            if not starters_reach:
                lines += [_own_stop(view, opening, lang) for opening in outlook.openings[reached:]]
                reached = len(outlook.openings)
            elif following := _following(view, outlook, lang):
                lines.append(f"> **{outlook.choice.number}** · {following}" if len(outlooks) > 1 else f"> {following}")
    sooner = [small(lang.say("With any disc you may also stop sooner."))] if reached > 1 else []
    return [lang.say("**Your discs**, if nobody placed a paladin"), *sooner, *lines]


def _start(view: View, outlook: DiscOutlook, lang: Language) -> tuple[str, str]:
    """Who moves first and, if that cannot be the player, how far."""
    order = _order(view, outlook, lang)
    if outlook.choice.earliest == 1:
        return order, ""
    return order, _rivals_reach(view, view.state, [opening.stop for opening in outlook.openings], lang)


def _order(view: View, outlook: DiscOutlook, lang: Language) -> str:
    if not outlook.starters:
        return lang.say("you move first")
    starters = lang.either(view.called(seat, lang) for seat in outlook.starters)
    if outlook.choice.earliest == 1:
        return lang.say("you first, unless {rival} lays {discs}", rival=starters, discs=lang.either(outlook.lower))
    if len(view.state.players) == 2:
        return lang.say("{rival} moves first", rival=starters)
    return lang.say("{rival} moves first, you {order}", rival=starters, order=forecasts.places(outlook.choice, lang))


def _own_stop(view: View, opening: Opening, lang: Language) -> str:
    stop, side = opening.stop, view.state.actor.side
    mark = forecasts.stop_mark(stop, side, lang)
    line = " ".join(filter(None, [">", mark, forecasts.stop_summary(stop, side, lang)]))
    if not opening.answers:
        return line
    return f"{line} · " + lang.say("then {reach}", reach=_rivals_reach(view, stop.state, opening.answers, lang))


def _rivals_reach(view: View, before: State, reachable: Sequence[Stop], lang: Language) -> str:
    """How far the other's turn can go from this position, and the worst that lies on the way."""
    side = view.state.actor.side
    furthest = label(reachable[-1].resolved.tiles)
    if len(view.state.players) == 2:
        (rival,) = set(view.state.order) - {view.state.actor.seat}
        line = lang.say("{rival} up to {territory}", rival=view.called(rival, lang), territory=furthest)
    else:
        line = lang.say("another player up to {territory}", territory=furthest)
    endings = [merge.territory.label for merge in last_merges(before, side, len(reachable))]
    endings += [label(s.resolved.tiles) for s in reachable if s.state.result and s.state.result.winners != (side,)]
    if endings:
        where = lang.either(dict.fromkeys(endings))
        return f"{line} 🚨 " + lang.say("**the game may end on {territories}**", territories=where)
    if lost := [stop for stop in reachable if stop.resolved.gainer and stop.resolved.previous is side]:
        return f"{line} ⚠️ " + lang.say("you could lose {territories}", territories=forecasts.any_of(lost, lang))
    return line


def _following(view: View, outlook: DiscOutlook, lang: Language) -> str:
    """Where a disc that moves second reaches, which depends on where the first turn stops."""
    turns = [opening.answers for opening in outlook.openings if opening.answers]
    if not turns:
        return ""
    furthest = [turn[-1] for turn in turns]
    where = forecasts.any_of(furthest, lang)
    if len({label(stop.resolved.tiles) for stop in furthest}) == 1:
        line = lang.say("then you can go as far as {territory}", territory=where)
    else:
        line = lang.say("depending on their stop, you can go as far as {territories}", territories=where)
    if gains := [stop for turn in turns for stop in turn if stop.resolved.gainer is view.state.actor.side]:
        line += " · " + lang.say("you could gain {territories}", territories=forecasts.any_of(gains, lang))
    return line
