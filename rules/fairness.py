"""Checking a finished game's dice against the secret that was revealed at its end."""

import re

from rules.dice import SCHEME, SECRET_BYTES, Dice
from rules.notation import quoted, read_number, write_faces, write_move
from rules.record_reader import read_stepwise
from rules.records import Record
from rules.refusals import RecordError


def verify(source: str | bytes, posted_hash: str | None = None) -> str:
    """Say what was checked, or raise ``RecordError`` for the first thing that does not match.

    Each roll is checked as it is read, because a changed roll often makes a later move illegal.
    """
    steps = read_stepwise(source)
    _, record, _ = next(steps)
    dice, first = _dice(record, posted_hash)
    drawn = dice.setup(record.setup.players, record.setup.rules)
    differing = [part for part in ("board", "emperor", "deal") if getattr(drawn, part) != getattr(record.setup, part)]
    if "board" not in differing and "deal" not in differing:
        first = 0  # The game began with these dice, whatever dice-from says.
    if not first and differing:
        raise RecordError(None, f"The set-up's “{differing[0]}:” is not the one that the secret gives.")
    rolls = 0
    for line, record, before in steps:
        play, number = record.plays[-1], len(record.plays)
        if number >= first and play.roll:
            rolls += 1
            if play.roll != (fair := dice.roll(before, play.move)):
                wrong = f"Move {number} ({write_move(play.move)}) rolls {write_faces(play.roll)}"
                raise RecordError(line, f"{wrong}, but the secret gives {write_faces(fair)}.")
    if first and not rolls:
        raise RecordError(None, f"Nothing could be checked: the dice cover move {first} on, and no roll comes so late.")
    covered = (
        f"the {rolls} rolls from move {first} on (not the set-up)" if first else f"the set-up and all {rolls} rolls"
    )
    return f"{covered} match the hash {dice.hash}"


def _dice(record: Record, posted_hash: str | None) -> tuple[Dice, int]:
    """The game's dice, and the first move that they cover."""
    headers = {key: value.lower() for key, value in record.headers}
    if "dice-hash" not in headers:
        raise RecordError(None, "This record has no dice-hash header, so there is nothing to check it against.")
    if "dice-secret" not in headers:
        raise RecordError(None, "The secret is not revealed yet. Export the game again once it is over.")
    if (scheme := headers.get("dice-scheme", "")) != SCHEME:
        raise RecordError(None, f"This release knows the dice scheme {SCHEME}, not {quoted(scheme)}.")
    if not re.fullmatch(f"[0-9a-f]{{{2 * SECRET_BYTES}}}", headers["dice-secret"]):
        raise RecordError(None, f"The dice-secret must be {2 * SECRET_BYTES} hexadecimal digits.")
    dice = Dice(bytes.fromhex(headers["dice-secret"]))
    if dice.hash != headers["dice-hash"]:
        raise RecordError(None, "The dice-secret does not match the dice-hash.")
    first = read_number(headers.get("dice-from", "0"), "The dice-from header")
    if posted_hash is not None:
        given = "".join(posted_hash.split()).strip("`").lower()
        if len(given) != len(dice.hash):
            raise RecordError(None, f"The hash that you gave has {len(given)} characters, not {len(dice.hash)}.")
        if given != dice.hash:
            advice = " If the host restored a backup, give the hash from the last post about that." if first else ""
            raise RecordError(None, f"The dice-secret does not match the hash that you gave.{advice}")
    return dice, first
