"""From an open lobby to the first move."""

from dataclasses import replace

from bot.game import play, rated
from bot.game.history import History
from bot.game.refusals import TableError
from bot.game.table import NotNowError, Table
from bot.values.rows import Chair, EntryKind, Origin, Person, PostKind, Status
from rules import Record, Seat, read_record, write_move, write_record
from rules.strategy import Level

LOBBY_SECONDS = 7 * 86_400


class NoSeatForComputerError(TableError):
    pass


class JoinAfterStartError(NotNowError):
    pass


class AlreadyJoinedError(TableError):
    pass


class SeatsKeptError(TableError):
    pass


class NoTeamsError(TableError):
    pass


class SeatTakenError(TableError):
    pass


class TeamFullError(TableError):
    pass


class LeaveAfterStartError(TableError):
    pass


class NotJoinedError(TableError):
    pass


class NotInvitedError(TableError):
    pass


class NotKeptError(TableError):
    pass


class AlreadyStartedError(TableError):
    pass


class NotOpenerError(TableError):
    pass


class ArrangedLobbyError(TableError):
    pass


def closes_at(table: Table) -> float:
    return table.game.clock.deadline or table.now


def teams(table: Table) -> dict[int, tuple[Seat, ...]]:
    """The teams that can be asked for, by number, each with its seats. In an imported game, single seats."""
    seating = table.seating
    if table.game.imported is not None:
        return {seat: (seat,) for seat in seating.seats}
    if not seating.has_teams:
        return {}
    return {number: seating.seats_of(side) for number, side in enumerate(seating.sides, 1)}


def free_seats(table: Table) -> list[Seat]:
    return [seat for seat in table.seating.seats if all(chair.seat != seat for chair in table.chairs)]


def keep_seat(table: Table, invitee: Person, team: int | None = None) -> None:
    table.put(Chair(free_seats(table)[0], invitee, team=team, kept=True))


def seat_computer(table: Table, level: Level, team: int | None = None) -> None:
    _check_opener(table)
    if not free_seats(table):
        raise NoSeatForComputerError
    table.put(Chair(free_seats(table)[0], team=team, computer=level))
    _changed(table)


def join(table: Table, team: int | None = None) -> None:
    """Seat the caller, or move them to another team."""
    own = table.own_chair
    if own and table.game.status is Status.PLAYING:
        raise JoinAfterStartError(table)
    _check_lobby(table)
    if own and not own.kept and team in (None, own.team):
        raise AlreadyJoinedError
    if not own and not free_seats(table):
        raise ArrangedLobbyError if table.game.arranged else SeatsKeptError
    if team is not None:
        if team not in teams(table):
            raise NoTeamsError
        if sum(chair.team == team for chair in table.chairs if chair != own) >= len(teams(table)[team]):
            if table.game.imported is not None:
                raise SeatTakenError
            raise TeamFullError
    elif own:
        team = own.team
    table.put(Chair(own.seat if own else free_seats(table)[0], table.caller, team=team))
    _changed(table)


def leave(table: Table) -> None:
    """Free the caller's seat, or decline an invitation. The lobby passes on if its opener leaves."""
    if table.own_chair and table.game.status is Status.PLAYING:
        raise LeaveAfterStartError
    _check_lobby(table)
    if table.own_chair is None:
        raise NotJoinedError
    if table.own_chair.kept and not table.game.arranged and (opener := table.person(table.game.opener_id)):
        table.announce(PostKind.INVITATION_DECLINED, [opener])
    vacate(table, table.own_chair)


def decline(table: Table) -> None:
    _check_lobby(table)
    if not table.own_chair or not table.own_chair.kept:
        raise NotInvitedError
    leave(table)


def vacate(table: Table, chair: Chair) -> None:
    """An arranged game is for the players who were paired, so its lobby closes without one of them."""
    table.chairs.remove(chair)
    if table.game.parent_id:
        table.announce(PostKind.RETITLE)
    staying = [c.person.id for c in table.chairs if c.person and not c.kept]
    if not staying or table.game.arranged:
        close(table)
        return
    if table.game.opener_id not in staying:
        table.game.opener_id = staying[0]
    _changed(table)


def release(table: Table, player: int) -> None:
    """Let anyone have the seat that is kept for this player."""
    _check_opener(table)
    chair = next((c for c in table.chairs if c.kept and c.person and c.person.id == player), None)
    if chair is None:
        raise NotKeptError
    table.announce(PostKind.RELEASED, table.people([chair.seat]))
    vacate(table, chair)


def cancel(table: Table) -> None:
    if table.moderating:
        _check_lobby(table)
    else:
        _check_opener(table)
    close(table)


def close(table: Table) -> None:
    table.game.status, table.game.ended_at = Status.CANCELLED, table.now
    table.announce(PostKind.LOBBY)
    if others := [chair.person for chair in table.chairs if chair.person and chair != table.own_chair]:
        table.announce(PostKind.LOBBY_CLOSED, others)


def _check_lobby(table: Table) -> None:
    if table.game.status is not Status.LOBBY:
        table.check_running()
        raise AlreadyStartedError


def _check_opener(table: Table) -> None:
    _check_lobby(table)
    if table.game.arranged:
        raise ArrangedLobbyError
    if not table.caller or table.caller.id != table.game.opener_id:
        raise NotOpenerError


def _changed(table: Table) -> None:
    table.announce(PostKind.LOBBY)
    if not free_seats(table) and not any(chair.kept for chair in table.chairs):
        draw_seats(table)
        start(table)


def draw_seats(table: Table) -> None:
    """Those who chose a team draw first, among its seats."""
    lot, drawn = list(table.dice.shuffled(table.seating.seats, "seats")), []
    for chair in sorted(table.chairs, key=lambda chair: chair.team is None):
        seat = next(seat for seat in lot if chair.team is None or seat in teams(table)[chair.team])
        lot.remove(seat)
        drawn.append(replace(chair, seat=seat))
    table.chairs = sorted(drawn, key=lambda chair: chair.seat)


def start(table: Table) -> None:
    """Set the board up, with everyone in the seat that they have now."""
    game = table.game
    table.chairs = [replace(chair, starter_id=chair.person.id if chair.person else None) for chair in table.chairs]
    if game.imported:
        record = read_record(game.imported)
        game.imported = ""  # Its moves go into the log. Not None, so that the game still counts as imported.
    else:
        record = Record(table.dice.setup(game.players, table.rules))
    game.setup = write_record(Record(record.setup))
    game.status, table.replayed = Status.PLAYING, History.replayed(game.setup)
    game.rated = rated.begins_rated(table)
    for played in record.plays:
        table.append(EntryKind.MOVE, played.move.seat, write_move(played.move, played.roll), Origin.IMPORT)
    play.pass_on(table, mover=None)
