"""A finished game as the computer sees it: who was ahead, what the choices cost, and what the dice gave."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from discord import ButtonStyle

from bot.features.review.ui import missed_wins
from bot.features.review.ui.actions import ReviewAction
from bot.features.study.ui import study_buttons
from bot.game.table import Table
from bot.services import past_games
from bot.services.computer import imported_games
from bot.ui.board import position
from bot.ui.board.view import View
from bot.ui.interaction.call import Call
from bot.ui.messages.button_ids import Press
from bot.ui.messages.screens import Attachment, Button, Screen
from bot.ui.wording import forecasts, names, story
from bot.ui.wording.markup import plain, small
from bot.ui.wording.refusals import WordedError
from bot.values.rows import GameId, Status
from render.charts import draw_chances
from render.words.language import Language
from render.words.status import side_name
from rules import LayDisc, Move, NameCrowns, Seat, State, Turn, apply
from rules.forecast import stops
from rules.pieces import Paladins
from rules.strategy.analysis import SLIP, Analysis, TurningPoint
from rules.turns import until_roll

_PAGES_A_SEAT = 10


async def analysis(
    call: Call, game: GameId | None, page: int = 0, *, suggested: bool = False, play: int | None = None
) -> Screen:
    """Page 0 is the chart, 1 to 3 are the turning points, and 21 is the costliest decision of seat 2.

    With ``play``, the page is one that shows the decision with this index, or else the chart.
    """
    table, lang = await past_games.latest(call.repository, call.caller, game), call.lang
    if table.game.status is not Status.OVER:
        raise WordedError(lang.say("Analysis is for finished games only. Ask again when this one is over."))
    await imported_games.check_may_consult(call.repository, table, call.caller.user)
    if not table.history.turns():
        raise WordedError(lang.say("That game ended before its first turn, so there is nothing to analyse."))
    working = partial(call.working, lang.say("The computer is going through the game. This takes a few seconds…"))
    found = await call.computers.analyses.of(table.history.record(), call.caller.user.discord_id, working)
    if play is not None:
        page = _page_of(play, found)
    pages, (seat, number) = _Pages(table, found, lang), divmod(page, _PAGES_A_SEAT)
    if not seat and 0 < number <= len(found.turning_points):
        return pages.turning_point(number, suggested)
    if seat and 0 < number <= len(found.costliest(Seat(seat))):
        return pages.costly(Seat(seat), number, suggested)
    return pages.chart()


async def press_analysis(call: Call, press: Press) -> Screen:
    if press.argument.isdecimal():
        return await analysis(call, press.game, play=int(press.argument))
    return await analysis(call, press.game, press.version, suggested=bool(press.argument))


def _page_of(play: int, found: Analysis) -> int:
    pages = {point.play: number for number, point in enumerate(found.turning_points, 1)}
    for seat in {decision.seat for decision in found.decisions}:
        pages |= {costly: seat * _PAGES_A_SEAT + number for number, costly in enumerate(found.costliest(seat), 1)}
    return pages.get(play, 0)


class _Pages:
    def __init__(self, table: Table, found: Analysis, lang: Language) -> None:
        self.table, self.found, self.lang = table, found, lang
        self.line = table.history.line()
        self.called = names.for_whole_game(table, lang)

    def chart(self) -> Screen:
        table, found, lang = self.table, self.found, self.lang
        labels = {side: side_name(table.state, self.called, side, lang) for side in table.seating.sides}
        draw = partial(draw_chances, found.chances, labels, [point.turn for point in found.turning_points], lang=lang)
        leaders = [max(chances, key=chances.__getitem__) for chances in found.chances[1:]]
        ahead = ", ".join(f"{lang.side(side)} {leaders.count(side)}" for side in labels)
        alt = lang.say("Each side's estimated chance of winning, turn by turn. Turns ahead: {ahead}.", ahead=ahead)
        lines = [
            lang.say("**Skill and luck**, in points of the chance of winning"),
            *(self._totals(seat) for seat in table.seating.seats),
            lang.say("**The turns that mattered most**"),
            *(self._swing(number) for number in range(1, len(found.turning_points) + 1)),
            self._caveat(),
        ]
        players = [
            self._button(lang.say("Costliest: {name}", name=self.called[seat - 1]), seat * _PAGES_A_SEAT + 1)
            for seat in table.seating.seats
            if found.costliest(seat)
        ]
        rows = [players, self._turning_buttons(0), missed_wins.buttons(table, lang)]
        return Screen("\n".join(lines), rows, [Attachment("chances.png", draw, alt)])

    def turning_point(self, number: int, suggested: bool) -> Screen:
        point = self.found.turning_points[number - 1]
        lead = [self._swing(number), self._causes(point)]
        return self._decision(point.play, number, suggested, lead, self._turning_buttons(number))

    def costly(self, seat: Seat, number: int, suggested: bool) -> Screen:
        lang, costliest, first = self.lang, self.found.costliest(seat), seat * _PAGES_A_SEAT
        lines, others = [self._totals(seat)], [self._button(lang.say("Chart"), 0)]
        for n, play in enumerate(costliest, 1):
            label = f"{n}. {self._occasion(play)}"
            cost = f"{self._occasion(play)}: {_signed(-self.found.decisions[play].cost)}"
            lines.append(f"{n}. **{cost}**" if n == number else f"{n}. {cost}")
            others += [] if n == number else [self._button(label, first + n)]
        return self._decision(costliest[number - 1], first + number, suggested, [*lines, ""], others)

    def _decision(self, play: int, page: int, suggested: bool, lead: list[str], others: Sequence[Button]) -> Screen:
        """One decision, as it was played or as the computer would have made it."""
        table, lang, step, decision = self.table, self.lang, self.line[play], self.found.decisions[play]
        before, view = self._before(play), replace(View.of(table, lang, step.entry.seq), marked=step.events)
        lines, banner = [*lead, *story.tell(table, [step], lang)], lang.say("As played")
        if decision.cost < SLIP:
            lines.append(lang.say("The computer finds no better move."))
            buttons = [study_buttons.try_moves(table, step.entry.seq - 1, lang)]
        else:
            played, possible = round(100 * decision.chance), round(100 * (decision.chance + decision.cost))
            gain = lang.say("Chance of winning: {possible}% instead of {played}%.", possible=possible, played=played)
            lines += [_advice(before, decision.best, lang), gain]
            flip = lang.say("Show what was played") if suggested else lang.say("Show the computer's move")
            press = Press(ReviewAction.ANALYSIS, table.game.id, page, "" if suggested else "suggested")
            try_it = lang.say("Try it in the sandbox")
            buttons = [
                Button(flip, press, ButtonStyle.primary),
                study_buttons.try_moves(table, step.entry.seq - 1, lang, decision.best, try_it),
            ]
            if suggested:
                best = decision.best
                state, events = until_roll(before, best) if isinstance(best, Turn) else apply(before, best)
                view, banner = replace(view, state=state, marked=events), lang.say("The computer's move")
        board = position.picture(view, lang, (), banner)
        return Screen("\n".join([*lines, self._caveat()]), [buttons, others], [board])

    def _before(self, play: int) -> State:
        return self.table.history.state_at(self.line[play].entry.seq - 1)

    def _occasion(self, play: int) -> str:
        in_round = self._before(play).round
        match self.found.decisions[play].best:
            case LayDisc():
                return self.lang.say("Round {round}, disc", round=in_round)
            case Turn():
                return self.lang.say("Round {round}, turn", round=in_round)
            case NameCrowns():
                return self.lang.say("Round {round}, crowns", round=in_round)

    def _totals(self, seat: Seat) -> str:
        name, choices, dice = plain(self.called[seat - 1]), -self.found.cost(seat), self.found.luck(seat)
        return self.lang.say(
            "{name}: choices {choices}, dice {dice}", name=name, choices=_signed(choices), dice=_signed(dice)
        )

    def _swing(self, number: int) -> str:
        point = self.found.turning_points[number - 1]
        decision = self.found.decisions[point.play]
        return self.lang.say(
            "**{number}. Turn {turn}** (round {round}), by {name}: {before}% → {after}%",
            number=number,
            turn=point.turn,
            round=self._before(point.play).round,
            name=story.names_at(self.table, self.line[point.play].entry.seq, self.lang)[decision.seat - 1],
            before=round(100 * point.before),
            after=round(100 * point.after),
        )

    def _causes(self, point: TurningPoint) -> str:
        """What a swing is made of. The parts add up as they are shown, in whole points."""
        decision = self.found.decisions[point.play]
        choice, dice = round(-100 * decision.cost), round(100 * decision.luck)
        rest = round(100 * point.after) - round(100 * point.before) - choice - dice
        parts = {"choice": _signed(choice / 100), "dice": _signed(dice / 100)}
        if not rest:
            return self.lang.say("Choice {choice}, dice {dice}.", **parts)
        return self.lang.say(
            "Choice {choice}, dice {dice}, and {rest} from the discs or what the computer had not foreseen.",
            rest=_signed(rest / 100),
            **parts,
        )

    def _turning_buttons(self, shown: int) -> list[Button]:
        labels = [self.lang.say("Chart")]
        for number, point in enumerate(self.found.turning_points, 1):
            labels.append(self.lang.say("{number}. Turn {turn}", number=number, turn=point.turn))
        return [self._button(label, page) for page, label in enumerate(labels) if page != shown]

    def _button(self, label: str, page: int) -> Button:
        return Button(label, Press(ReviewAction.ANALYSIS, self.table.game.id, page))

    def _caveat(self) -> str:
        return small(self.lang.say("This is the computer's estimate, not a fact."))


def _advice(before: State, best: Move, lang: Language) -> str:
    match best:
        case LayDisc():
            return lang.say("**The computer would have laid** disc {disc}.", disc=best.number)
        case NameCrowns():
            return lang.say("**The computer would have named** {clans}.", clans=Paladins.of(best.clans))
        case Turn():
            return lang.say(
                "**The computer would have sent** {paladins}; Emperor {outcome}.",
                paladins=forecasts.spelled(before, best.placements, lang),
                outcome=forecasts.stop_line(stops(before, best.placements)[best.steps - 1], None, lang),
            )


def _signed(change: float) -> str:
    """In whole points."""
    points = round(100 * change)
    return f"{points:+}".replace("-", "−") if points else "0"
