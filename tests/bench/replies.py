"""Reading the bot's private replies as a player does."""


def confirms(message):
    """Whether the bot says that the move was played. "Not done" is in a reply that asks for the next one."""
    words = message["content"]
    return any(mark in words for mark in ("**Not done: ", "**Done.**", "**Game over.**"))
