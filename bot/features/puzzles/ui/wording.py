"""A puzzle's task, its hint, and what is said of an answer."""

from bot.ui.board import dangers
from bot.ui.board.view import View
from bot.ui.wording import forecasts
from bot.ui.wording.markup import plain, small
from render.words.language import Language
from render.words.names import by_seat
from rules import State, Turn
from rules.forecast import Stop
from rules.tactics.puzzles import Goal, Puzzle
from rules.tactics.threats import threats


def task(puzzle: Puzzle, lang: Language) -> str:
    who = by_seat(puzzle.state, (), plain, lang)[puzzle.state.actor.seat]
    match puzzle.goal:
        case Goal.WIN:
            return lang.say("**You play {who}. Win the game with this turn.**", who=who)
        case Goal.CASTLES:
            return lang.say("**You play {who}. Gain as many castles as you can with this turn.**", who=who)
        case Goal.DEFEND:
            terms = lang.say("Suppose that they move next, with their present reserve and any disc open to them.")
            return lang.say("**You play {who}. Leave no rival a winning turn.**", who=who) + f"\n{small(terms)}"


def hint(puzzle: Puzzle, lang: Language) -> str:
    state, turn = puzzle.state, puzzle.solution
    territory = state.ahead(turn.steps).label
    if won := forecasts.clans_won(state, turn.placements):
        return lang.say(
            "One answer takes {clans} at court, and the Emperor to {territory}.",
            clans=lang.listed(won),
            territory=territory,
        )
    return lang.say("One answer takes the Emperor to {territory}.", territory=territory)


def played(state: State, turn: Turn, stop: Stop, lang: Language) -> list[str]:
    return [
        lang.say("You send {paladins}.", paladins=forecasts.spelled(state, turn.placements, lang)),
        lang.say("Emperor {stop}", stop=forecasts.stop_line(stop, state.actor.side, lang)),
    ]


def why_wrong(view: View, goal: Goal, stop: Stop, lang: Language) -> list[str]:
    side = view.state.actor.side
    if goal is Goal.CASTLES:
        return [lang.say("Another turn gains more castles.")]
    if stop.state.result:
        return [forecasts.warning(stop, side, lang) or ""]
    if goal is Goal.WIN:
        return [lang.say("The game goes on, but another turn wins it.")]
    return [dangers.threat_line(view, threat, lang) for threat in threats(stop.state, only_wins=True)]
