"""Commands that can be tapped. A text names them in backticks, and a reply has them replaced last of all."""

import re
from collections.abc import Mapping

from bot.ui.messages.screens import MAX_TEXT, clip

_COMMAND = re.compile(r"(?<![\\`])`/([\w -]+?)(?: (\w+:[^`\n]*))?`(?!`)")


def tappable(text: str, ids: Mapping[str, int]) -> str:
    """``ids`` has each command's full name, with the id of its top command.

    A mention carries no options, so they follow it. Where a message has no room for every mention, the last stay names.
    """

    def mention(named: re.Match[str]) -> str:
        command, options = named.groups()
        if command not in ids:
            return named[0]
        return f"</{command}:{ids[command]}>" + (f" `{options}`" if options else "")

    for count in range(len(_COMMAND.findall(text)), 0, -1):
        mentioned = _COMMAND.sub(mention, text, count=count)
        if clip(mentioned, MAX_TEXT) == mentioned:
            return mentioned
    return text
