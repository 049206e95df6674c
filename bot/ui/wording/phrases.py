"""The phrases that many messages share. Names come out escaped."""

from collections.abc import Iterable, Mapping

from bot.game.clocks import deadlines, excuses
from bot.game.table import Table
from bot.ui.wording.markup import moment, plain
from bot.ui.wording.names import at, of_seat
from bot.ui.wording.spans import span
from bot.values.rows import Game, Status
from render.words.language import Language
from render.words.status import castle_count, house_rules, last_round, side_name, verdict, who_won
from rules import Phase, Seat, Side, State
from rules.endings import rivals
from rules.setups import LAST_ROUND
from rules.state import Result

FEW_TERRITORIES = 5
"""From here on, one move can merge enough of them to end the game."""


def name(table: Table, seat: Seat, lang: Language) -> str:
    return plain(of_seat(table, seat, lang))


def names(table: Table, seats: Iterable[Seat], lang: Language) -> list[str]:
    return [name(table, seat, lang) for seat in seats]


def tag(game: Game) -> str:
    """What tells private games apart, also those of the same players."""
    return f"#{game.id[:4]}"


def _tagged(table: Table, players: str) -> str:
    """The tag goes first, where it is never cut off."""
    return f"{tag(table.game)} {players}" if table.game.private else players


def matchup(table: Table, lang: Language) -> str:
    """``Adelheid v Pippin``, unescaped, for menus and autocomplete."""
    if not table.game.setup:
        seated = ", ".join(of_seat(table, chair.seat, lang) for chair in table.chairs)
        return _tagged(table, seated or lang.say("An empty lobby"))
    return _versus(table, {seat: of_seat(table, seat, lang) for seat in table.seating.seats}, lang)


def title(table: Table, lang: Language) -> str:
    """The same for looking back at a game: an open seat has the name of whoever played it last."""
    return _versus(
        table,
        {
            seat: at(table, seat, table.game.version, lang) if table.chair(seat).is_open else of_seat(table, seat, lang)
            for seat in table.seating.seats
        },
        lang,
    )


def _versus(table: Table, called: Mapping[Seat, str], lang: Language) -> str:
    sides = (table.seating.seats_of(side) for side in table.seating.sides)
    versus = f" {lang.say_as('between opponents', 'v')} "
    return _tagged(table, versus.join(" & ".join(called[seat] for seat in seats) for seats in sides))


def terms(table: Table, lang: Language) -> str:
    """What was agreed when the game was opened."""
    game = table.game
    parts = [
        house_rules(table.rules, lang),
        lang.say("{time} for each move.", time=span(game.pace)) if game.pace else "",
        lang.say("Hints are on.") if game.hints else "",
        lang.say("It continues an imported record, unrated.") if game.imported is not None else "",
    ]
    return " ".join(filter(None, parts))


def clock(table: Table, lang: Language) -> list[str]:
    """The deadline, and who is away."""
    lines = []
    if due := deadlines.deadline(table):
        lines.append(lang.say("Due {relative}, {time}.", relative=moment(due), time=moment(due, "f")))
    elif table.game.pace and deadlines.has_run_out(table):
        lines.append(lang.say("The deadline has passed."))
    for chair in table.chairs if table.acting else ():
        if until := excuses.away_until(table, chair):
            who = name(table, chair.seat, lang)
            lines.append(lang.say("{name} is away until {time}.", name=who, time=moment(until, "f")))
    return lines


def winning(table: Table, result: Result, lang: Language) -> str:
    """What a result that is still to come would mean."""
    held = {side: [s for s in table.seating.seats_of(side) if not table.chair(s).is_open] for side in result.winners}
    who = lang.listed(f"{lang.listed(names(table, seats, lang))} ({lang.side(side)})" for side, seats in held.items())
    if len(held) > 1:
        return lang.say("{who} would share the win.", who=who)
    if held:
        return lang.plural("{who} would win.", "{who} would win.", len(held[result.winners[0]]), who=who)
    return lang.say("There would be no result.")


def standing(state: State, lang: Language) -> str:
    """For a position that is no game's."""
    built = lang.say("castles of {goal}: {count}", goal=state.seating.castles, count=castle_count(state, lang))
    if state.rules.rounds == LAST_ROUND:
        return f"{lang.say('round {round}', round=state.round)} · {built}"
    return f"{lang.say('round {round} of {last}', round=state.round, last=state.rules.rounds)} · {built}"


