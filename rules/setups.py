"""What is settled before the first move: the number of players, house rules, the board and the deal."""

from dataclasses import dataclass
from functools import cached_property

from rules.pieces import CLANS, TILES, Clan, Paladins, Roll, Seat, Side, Tile
from rules.refusals import RefusalError
from rules.wording import phrase

LAST_ROUND = 100


@dataclass(frozen=True)
class Seating:
    """The numbers that depend on how many play."""

    side_by_seat: tuple[Side, ...]
    castles: int
    reserve: int
    per_turn: int
    """Paladins placed, and dice rolled."""

    @cached_property
    def seats(self) -> tuple[Seat, ...]:
        return tuple(Seat(n + 1) for n in range(len(self.side_by_seat)))

    @cached_property
    def sides(self) -> tuple[Side, ...]:
        return tuple(dict.fromkeys(self.side_by_seat))

    @cached_property
    def has_teams(self) -> bool:
        return len(self.sides) < len(self.seats)

    def side(self, seat: Seat) -> Side:
        return self.side_by_seat[seat - 1]

    def seats_of(self, side: Side) -> tuple[Seat, ...]:
        return tuple(seat for seat in self.seats if self.side(seat) is side)


SEATINGS = {
    2: Seating((Side.WHITE, Side.BLACK), castles=10, reserve=7, per_turn=3),
    3: Seating((Side.WHITE, Side.BLACK, Side.GREY), castles=8, reserve=9, per_turn=4),
    4: Seating((Side.WHITE, Side.BLACK, Side.WHITE, Side.BLACK), castles=10, reserve=7, per_turn=3),
}
BOARD_PALADINS = tuple(clan for clan in CLANS for _ in range(len(TILES) // len(CLANS)))


@dataclass(frozen=True, slots=True)
class HouseRules:
    """The optional rules. The defaults are the standard game."""

    no_split: bool = False
    four_territories: bool = False
    rounds: int = LAST_ROUND

    def __post_init__(self) -> None:
        if not 1 <= self.rounds <= LAST_ROUND:
            raise RefusalError(
                phrase("The last round must be from 1 to {most}, not {given}.", most=LAST_ROUND, given=self.rounds)
            )

    @property
    def final_territories(self) -> int:
        """The game ends when this many territories remain, or fewer."""
        return 4 if self.four_territories else 3


@dataclass(frozen=True, slots=True)
class Setup:
    """A game before its first move. ``board`` has the paladin of each tile, ``deal`` each seat's starting dice."""

    board: tuple[Clan, ...]
    emperor: Tile
    deal: tuple[Roll, ...]
    rules: HouseRules = HouseRules()

    def __post_init__(self) -> None:
        check_board(self.board)
        check_emperor(self.emperor)
        check_deal(self.deal, len(self.deal))

    @property
    def players(self) -> int:
        return len(self.deal)


def seating(players: int) -> Seating:
    if players not in SEATINGS:
        raise RefusalError(phrase("The game is for 2, 3 or 4 players, not {players}.", players=players))
    return SEATINGS[players]


def check_board(board: tuple[Clan, ...]) -> None:
    if tuple(sorted(board)) != BOARD_PALADINS:
        raise RefusalError(
            phrase("The board needs 15 paladins, three of each clan, but has {paladins}.", paladins=Paladins.of(board))
        )


def check_emperor(tile: str) -> None:
    if tile not in TILES:
        raise RefusalError(phrase("The Emperor must start on one tile, from A to O."))


def check_deal(deal: tuple[Roll, ...], players: int) -> None:
    reserve = seating(players).reserve
    if len(deal) != players or any(len(roll) != reserve for roll in deal):
        raise RefusalError(
            phrase("The deal needs {players} groups of {dice} dice, one for each seat.", players=players, dice=reserve)
        )
