"""What a turn leaves open, and the odds of the roll after it. Each takes the position with the draft played."""

from collections.abc import Iterable

from bot.ui.board.view import View
from bot.ui.wording import forecasts
from bot.ui.wording.markup import CLAN_EMOJI, plain, small
from render.words.language import Language, capitalised
from render.words.names import by_seat
from rules import Seat, State
from rules.tactics.odds import Prospect, chance_of, prospects
from rules.tactics.threats import Threat, open_clans


def clan_lines(view: View, state: State, lang: Language) -> list[str]:
    """Which of the player's clans each rival's reserve can take. This is mere counting, so it needs no hints."""
    lines = []
    for seat, clans in open_clans(state).items():
        facts = {"rival": _rival(view, seat, lang), "clans": lang.either(clans)}
        lines.append("🔓 " + lang.say("{rival} can take your {clans} at court.", **facts))
    return lines


def threat_lines(view: View, threats: Iterable[Threat], lang: Language) -> list[str]:
    """Each rival's worst, and under it what their other discs can do."""
    return [threat_line(view, each, lang) for threat in threats for each in (threat, threat.lesser) if each]


def threat_line(view: View, threat: Threat, lang: Language) -> str:
    """What a rival can do, and under it with which disc and how. Only a win is ever called "can win"."""
    state, way = threat.state, threat.way
    rival, stop = _rival(view, state.actor.seat, lang), state.ahead(way.steps)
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
    return f"{danger}\n{small(means)}"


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


def _rival(view: View, seat: Seat, lang: Language) -> str:
    """A side is shorter than a name, but does not tell partners apart."""
    return by_seat(view.state, view.names if view.state.seating.has_teams else (), plain, lang)[seat]
