"""Planning the next disc. Every tap saves the plan so far."""

from dataclasses import replace

from discord import ButtonStyle

from bot.game import disc_plans
from bot.game.disc_plans import Plan
from bot.game.table import Table
from bot.ui.board import position
from bot.ui.interaction.call import Call
from bot.ui.messages.button_ids import Action, Press
from bot.ui.messages.screens import Button, Screen
from bot.ui.typed.plans import MOST_ANSWERS, read_plans
from bot.ui.wording.markup import small
from bot.ui.wording.refusals import WordedError
from render.words.language import Language
from rules import Seat, State
from rules.engine import layable, next_disc_round, next_hand
from rules.pieces import DISCS

_ORDERING, _ANSWERING, _KEEPING, _LOOKING = "order", "answer", "keep", "look"


def post_button(table: Table, lang: Language) -> list[Button]:
    """One for a post, while anybody has a disc left to plan. It opens the plan of whoever taps it."""
    if not any(next_disc_round(table.state, seat) for seat in table.humans()):
        return []
    return [Button(lang.say_as("button", "Plan"), Press(Action.PLAN, table.game.id, argument=_LOOKING))]


def offer(table: Table, lang: Language) -> Screen | None:
    """Straight after a turn, one tap plans the next disc."""
    chair = table.own_chair
    if not chair or not next_disc_round(table.state, chair.seat) or len(next_hand(table.state, chair.seat)) < 2:
        return None
    if (plan := Plan.read(chair.plan)).kept:
        return Screen(
            small(lang.say("Your plan stands: {plan}.", plan=written(plan, lang))), [post_button(table, lang)]
        )
    if chair.plan or len(table.humans()) < 2:
        return None
    rows = _screen(table, Plan(), _ORDERING, lang).rows
    return Screen(small(lang.say("Save everyone a wait: plan your next disc now. It stays secret.")), rows)


def with_kept_plan(table: Table, screen: Screen, lang: Language) -> Screen:
    """A screen that asks for a disc, with the way to a kept plan that did not lay it."""
    if not disc_plans.is_overtaken(table):
        return screen
    return screen.plus(Button(lang.say_as("button", "Plan"), Press(Action.PLAN, table.game.id, argument=_LOOKING)))


def _overtaken(table: Table, lang: Language) -> Screen:
    """The kept plan, above the discs that are due."""
    plan = written(Plan.read(table.player().plan), lang)
    line = lang.say("Your plan is **{plan}**. It has no disc that you may lay now, so lay one yourself.", plan=plan)
    clear = Button(lang.say("Clear plan"), _press(table, table.state.round, Plan(), _ORDERING))
    return position.current(table, lang).under(line).plus(clear)


def _cleared(table: Table, lang: Language) -> Screen:
    return position.current(table, lang).under(lang.say("Your plan is cleared."))


async def command(call: Call, discs: str | None) -> Screen:
    async with call.change() as table:
        if disc_plans.is_overtaken(table):
            if discs is None:
                return _overtaken(table, call.lang)
            if read_plans(discs) == [Plan()]:
                disc_plans.save(table, Plan(), table.state.round)
                return _cleared(table, call.lang)
        if discs is not None:
            round_, found = disc_plans.planned_round(table), read_plans(discs)
            answering = any(plan.answers and not plan.kept for plan in found)
            if answering and not disc_plans.answerable(table.state, table.player().seat):
                raise WordedError(
                    call.lang.say(
                        "You lay before every opponent in round {round}, so there is no disc to answer and "
                        "nothing changed. Give an order of preference, such as `3 1 5`.",
                        round=round_,
                    )
                )
            if len(found) > 1:
                return _which(table, found, round_, call.lang)
            disc_plans.save(table, found[0], round_)
        return _screen(table, disc_plans.stored(table), _ORDERING, call.lang)


def _which(table: Table, found: list[Plan], round_: int, lang: Language) -> Screen:
    presses = {written(plan, lang): _press(table, round_, plan, _ORDERING) for plan in found}
    lines = [lang.say("That can be read in more than one way. Which do you mean?"), *(f"• {w}" for w in presses)]
    return Screen("\n".join(lines), [[Button(words, press, ButtonStyle.primary)] for words, press in presses.items()])


