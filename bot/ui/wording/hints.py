"""What a hinted turn achieves. The computer gives no reasons, so only what the engine shows is said."""

from render.words.language import Language
from rules import Side, State, Turn
from rules.events import ClanWon
from rules.forecast import Stop, stops
from rules.pieces import label


def reason(state: State, turn: Turn, lang: Language) -> str:
    """One line. A turn that brings its side nothing is given no reason."""
    side, stop = state.actor.side, stops(state, turn.placements)[turn.steps - 1]
    if not (result := stop.state.result):
        found = _gains(stop, side, lang) or _strengthened(turn, stop, side, lang)
        return found or lang.say("This is the computer's choice.")
    if side not in result.winners:
        return lang.say("This is the computer's choice.")
    alone = len(result.winners) == 1
    return lang.say("This wins the game.") if alone else lang.say("This ends the game in a shared win.")


def _gains(stop: Stop, side: Side, lang: Language) -> str:
    resolved, gains = stop.resolved, []
    if won := [event.clan for event in stop.events if isinstance(event, ClanWon)]:
        gains.append(lang.say("This wins you {clans}.", clans=lang.listed(won)))
    if resolved.gainer is side and resolved.previous:
        gains.append(lang.say("This takes over {territory}.", territory=label(resolved.tiles)))
    elif resolved.gainer is side:
        gains.append(lang.say("This builds a castle on {territory}.", territory=label(resolved.tiles)))
    return " ".join(gains)


def _strengthened(turn: Turn, stop: Stop, side: Side, lang: Language) -> str:
    """On the land, a paladin counts only for the side that controls its clan."""
    after = stop.state
    own = (after.territory(p.tile).label for p in turn.placements if p.tile and p.clan in after.clans(side))
    if territories := sorted(set(own)):
        return lang.say("This adds to your strength on {territories}.", territories=lang.listed(territories))
    return lang.say("This strengthens your court.") if any(not each.tile for each in turn.placements) else ""
