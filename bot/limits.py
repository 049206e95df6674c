"""What the host allows. Each field is the setting ``CAROLUS_<FIELD>``."""

from dataclasses import dataclass

from rules.strategy import USUAL_SECONDS


@dataclass(frozen=True, slots=True)
class Limits:
    games_per_user: int = 250
    games_per_server: int = 20_000
    commands_per_user: int = 600
    """In a minute, counting taps and autocomplete."""
    commands_per_server: int = 12_000
    think_seconds: float = USUAL_SECONDS
    stuck_seconds: float = 300.0
    """How long the gateway or the outbox may be stuck before the health check fails."""
    openings_per_user: int = 50
    """Lobbies and seeks in a day."""
    private_games: bool = True
    """Whether people may play each other outside the bot's servers. Without that, no user install is offered."""
