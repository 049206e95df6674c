"""Carolus Magnus as pure functions of immutable values. What ``__all__`` lists is kept in every later release."""

from rules.engine import apply, dice_needed, legal_moves, start
from rules.moves import LayDisc, Move, NameCrowns, Placement, Play, Turn
from rules.notation import read_move, write_move
from rules.pieces import CROWN, Clan, Seat, Side, Tile
from rules.record_reader import read_record
from rules.records import Record, replay, write_record
from rules.refusals import IllegalMoveError, RecordError, RefusalError, UnreadableError
from rules.setups import HouseRules, Setup
from rules.state import Phase, State
from rules.summary import summary

__all__ = [
    "CROWN",
    "Clan",
    "HouseRules",
    "IllegalMoveError",
    "LayDisc",
    "Move",
    "NameCrowns",
    "Phase",
    "Placement",
    "Play",
    "Record",
    "RecordError",
    "RefusalError",
    "Seat",
    "Setup",
    "Side",
    "State",
    "Tile",
    "Turn",
    "UnreadableError",
    "apply",
    "dice_needed",
    "legal_moves",
    "read_move",
    "read_record",
    "replay",
    "start",
    "summary",
    "write_move",
    "write_record",
]
