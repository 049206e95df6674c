"""The engine's forecasts in words, for the player to act."""

from collections.abc import Iterable, Mapping, Sequence

from bot.ui.wording.markup import CLAN_EMOJI
from render.words.language import Language
from render.words.narration import placings
from rules import Clan, Placement, Side, State
from rules.events import ClanWon
from rules.forecast import DiscChoice, Stop, short_of_control
from rules.pieces import Paladins, label
from rules.tactics.crowns import Aim, CrownUse
from rules.tactics.threats import short_of_safety
from rules.turns import by_place, place

LABEL_ROOM = 38
"""About as many characters as a phone shows of a button."""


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


def own_first(counts: Mapping[Side, int], side: Side | None) -> list[tuple[Side, int]]:
    """The one order of strengths and castles: the reader's side, then the others by seat."""
    return sorted(counts.items(), key=lambda count: count[0] is not side)


def tally(counts: Mapping[Side, int], side: Side | None, lang: Language) -> str:
    """``you 3, black 1``."""
    return ", ".join(
        lang.say_as("count", "you {n}", n=n) if each is side else f"{lang.side(each)} {n}"
        for each, n in own_first(counts, side)
    )


def paladins_held(paladins: Paladins) -> str:
    """``🟥2 🔷5``."""
    return " ".join(f"{CLAN_EMOJI[clan]}{count}" for clan, count in paladins.items())


def any_of(reachable: Iterable[Stop], lang: Language) -> str:
    """``F or H``. On a small ring, two stops may be one territory."""
    return lang.either(dict.fromkeys(label(stop.resolved.tiles) for stop in reachable))


def stop_summary(stop: Stop, side: Side, lang: Language) -> str:
    """``2 → H: you build``."""
    outcome = stop_ending(stop, side, lang) or stop_outcome(stop, side, lang)
    return f"{stop.steps} → {label(stop.resolved.tiles)}: {outcome}"


def stop_mark(stop: Stop, side: Side, lang: Language) -> str | None:
    if stop.state.result:
        return "🚨" if warning(stop, side, lang) else "🏁"
    return "⚠️" if warning(stop, side, lang) else None


def stop_label(stop: Stop, side: Side, lang: Language) -> str:
    """``2 → H: you build (3:1), forms G–H``, as far as that fits a button."""
    text = stop_summary(stop, side, lang)
    if stop.state.result:
        return text
    text += f" ({':'.join(str(n) for _, n in own_first(dict(stop.resolved.strengths), side))})"
    if not stop.merged:
        return text
    whole = lang.say("{stop}, forms {territory}", stop=text, territory=label(stop.merged.tiles))
    return whole if len(whole) <= LABEL_ROOM else lang.say("{stop}, merge", stop=text)


def stop_line(stop: Stop, side: Side | None, lang: Language, *, brief: bool = False, previewed: bool = False) -> str:
    """All about a stop, the weightiest first, so that it can be cut short. ``side`` is called "you".

    A ``brief`` line, for the little room of a suggestion, leaves the strengths unlabelled. A ``previewed`` one leaves
    out what its screen says anyway: the ending, and the castles unless they are final.
    """
    resolved, merged, after = stop.resolved, stop.merged, stop.state
    numbers = tally(dict(resolved.strengths), side, lang)
    weighed = numbers if brief else lang.say("strength: {strengths}", strengths=numbers)
    castles = tally({each: after.castles(each) for each in after.seating.sides}, side, lang)
    parts = [
        "" if previewed else stop_ending(stop, side, lang),
        f"{stop_outcome(stop, side, lang)} ({weighed})",
        lang.say("merges into {territory}", territory=label(merged.tiles)) if merged else "",
        lang.say("castles: {count}", count=castles) if (after.result if previewed else resolved.gainer) else "",
    ]
    return f"{stop.steps} → {label(resolved.tiles)}: {' · '.join(filter(None, parts))}"


def stop_lines(reachable: Sequence[Stop], side: Side, lang: Language) -> list[str]:
    """At most two: the stops that gain something, and those that give something away. A win hides lesser gains."""
    gifts = [stop for stop in reachable if warning(stop, side, lang)]
    gains = [stop for stop in reachable if stop not in gifts and (stop.state.result or stop.resolved.gainer)]
    wins = [stop for stop in gains if stop.state.result]
    lines = [(wins, "🏁") if wins else (gains, "🏰"), (gifts, "🚨" if any(s.state.result for s in gifts) else "⚠️")]
    return [f"{mark} {_by_outcome(found, side, lang)}" for found, mark in lines if found]


def _by_outcome(found: Sequence[Stop], side: Side, lang: Language) -> str:
    groups: dict[str, list[Stop]] = {}
    for stop in sorted(found, key=lambda stop: not stop.state.result):
        ending = stop_ending(stop, side, lang)
        groups.setdefault(f"**{ending}**" if ending else stop_outcome(stop, side, lang), []).append(stop)
    return " · ".join(
        lang.say("Stop on {territories}: {outcome}", territories=any_of(alike, lang), outcome=outcome)
        for outcome, alike in groups.items()
    )


def warning(stop: Stop, side: Side, lang: Language) -> str | None:
    """What this move's own resolution gives to an opponent, if anything. A move that wins alone gives nothing."""
    resolved, result = stop.resolved, stop.state.result
    if result and (others := [winner for winner in result.winners if winner is not side]):
        if len(result.winners) > 1:
            return lang.say("This move ends the game and gives {sides} a share of the win.", sides=lang.listed(others))
        return lang.say("This move ends the game and gives {side} the game.", side=others[0])
    if result or resolved.gainer is None or resolved.gainer is side:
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


def court_gain(placed: State, clan: Clan, left: int, lang: Language) -> str:
    """What more of a clan at court would do, if this turn's remaining paladins can do it."""
    player = placed.actor
    most = min(left, player.reserve[clan])
    if placed.control[clan] == player.seat:
        short = short_of_safety(placed, clan)
        return lang.say("{n} to hold it", n=short) if 0 < short <= most else ""
    short = short_of_control(placed, player.seat, clan)
    return lang.say("{n} to take it", n=short) if short <= most and clan not in placed.clans(player.side) else ""


def crown_use(state: State, clan: Clan, use: CrownUse | None, lang: Language) -> str:
    """For a crown's button: what that clan would do for the player's next turn."""
    if use is None:
        return lang.say("safely yours") if state.control[clan] == state.to_act else lang.say("your partner's")
    if use.short is None:
        return lang.say("too far behind") if use.aim is Aim.TAKE else lang.say("too many against you")
    if not use.short:
        return lang.say("you have enough already")
    match use.aim:
        case Aim.TAKE:
            return lang.plural("lets you take it", "{n} more to take it", use.short)
        case Aim.HOLD:
            return lang.plural("lets you hold it", "{n} more to hold it", use.short)
        case Aim.WIN_BACK:
            return lang.plural("wins it back if lost", "{n} more to win it back if lost", use.short)


def places(choice: DiscChoice, lang: Language) -> str:
    """``1st or 2nd``: the places in the order of turns that a disc can give."""
    names = (lang.say("1st"), lang.say("2nd"), lang.say("3rd"), lang.say("4th"))
    earliest, latest = names[choice.earliest - 1], names[choice.latest - 1]
    if choice.latest > choice.earliest + 1:
        return lang.say_as("places in the order", "{first} to {last}", first=earliest, last=latest)
    return lang.either(dict.fromkeys([earliest, latest]))


def disc_line(state: State, choice: DiscChoice, lang: Language) -> str:
    """The place in the order that a disc gives or risks, and how far it reaches."""
    order = places(choice, lang)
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
