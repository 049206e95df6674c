"""One game as loaded from the store, with the changes made to it since."""

import copy
from collections.abc import Container, Iterable
from dataclasses import dataclass, field, replace

from bot.game import pings
from bot.game.history import History, Stint
from bot.game.refusals import DamagedGameError, StrictGameError, TableError
from bot.values.rows import (
    Absence,
    Chair,
    Entry,
    EntryKind,
    Game,
    Happening,
    Origin,
    Person,
    PlayerId,
    PostKind,
    ServerSettings,
    Status,
    User,
    Vote,
)
from rules import HouseRules, Record, Seat, State
from rules.dice import Dice
from rules.notation import read_house_rules
from rules.setups import Seating, seating


@dataclass
class NotNowError(TableError):
    """Refused because of where the game stands, which the reply goes on to show."""

    table: "Table" = field(repr=False)


class NotStartedError(TableError):
    pass


class LobbyClosedError(TableError):
    pass


class DormantError(TableError):
    pass


class GameOverError(NotNowError):
    pass


class NotPlayingError(NotNowError):
    pass


class AlreadyDoneError(NotNowError):
    pass


class StaleButtonError(NotNowError):
    pass


@dataclass
class Table:
    """Functions in this package change a table in memory; ``Repository.change`` then saves all of it or none."""

    game: Game
    chairs: list[Chair]
    votes: set[Vote]
    now: float
    replayed: History | None = None
    """None in a lobby, and for a damaged game."""
    caller: Person | None = None
    new_entries: list[Entry] = field(default_factory=list)
    happenings: list[Happening] = field(default_factory=list)
    former: dict[PlayerId, Person] = field(default_factory=dict)
    """Those who have no seat, but whom the log or a post names."""
    server: ServerSettings = field(default_factory=ServerSettings)
    moderating: bool = False
    """Whether the change is a moderator's. They are the ``caller`` only if they also play here."""
    next_alarm: float | None = None
    """When its timer rings, once it has been saved."""
    stored: Game = field(init=False)
    """The game as the store has it."""
    stored_votes: frozenset[Vote] = field(init=False)

    def __post_init__(self) -> None:
        self.note_stored()

    def note_stored(self) -> None:
        self.stored, self.stored_votes = copy.copy(self.game), frozenset(self.votes)

    @property
    def history(self) -> History:
        self._check_started()
        if self.replayed is None:
            raise DamagedGameError
        return self.replayed

    @property
    def state(self) -> State:
        return self.history.state

    @property
    def rules(self) -> HouseRules:
        return read_house_rules(self.game.rules)

    @property
    def seating(self) -> Seating:
        return seating(self.game.players)

    @property
    def dice(self) -> Dice:
        return Dice(self.game.secret)

    @property
    def own_chair(self) -> Chair | None:
        return next((c for c in self.chairs if c.person and self.caller and c.person.id == self.caller.id), None)

    @property
    def acting(self) -> Chair | None:
        """The chair that a running game is waiting for."""
        return self.chair(self.game.to_act) if self.game.to_act and self.game.status is Status.PLAYING else None

    @property
    def callers_move(self) -> bool:
        return self.acting is not None and self.acting == self.own_chair

    def chair(self, seat: Seat) -> Chair:
        for chair in self.chairs:
            if chair.seat == seat:
                return chair
        raise LookupError(f"There is no seat {seat}")

    def put(self, chair: Chair) -> None:
        self.chairs = sorted([*(c for c in self.chairs if c.seat != chair.seat), chair], key=lambda c: c.seat)

    def person(self, player: PlayerId | None) -> Person | None:
        for chair in self.chairs:
            if chair.person and chair.person.id == player:
                return chair.person
        return self.former.get(player) if player else None

    def people(self, seats: Iterable[Seat]) -> list[Person]:
        return [person for seat in seats if (person := self.chair(seat).person)]

    def stints(self, seat: Seat) -> list[Stint]:
        """Everyone who has held a seat. Without the log, only its starter or its present holder is known."""
        chair = self.chair(seat)
        if self.replayed:
            return self.replayed.stints(seat, chair.starter_id)
        if chair.person:
            return [Stint(chair.person.id)]
        return [Stint(None if chair.computer else chair.starter_id)]

    def stint_at(self, seat: Seat, seq: int) -> Stint:
        """Who held a seat when this entry was made, or had held it last."""
        return next(stint for stint in reversed(self.stints(seat)) if stint.first_seq <= seq)

    def users(self, seats: Iterable[Seat]) -> list[User]:
        return [user for seat in seats if (user := self.chair(seat).user)]

    def humans(self, *, besides: Seat | None = None) -> list[Seat]:
        """The seats of the people who can still be reached."""
        return [c.seat for c in self.chairs if c.person and not c.person.gone and c.seat != besides]

    @property
    def offers_hints(self) -> bool:
        """Where the table chose them, or where only computers could mind and no rating is at stake."""
        alone = sum(chair.computer is None for chair in self.chairs) == 1
        return bool(self.game.hints) or (alone and not self.game.rated)

    def _check_started(self) -> None:
        if self.game.status is Status.LOBBY:
            raise NotStartedError
        if self.game.status is Status.CANCELLED:
            raise LobbyClosedError

    def check_running(self) -> None:
        self._check_started()
        if self.game.status is Status.DORMANT:
            raise DormantError
        if self.game.status is Status.OVER:
            raise GameOverError(self)

    def check_not_strict(self) -> None:
        if self.game.strict:
            raise StrictGameError

    def player(self) -> Chair:
        """The caller's chair in a running game."""
        self.check_running()
        if self.own_chair is None:
            raise NotPlayingError(self)
        return self.own_chair

    def check_version(self, version: int, makes: Container[EntryKind] = (EntryKind.MOVE,)) -> None:
        """Refuse a button that was made for an earlier position. ``makes`` is what it would have added to the log."""
        if version == self.game.version:
            return
        since = self.history.between(version + 1, self.game.version)
        if self.caller and since and since[0].entry.player_id == self.caller.id and since[0].entry.kind in makes:
            raise AlreadyDoneError(self)
        raise StaleButtonError(self)

    def append(
        self,
        kind: EntryKind,
        seat: Seat | None,
        body: str,
        origin: Origin = Origin.HUMAN,
        absence: Absence | None = None,
        by: Person | None = None,
    ) -> None:
        """Add to the log. Votes were about the position that this leaves behind, so they lapse."""
        by = by or (self.caller if origin in (Origin.HUMAN, Origin.VOTE, Origin.MODERATOR) else None)
        entry = Entry(self.game.version + 1, kind, seat, body, self.now, by.id if by else None, origin, absence)
        if self.replayed:
            self.replayed = self.replayed.after(entry)
        self.new_entries.append(entry)
        self.game.version, self.game.active_at = entry.seq, self.now
        self.votes = set()

    def announce(self, kind: str, whom: Iterable[Person] = (), detail: str = "") -> None:
        """Say that the caller did this to these people. ``telling`` works out who is pinged."""
        self._post(kind, self.game.version, whom, detail)

    def post_board(self, kind: PostKind = PostKind.BOARD, whom: Iterable[Person] = ()) -> None:
        """Announce everything in the log that has not been announced."""
        self._post(kind, self.game.unposted, whom)
        self.game.unposted = self.game.version + 1
        if kind is PostKind.BOARD:
            pings.summoned(self.game, self.now)

    def _post(self, kind: str, first_seq: int, whom: Iterable[Person], detail: str = "") -> None:
        by, players = self.caller.id if self.caller else None, tuple(person.id for person in whom)
        self.happenings.append(Happening(kind, first_seq, self.game.version, detail, by, self.moderating, players))

    def dice_cover(self, entry: Entry) -> bool:
        """Whether this move was played with the secret that the game has now."""
        return entry.origin != Origin.IMPORT and entry.seq > (self.game.dice_after or 0)

    def record(self) -> Record:
        """The game for export, without names. The secret is revealed only when it can never be resumed."""
        first_move = 0
        if self.game.imported is not None or self.game.dice_after is not None:  # Other dice gave its beginning.
            first_move = 1 + sum(not self.dice_cover(step.entry) for step in self.history.line())
        headers = self.dice.headers(first_move, reveal=self.game.status is Status.OVER)
        return replace(self.history.record(), headers=headers)
