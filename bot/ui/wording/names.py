"""What to call players. Names come out as written: escape them before they go into a message."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace

from bot.game.history import Stint
from bot.game.table import Table
from bot.values.rows import Happening, Origin, Person, PlayerId, Status, User
from render import Name
from render.art.lettering import drawable
from render.words.language import ENGLISH, Language
from rules import Record, Seat
from rules.strategy import Level

SUCCEEDED_BY = " / "


def told_apart(users: Iterable[User]) -> dict[User, str]:
    """Display names, with the username where two people have the same."""
    distinct = set(users)
    counts = Counter(user.name.casefold() for user in distinct)
    return {user: in_full(user) if counts[user.name.casefold()] > 1 else user.name for user in distinct}


def in_full(user: User) -> str:
    """It is cut to fit in a picture, where the username is what matters."""
    return f"{user.name[: max(8, 29 - len(user.username))]} ({user.username})"


def of_person(table: Table, person: Person | None, lang: Language) -> str:
    if person is None or person.user is None:
        return lang.say("A former player")
    everyone = [chair.user for chair in table.chairs] + [someone.user for someone in table.former.values()]
    name = person.user.name.casefold()
    shared = any(user and user.name.casefold() == name and user != person.user for user in everyone)
    return in_full(person.user) if shared else person.user.name


def of_seat(table: Table, seat: Seat, lang: Language) -> str:
    """Who plays a seat. An empty one keeps its last player's name once the game is over."""
    chair = table.chair(seat)
    if chair.person:
        return of_person(table, chair.person, lang)
    if chair.computer:
        return _computer(table, seat, chair.computer, lang)
    if table.game.status is Status.OVER:
        return at(table, seat, table.game.version, lang)
    return lang.say_as("name", "Open seat {seat}", seat=seat)


def at(table: Table, seat: Seat, seq: int, lang: Language) -> str:
    """Who held a seat at this entry of the log, or had held it last."""
    if table.replayed and seq and table.history.steps[seq - 1].entry.origin == Origin.IMPORT:
        return lang.say("Seat {seat}'s earlier player", seat=seat)
    return _holder(table, seat, table.stint_at(seat, seq), lang)


def of_doer(table: Table, happening: Happening, lang: Language) -> str:
    return (
        moderator(table, happening.by, lang)
        if happening.by_moderator
        else of_person(table, table.person(happening.by), lang)
    )


def moderator(table: Table, player: PlayerId | None, lang: Language) -> str:
    """Only a moderator who also plays in the game is known by name."""
    if player is None:
        return lang.say("A moderator")
    return lang.say("{name} (as a moderator)", name=of_person(table, table.person(player), lang))


def of_level(level: str, lang: Language) -> str:
    match Level(level):
        case Level.EASY:
            return lang.say("Easy computer")
        case Level.NORMAL:
            return lang.say("Normal computer")
        case Level.HARD:
            return lang.say("Hard computer")
        case Level.MASTER:
            return lang.say("Master computer")


def for_pictures(table: Table, seq: int | None, lang: Language) -> tuple[Name, ...]:
    """Those who play now or, given an entry of the log, those who played then."""
    if seq is None:
        return tuple(Name(of_seat(table, c.seat, lang), c.user.username if c.user else "") for c in table.chairs)
    holders = {chair.seat: table.person(table.stint_at(chair.seat, seq).player) for chair in table.chairs}
    return tuple(Name(at(table, s, seq, lang), p.user.username if p and p.user else "") for s, p in holders.items())


def for_whole_game(table: Table, lang: Language) -> tuple[str, ...]:
    """For a replay or a chart: each seat's players, or else a username if only that can be drawn."""
    pairs = zip(_credited(table, lang), for_pictures(table, table.game.version, lang), strict=True)
    return tuple(credited if drawable(credited) else last.username for credited, last in pairs)


def in_record(table: Table) -> Record:
    """The game for export. Records are in English."""
    return replace(table.record(), names=_credited(table, ENGLISH))


def seat_in_record(record: Record, user: User) -> int | None:
    """The seat that this user held last, if the record leaves no doubt."""
    last_holders = [name.rpartition(SUCCEEDED_BY)[2] if name != user.name else name for name in record.names]
    for name in (in_full(user), user.name):
        if last_holders.count(name) == 1:
            return last_holders.index(name) + 1
    return None


def _credited(table: Table, lang: Language) -> tuple[str, ...]:
    """A seat is credited to all who have held it, or to the last few."""
    holders = [[_holder(table, seat, stint, lang) for stint in table.stints(seat)] for seat in table.seating.seats]
    return tuple(SUCCEEDED_BY.join(list(dict.fromkeys(names))[-4:]) for names in holders)


def _holder(table: Table, seat: Seat, stint: Stint, lang: Language) -> str:
    if stint.player:
        return of_person(table, table.person(stint.player), lang)
    level = stint.level or (None if stint.left else table.chair(seat).computer)
    return _computer(table, seat, level, lang) if level else lang.say("The computer")


def _computer(table: Table, seat: Seat, level: str, lang: Language) -> str:
    several = sum(chair.computer is not None for chair in table.chairs) > 1
    return f"{of_level(level, lang)} {seat}" if several else of_level(level, lang)
