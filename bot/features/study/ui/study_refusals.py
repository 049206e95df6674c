"""Words for the refusals of sandboxes, notes and suggestions."""

from bot.features.study.model import MAX_MOVES, LineTooLongError
from bot.features.study.services.notes import MAX_NOTE, NotAPlayersNoteError, NoteTooLongError
from bot.features.study.services.sandboxes import MAX_SANDBOXES, SandboxChangedError, SandboxGoneError
from bot.features.study.services.suggestions import NotAPartnersTurnError
from bot.game.refusals import TableError
from render.words.language import Language


def words(error: TableError, lang: Language) -> str | None:
    match error:
        case SandboxGoneError():
            return lang.say(
                "That sandbox is gone: I keep {most} for each player. `/carolus learn sandbox` opens a new one.",
                most=MAX_SANDBOXES,
            )
        case SandboxChangedError():
            return lang.say("Another tap changed this sandbox first, so this one did nothing.")
        case LineTooLongError():
            return lang.say("A line can have {most} moves. Step back, or clear the line.", most=MAX_MOVES)
        case NoteTooLongError():
            return lang.say("A note can have {most} characters. Yours was not changed.", most=MAX_NOTE)
        case NotAPlayersNoteError():
            return lang.say("Only a game's players can keep a note on it.")
        case NotAPartnersTurnError():
            return lang.say("Only the partner of whoever is to take a turn can suggest one.")
    return None
