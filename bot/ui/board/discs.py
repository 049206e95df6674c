"""**Compare discs**: what each disc would lead to, as things stand."""

from collections.abc import Sequence

from bot.ui.board import position
from bot.ui.board.view import View
from bot.ui.messages.button_ids import Action
from bot.ui.messages.screens import Button, Screen
from bot.ui.wording import forecasts
from bot.ui.wording.markup import small
from render.words.language import Language
from rules import LayDisc, State
from rules.forecast import Stop
from rules.pieces import label
from rules.tactics.discs import DiscOutlook, Opening, disc_outlooks
from rules.tactics.merges import last_merges


def compared(view: View, lang: Language) -> Screen:
    """A stop is told once, under the lowest disc that reaches it."""
    lines, reached, starters_reach = [lang.say("**Your discs**, if nobody placed a paladin")], 0, ""
    for outlook in disc_outlooks(view.state):
        lines.append(lang.say("**Disc {n}** · {order}", n=outlook.choice.number, order=_order(view, outlook, lang)))
        if outlook.choice.earliest == 1:
            lines += [_own_stop(view, opening, lang) for opening in outlook.openings[reached:]]
            reached = len(outlook.openings)
            continue
        told = _rivals_reach(view, view.state, [opening.stop for opening in outlook.openings], lang)
        lines += [*([f"> {told}"] if told != starters_reach else []), *_following(view, outlook, lang)]
        starters_reach = told
    if reached > 1:
        lines.append(small(lang.say("With any disc you may also stop sooner.")))
    hint = [Button(lang.say("Hint"), view.press(Action.HINT), emoji="💡")] if view.hints else []
    back = [Button(lang.say("Back"), view.press(Action.BOARD))] if view.address.owner else []
    return Screen("\n".join(lines), [position.move_buttons(view, lang), [*hint, *back]], [position.picture(view, lang)])


def hinted(view: View, disc: LayDisc, lang: Language) -> Screen:
    return compared(view, lang).under("💡 " + lang.say("The computer would lay {n}.", n=disc.number))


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


def _following(view: View, outlook: DiscOutlook, lang: Language) -> list[str]:
    """Where a disc that moves second reaches, which depends on where the first turn stops."""
    turns = [opening.answers for opening in outlook.openings if opening.answers]
    if not turns:
        return []
    line = lang.say("then you up to {territories}", territories=forecasts.any_of([turn[-1] for turn in turns], lang))
    if gains := [stop for turn in turns for stop in turn if stop.resolved.gainer is view.state.actor.side]:
        line += " · " + lang.say("you could gain {territories}", territories=forecasts.any_of(gains, lang))
    return [f"> {line}"]
