"""Line charts."""

from collections.abc import Mapping, Sequence

from render.board import plain_picture
from render.names import Name
from rules.pieces import Side


def draw_chances(chances: Sequence[Mapping[Side, float]], labels: Mapping[Side, str], marked: Sequence[int]) -> bytes:
    return plain_picture("Who was ahead")


def draw_ratings(ratings: Sequence[float], name: Name) -> bytes:
    return plain_picture("Rating")
