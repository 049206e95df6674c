"""A game's record, as a file."""

from bot.services import past_games
from bot.ui.interaction.call import Call
from bot.ui.messages.button_ids import Press
from bot.ui.messages.screens import Attachment, Screen
from bot.ui.wording import names, phrases
from bot.ui.wording.markup import plain, small
from bot.values.rows import GameId
from rules import write_record


async def press_export(call: Call, press: Press) -> Screen:
    return await export(call, press.game)


async def export(call: Call, game: GameId | None) -> Screen:
    table = await past_games.latest(call.repository, call.caller, game)
    record = write_record(names.in_record(table)).encode()
    file = Attachment(f"carolus-{table.game.id}.txt", lambda: record, call.lang.say("The record of the game"))
    title = call.lang.say("The record of {matchup}.", matchup=plain(phrases.title(table, call.lang)))
    if not table.state.result:
        return Screen(f"{title} {call.lang.say('`/carolus import` can continue it.')}", attachments=[file])
    secret = call.lang.say(
        "The dice's secret was `{secret}`. `carolus verify` checks the record's rolls against it.",
        secret=table.game.secret.hex(),
    )
    return Screen(f"{title}\n{small(secret)}", attachments=[file])
