"""Reminders by direct message. Those of a player's games that are in the outbox together go as one."""

from collections.abc import Sequence
from dataclasses import replace

from bot.game import deadlines, pings
from bot.game.telling import Due
from bot.ui.board.view import game_language
from bot.ui.messages.screens import MAX_TEXT, Screen, clip
from bot.ui.outbox import notices
from bot.ui.outbox.letters import Letter
from bot.ui.wording.markup import link
from bot.values.nonces import nonce_for
from bot.values.rows import Person, PostKind
from render.words.language import language_for

MOST = 10
"""The games in one message. Any others, and those that do not fit, share the next."""


def recipient(due: Due) -> Person | None:
    """Whom this post may reach by direct message."""
    chair = due.table.acting
    if due.post.kind is PostKind.REMINDER and chair and chair.person and chair.person.preferences.remind_by_dm:
        return chair.person
    return None


def fit(person: Person, dues: Sequence[Due]) -> bool:
    text = _text(person, dues)
    return len(dues) <= MOST and clip(text, MAX_TEXT) == text


def joined(letter: Letter, person: Person, dues: Sequence[Due]) -> Letter:
    """The first game's letter, with a direct message for them all. In the channel it speaks of that game alone."""
    nonce = nonce_for(" ".join(sorted(due.nonce for due in dues)))
    return replace(letter, direct=Screen(_text(person, dues)), direct_nonce=nonce)


def _text(person: Person, dues: Sequence[Due]) -> str:
    """A lock screen shows the opening, so that tells of any last call."""
    lang = language_for(person.preferences.language or game_language(dues[0].table).code)
    last_calls = [due for due in dues if _is_last_call(due)]
    head = lang.plural("{n} game waits for your move.", "{n} games wait for your move.", len(dues))
    if last_calls:
        head += " " + lang.plural("**Last call in {n} game.**", "**Last call in {n} games.**", len(last_calls))
    tables = (due.table for due in sorted(dues, key=lambda due: not _is_last_call(due)))
    return "\n\n".join([f"Carolus Magnus · {head}", *(f"{notices.reminding(t, lang)} {link(t.game)}" for t in tables)])


def _is_last_call(due: Due) -> bool:
    return bool(deadlines.deadline(due.table)) and pings.in_last_stretch(due.table.game, due.table.now)