async def press_plan(call: Call, press: Press) -> Screen:
    """A plan outlives the others' moves, so its buttons are for a round and not for a position."""
    mode, _, text = press.argument.partition(" ")
    if mode == _LOOKING:
        table = await call.look()
        if disc_plans.is_overtaken(table):
            return _overtaken(table, call.lang)
        return _screen(table, disc_plans.stored(table), _ORDERING, call.lang)
    async with call.change() as table:
        due = disc_plans.is_overtaken(table)
        disc_plans.save(table, Plan.read(text), press.version)
    return _cleared(table, call.lang) if due else _screen(table, Plan.read(text), mode, call.lang)


def _press(table: Table, round_: int, plan: Plan, mode: str) -> Press:
    return Press(Action.PLAN, table.game.id, round_, f"{mode} {plan}")


def _screen(table: Table, plan: Plan, mode: str, lang: Language) -> Screen:
    seat, round_ = table.player().seat, disc_plans.planned_round(table)
    held = next_hand(table.state, seat)
    hand, possible = (DISCS, DISCS) if plan.kept else (held, disc_plans.answerable(table.state, seat))
    unanswered = [disc for disc in possible if disc not in dict(plan.answers) and len(plan.answers) < MOST_ANSWERS]

    def button(label: str, to: Plan, then: str, style: ButtonStyle = ButtonStyle.primary) -> Button:
        return Button(label, _press(table, round_, to, then), style)

    extras = []
    if mode == _ANSWERING and unanswered:
        theirs = unanswered[0]
        prompt = lang.say("**If your opponent lays {disc}, you lay:**", disc=theirs)
        answered = {own: replace(plan, answers=(*plan.answers, (theirs, own))) for own in layable(hand, [theirs])}
        choices = [button(lang.say("Answer {n}", n=own), more, _ANSWERING) for own, more in answered.items()]
    else:
        left = [disc for disc in hand if disc not in plan.order]
        prompt = lang.say("Tap a further choice, in case that is taken.") if plan.order else lang.say("Tap a disc.")
        if plan.kept:
            prompt = lang.say("Rank all five discs, and you never have to lay one yourself.")
        choices = [button(lang.say("Plan {n}", n=n), replace(plan, order=(*plan.order, n)), _ORDERING) for n in left]
        if unanswered:
            extras.append(button(lang.say("Answer each disc…"), plan, _ANSWERING, ButtonStyle.secondary))
    if plan != Plan():
        label = lang.say("Only this once") if plan.kept else lang.say("Keep for every round")
        other = plan.once(held) if plan.kept else replace(plan, kept=True)
        extras.append(button(label, other, _KEEPING, ButtonStyle.secondary))
        extras.append(button(lang.say("Clear plan"), Plan(), _ORDERING, ButtonStyle.secondary))
    lines = [
        lang.say("Your plan from round {round} on: **{plan}**.", round=round_, plan=written(plan, lang))
        if plan.kept
        else lang.say("Your plan for round {round}: **{plan}**.", round=round_, plan=written(plan, lang)),
        *([] if plan.kept else _warnings(table.state, seat, plan, lang)),
        *([prompt] if choices else []),
        small(lang.say("Only you can see this. If the plan cannot be followed, you are pinged as usual.")),
    ]
    return Screen("\n".join(lines), [choices, extras])


def _warnings(state: State, seat: Seat, plan: Plan, lang: Language) -> list[str]:
    """Why an answer may never be used."""
    possible, hand, lines = disc_plans.answerable(state, seat), next_hand(state, seat), []
    if never := sorted({theirs for theirs, _ in plan.answers if theirs not in possible}):
        discs = lang.either(never)
        lines.append(
            lang.say("⚠️ You will not have to answer {discs}, so that part of the plan is not used.", discs=discs)
        )
    if same := sorted({own for theirs, own in plan.answers if own not in layable(hand, [theirs])}):
        discs = lang.either(same)
        lines.append(lang.say("⚠️ You may not repeat your opponent's {discs}, so that answer is not used.", discs=discs))
    if plan.answers and state.laying and state.player(seat).laid is not None:
        lines.append(
            lang.say("Answers count only if an opponent lays before you, which this round's discs will decide.")
        )
    return lines


def written(plan: Plan, lang: Language) -> str:
    """In words that ``read_plans`` reads back."""
    parts = [lang.say_as("plan", "{own} against {theirs}", own=own, theirs=theirs) for theirs, own in plan.answers]
    if plan.order:
        *first, order = map(str, plan.order)
        if first:
            order = lang.say_as("plan", "{discs} or else {last}", discs=", ".join(first), last=order)
        parts.append(lang.say_as("plan", "otherwise {order}", order=order) if parts else order)
    if parts and plan.kept:
        parts.append(lang.say_as("plan", "every round"))
    return ", ".join(parts) or lang.say_as("plan", "none yet")
