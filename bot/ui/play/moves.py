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
from bot.ui.play import deciding, planning
from bot.ui.table import game_lists
from bot.ui.typed.paladins import read_crowns
from bot.ui.wording import phrases, story
from bot.values.rows import Status
from render.words.language import Language
from rules import LayDisc, Move, NameCrowns, Phase, State, UnreadableError, read_move
from rules.engine import duty
from rules.notation import read_clans


async def played(call: Call, table: Table) -> Screen:
    """What the move did, and the player's next one: in this game, or else in another."""
    lang, first = call.lang, table.new_entries[0].seq
    table = await _after_computers_discs(call, table)
    steps, lines = table.history.between(first, table.game.version), []
    if call.is_at(table) and (obstacle := permissions.obstacle_here(call.interaction, lang)):
        lines.append(lang.say("⚠️ Your move is saved, but cannot be posted yet. {obstacle}", obstacle=obstacle))
    if table.callers_move and table.state.phase is Phase.TURN:
        return (await deciding.screen(call, table)).under("\n".join([*lines, _discs_down(table.state, lang)]))
    lines = [*latest_lines(story.tell(table, steps, lang), 1000), *lines]
    if not table.callers_move:
        return await game_lists.onward(call, table, _finished(table, first, lines, lang))
    lines += [lang.say("**Still your move: {duty}.**", duty=duty(table.state)), *position.teaching(table, lang)[0]]
    return replace(await deciding.screen(call, table), text="\n".join(lines))


async def _after_computers_discs(call: Call, table: Table) -> Table:
    """The table once they are down, if the first turn is then the player's. No post calls them to it."""
    if not play.only_computers_lay(table):
        return table
    await call.working(call.lang.say("The computer is thinking…"))
    await call.computers.finish_laying(table.game.id)
    later = await call.repository.look(call.caller, table.game.id)
    return later if later.callers_move and later.state.phase is Phase.TURN and not later.state.done else table


def _discs_down(state: State, lang: Language) -> str:
    others = lang.listed(state.player(seat).laid for seat in state.order if seat != state.to_act)
    return lang.say("**Still your move: disc {own} against {others}.**", own=state.actor.laid, others=others)


def _finished(table: Table, first: int, lines: Sequence[str], lang: Language) -> Screen:
    """For a move that passes play on, or ends the game. ``first`` is its entry in the log."""
    if table.game.status is Status.OVER:
        return Screen("\n".join([*lines, lang.say("**Game over.** {status}", status=phrases.status(table, lang))]))
    done = "\n".join([*lines, lang.say("**Done.** {status}", status=phrases.status(table, lang))])
    offer = None if table.history.state_at(first - 1).laying else planning.offer(table, lang)
    return offer.under(done) if offer else Screen(done)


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
    repeated = False
    async with call.change() as table:
        if len(named) == 1:
            repeated = not drafts.add_crown(table, named[0])
        else:
            drafts.name_crowns(table, named)
    if table.new_entries:
        return await played(call, table)
    screen = position.current(table, call.lang)
    if repeated:
        return screen.under(call.lang.say("You have named {clan} already. For another, tap it here.", clan=named[0]))
    return screen


async def _pressed(call: Call, read: Callable[[Table], Move]) -> Screen:
    async with call.change() as table:
        play.make(table, read(table))
    return await played(call, table)
