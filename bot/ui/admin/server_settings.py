"""``/carolus-admin settings``: changing what is given, showing all of them, and a menu that unsets each."""

from collections.abc import Mapping, Sequence

from bot.services import server_settings
from bot.ui.admin.moderating import moderator
from bot.ui.admin.setting import Setting
from bot.ui.interaction.call import Call
from bot.ui.messages.button_ids import Action, Press
from bot.ui.messages.screens import Menu, Screen
from bot.ui.wording.markup import small

_MOST_OPTIONS = 25
"""Discord's limit for a menu. Any allowed channel that is left out appears once something else is unset."""


async def change(every: Sequence[Setting], call: Call, given: Mapping[str, object]) -> Screen:
    """If one change is refused, none is made. ``allow`` comes last, since what it needs depends on ``threads``."""
    guild_id = moderator(call).guild_id
    async with call.repository.work() as work:
        for setting in reversed(every):
            if given.get(setting.name) is not None:
                value = setting.read(call, given[setting.name], await server_settings.within(work, guild_id))
                await setting.put(call, work, value)
    return await _screen(every, call)


async def press_unset(every: Sequence[Setting], call: Call, press: Press) -> Screen:
    moderator(call)
    async with call.repository.work() as work:
        for setting in every:
            await setting.unset(call, work, press.picked)
    return await _screen(every, call)


async def _screen(every: Sequence[Setting], call: Call) -> Screen:
    lang, settings = call.lang, await server_settings.get(call.repository, call.caller.guild_id)
    values = {setting: await setting.get(call, settings) for setting in every}
    lines = [
        lang.say("**This server's settings**"),
        *(setting.line(call, value) for setting, value in values.items()),
        *(warning for setting in reversed(every) for warning in setting.warnings(call, settings)),
        small(lang.say("To change one, give it as an option of `/carolus-admin settings`.")),
    ]
    options = [option for setting, value in values.items() for option in setting.unsettable(call, value)]
    return Screen("\n".join(lines), [Menu(lang.say("Unset a setting"), Press(Action.UNSET), options[-_MOST_OPTIONS:])])
