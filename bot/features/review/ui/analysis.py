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
_LUCKY = 0.15
"""Dice that gave or took less than this in a whole game are called ordinary."""


async def analysis(
    call: Call, game: GameId | None, page: int = 0, *, suggested: bool = False, play: int | None = None
) -> Screen:
    """Page 0 is the chart, 1 to 3 are the turning points, and 21 is the costliest decision of seat 2.

    With ``play``, the page is one that shows the decision with this index, or else the chart.
    """
    table, lang = await past_games.finished(call.repository, call.caller, game), call.lang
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
    for number, point in enumerate(found.turning_points, 1):
        if _shown(point) == play:
            return number
    for seat in {decision.seat for decision in found.decisions}:
        if play in (costliest := found.costliest(seat)):
            return seat * _PAGES_A_SEAT + costliest.index(play) + 1
    return 0


def _shown(point: TurningPoint) -> int:
    """The play on a turning point's page."""
    return point.play if point.slip is None else point.slip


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
        numbers = range(1, len(found.turning_points) + 1)
        lines = [
            lang.say("**The turns that mattered**")
            if numbers
            else lang.say("**No single turn changed the chances much.**"),
            *(self._swing(number) for number in numbers),
            "",
            *(self._totals(seat) for seat in table.seating.seats),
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
        lead, others = [self._swing(number), ""], self._turning_buttons(number)
        if point.slip is not None:
            return self._slip(point.slip, number, suggested, lead, others)
        table, lang, step = self.table, self.lang, self.line[point.play]
        view = replace(View.of(table, lang, step.entry.seq), marked=step.events)
        text = "\n".join([*lead, *story.tell(table, [step], lang), self._caveat()])
        rows = [[study_buttons.try_moves(table, step.entry.seq - 1, lang)], others]
        return Screen(text, rows, [position.picture(view, lang, (), lang.say("As played"))])

    def costly(self, seat: Seat, number: int, suggested: bool) -> Screen:
        lang, costliest, first = self.lang, self.found.costliest(seat), seat * _PAGES_A_SEAT
        name = plain(self.called[seat - 1])
        lines = [lang.say("**Costliest choices: {name}**", name=name)]
        others = [self._button(lang.say("Chart"), 0)]
        for n, play in enumerate(costliest, 1):
            occasion, points = self._occasion(play), round(100 * self.found.decisions[play].cost)
            cost = lang.say("{choice}: cost {points} points", choice=occasion, points=points)
            lines.append(f"{n}. **{cost}**" if n == number else f"{n}. {cost}")
            others += [] if n == number else [self._button(f"{n}. {occasion}", first + n)]
        lines += [small(lang.say("Points of the chance of winning: from 60% to 50% is 10.")), ""]
        return self._slip(costliest[number - 1], first + number, suggested, lines, others)

    def _slip(self, play: int, page: int, suggested: bool, lead: list[str], others: Sequence[Button]) -> Screen:
        """A costly decision, as it was played or as the computer would have made it."""
        table, lang, step, best = self.table, self.lang, self.line[play], self.found.decisions[play].best
        before, view = self._before(play), replace(View.of(table, lang, step.entry.seq), marked=step.events)
        banner, flip = lang.say("As played"), lang.say("Show the computer's move")
        if suggested:
            state, events = until_roll(before, best) if isinstance(best, Turn) else apply(before, best)
            view = replace(view, state=state, marked=events)
            banner, flip = lang.say("The computer's move"), lang.say("Show what was played")
        press = Press(ReviewAction.ANALYSIS, table.game.id, page, "" if suggested else "suggested")
        buttons = [
            Button(flip, press, ButtonStyle.primary),
            study_buttons.try_moves(table, step.entry.seq - 1, lang, best, lang.say("Try it in the sandbox")),
        ]
        lines = [*lead, *story.tell(table, [step], lang), _advice(before, best, lang), self._caveat()]
        return Screen("\n".join(lines), [buttons, others], [position.picture(view, lang, (), banner)])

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
        lang, luck = self.lang, self.found.luck(seat)
        slips = sum(each.seat == seat and each.cost >= SLIP for each in self.found.decisions)
        choices = (
            lang.plural("{n} costly choice", "{n} costly choices", slips) if slips else lang.say("no costly choice")
        )
        if abs(luck) < _LUCKY:
            dice = lang.say("ordinary dice")
        else:
            dice = lang.say("lucky dice") if luck > 0 else lang.say("unlucky dice")
        return f"**{plain(self.called[seat - 1])}**: {choices} · {dice}"

    def _swing(self, number: int) -> str:
        """The turn's one figure, which is the chart's, and its cause in words."""
        point = self.found.turning_points[number - 1]
        swing = self.lang.say(
            "**{number}. Turn {turn}** (round {round}), by {name}, whose chance of winning went {before}% → {after}%",
            number=number,
            turn=point.turn,
            round=self._before(point.play).round,
            name=self._player(point.play),
            before=round(100 * point.before),
            after=round(100 * point.after),
        )
        return f"{swing}\n{self._cause(point)}"

    def _cause(self, point: TurningPoint) -> str:
        lang = self.lang
        if point.by_dice:
            return lang.say("The roll was lucky.") if point.after > point.before else lang.say("The roll was unlucky.")
        if point.slip is None:
            return lang.say("The computer had not seen this coming.")
        name = self._player(point.slip)
        match self.found.decisions[point.slip].best:
            case LayDisc():
                return lang.say("Before it, {name} could have laid a better disc.", name=name)
            case Turn():
                return lang.say("{name} could have played a better turn.", name=name)
            case NameCrowns():
                return lang.say("{name} could have used the crowns better.", name=name)

    def _player(self, play: int) -> str:
        seat = self.found.decisions[play].seat
        return story.names_at(self.table, self.line[play].entry.seq, self.lang)[seat - 1]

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
