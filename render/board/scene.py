"""A picture before it is painted: sprites in their places, layer by layer."""

from dataclasses import dataclass, field

from PIL import Image

from render.art import counters
from render.art.sprites import Sprite, paste
from render.board.terrain import seascape
from render.words.language import ENGLISH, Language


@dataclass(slots=True)
class Scene:
    lang: Language = ENGLISH
    """The language of whatever is written on it."""
    festive: bool = False
    ground: list[Sprite] = field(default_factory=list)
    glows: list[Sprite] = field(default_factory=list)
    facts: list[Sprite] = field(default_factory=list)
    """Whatever must be read. None of these overlap, or reach the edge that a phone may crop."""
    sparks: list[Sprite] = field(default_factory=list)

    def spark(self, size: int, x: float, y: float) -> None:
        """Mark as changed the piece of this size that is centred here."""
        self.sparks.append(counters.spark().at(x + size * 0.46, y - size * 0.4))

    @property
    def sprites(self) -> list[Sprite]:
        """From the lowest to the highest."""
        return [*self.ground, *self.glows, *self.facts, *self.sparks]

    def paint(self) -> Image.Image:
        image = seascape(self.festive).copy()
        paste(image, self.sprites)
        return image
