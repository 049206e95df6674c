"""``/carolus me block``, and the button that leads to it from a private game's closing post."""

from collections.abc import Mapping

from discord import ButtonStyle

from bot.features.club.services import blocking
from bot.features.club.ui.actions import ClubAction
from bot.game.refusals import TableError
from bot.game.table import Table
from bot.services.repository import Repository
from bot.ui.board.additions import UnderPost
from bot.ui.interaction.call import Call
from bot.ui.messages.button_ids import Press
from bot.ui.messages.screens import Button, Menu, Option, Screen, latest_lines
from bot.ui.wording.markup import moment, plain
from bot.ui.wording.names import told_apart
from bot.ui.wording.refusals import WordedError
from bot.values.blocks import Block
from bot.values.rows import PlayerId, User
from render.words.language import Language

_IN_A_MENU = 25
_ROOM_FOR_NAMES = 1200


async def under_post(_: Repository, table: Table, _seq: int, lang: Language) -> UnderPost:
    players = {stint.player for seat in table.seating.seats for stint in table.stints(seat) if stint.player}
    if not table.game.private or len(players) < 2:
        return UnderPost()
    return UnderPost(lastly=[Button(lang.say("Block a player"), Press(ClubAction.WHOM_TO_BLOCK, table.game.id))])


async def block(call: Call, other: User | None) -> Screen:
    """With nobody named, it gives the list."""
    if other is None:
        return await _list(call)
    await blocking.block(call.repository, call.caller.user, other)
    return Screen(
        call.lang.say(
            "You have blocked {name}, who is not told. No seek, lobby or invitation brings you two together from now "
            "on. A game that you share goes on. `/carolus me block` lists your blocks, and lifts them.",
            name=plain(other.name),
        )
    )


async def press_whom(call: Call, press: Press) -> Screen:
    lang, met = call.lang, await blocking.strangers(call.repository, call.caller.user, press.game)
    if not met:
        return (await _list(call)).under(lang.say("That game has nobody left whom you could block."))
    called = told_apart(met.values())
    buttons = [
        Button(lang.say("Block {name}", name=called[user]), _blocks(player), ButtonStyle.danger)
        for player, user in list(met.items())[:5]
    ]
    return Screen(_what_it_does(lang), [buttons])


async def press_block(call: Call, press: Press) -> Screen:
    """Only someone whom the caller has met, so that no number leads to anyone else's name."""
    met = await blocking.strangers(call.repository, call.caller.user)
    if other := met.get(PlayerId(int(press.picked or press.argument))):
        return await block(call, other)
    raise WordedError(call.lang.say("You have blocked that player already, or they have erased their data."))


async def press_lift(call: Call, press: Press) -> Screen:
    lang, lifted = call.lang, await blocking.lift(call.repository, call.caller.user, int(press.picked))
    if lifted is None:
        return (await _list(call)).under(lang.say("That block is lifted already."))
    return (await _list(call)).under(lang.say("This block is lifted: {name}", name=plain(_name(lifted, lang))))


async def _list(call: Call) -> Screen:
    lang, user = call.lang, call.caller.user
    blocks, met = await blocking.listed(call.repository, user), await blocking.strangers(call.repository, user)
    lines = [f"• {plain(_name(each, lang))} · {moment(each.made_at, 'D')}" for each in reversed(blocks)]
    head = lang.say("**Your blocks**") if blocks else lang.say("You have blocked nobody.")
    options = [Option(_name(each, lang), str(each.id)) for each in blocks]
    menus = [
        Menu(lang.say("Lift a block"), Press(ClubAction.LIFT_BLOCK, version=first), options[first : first + _IN_A_MENU])
        for first in range(0, len(options), _IN_A_MENU)
    ]
    foot = f"{_what_it_does(lang)} {lang.say('Name them with `player`.')}"
    return Screen("\n".join([head, *latest_lines(lines, _ROOM_FOR_NAMES), foot]), [*menus, _latest(met, lang)])


def _latest(met: Mapping[PlayerId, User], lang: Language) -> Menu:
    called = told_apart(met.values())
    options = [Option(called[user], str(player)) for player, user in met.items()]
    return Menu(lang.say("Block someone from your private games"), _blocks(""), options[:_IN_A_MENU])


def _blocks(player: object) -> Press:
    return Press(ClubAction.BLOCK, argument=str(player))


def _name(block: Block, lang: Language) -> str:
    return block.name or lang.say("A former player")


def _what_it_does(lang: Language) -> str:
    return lang.say("A block keeps someone from your seeks, lobbies and invitations. They are not told.")


def refusals(error: TableError, lang: Language) -> str | None:
    match error:
        case blocking.BlockedSelfError():
            return lang.say("You cannot block yourself.")
        case blocking.BlockLimitError():
            return lang.say(
                "You have blocked {most} people, which is the limit. `/carolus me block` lifts a block.",
                most=blocking.MOST_BLOCKS,
            )
    return None
