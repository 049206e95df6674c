"""``/carolus me download`` and ``/carolus me erase``."""

import gzip
import json

from discord import ButtonStyle

from bot.services import privacy
from bot.ui.interaction.call import Call
from bot.ui.messages.button_ids import Action, Press
from bot.ui.messages.screens import Attachment, Button, Screen

_BYTES_A_ROW = 300


async def download(call: Call) -> Screen:
    data = await privacy.download(call.repository, call.caller.user.discord_id)
    large = sum(map(len, data.values())) * _BYTES_A_ROW > call.interaction.filesize_limit

    def make() -> bytes:
        text = json.dumps(data, indent=1, ensure_ascii=False).encode()
        return gzip.compress(text) if large else text

    file = Attachment(
        "carolus-my-data.json" + ".gz" * large, make, call.lang.say("Everything that is stored about you")
    )
    return Screen(
        call.lang.say("This is everything stored about you. `/carolus me erase` removes your id and names."),
        attachments=[file],
    )


async def ask_erase(call: Call) -> Screen:
    text = call.lang.say(
        "Erase all of this, in every server?\n"
        "• your Discord id, names, settings and ratings\n"
        "• your notes, sandboxes and suggestions\n"
        "• your progress in the tutorial and the puzzles\n"
        "• your seeks, your blocks, and your places in tournaments\n"
        "Your seats in running games are opened for substitutes, and a game with no other person in it ends. Your "
        "moves stay in the others' games, with no name. Messages already posted stay on Discord. **This cannot be "
        "undone.**"
    )
    for warn in call.additions.to_erasing:
        if warning := await warn(call.repository, call.caller, call.lang):
            text = f"{text} {warning}"
    erase = Button(call.lang.say("Erase my data"), Press(Action.ERASE, argument="yes"), ButtonStyle.danger)
    return Screen(text, [[erase, Button(call.lang.say("Keep it"), Press(Action.ERASE))]])


async def press_erase(call: Call, press: Press) -> Screen:
    if not press.argument:
        return Screen(call.lang.say("Nothing was erased."))
    await privacy.erase(call.repository, call.caller.user.discord_id)
    call.media.forget()
    return Screen(
        call.lang.say(
            "Your data is erased. Only a count of what you did in the last day stays, without your name, for up to "
            "a day, so that the limits against pestering hold."
        )
    )
