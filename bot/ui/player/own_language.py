"""``/carolus me language``."""

from dataclasses import replace

from bot.services import players
from bot.ui.interaction.call import Call
from bot.ui.messages.screens import Screen
from bot.ui.wording.language_choice import chosen_code
from render.words.language import language_for


async def choose(call: Call, choice: str | None) -> Screen:
    """The reply is already in the new language."""
    if choice is None:
        wishes = await players.preferences(call.repository, call.caller)
    else:
        code = chosen_code(choice)
        wishes = await players.prefer(call.repository, call.caller, lambda wishes: replace(wishes, language=code))
    lang = language_for(wishes.language or call.interaction.locale.value)
    if wishes.language:
        replies = lang.say("My replies to you are in this language: {language}.", language=lang.name)
    else:
        replies = lang.say(
            "My replies to you follow the language of your Discord. For now that gives: {language}.", language=lang.name
        )
    if call.caller.private:
        return Screen(f"{replies} {lang.say('The same goes for the messages of your private games.')}")
    posts = lang.say("Posts in a channel are in the server's language, or else in that of whoever opened the game.")
    return Screen(f"{replies} {posts}")
