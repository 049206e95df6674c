"""A game as an animated picture."""

from dataclasses import replace
from functools import partial

from bot.features.review.ui.actions import ReviewAction
from bot.services import past_games
from bot.ui.board.view import game_language
from bot.ui.interaction.call import Call
from bot.ui.messages.button_ids import Press
from bot.ui.messages.screens import Attachment, Button, Screen
from bot.ui.wording import names, phrases
from bot.ui.wording.markup import plain
from bot.values.rows import GameId


async def replay(call: Call, game: GameId | None, *, share: bool = False) -> Screen:
    table = await past_games.latest(call.repository, call.caller, game)
    lang = game_language(table) if share and not table.game.private else call.lang
    record = replace(table.record(), names=names.for_whole_game(table, lang))
    working = partial(call.working, call.lang.say("Drawing the replay. This takes a few seconds…"))
    gif = await call.media.replay(call.caller.user.discord_id, record, lang, call.interaction.filesize_limit, working)
    title = phrases.title(table, lang)
    animation = Attachment(
        f"carolus-{table.game.id}.gif",
        lambda: gif,
        lang.say("An animated replay of {matchup}, turn by turn", matchup=title),
    )
    label = lang.say("Post it here") if call.caller.private else lang.say("Post it in the channel")
    rows = [] if share else [[Button(label, Press.at(table, ReviewAction.REPLAY, "share"))]]
    return Screen(lang.say("Replay of **{matchup}**.", matchup=plain(title)), rows, [animation], public=share)


async def press_replay(call: Call, press: Press) -> Screen:
    return await replay(call, press.game, share=bool(press.argument))
