"""Where a game stands and how it ended, in the words that the posts, the picture and the text board share."""

from collections.abc import Sequence
from typing import NamedTuple

from render.words.language import ENGLISH, Language
from rules.engine import legal_discs
from rules.forecast import Stop
from rules.pieces import DISCS, Side
from rules.setups import LAST_ROUND, HouseRules
from rules.state import Ending, Phase, State, Territory
from rules.turns import reach


class Reason(NamedTuple):
    """Why a game is over: in a few words for the picture, and as a sentence."""

    brief: str
    sentence: str


class NumberedStop(NamedTuple):
    """It is in reach of the player to act: with the disc that they have laid, or with one that they may lay."""

    steps: int
    territory: Territory
    in_reach: bool


def last_round(state: State) -> int | None:
    """The last round, if it is worth knowing: a house rule sets it, or it is near."""
    last = state.rules.rounds
    return last if last < LAST_ROUND or last - state.round < 10 else None


def to_act(state: State, name: str, lang: Language = ENGLISH) -> str:
    """``Ada to lay a disc``."""
    if state.phase is Phase.CROWNS:
        return lang.plural("{name} to name {n} crown", "{name} to name {n} crowns", state.actor.crowns, name=name)
    if state.phase is Phase.DISC:
        return lang.say("{name} to lay a disc", name=name)
    return lang.say("{name} to take a turn", name=name)


def side_name(state: State, names: Sequence[str], side: Side, lang: Language = ENGLISH) -> str:
    """A side by its player, or by its partners."""
    return lang.listed(names[seat - 1] for seat in state.seating.seats_of(side))


def castle_count(state: State, lang: Language = ENGLISH) -> str:
    """``white 4, black 6``: the castles built, which is the one count that players see."""
    return ", ".join(f"{lang.side(side)} {state.castles(side)}" for side in state.seating.sides)


def score(state: State, lang: Language = ENGLISH) -> str:
    """The count against its goal, which a last takeover may pass."""
    return lang.say(
        "Castles built (first to {goal}): {count}.", goal=state.seating.castles, count=castle_count(state, lang)
    )


def house_rules(rules: HouseRules, lang: Language = ENGLISH, *, brief: bool = False) -> str:
    """A sentence. A ``brief`` one names the no-split rule without explaining it."""
    chosen = []
    if rules.no_split:
        chosen.append(lang.say("no split") if brief else lang.say("no split (a turn's paladins all go to one place)"))
    if rules.four_territories:
        chosen.append(lang.say("ends at four territories"))
    if rules.rounds != LAST_ROUND:
        chosen.append(lang.say("round {round} is the last", round=rules.rounds))
    return lang.say("House rules: {rules}.", rules="; ".join(chosen)) if chosen else lang.say("Standard rules.")


def why_over(state: State, ending: Ending, lang: Language = ENGLISH) -> Reason:
    """Only what the result itself says: a game may be claimed for a missed deadline, but also for an empty seat."""
    match ending:
        case Ending.CASTLES:
            built = max(map(state.castles, state.seating.sides))
            return Reason(
                lang.plural("{n} castle built", "{n} castles built", built),
                lang.say("The goal of {goal} castles was reached.", goal=state.seating.castles),
            )
        case Ending.TERRITORIES:
            left = len(state.territories)
            return Reason(
                lang.plural("{n} territory left", "{n} territories left", left),
                lang.plural("Only {n} territory remains.", "Only {n} territories remain.", left),
            )
        case Ending.ROUNDS:
            return Reason(lang.say("last round played"), lang.say("Round {round} was the last.", round=state.round))
        case Ending.RESIGNED:
            return Reason(lang.say("by resignation"), lang.say("The game ended after a resignation."))
        case Ending.CLAIMED if state.result and state.result.by_forfeit:
            return Reason(lang.say("by forfeit"), lang.say("The game ended by a forfeit."))
        case Ending.CLAIMED:
            return Reason(lang.say("by a claim"), lang.say("The game ended by a claim."))
        case Ending.AWARDED:
            return Reason(lang.say("by award"), lang.say("The game ended by award."))
        case Ending.ABANDONED:
            return Reason(lang.say("ended early"), lang.say("The game was ended early."))


def verdict(state: State, names: Sequence[str], lang: Language = ENGLISH) -> str:
    """Who won a finished game, and why. Names are used as given."""
    if not state.result or not state.result.winners:
        return lang.say("The game was ended with no result.")
    return f"{who_won(state, names, lang)} {why_over(state, state.result.reason, lang).sentence}"


def who_won(state: State, names: Sequence[str], lang: Language = ENGLISH) -> str:
    """The verdict without its reason, for a text that gives that elsewhere."""
    if not state.result or not state.result.winners:
        return lang.say("There is no result.")
    ending, winners = state.result.reason, state.result.winners
    sides = (f"{side_name(state, names, s, lang)} ({lang.side(s)})" for s in winners)
    return _victory(state, ending, winners, lang.listed(sides), lang)


def _victory(state: State, ending: Ending, winners: Sequence[Side], who: str, lang: Language) -> str:
    scored = ending in (Ending.TERRITORIES, Ending.ROUNDS)
    if len(winners) > 1 and scored:
        return lang.say("{who} share the win, level on castles and clans.", who=who)
    if len(winners) > 1:
        return lang.say("{who} share the win.", who=who)
    players = len(state.seating.seats_of(winners[0]))
    if not scored:
        return lang.plural("{who} wins.", "{who} win.", players, who=who)
    if sum(state.castles(side) == state.castles(winners[0]) for side in state.seating.sides) == 1:
        return lang.plural("{who} wins with most castles.", "{who} win with most castles.", players, who=who)
    return lang.plural(
        "{who} wins, level on castles but with more clans.",
        "{who} win, level on castles but with more clans.",
        players,
        who=who,
    )


def numbered_stops(state: State, stops: Sequence[Stop] | None) -> list[NumberedStop]:
    """With ``stops`` None, the next five if a disc or a turn is due. Those that are given count as in reach."""
    if stops is not None:
        return [NumberedStop(stop.steps, state.territory(stop.resolved.tiles[0]), True) for stop in stops]
    if state.phase not in (Phase.DISC, Phase.TURN):
        return []
    furthest = max(reach(state) if state.phase is Phase.TURN else legal_discs(state))
    return [NumberedStop(steps, state.ahead(steps), steps <= furthest) for steps in DISCS]