def summons(table: Table, state: State, lang: Language) -> str:
    """What the player to act must do, and how they stand: all that a lock screen needs. It follows their name."""
    if state.phase is Phase.CROWNS:
        task = lang.plural("choose a clan for your crown", "choose clans for your {n} crowns", state.actor.crowns)
    elif state.phase is Phase.DISC:
        task = lang.say_as("to a player", "lay a disc")
    else:
        task = lang.say_as("to a player", "take your turn")
    sentence = lang.say("{task}; {standing}.", task=task, standing=_own_standing(table, state, lang))
    return " ".join([sentence, *_nearing_the_end(state, lang)])


def _own_standing(table: Table, state: State, lang: Language) -> str:
    side, others = state.actor.side, rivals(state, state.actor.seat)
    own, theirs = state.castles(side), max(map(state.castles, others))
    against = lang.listed(names(table, (seat for other in others for seat in state.seating.seats_of(other)), lang))
    if not own and not theirs:
        return lang.say("you play {side} against {rivals}", side=side, rivals=against)
    if len(others) > 1:
        return lang.plural(
            "you have {n} castle, against {others}",
            "you have {n} castles, against {others}",
            own,
            others=lang.listed(_castles_of(table, state, others, lang)),
        )
    if own == theirs:
        return lang.plural(
            "you are level with {rivals} on {n} castle",
            "you are level with {rivals} on {n} castles",
            own,
            rivals=against,
        )
    facts = {"rivals": against, "own": own, "theirs": theirs}
    if own > theirs:
        return lang.say("you lead {rivals} {own}–{theirs} in castles", **facts)
    return lang.say("you trail {rivals} {own}–{theirs} in castles", **facts)


def castles(table: Table, state: State, lang: Language) -> str:
    """``Castles: 4 for Ada, 3 for Bob.``"""
    return lang.say("Castles: {count}.", count=", ".join(_castles_of(table, state, state.seating.sides, lang)))


def _castles_of(table: Table, state: State, sides: Iterable[Side], lang: Language) -> list[str]:
    """Whoever has most comes first."""
    called = names(table, table.seating.seats, lang)
    return [
        lang.say("{n} for {names}", n=state.castles(side), names=side_name(state, called, side, lang))
        for side in sorted(sides, key=state.castles, reverse=True)
    ]


def _nearing_the_end(state: State, lang: Language) -> list[str]:
    """The endings that the castles do not show."""
    sentences = []
    if (left := len(state.territories)) <= FEW_TERRITORIES:
        end = state.rules.final_territories
        sentences.append(lang.say("**{left} territories are left; the game ends at {end}.**", left=left, end=end))
    if (last := last_round(state)) == state.round:
        sentences.append(lang.say("**This is the last round.**"))
    elif last:
        sentences.append(lang.say("Round {round} of {last}.", round=state.round, last=last))
    return sentences


def is_to_act(state: State, who: str, lang: Language) -> str:
    if state.phase is Phase.CROWNS:
        return lang.plural("{name} is to name {n} crown", "{name} is to name {n} crowns", state.actor.crowns, name=who)
    if state.phase is Phase.DISC:
        return lang.say("{name} is to lay a disc", name=who)
    return lang.say("{name} is to take a turn", name=who)


def outcome(table: Table, lang: Language) -> str:
    """Who won a finished game, and why."""
    state, called = table.state, names(table, table.seating.seats, lang)
    if state.result and state.result.by_forfeit and (seat := table.history.steps[-1].entry.seat):
        return f"{who_won(state, called, lang)} {lang.say('{name} forfeited the game.', name=called[seat - 1])}"
    return verdict(state, called, lang)


def status(table: Table, lang: Language, state: State | None = None) -> str:
    """Where a game stands, in a line, for anyone."""
    state = state or table.state
    if state.result:
        return f"{outcome(table, lang)} {castles(table, state, lang)}"
    if table.callers_move and state is table.state:
        return lang.say("**Your move:** {task}", task=summons(table, state, lang))
    awaited = is_to_act(state, name(table, state.actor.seat, lang), lang)
    if table.chair(state.actor.seat).is_open and table.game.status is not Status.OVER:
        awaited = lang.say("The game waits for a substitute in seat {seat}", seat=state.actor.seat)
    line = " ".join([f"{awaited}.", castles(table, state, lang), *_nearing_the_end(state, lang)])
    return lang.say("Dormant: {status}", status=line) if table.game.status is Status.DORMANT else line
