"""Every draw of a game, derived from its secret. docs/developers/records.md gives the derivation and test vectors."""

import hashlib
import hmac
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import count
from typing import TypeVar

from rules.engine import dice_needed
from rules.moves import Move
from rules.pieces import FACES, TILES, Roll
from rules.setups import BOARD_PALADINS, HouseRules, Setup, seating
from rules.state import State

SCHEME = "carolus-1"
SECRET_BYTES = 32
T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Dice:
    """A roll depends only on the round and the seat, so a takeback neither rerolls nor swaps dice."""

    secret: bytes = field(repr=False)

    @property
    def hash(self) -> str:
        """What is posted at the start, to bind the game to its secret."""
        return hashlib.sha256(self.secret).hexdigest()

    def headers(self, first_move: int, *, reveal: bool) -> tuple[tuple[str, str], ...]:
        """The ``dice-`` headers of a record. ``first_move`` is the first that these dice cover; 0 is the set-up."""
        public = (("dice-scheme", SCHEME), ("dice-hash", self.hash), ("dice-from", str(first_move)))
        return (*public, ("dice-secret", self.secret.hex())) if reveal else public

    def draw(self, sides: int, purpose: str, round_: int, seat: int, index: int) -> int:
        """A number below ``sides``. Bytes that would favour the low numbers are skipped."""
        fair = 256 - 256 % sides
        labels = (f"{SCHEME}/{purpose}/{round_}/{seat}/{index}/{block}" for block in count())
        stream = (byte for label in labels for byte in hmac.digest(self.secret, label.encode(), "sha256"))
        return next(byte % sides for byte in stream if byte < fair)

    def shuffled(self, items: Sequence[T], purpose: str) -> tuple[T, ...]:
        """Draw the items out of a bag, one by one."""
        bag = list(items)
        return tuple(bag.pop(self.draw(len(bag), purpose, 0, 0, index)) for index in range(len(items)))

    def setup(self, players: int, rules: HouseRules) -> Setup:
        table = seating(players)
        return Setup(
            board=self.shuffled(BOARD_PALADINS, "board"),
            emperor=TILES[self.draw(len(TILES), "emperor", 0, 0, 0)],
            deal=tuple(self._faces("deal", 0, seat, table.reserve) for seat in table.seats),
            rules=rules,
        )

    def roll(self, state: State, move: Move) -> Roll:
        """The dice that follow this move, if any."""
        return self._faces("roll", state.round, move.seat, dice_needed(state, move))

    def _faces(self, purpose: str, round_: int, seat: int, dice: int) -> Roll:
        return tuple(FACES[self.draw(len(FACES), purpose, round_, seat, index)] for index in range(dice))
