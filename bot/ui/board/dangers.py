"""What a turn leaves open, and the odds of the roll after it. Each takes the position with the draft played."""

from collections.abc import Iterable, Sequence

from bot.ui.board.view import View
from bot.ui.wording import forecasts
from bot.ui.wording.markup import CLAN_EMOJI, small
from render.words.language import Language, capitalised
from rules import Side, State
from rules.forecast import Stop
from rules.tactics.merges import LastMerge, last_merges
from rules.tactics.odds import Prospect, chance_of, prospects
from rules.tactics.threats import Threat, moving_rivals, open_clans, rivals_reach, threats


def reserve_lines(view: View, state: State, lang: Language) -> list[str]:
    """Each rival's reserve, and which of the player's clans it can take. This is counting, so it needs no hints."""
    lines, takers = [], open_clans(state)
    for rival in moving_rivals(state):
        facts = {"rival": view.called(rival.seat, lang), "reserve": forecasts.paladins_held(rival.reserve)}
        if clans := takers.get(rival.seat):
            line = lang.say("{rival} has {reserve} and can take your {clans}.", clans=lang.either(clans), **facts)
            lines.append(f"🔓 {line}")
        else:
            lines.append(lang.say("{rival} has {reserve} in reserve.", **facts))
    return lines


def merges_in_reach(state: State) -> list[LastMerge]:
    """The last merges that a rival can get to, and that would not leave the player ahead."""
    return [] if state.result else last_merges(state, state.actor.side, rivals_reach(state))


def merge_lines(merges: Iterable[LastMerge], side: Side, lang: Language) -> list[str]:
    """One line, if there are any."""
    groups: dict[tuple[Side, bool], list[str]] = {}
    for merge in merges:
        groups.setdefault((merge.gainer, merge.level), []).append(merge.territory.label)
    sentences = []
    for (gainer, level), labels in groups.items():
        facts = {"side": gainer, "territories": lang.either(labels)}
        if gainer is side and level:
            sentence = lang.say("If {territories} falls to you, the merge ends the game level on castles.", **facts)
        elif gainer is side:
            sentence = lang.say("If {territories} falls to you, the merge ends the game and you lose.", **facts)
        elif level:
            sentence = lang.say("If {side} takes {territories}, the merge ends the game level on castles.", **facts)
        else:
            sentence = lang.say("If {side} takes {territories}, the merge ends the game and you lose.", **facts)
        sentences.append(sentence)
    return [f"🚨 **{' '.join(sentences)}**"] if sentences else []


def is_perilous(view: View, state: State) -> bool:
    """With hints, whether a rival can then win. Without, whether one can reach a last merge."""
    return bool(threats(state, only_wins=True) if view.hints else merges_in_reach(state))


def peril_lines(view: View, perilous: Sequence[Stop], lang: Language) -> list[str]:
    """What the mark on these stops' buttons means."""
    if not perilous:
        return []
    steps = lang.either(stop.steps for stop in perilous)
    if view.hints:
        return ["🚨 " + lang.say("**After stop {steps}, a rival can win.**", steps=steps)]
    return ["🚨 " + lang.say("**After stop {steps}, one merge can end the game.**", steps=steps)]


def threat_lines(view: View, found: Iterable[Threat], lang: Language) -> list[str]:
    """Each rival's worst, and under it what their other discs can do."""
    return [threat_line(view, each, lang) for threat in found for each in (threat, threat.lesser) if each]


def threat_line(view: View, threat: Threat, lang: Language) -> str:
    """What a rival can do, with which disc and how. Only a win is ever called "can win"."""
    state, way = threat.state, threat.way
    rival, stop = view.called(state.actor.seat, lang), state.ahead(way.steps)
    if threat.wins:
        danger = "🚨 " + lang.say("**{rival} can win.**", rival=rival)
    elif stop.owner is view.state.actor.side:
        danger = "🏰 " + lang.plural(
            "{rival} can take {n} castle from you.", "{rival} can take {n} castles from you.", stop.castles, rival=rival
        )
    else:
        danger = "🏰 " + lang.plural(
            "{rival} can take {n} castle from {side}.",
            "{rival} can take {n} castles from {side}.",
            stop.castles,
            rival=rival,
            side=stop.owner,
        )
    journey = lang.say("Emperor {steps} → {territory}", steps=way.steps, territory=stop.label)
    paladins = forecasts.spelled(state, way.placements(state), lang) or lang.say("no paladins needed")
    how = f"{paladins}, {journey}"
    if threat.laid:
        means = lang.say("With their laid disc {disc}: {how}.", disc=threat.discs[0], how=how)
    else:
        means = lang.say("If they move next, with disc {discs}: {how}.", discs=lang.either(threat.discs), how=how)
    if threat.sooner:
        means += " " + lang.say("Against that, you can move first with disc {discs}.", discs=lang.either(threat.sooner))
    return f"{danger} {means}"


def odds_text(state: State, lang: Language) -> str:
    dice = state.seating.per_turn
    chances = " · ".join(
        lang.say("{n}+: {percent}%", n=n, percent=round(100 * chance_of(n, dice))) for n in range(1, dice + 1)
    )
    clans = prospects(state)
    lines = [
        lang.say("**Your next roll:** what it must bring for you to take a clan next turn"),
        *(f"{CLAN_EMOJI[found.clan]} {_prospect(found, lang)}" for found in clans),
    ]
    if not clans:
        lines.append(lang.say("Your side holds every clan, and no rival's reserve can take one from you."))
    notes = [
        lang.say("Any one clan on {dice} dice, with crowns · {chances}", dice=dice, chances=chances),
        lang.say("This counts your draft so far, and rivals may yet add to their courts."),
    ]
    if any(found.back for found in clans):
        notes.append(lang.say("To win a clan back, you must beat all that a rival can send."))
    return "\n".join([*lines, *map(small, notes)])


def _prospect(found: Prospect, lang: Language) -> str:
    facts = {"clan": capitalised(lang.clan(found.clan)), "n": found.to_roll, "percent": round(100 * found.chance)}
    if found.back:
        if not found.chance:
            return lang.say("{clan}, if you lose it · one turn cannot win it back", **facts)
        if found.to_roll:
            return lang.say(
                "{clan}, if you lose it · you need {n} from the dice to win it back: **{percent}%**", **facts
            )
        return lang.say("{clan}, if you lose it · your reserve can win it back", **facts)
    if not found.chance:
        return lang.say("{clan} · you are too far behind for one turn", **facts)
    if found.to_roll:
        return lang.say("{clan} · you need {n} from the dice: **{percent}%**", **facts)
    return lang.say("{clan} · enough in reserve", **facts)
