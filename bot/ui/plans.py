"""Planning the next disc. Every tap saves the plan so far."""

import re

from discord import ButtonStyle

from bot.tables import plans
from bot.tables.plans import Plan
from bot.tables.table import Table
from bot.ui.desk import Call
from bot.ui.markup import small
from bot.ui.presses import Action, Press
from bot.ui.screens import Button, Screen
from rules import UnreadableError
from rules.engine import layable, next_disc_round, next_hand
from rules.wording import listed

_ORDERING, _ANSWERING = "order", "answer"


def read_plan(text: str) -> Plan:
    """``3 1 5`` or ``315`` is an order; ``1>2`` and ``if 1 then 2`` are answers."""
    typed = text.lower().strip(" .")
    if typed in ("none", "off", "clear", "no"):
        return Plan()
    answer = r"if\s*([1-5])[\s,]*(?:then|lay|play)?\s*([1-5])|([1-5])\s*(?:->|=>|[>:=→])\s*([1-5])"
    answers = {int(a or c): int(b or d) for a, b, c, d in re.findall(answer, typed)}
    rest = re.sub(r"then|else|otherwise|or|and|[\s,;/-]", "", re.sub(answer, " ", typed))
    if not re.fullmatch("[1-5]*", rest) or not (rest or answers):
        raise UnreadableError("Write discs in order of preference, such as 3 1 5, or answers, such as: if 1 then 2")
    return Plan(tuple(dict.fromkeys(map(int, rest))), tuple(answers.items()))


def offer(table: Table) -> Screen | None:
    """Straight after a turn, one tap plans the next disc."""
    chair = table.own_chair
    if not chair or not next_disc_round(table.state, chair.seat) or len(next_hand(table.state, chair.seat)) < 2:
        return None
    if chair.plan or len(table.humans()) < 2:
        return None
    rows = _screen(table, Plan(), _ORDERING).rows
    return Screen(small("Save everyone a wait: plan your next disc now. It stays secret."), rows)


async def command(call: Call, discs: str | None) -> Screen:
    async with call.change() as table:
        if discs is not None:
            plans.save(table, read_plan(discs), plans.planned_round(table))
        return _screen(table, plans.stored(table), _ORDERING)


async def press_plan(call: Call, press: Press) -> Screen:
    """A plan outlives the others' moves, so its buttons carry the round in place of the version."""
    mode, _, text = press.argument.partition(" ")
    async with call.change(press.game) as table:
        plans.save(table, Plan.read(text), press.version)
    return _screen(table, Plan.read(text), mode)


def _screen(table: Table, plan: Plan, mode: str) -> Screen:
    seat, round_ = table.player().seat, plans.planned_round(table)
    hand = next_hand(table.state, seat)
    unanswered = [disc for disc in plans.answerable(table.state, seat) if disc not in dict(plan.answers)]

    def button(label: str, to: Plan, then: str, style: ButtonStyle = ButtonStyle.secondary) -> Button:
        return Button(label, Press(Action.PLAN, table.game.id, round_, f"{then} {to}"), style)

    extras = []
    if mode == _ANSWERING and unanswered:
        theirs = unanswered[0]
        prompt = f"**If your opponent lays {theirs}, you lay:**"
        answered = {own: Plan(plan.order, (*plan.answers, (theirs, own))) for own in layable(hand, [theirs])}
        choices = [button(f"Answer {own}", more, _ANSWERING, ButtonStyle.primary) for own, more in answered.items()]
    else:
        left = [disc for disc in hand if disc not in plan.order]
        prompt = "Tap a further choice, in case that is taken." if plan.order and left else "Tap a disc." * bool(left)
        choices = [
            button(f"Plan {n}", Plan((*plan.order, n), plan.answers), _ORDERING, ButtonStyle.primary) for n in left
        ]
        extras = [button("Answer each disc…", plan, _ANSWERING)] if unanswered else []
    if plan != Plan():
        extras.append(button("Clear plan", Plan(), _ORDERING))
    note = small("Only you can see this. If the plan cannot be followed, you are pinged as usual.")
    return Screen(f"Your plan for round {round_}: **{_words(plan)}**.\n{prompt}\n{note}", [choices, extras])


def _words(plan: Plan) -> str:
    parts = [f"{own} against {theirs}" for theirs, own in plan.answers]
    if plan.order:
        parts.append("otherwise " * bool(parts) + listed(plan.order, "or else"))
    return ", ".join(parts) or "none yet"
