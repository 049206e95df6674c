"""Discs, crowns and confirmed turns, typed or tapped, and the private reply to a move."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from bot.game import drafts, play
from bot.game.table import Table
from bot.ui.board import position
from bot.ui.discord_api import permissions
from bot.ui.interaction.call import Call
from bot.ui.messages.button_ids import Press
from bot.ui.messages.screens import Screen, latest_lines
from bot.ui.play import planning
from bot.ui.table import game_lists
from bot.ui.typed.paladins import read_crowns
from bot.ui.wording import phrases, story
from bot.values.rows import Status
from rules import LayDisc, Move, NameCrowns, Phase, UnreadableError, read_move
from rules.engine import duty
from rules.notation import read_clans


async def played(call: Call, table: Table) -> Screen:
    """What the move did, and the player's next one: in this game, or else in another."""
    screen = _played(call, table)
    return screen if table.callers_move else await game_lists.onward(call, table, screen)


def _played(call: Call, table: Table) -> Screen:
    lang, steps = call.lang, table.history.between(table.new_entries[0].seq, table.game.version)
    lines = latest_lines(story.tell(table, steps, lang), 1000)
    if call.is_at(table) and (obstacle := permissions.obstacle_here(call.interaction, lang)):
        lines.append(lang.say("⚠️ Your move is saved, but cannot be posted yet. {obstacle}", obstacle=obstacle))
    if table.game.status is Status.OVER:
        return Screen("\n".join([*lines, lang.say("**Game over.** {status}", status=phrases.status(table, lang))]))
    if not table.callers_move:
        done = "\n".join([*lines, lang.say("**Done.** {status}", status=phrases.status(table, lang))])
        turn_over = not table.history.state_at(steps[0].entry.seq - 1).laying
        offer = planning.offer(table, lang) if turn_over else None
        return offer.under(done) if offer else Screen(done)
    advice, asking = position.teaching(table, lang)
    lines += [lang.say("**Still your move: {duty}.**", duty=duty(table.state)), *advice]
    screen = position.current(table, lang)
    return replace(screen, text="\n".join(lines), rows=[*screen.rows, asking])


async def disc(call: Call, number: int) -> Screen:
    return await _typed(call, Phase.DISC, lambda table: LayDisc(table.player().seat, number))


async def crowns(call: Call, text: str) -> Screen:
    return await _typed(
        call, Phase.CROWNS, lambda table: NameCrowns(table.player().seat, read_crowns(text, table.state))
    )


def check_typed(table: Table, phase: Phase, meanings: Callable[[], Sequence[Move]]) -> None:
    """A repeat is named first, then a move out of turn, and only then text that cannot be read."""
    try:
        play.check_repeat(table, meanings())
    except UnreadableError:
        play.mover(table, phase)
        raise
    play.mover(table, phase)


async def _typed(call: Call, phase: Phase, read: Callable[[Table], Move]) -> Screen:
    async with call.change() as table:
        check_typed(table, phase, lambda: [read(table)])
        play.make(table, read(table))
    return await played(call, table)


async def press_disc(call: Call, press: Press) -> Screen:
    return await _pressed(call, lambda table: LayDisc(table.player().seat, int(press.argument)))


async def press_confirm(call: Call, press: Press) -> Screen:
    return await _pressed(call, lambda _: read_move(press.argument).move)


async def press_crowns(call: Call, press: Press) -> Screen:
    """A private button holds all the clans named so far. The post's hold one each, and add it to the draft."""
    named = read_clans(press.argument) if press.argument else ()
    async with call.change() as table:
        if len(named) == 1:
            drafts.add_crown(table, named[0])
        else:
            drafts.name_crowns(table, named)
    return await played(call, table) if table.new_entries else position.current(table, call.lang)


async def _pressed(call: Call, read: Callable[[Table], Move]) -> Screen:
    async with call.change() as table:
        play.make(table, read(table))
    return await played(call, table)
