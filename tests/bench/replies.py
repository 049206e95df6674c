"""Reading the bot's private replies as a player does."""


def confirms(message):
    """Whether the bot says that the move was played. "Not done" heads a reply that asks for the next one."""
    words = message["content"]
    return words.startswith("**Not done: ") or "**Done.**" in words or "**Game over.**" in words
