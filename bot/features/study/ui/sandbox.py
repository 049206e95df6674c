"""``/carolus learn sandbox``, **Try moves**, and the taps in a sandbox."""

from bot.features.study.model import Line
from bot.features.study.services import sandboxes
from bot.features.study.services.sandboxes import Sandbox
from bot.features.study.ui import notes, sandbox_screens, trying
from bot.features.study.ui.actions import StudyAction
from bot.features.study.ui.sandbox_screens import Control
from bot.game.refusals import NoGameError
from bot.game.table import NotStartedError
from bot.services import past_games
from bot.ui.interaction.call import Call
from bot.ui.messages.button_ids import Press
from bot.ui.messages.screens import Screen
from bot.values.rows import GameId
from rules import read_move
from rules.notation import read_faces


async def command(call: Call, game: GameId | None, players: int | None) -> Screen:
    if players and not game:
        return await _show(call, await sandboxes.open_fresh(call.repository, call.caller, players))
    try:
        table = await past_games.latest(call.repository, call.caller, game)
        sandbox = await sandboxes.open_at(call.repository, call.caller, table)
    except (NoGameError, NotStartedError):
        return sandbox_screens.fresh_set_ups(await sandboxes.last_fresh(call.repository, call.caller), call.lang)
    return await _show(call, sandbox)


async def press_try(call: Call, press: Press) -> Screen:
    move = read_move(press.argument).move if press.argument else None
    return await _show(
        call, await sandboxes.open_at(call.repository, call.caller, await call.look(), press.version, move)
    )


async def press_fresh(call: Call, press: Press) -> Screen:
    return await command(call, None, int(press.argument))


async def press_within(call: Call, press: Press) -> Screen:
    """A button of the panel, one of the sandbox's own, or the note's form."""
    key, inner = press.unwrapped()
    sandbox_id, control, faces, *_ = [*key.split("/"), "", ""]
    noted = inner is not None and inner.action == StudyAction.NOTED
    if noted:
        await notes.save(call, press)
    sandbox = await sandboxes.get(call.repository, call.caller, int(sandbox_id))
    if noted or control == Control.SHOW:
        return await _show(call, sandbox)
    if press.version != sandbox.stored.version:
        stale = call.lang.say("That button was for an earlier position, so nothing changed.")
        return (await _show(call, sandbox)).under(stale)
    result = await (_tapped(call, sandbox, inner) if inner else _controlled(call, sandbox, Control(control), faces))
    if isinstance(result, Screen):
        return result
    return await _show(call, await sandboxes.save(call.repository, sandbox, result))


async def _tapped(call: Call, sandbox: Sandbox, press: Press) -> Screen | Line:
    if sandbox_screens.begins_the_move(press):
        return await _show(call, sandbox)
    result = await trying.tapped(call, sandbox.table, sandbox_screens.view(sandbox, call.lang), press)
    if isinstance(result, Screen):
        return sandbox_screens.mid_move(sandbox, result, call.lang)
    return sandbox.line.after(result)


async def _controlled(call: Call, sandbox: Sandbox, control: Control, faces: str) -> Screen | Line:
    line, index = sandbox.line, sandbox.line.last_roll()
    match control:
        case Control.BACK:
            return line.back()
        case Control.CLEAR:
            return line.cut(0)
        case Control.COMPUTER:
            async with call.thinking():
                return await sandboxes.answered(call.repository, call.computers, call.caller, sandbox)
        case Control.ROLL if index is not None:
            return line.cut(index).after(line.plays[index].move)
        case Control.DICE if index is not None:
            chosen = read_faces(faces)
            if len(chosen) < len(line.plays[index].roll):
                return sandbox_screens.choosing_dice(sandbox, index, chosen, call.lang)
            return line.rolled(index, chosen)
    return await _show(call, sandbox)


async def _show(call: Call, sandbox: Sandbox) -> Screen:
    screen = sandbox_screens.position(sandbox, call.lang)
    return await notes.shown(call.repository, sandbox.table, screen) if sandbox.table else screen
