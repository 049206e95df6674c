"""What happened in a stretch of the log, with each deed under the name of whoever did it."""

from collections.abc import Sequence
from itertools import groupby

from bot.game.history import Step, is_forfeit
from bot.game.table import Table
from bot.ui.wording import names, strict_games
from bot.ui.wording.markup import CLAN_EMOJI, plain
from bot.values.rows import Absence, Entry, EntryKind, Origin, SeatChange
from render.words.language import Language
from render.words.narration import Emoji, narrate
from rules import Seat
from rules.notation import read_result
from rules.pieces import CROWN
from rules.state import Ending

_EMOJI: Emoji = {CROWN: "👑"} | CLAN_EMOJI


def tell(
    table: Table, steps: Sequence[Step], lang: Language, *, brief: bool = False, spelled: bool = False
) -> list[str]:
    """A post is ``brief``. What is ``spelled`` has words in place of the clans' emoji."""
    lines: list[str] = []
    for _, group in groupby(steps, key=lambda step: _players_since(table, step)):
        run = list(group)
        if run[0].play:
            events = (event for step in run for event in step.events)
            lines += narrate(
                events, names_at(table, run[0].entry.seq, lang), lang, emoji=None if spelled else _EMOJI, brief=brief
            )
        else:
            lines += [line for step in run if (line := _aside(table, step.entry, lang))]
    return lines


def names_at(table: Table, seq: int, lang: Language) -> list[str]:
    return [plain(names.at(table, seat, seq, lang)) for seat in table.seating.seats]


def absence(name: str, why: Absence, lang: Language) -> str:
    """The one wording of why the others may decide about a seat."""
    match why:
        case Absence.EMPTY:
            return lang.say("{name} is no longer in the game.", name=name)
        case Absence.GONE:
            return lang.say("{name} has left the server.", name=name)
        case Absence.LATE:
            return lang.say("{name} has run out of time.", name=name)
        case Absence.SILENT:
            return lang.say("{name} has not moved for seven days.", name=name)
        case Absence.TIMED_OUT:
            return lang.say("{name} has run out of time during a moderator's time-out.", name=name)
        case Absence.WITHDRAWN:
            return strict_games.withdrawn(name, lang)


def _players_since(table: Table, step: Step) -> tuple[bool, int] | None:
    """The same for moves that were made among the same players."""
    changes = sum(change.seq < step.entry.seq for change in table.history.seat_changes)
    return (step.entry.origin == Origin.IMPORT, changes) if step.play else None


def _aside(table: Table, entry: Entry, lang: Language) -> str:
    """A log entry that is no move."""
    if entry.seat is None:
        return _ending(table, entry, lang)
    name = plain(names.at(table, entry.seat, entry.seq, lang))
    grounds = f"{absence(name, Absence(entry.absence), lang)} " if entry.absence else ""
    if entry.kind == EntryKind.TAKEBACK:
        return lang.say("**{name} took back a move.** The same dice will fall again.", name=name)
    if entry.origin in (Origin.SILENCE, Origin.DISPUTE):
        return grounds + _decided_by_time(table, entry, entry.seat, name, lang)
    if entry.kind == EntryKind.SEAT:
        return grounds + _seat_change(table, entry, entry.seat, name, lang)
    if is_forfeit(entry) and entry.origin == Origin.MODERATOR and entry.player_id:
        return strict_games.removed(_moderator(table, entry, lang), name, lang)
    if is_forfeit(entry):
        return grounds + lang.say("That forfeits the game.")
    if entry.origin != Origin.VOTE and read_result(entry.body).reason is not Ending.CLAIMED:
        return lang.say("{name} resigned.", name=name)
    count, voters = _voters(table, entry, lang)
    if len(table.seating.sides) > 2:
        return grounds + lang.plural(
            "{voters} had the game scored without {name}.",
            "{voters} had the game scored without {name}.",
            count,
            voters=voters,
            name=name,
        )
    return grounds + lang.plural(
        "{voters} claimed the game against {name}.",
        "{voters} claimed the game against {name}.",
        count,
        voters=voters,
        name=name,
    )


