"""The base of every refusal, and those that several modules raise. The others stand beside the code that raises them.

A refusal is a type with values. ``bot.ui.wording.refusals`` has the words.
"""


class TableError(Exception):
    """The table said no, and nothing changed."""

    def __init__(self) -> None:
        """It takes no text. A refusal that has values is a dataclass."""


class NoGameError(TableError):
    """The caller's channel has none."""


class NoGameToModerateError(NoGameError):
    """The same for a moderator, who can name any of the server's."""


class NoPrivateGameError(NoGameError):
    """The caller is outside the servers, and has no private game."""


class NoFittingGameError(NoGameError):
    """The caller has several private games, and the command is for none of them."""


class WhichGameError(TableError):
    """The caller has several private games, and has named none."""


class UnknownGameError(TableError):
    """No game has that id, or the caller may not see it."""


class UnknownPrivateGameError(UnknownGameError):
    """The same for a caller outside the servers."""


class ChannelTakenError(TableError):
    """A channel has one lobby or running game at a time."""


class StrictGameError(TableError):
    """A strict game is decided on the board, by resigning or by its clock."""


class DamagedGameError(TableError):
    """Its stored log does not replay."""
