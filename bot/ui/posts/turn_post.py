"""The post with the board: the opening, each turn, and the close."""

from collections.abc import Sequence
from dataclasses import replace

from discord import ButtonStyle

from bot.game import pings
from bot.game.clocks import deadlines
from bot.game.history import Step
from bot.game.table import Table
from bot.game.telling import GamePost
from bot.ui.board import position
from bot.ui.board.additions import UnderPost
from bot.ui.board.view import View, game_language
from bot.ui.messages.button_ids import Action, Press
from bot.ui.messages.screens import MAX_TEXT, Button, Row, Screen, latest_lines
from bot.ui.play import planning
from bot.ui.table import substitutes
from bot.ui.wording import names, phrases, story
from bot.ui.wording.markup import mention, plain, small
from bot.values.rows import EntryKind, Origin, Person, PostKind, User
from render.words.language import Language
from render.words.status import who_won
from rules import State
from rules.setups import LAST_ROUND
from rules.state import Ending

_ROOM_FOR_MENTIONS = 200


def write(post: GamePost, told: Sequence[Person], added: UnderPost) -> Screen:
    table, happening, lang = post.table, post.happening, game_language(post.table, post.reader)
    state, steps = (
        table.history.state_at(happening.last_seq),
        table.history.between(happening.first_seq, happening.last_seq),
    )
    called = _called(post, told)
    head, foot, rows = _frame(post, state, called, added, lang)
    lines = []
    if happening.first_seq == 0:
        lines = _opening(table, lang)
        foot.append(small(lang.say("Dice check, for after the game: `{hash}`", hash=table.dice.hash)))
    lines += story.tell(table, _without_own(post, _news(steps), called), lang, brief=True)
    lines = [line for line in lines if line != lang.say("Round {round} began.", round=state.round)]  # It is pictured.
    if happening.whom:
        planners = lang.listed(plain(names.of_person(table, table.person(player), lang)) for player in happening.whom)
        lines.append(
            lang.plural(
                "Disc plans were dropped, so {names} must plan again.",
                "Disc plans were dropped, so {names} must plan again.",
                len(happening.whom),
                names=planners,
            )
        )
    lines = latest_lines(lines, MAX_TEXT - _ROOM_FOR_MENTIONS - len(head) - sum(map(len, foot)))
    view = replace(View.of(table, lang, happening.last_seq), names=names.for_pictures(table, None, lang))
    return Screen("\n".join([head, *lines, *foot]), rows, [position.picture(_with_all_turns(view, post, steps), lang)])


def _called(post: GamePost, told: Sequence[Person]) -> User | None:
    """The player to act, if the post is their call."""
    chair = post.table.acting
    return chair.user if chair and chair.person in told and post.kind is PostKind.BOARD and post.is_live_board else None


def _without_own(post: GamePost, steps: Sequence[Step], called: User | None) -> Sequence[Step]:
    """A post's only reader is not told their own moves, unless those are all that a post is for."""
    people = [chair for chair in post.table.chairs if not chair.computer]
    if not (player := post.reader or (people[0].person if len(people) == 1 else None)):
        return steps
    others = [step for step in steps if not (step.is_move and step.entry.player_id == player.id)]
    return others if others or called else steps


def _news(steps: Sequence[Step]) -> list[Step]:
    """Without an import's old moves, and without those that were taken back before they had been posted."""
    takebacks = [step.entry for step in steps if step.entry.kind == EntryKind.TAKEBACK]
    undone = [range(int(entry.body) + 1, entry.seq) for entry in takebacks]
    return [
        step
        for step in steps
        if step.entry.origin != Origin.IMPORT and not (step.is_move and any(step.entry.seq in gone for gone in undone))
    ]


