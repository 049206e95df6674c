"""What a tournament, its pools and its players are called. Only ``title`` and ``listing`` are escaped for a message."""

from collections.abc import Iterable
from string import ascii_uppercase

from bot.features.tournaments.model.rows import Billing, Phase, Tournament, Trouble
from bot.services.opening.ordered_games import WhyNot
from bot.services.shut_channels import Obstacle
from bot.ui.messages.screens import clip
from bot.ui.wording.markup import plain
from bot.ui.wording.names import told_apart
from bot.values.rows import PlayerId
from render.words.language import Language


def of_tournament(of: Tournament | Billing, lang: Language) -> str:
    return lang.say("{name}, season {season}", name=of.name, season=of.season) if of.season > 1 else of.name


def title(of: Tournament | Billing, lang: Language) -> str:
    return f"**{plain(of_tournament(of, lang))}**"


def letter(pool: int) -> str:
    """A to Z, then AA."""
    laps, place = divmod(pool, len(ascii_uppercase))
    return (letter(laps - 1) if laps else "") + ascii_uppercase[place]


def pool_name(billing: Billing, lang: Language) -> str:
    if billing.alone:
        return lang.say("Final") if billing.stage > 1 else lang.say("All play all")
    return lang.say("Stage {stage}, pool {pool}", stage=billing.stage, pool=letter(billing.pool))


def names(tournament: Tournament, lang: Language) -> dict[PlayerId, str]:
    users = {player: entrant.person.user for player, entrant in tournament.entrants.items()}
    apart = told_apart(user for user in users.values() if user)
    return {player: apart[user] if user else lang.say("A former player") for player, user in users.items()}


def listing(tournament: Tournament, players: Iterable[PlayerId], lang: Language, room: int = 1200) -> str:
    """As many names as there is room for, and the number of the rest."""
    called, wanted = names(tournament, lang), list(players)
    shown: list[str] = []
    for player in wanted:
        if not fits(", ".join([*shown, plain(called[player])]), room - 30):
            break
        shown.append(plain(called[player]))
    rest = len(wanted) - len(shown)
    return lang.listed([*shown, *([lang.plural("{n} other", "{n} others", rest)] if rest else [])])


def fits(text: str, room: int) -> bool:
    return room > 0 and clip(text, room) == text


def trouble(code: str | None, lang: Language) -> str:
    """Why a tournament is stuck, or was called off."""
    match code:
        case Trouble.TOO_FEW:
            return lang.say("Fewer than three players had joined.")
        case Trouble.MODERATOR:
            return lang.say("A moderator has cancelled it.")
        case WhyNot.FULL:
            return lang.say("This server has as many games as the host allows.")
        case Trouble.DELETED:
            return lang.say("Its channel was deleted.")
        case Obstacle.TIMED_OUT:
            return lang.say("I am timed out in this server. A moderator can remove the time-out.")
        case Obstacle.CROWDED:
            return lang.say("This server has as many active threads as Discord allows.")
        case Obstacle.FORBIDDEN | Obstacle.HIDDEN:
            return lang.say(
                "I lack a permission that its threads need. `/carolus-admin check` in its channel names it."
            )
        case _:
            return lang.say("Discord does not let me open its threads.")


def phase(tournament: Tournament, lang: Language) -> str:
    return {
        Phase.SIGN_UP: lang.say_as("tournament", "open to join"),
        Phase.RUNNING: lang.say_as("tournament", "running"),
        Phase.OVER: lang.say_as("tournament", "finished"),
        Phase.CALLED_OFF: lang.say_as("tournament", "called off"),
    }[tournament.phase]
