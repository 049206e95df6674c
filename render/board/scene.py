"""A picture before it is painted: sprites in their places, layer by layer."""

from dataclasses import dataclass, field

from PIL import Image

from render.art.sprites import Sprite, paste
from render.board.terrain import seascape
from render.words.language import ENGLISH, Language


@dataclass(slots=True)
class Scene:
    lang: Language = ENGLISH
    """The language of whatever is written on it."""
    festive: bool = False
    ground: list[Sprite] = field(default_factory=list)
    marks: list[Sprite] = field(default_factory=list)
    """The route, and what has just changed. They lie under the facts, and so can hide none."""
    facts: list[Sprite] = field(default_factory=list)
    """Whatever must be read. None of these overlap, or reach the edge that a phone may crop."""

    @property
    def sprites(self) -> list[Sprite]:
        """From the lowest to the highest."""
        return [*self.ground, *self.marks, *self.facts]

    def paint(self) -> Image.Image:
        image = seascape(self.festive).copy()
        paste(image, self.sprites)
        return image
