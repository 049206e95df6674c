"""Stepping through a game, turn by turn."""

from dataclasses import replace

from discord import ButtonStyle

from bot.features.review.ui.actions import ReviewAction
from bot.features.study.ui import study_buttons
from bot.services import past_games
from bot.ui.board import position
from bot.ui.board.view import View
from bot.ui.interaction.call import Call
from bot.ui.messages.button_ids import Press
from bot.ui.messages.screens import Button, Screen, latest_lines
from bot.ui.wording import phrases, story
from bot.ui.wording.markup import plain
from bot.values.rows import GameId


async def history(call: Call, game: GameId | None, turn: int | None = None) -> Screen:
    """A page for the set-up and for each turn, with the discs before it and its crowns."""
    table = await past_games.latest(call.repository, call.caller, game)
    turns = table.history.turns()
    last = len(turns)
    turn = max(0, min(last, 0 if turn is None else turn))
    steps = turns[turn - 1] if turn else []
    place = call.lang.say("turn {turn} of {last}", turn=turn, last=last) if turn else call.lang.say("the set-up")
    lines = [f"**{plain(phrases.title(table, call.lang))}** · {place}"]
    lines += latest_lines(story.tell(table, steps, call.lang), 1200) + (
        [phrases.status(table, call.lang)] if turn == last else []
    )
    targets = [
        ("first", call.lang.say("First"), 0),
        ("back", call.lang.say("Back"), turn - 1),
        ("next", call.lang.say("Next"), turn + 1),
        ("last", call.lang.say("Last"), last),
    ]
    buttons = [
        Button(
            label,
            Press(ReviewAction.HISTORY, table.game.id, to, way),
            ButtonStyle.primary if way == "next" else ButtonStyle.secondary,
        )
        for way, label, to in targets
        if 0 <= to <= last and to != turn
    ]
    seq = steps[-1].entry.seq if steps else 0
    events = [event for step in steps for event in step.events]
    board = position.picture(
        replace(View.of(table, call.lang, seq), marked=tuple(events)),
        call.lang,
        (),
        call.lang.say("After turn {turn} of {last}", turn=turn, last=last) if turn else call.lang.say("The set-up"),
    )
    return Screen("\n".join(lines), [buttons, [study_buttons.try_moves(table, seq, call.lang)]], [board])


async def press_history(call: Call, press: Press) -> Screen:
    return await history(call, press.game, press.version)
