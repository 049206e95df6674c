"""A position, as an immutable value, and what can be read off it."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from enum import StrEnum

from rules.pieces import CLANS, Clan, Paladins, Seat, Side, Tile, label
from rules.refusals import Illegal, IllegalMoveError
from rules.setups import SEATINGS, HouseRules, Seating
from rules.wording import phrase


class Phase(StrEnum):
    """The decision that is due."""

    CROWNS = "crowns"
    DISC = "disc"
    TURN = "turn"
    OVER = "over"


class Ending(StrEnum):
    """Why a game is over. The first three happen on the board, the others at the table."""

    CASTLES = "castles"
    TERRITORIES = "territories"
    ROUNDS = "rounds"
    RESIGNED = "resigned"
    CLAIMED = "claimed"
    AWARDED = "awarded"
    ABANDONED = "abandoned"

    @property
    def on_board(self) -> bool:
        return self in (Ending.CASTLES, Ending.TERRITORIES, Ending.ROUNDS)


@dataclass(frozen=True, slots=True)
class Result:
    reason: Ending
    winners: tuple[Side, ...] = ()
    by_forfeit: bool = field(default=False, compare=False)
    """A claim that nobody had to make. That changes only what it is called, and a record does not keep it."""


@dataclass(frozen=True, slots=True)
class Territory:
    """One tile or several merged ones. ``tiles`` are their letters, clockwise."""

    tiles: str
    paladins: Paladins
    owner: Side | None = None

    @property
    def castles(self) -> int:
        return len(self.tiles) if self.owner else 0

    @property
    def label(self) -> str:
        return label(self.tiles)


@dataclass(frozen=True, slots=True)
class Player:
    """One seat's pieces. ``crowns`` are still to be named, ``discs`` are in hand, ``laid`` is this round's."""

    seat: Seat
    side: Side
    court: Paladins
    reserve: Paladins
    crowns: int
    discs: tuple[int, ...]
    laid: int | None = None


@dataclass(frozen=True, slots=True)
class State:
    """Everything on the table. ``territories`` run clockwise from the one that holds tile A."""

    rules: HouseRules
    territories: tuple[Territory, ...]
    emperor: Tile
    players: tuple[Player, ...]
    control: tuple[Seat | None, ...]
    """The seat that controls each clan."""
    supply: Paladins
    round: int
    order: tuple[Seat, ...]
    """The order of laying while discs are being laid, then the order of turns."""
    done: int = 0
    """How many of ``order`` have finished."""
    result: Result | None = None

    @property
    def seating(self) -> Seating:
        return SEATINGS[len(self.players)]

    @property
    def to_act(self) -> Seat | None:
        return None if self.result else self.order[self.done]

    @property
    def actor(self) -> Player:
        """The player to act. Refused once the game is over."""
        if self.result:
            raise IllegalMoveError(Illegal.GAME_OVER, phrase("The game is over."))
        return self.players[self.order[self.done] - 1]

    @property
    def laying(self) -> bool:
        """Whether some of this round's discs are still to be laid."""
        return any(player.laid is None for player in self.players)

    @property
    def mid_turn(self) -> bool:
        """Whether a turn has been played but for naming its crowns, which belong to it."""
        return self.phase is Phase.CROWNS and not self.laying

    @property
    def phase(self) -> Phase:
        if self.result:
            return Phase.OVER
        if self.actor.crowns:
            return Phase.CROWNS
        return Phase.DISC if self.laying else Phase.TURN

    def player(self, seat: Seat) -> Player:
        return self.players[seat - 1]

    def with_player(self, player: Player) -> State:
        return replace(self, players=tuple(player if old.seat == player.seat else old for old in self.players))

    def index_of(self, tile: str) -> int:
        """Where in ``territories`` the one that holds this tile is."""
        for index, territory in enumerate(self.territories):
            if tile in territory.tiles and len(tile) == 1:
                return index
        raise IllegalMoveError(
            Illegal.NO_SUCH_TILE, phrase("There is no tile {tile}: they run from A to O.", tile=tile)
        )

    def territory(self, tile: str) -> Territory:
        return self.territories[self.index_of(tile)]

    def ahead(self, steps: int) -> Territory:
        """The territory so many steps clockwise from the Emperor, who may go all the way round."""
        return self.territories[(self.index_of(self.emperor) + steps) % len(self.territories)]

    def castles(self, side: Side) -> int:
        return sum(territory.castles for territory in self.territories if territory.owner is side)

    def castles_left(self, side: Side) -> int:
        return max(0, self.seating.castles - self.castles(side))

    def clans(self, side: Side) -> tuple[Clan, ...]:
        """The clans that a side's players control."""
        seats = self.seating.seats_of(side)
        return tuple(clan for clan in CLANS if self.control[clan] in seats)

    def strengths(self, territory: Territory) -> dict[Side, int]:
        """Each side's strength there: the paladins of its clans, plus its castles."""
        strength = dict.fromkeys(self.seating.sides, 0)
        for seat, count in zip(self.control, territory.paladins.counts, strict=True):
            if seat:
                strength[self.players[seat - 1].side] += count
        if territory.owner:
            strength[territory.owner] += territory.castles
        return strength

    def lead(self, territory: Territory) -> tuple[Side | None, int]:
        """The side that is strictly strongest there and by how much, or ``(None, 0)``."""
        strength = self.strengths(territory)
        first, second, *_ = sorted(strength, key=strength.__getitem__, reverse=True)
        margin = strength[first] - strength[second]
        return (first if margin else None), margin

    def court_lead(self, seat: Seat, clan: Clan) -> int:
        """How many more of a clan this seat has at court than its best rival; negative when behind."""
        courts = [player.court[clan] for player in self.players]
        return courts.pop(seat - 1) - max(courts)
