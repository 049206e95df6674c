"""What a part of the bot stores about players, for their download and erasure."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field


@dataclass(frozen=True, slots=True)
class PersonalData:
    """Whatever takes more than deleting rows is a reaction to ``events.Erased``."""

    download: Mapping[str, str] = field(default_factory=dict)
    """By its name in the file, a query that takes ``:player``."""
    erased: Sequence[tuple[str, str, str]] = ()
    """Each table whose rows are deleted, with its key and the column that names the player."""
    scrubbed: Sequence[str] = ()
    """The tables with names or private text, of which no stray copy may stay in the file."""