def _decided_by_time(table: Table, entry: Entry, seat: Seat, name: str, lang: Language) -> str:
    place = {"seat": seat, "side": table.seating.side(seat)}
    if entry.origin == Origin.DISPUTE and entry.body == SeatChange.OPENED:
        return lang.say("{name} was removed from seat {seat} ({side}).", name=name, **place)
    if entry.origin == Origin.DISPUTE:
        return lang.say("The others could not agree, so the computer took seat {seat} ({side}).", **place)
    if entry.kind == EntryKind.END:
        return lang.say("Nobody objected in time, so the claim against {name} stands.", name=name)
    if entry.body == SeatChange.OPENED:
        return lang.say("Nobody objected in time, so seat {seat} ({side}) was opened for a substitute.", **place)
    return lang.say("Nobody objected in time, so the computer took seat {seat} ({side}).", **place)


def _seat_change(table: Table, entry: Entry, seat: Seat, name: str, lang: Language) -> str:
    place = {"seat": seat, "side": table.seating.side(seat)}
    if entry.body == SeatChange.RESIGNED:
        return lang.say("{name} resigned from seat {seat} ({side}).", name=name, **place)
    if entry.body == SeatChange.TAKEN:
        return lang.say("{name} took seat {seat} ({side}).", name=name, **place)
    if entry.body != SeatChange.OPENED or entry.origin == Origin.VOTE:
        return _voted_seat_change(table, entry, seat, lang)
    if entry.origin == Origin.ERASURE:
        return lang.say("The player of seat {seat} ({side}) has left for good.", **place)
    if entry.origin == Origin.MODERATOR:
        moderator = _moderator(table, entry, lang)
        return lang.say(
            "{moderator} removed {name} from seat {seat} ({side}).", moderator=moderator, name=name, **place
        )
    if table.stint_at(seat, entry.seq).was_removed:
        return lang.say("{name} was removed from seat {seat} ({side}).", name=name, **place)
    return lang.say("{name} left seat {seat} ({side}).", name=name, **place)


def _voted_seat_change(table: Table, entry: Entry, seat: Seat, lang: Language) -> str:
    count, voters = _voters(table, entry, lang)
    facts = {"voters": voters, "seat": seat, "side": table.seating.side(seat)}
    if entry.body == SeatChange.OPENED:
        return lang.plural(
            "{voters} opened seat {seat} ({side}) for a substitute.",
            "{voters} opened seat {seat} ({side}) for a substitute.",
            count,
            **facts,
        )
    return lang.plural(
        "{voters} gave seat {seat} ({side}) to the computer.",
        "{voters} gave seat {seat} ({side}) to the computer.",
        count,
        **facts,
    )


def _ending(table: Table, entry: Entry, lang: Language) -> str:
    if entry.origin == Origin.STRICT and entry.absence:
        return strict_games.both_withdrawn(lang)
    if entry.origin == Origin.STRICT:
        return strict_games.unplayable(lang)
    if entry.origin == Origin.ERASURE:
        return lang.say("The last player has left for good.")
    if entry.origin == Origin.DISPUTE:
        return lang.say("The players could not agree about an absent player's seat.")
    if entry.origin == Origin.VOTE:
        return lang.say("Every player who was still there agreed to end the game.")
    if entry.origin != Origin.MODERATOR:
        return ""
    moderator = _moderator(table, entry, lang)
    if not read_result(entry.body).winners:
        return lang.say("{moderator} ended the game.", moderator=moderator)
    if entry.player_id:
        return lang.say("{moderator} awarded the game. It is not rated.", moderator=moderator)
    return lang.say("{moderator} awarded the game.", moderator=moderator)


def _moderator(table: Table, entry: Entry, lang: Language) -> str:
    return plain(names.moderator(table, entry.player_id, lang))


def _voters(table: Table, entry: Entry, lang: Language) -> tuple[int, str]:
    """How many, and who. The log names only the last to agree, but every other person who was there had a vote."""
    stints = [table.stint_at(seat, entry.seq) for seat in table.seating.seats if seat != entry.seat]
    seated = [table.person(stint.player) for stint in stints if not (stint.left and stint.left.seq < entry.seq)]
    voters = [person for person in seated if person and (person.id == entry.player_id or not person.gone)]
    if not voters:
        return 2, lang.say("The remaining players")
    return len(voters), lang.listed(plain(names.of_person(table, person, lang)) for person in voters)