def _with_all_turns(view: View, post: GamePost, steps: Sequence[Step]) -> View:
    """Where a person's turn shares the post with the computer's, the other people are shown what both changed.

    A private game's reader is shown all that the others have changed since their last post.
    """
    table = post.table
    if post.reader:
        theirs = [step for step in _without_own(post, _news(steps), None) if step.is_move]
        several = sum(step.is_turn for step in theirs) > 1
        return replace(view, marked=tuple(event for step in theirs for event in step.events)) if several else view
    turns = [step for step in steps if step.is_turn]
    shared = len(turns) == 2 and turns[1].entry.origin == Origin.COMPUTER and all(step.play for step in steps)
    if not shared or len(table.humans()) < 2:
        return view
    return replace(view, marked=tuple(e for step in steps[steps.index(turns[0]) :] for e in step.events))


def _frame(
    post: GamePost, state: State, called: User | None, added: UnderPost, lang: Language
) -> tuple[str, list[str], list[Row]]:
    """The first line, the lines below the story, and the buttons."""
    table, chair = post.table, post.table.acting
    head = phrases.status(table, lang, state=state)
    if state.result:
        if state.result.reason not in (Ending.TERRITORIES, Ending.ROUNDS):  # The score or the story gives the reason.
            winner = who_won(state, phrases.names(table, table.seating.seats, lang), lang)
            head = f"{winner} {phrases.castles(table, state, lang)}"
        return lang.say("**Game over.** {status}", status=head), [], [_afterwards(table, added, lang), added.lastly]
    if not post.is_live_board or not chair:
        return head, [], [added.on_position]
    # Whoever has lost their seat has no say, and must not get its code.
    unseated = post.reader is not None and post.reader not in (each.person for each in table.chairs)
    stalls, remedies = ([], []) if unseated or post.followed_by(PostKind.GONE) else substitutes.remedies(table, lang)
    if chair.seat not in table.humans():
        return head, stalls, [*remedies, added.on_position]
    advice, asking = position.teaching(table, lang)
    foot = [*added.before_advice, *advice, *map(small, phrases.clock(table, lang)), *stalls, *added.last_lines]
    extras = [
        Button(lang.say("What changed?"), Press.at(table, Action.BRIEFING)),
        *added.on_position,
        *planning.post_button(table, lang),
        *(added.explaining or asking),
    ]
    if called:
        task = phrases.summons(table, state, lang)
        if deadlines.deadline(table) and pings.in_last_stretch(table.game, table.now):
            head = f"{mention(called)} {lang.say('Last call: {task}', task=task)}"
        else:
            head = lang.say("{name}, {task}", name=mention(called), task=task)
    moves, *below = position.move_rows(View.of(table, lang), lang)
    return head, foot, [[*moves, *added.beside_move], *below, extras, *remedies[: 3 - len(below)]]


def _afterwards(table: Table, added: UnderPost, lang: Language) -> list[Button]:
    """A moderator may have put a game in a channel where players cannot open one."""
    rematch = Button(lang.say("Rematch"), Press.at(table, Action.REMATCH), ButtonStyle.success)
    return [
        *([rematch] if table.server.allows(table.game.parent_id or table.game.channel_id) else []),
        *added.afterwards,
        Button(lang.say("Record"), Press.at(table, Action.EXPORT)),
        *added.on_position,
    ]


def _opening(table: Table, lang: Language) -> list[str]:
    drawn = ", ".join(
        f"{plain(names.at(table, seat, 0, lang))} ({lang.side(table.seating.side(seat))})"
        for seat in table.seating.seats
    )
    return [
        lang.say("**The game begins.** Seats: {seats}. {terms}", seats=drawn, terms=phrases.terms(table, lang)),
        _goal(table, lang),
    ]


def _goal(table: Table, lang: Language) -> str:
    castles, rounds = table.seating.castles, table.rules.rounds
    if rounds == LAST_ROUND:
        return lang.say("The first side with {n} castles wins.", n=castles)
    return lang.say(
        "The first side with {n} castles wins, or the one with most after round {round}.", n=castles, round=rounds
    )
