"""The public messages, written from an outbox row at the moment when it is sent."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.store.rows import PostKind, Status, User
from bot.tables.motions import Question, agreed, awaited
from bot.tables.posting import Due
from bot.tables.table import Table
from bot.ui import help as guide
from bot.ui import lobby, motions, phrases, position
from bot.ui.markup import mention, small
from bot.ui.presses import Action, Press
from bot.ui.screens import MAX_TEXT, Button, Row, Screen, latest_lines


@dataclass(frozen=True, slots=True)
class Letter:
    """A message, and the only users whom it may notify."""

    screen: Screen
    pings: Sequence[User] = ()


def write(due: Due) -> Letter | None:
    """None if the post has been overtaken, and there is nothing left to say."""
    table, post = due.table, due.post
    match post.kind:
        case PostKind.LOBBY:
            return _lobby(due)
        case PostKind.BOARD | PostKind.PICTURE:
            return _board(due)
        case PostKind.MOTION:
            question = Question.read(post.detail)
            still_open = post.last_seq == table.game.version and agreed(table, question)
            return Letter(motions.post(table, question), table.users(awaited(table, question))) if still_open else None
        case PostKind.DECLINED:
            return Letter(Screen(f"The request to {motions.wish(table, Question.read(post.detail))} was declined."))


def _lobby(due: Due) -> Letter | None:
    table = due.table
    if table.game.lobby_message is None:
        invitees = table.users(chair.seat for chair in table.chairs if chair.kept)
        return Letter(lobby.post(table), invitees) if table.game.status is Status.LOBBY else None
    return None if any(later.kind is PostKind.LOBBY for later in due.later) else Letter(lobby.post(table))


def _board(due: Due) -> Letter:
    table, post = due.table, due.post
    if table.replayed is None:
        over = table.game.status is Status.OVER
        return Letter(
            Screen(
                "This game's stored log is damaged. " + ("It has been ended." if over else "`/carolus end` ends it.")
            )
        )
    state, steps = table.history.state_at(post.last_seq), table.history.between(post.first_seq, post.last_seq)
    story = [*(_opening(table) if post.first_seq == 0 else []), *phrases.story(table, steps)]
    head, foot, pings = phrases.status(table, state), [], []
    rows: list[Row] = []
    if state.result:
        # Whoever made the last move has seen the result.
        ender = steps[-1].entry.player_id if steps else None
        pings = table.users(chair.seat for chair in table.chairs if chair.person and chair.person.id != ender)
        head = " ".join([*map(mention, pings), f"**Game over.** {head}"])
        foot = [small(f"The dice's secret was `{table.game.secret.hex()}`. `/carolus export` gives the record.")]
    elif due.current and (chair := table.acting) and chair.user:
        if post.kind is PostKind.BOARD:
            head, pings = f"{mention(chair.user)} {phrases.summons(table, state)}", [chair.user]
        foot = position.move_advice(state)
        extras = [Button("What changed?", Press.at(table, Action.BRIEFING))]
        if not any(
            step.is_turn and chair.person and step.entry.player_id == chair.person.id for step in table.history.steps
        ):
            foot.append(small("First turn? `/carolus help` teaches the game in a few pictures."))
            extras.append(guide.button("How to play"))
        rows = [position.move_buttons(table), extras]
    story = latest_lines(story, MAX_TEXT - 100 - len(head) - sum(map(len, foot)))
    marked = position.last_turn(table, post.last_seq)
    return Letter(Screen("\n".join([head, *story, *foot]), rows, [position.picture(table, state, marked)]), pings)


def _opening(table: Table) -> list[str]:
    seats = ", ".join(f"{phrases.name(table, seat)} ({table.seating.side(seat)})" for seat in table.seating.seats)
    return [
        f"**The game begins.** Seats by lot: {seats}. {phrases.house_rules(table.rules)}",
        small(f"The dice are fixed by a secret whose SHA-256 is `{table.dice.hash}`."),
    ]
