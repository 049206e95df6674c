"""The engine's forecasts in words, for the player to act."""

from collections.abc import Sequence

from render.words.language import Language
from render.words.narration import placings, strengths
from render.words.status import castle_count
from rules import Clan, Placement, Side, State
from rules.events import ClanWon
from rules.forecast import DiscChoice, Stop, short_of_control
from rules.pieces import label
from rules.turns import by_place, place


def spelled(state: State, placements: Sequence[Placement], lang: Language) -> str:
    """``2 red to court, 1 blue to C``."""
    return placings(by_place(state, placements).items(), lang)


def clans_won(state: State, placements: Sequence[Placement]) -> list[Clan]:
    return [event.clan for event in place(state, placements).events if isinstance(event, ClanWon)]


def stop_outcome(stop: Stop, side: Side | None, lang: Language) -> str:
    """Who builds, takes over or holds there."""
    gainer, owner, taken = stop.resolved.gainer, stop.resolved.owner, stop.resolved.previous
    if gainer and gainer is side:
        return lang.say("you take over") if taken else lang.say("you build")
    if gainer:
        return lang.say("{side} takes over", side=gainer) if taken else lang.say("{side} builds", side=gainer)
    if owner:
        return lang.say("stays yours") if owner is side else lang.say("stays {side}", side=owner)
    return lang.say("nobody builds")


def stop_ending(stop: Stop, side: Side | None, lang: Language) -> str:
    if not stop.state.result:
        return ""
    others = [winner for winner in stop.state.result.winners if winner is not side]
    if side in stop.state.result.winners:
        if others:
            return lang.say("game over, you share the win with {sides}", sides=lang.listed(others))
        return lang.say("game over, you win")
    if len(others) > 1:
        return lang.say("game over, {sides} share the win", sides=lang.listed(others))
    return lang.say("game over, {side} wins", side=others[0])


def stop_line(stop: Stop, side: Side | None, lang: Language, *, brief: bool = False) -> str:
    """All about a stop, the weightiest first, so that it can be cut short. ``side`` is called "you".

    A ``brief`` line, for the little room of a suggestion, leaves the strengths unlabelled.
    """
    resolved, merged = stop.resolved, stop.merged
    numbers = strengths(resolved, lang)
    weighed = numbers if brief else lang.say("strength: {strengths}", strengths=numbers)
    parts = [
        stop_ending(stop, side, lang),
        f"{stop_outcome(stop, side, lang)} ({weighed})",
        lang.say("merges into {territory}", territory=label(merged.tiles)) if merged else "",
        lang.say("castles: {count}", count=castle_count(stop.state, lang)) if resolved.gainer else "",
    ]
    return f"{stop.steps} → {label(resolved.tiles)}: {' · '.join(filter(None, parts))}"


def stop_list(state: State, reachable: Sequence[Stop], lang: Language) -> list[str]:
    """A heading, and for each stop a line that fits a phone. The strengths keep one order, with the mover's first."""
    own = state.actor.side
    rivals = [side for side in state.seating.sides if side is not own]
    lines = [lang.say("**Emperor's stops** (strength you : {rivals})", rivals=" : ".join(map(lang.side, rivals)))]
    for stop in reachable:
        strength = dict(stop.resolved.strengths)
        numbers = ":".join(str(strength[side]) for side in (own, *rivals))
        ending = stop_ending(stop, own, lang)
        outcome = f"**{ending}**" if ending else stop_outcome(stop, own, lang)
        line = f"{stop.steps} → {label(stop.resolved.tiles)}: {outcome} ({numbers})"
        if stop.merged and not ending:
            line = lang.say("{stop}, forms {territory}", stop=line, territory=label(stop.merged.tiles))
        lines.append(line)
    return lines


def warning(stop: Stop, side: Side, lang: Language) -> str | None:
    """What this move's own resolution gives to an opponent, if anything."""
    resolved, result = stop.resolved, stop.state.result
    if result and (others := [winner for winner in result.winners if winner is not side]):
        if len(result.winners) > 1:
            return lang.say("This move ends the game and gives {sides} a share of the win.", sides=lang.listed(others))
        return lang.say("This move ends the game and gives {side} the game.", side=others[0])
    if resolved.gainer is None or resolved.gainer is side:
        return None
    facts = {"side": resolved.gainer, "territory": label(resolved.tiles)}
    if resolved.previous:
        return lang.plural(
            "This move lets {side} take over {territory}: {n} castle.",
            "This move lets {side} take over {territory}: {n} castles.",
            len(resolved.tiles),
            **facts,
        )
    return lang.say("This move gives {side} a castle on {territory}.", **facts)


def court_prospect(state: State, clan: Clan, lang: Language) -> str:
    """How the player to act stands with a clan, and what bringing it to court would do."""
    seat = state.actor.seat
    short, holder = short_of_control(state, seat, clan), state.control[clan]
    if not short:
        lead = state.court_lead(seat, clan)
        return lang.say("yours, by {lead}", lead=lead) if lead else lang.say("yours, but level")
    if not holder:
        return lang.plural("{n} more at court wins it", "{n} more at court win it", short)
    side = state.player(holder).side
    if side is state.actor.side:
        return lang.plural("{n} more beats your partner", "{n} more beat your partner", short)
    return lang.plural("{n} more at court beats {side}", "{n} more at court beat {side}", short, side=side)


def disc_line(state: State, choice: DiscChoice, lang: Language) -> str:
    """The place in the order that a disc gives or risks, and how far it reaches."""
    places = (lang.say("1st"), lang.say("2nd"), lang.say("3rd"), lang.say("4th"))
    order, latest = places[choice.earliest - 1], places[choice.latest - 1]
    if choice.latest == choice.earliest + 1:
        order = lang.either([order, latest])
    elif choice.latest != choice.earliest:
        order = lang.say_as("places in the order", "{first} to {last}", first=order, last=latest)
    if choice.earliest > 1:  # By then he will have moved.
        return lang.plural(
            "**{n}**: play {order}, up to {n} step",
            "**{n}**: play {order}, up to {n} steps",
            choice.number,
            order=order,
        )
    facts = {"n": choice.number, "order": order, "territory": state.ahead(choice.number).label}
    if choice.latest > 1:
        return lang.say("**{n}**: play {order}, reach {territory} if 1st", **facts)
    return lang.say("**{n}**: play {order}, reach {territory}", **facts)
