"""Small pictures that are drawn once, kept in bounded caches and pasted many times."""

from __future__ import annotations

from collections import OrderedDict
from collections.abc import Callable, Hashable, Iterable
from functools import partial, wraps
from threading import Lock
from typing import NamedTuple, ParamSpec

from PIL import Image

from render.art.blending import Blend, blended_with, weight
from render.art.palette import Colour, ground_at

Point = tuple[float, float]
Box = tuple[int, int, int, int]
Subject = tuple[Hashable, ...]
P = ParamSpec("P")
_OBJECTS = 1000
"""The bytes that a drawing takes beside its pixels."""


class Drawing:
    """What a sprite looks like, wherever it stands: an RGBA image, or else a blend that is used on any ground."""

    __slots__ = ("blends", "cache", "fixed", "height", "image", "redraw", "subject", "used", "weight", "width")

    def __init__(self, size: tuple[int, int], image: Image.Image | None, fixed: Blend = ()) -> None:
        self.width, self.height = size
        self.image, self.fixed = image, fixed
        self.blends: dict[Colour, Blend] = {}
        self.subject: Subject = ()
        self.cache: SpriteCache | None = None
        self.redraw: Callable[[], Sprite] | None = None
        """If it has this, it gives up its image once that has been blended."""
        self.used, self.weight = False, 0

    def original(self) -> Image.Image:
        if image := self.image:
            return image
        assert self.redraw, "it was blended when it was drawn"
        return self.redraw().image

    def blend_with(self, ground: Colour) -> Blend:
        earlier = next(iter(self.blends.copy().values()), ())
        blend = self.blends[ground] = blended_with(self.original(), ground, like=earlier)
        if self.redraw:
            self.image = None
        if cache := self.cache:
            cache.weigh(self)
        return blend

    def bytes_held(self) -> int:
        image = (4 * self.width + 8) * self.height if self.image else 0
        return _OBJECTS + image + weight([self.fixed, *self.blends.copy().values()])


class Sprite(NamedTuple):
    """A drawing in a place. ``left`` and ``top`` are measured from the point at which it is placed."""

    drawing: Drawing
    left: int
    top: int

    @classmethod
    def of(cls, image: Image.Image, left: int = 0, top: int = 0) -> Sprite:
        return cls(Drawing(image.size, image), left, top)

    def at(self, x: float, y: float) -> Sprite:
        drawing, left, top = self
        return tuple.__new__(Sprite, (drawing, left + round(x), top + round(y)))  # Half the cost of ``Sprite(...)``.

    @property
    def image(self) -> Image.Image:
        return self.drawing.original()

    @property
    def subject(self) -> Subject:
        """What it shows: the name and the arguments of the function that drew it."""
        return self.drawing.subject

    @property
    def width(self) -> int:
        return self.drawing.width

    @property
    def box(self) -> Box:
        drawing, left, top = self
        return left, top, left + drawing.width, top + drawing.height

    def blended(self, ground: Colour | None) -> Sprite:
        """For this ground alone. With none its edge is left hard, to meet ground of the same colours."""
        return self._replace(drawing=Drawing(self.image.size, None, blended_with(self.image, ground)))


def trimmed(image: Image.Image, left: int, top: int) -> Sprite:
    box = image.getbbox() or (0, 0, 1, 1)
    return Sprite.of(image.crop(box), left + box[0], top + box[1])


class SpriteCache:
    """A decorator that keeps a function's sprites by its arguments, with their blends, up to so many bytes.

    A board looks up 170 sprites, so a look-up takes no lock and keeps no order. It only marks the drawing as used,
    which saves it once when its turn comes to be dropped.
    """

    def __init__(self, capacity: int, *, quick_to_draw: bool = False) -> None:
        self.size, self.capacity, self._quick_to_draw = 0, capacity, quick_to_draw
        self._kept: dict[Subject, Sprite] = {}
        self._queue: OrderedDict[Drawing, None] = OrderedDict()
        self._lock = Lock()

    def __call__(self, draw: Callable[P, Sprite]) -> Callable[P, Sprite]:
        name = draw.__name__

        @wraps(draw)
        def fetch(*args: P.args, **kwargs: P.kwargs) -> Sprite:
            subject = (name, *args, *kwargs.items()) if kwargs else (name, *args)
            if sprite := self._kept.get(subject):
                sprite.drawing.used = True
                return sprite
            return self._keep(subject, partial(draw, *args, **kwargs))

        return fetch

    def weigh(self, drawing: Drawing) -> None:
        """Count what a drawing holds now, and make room for it."""
        with self._lock:
            if drawing in self._queue:
                self.size -= drawing.weight
                drawing.weight = drawing.bytes_held()
                self.size += drawing.weight
            while self.size > self.capacity:
                oldest, _ = self._queue.popitem(last=False)
                if oldest.used:
                    oldest.used, self._queue[oldest] = False, None
                else:
                    del self._kept[oldest.subject]
                    self.size -= oldest.weight

    def _keep(self, subject: Subject, draw: Callable[[], Sprite]) -> Sprite:
        drawn, left, top = draw()
        # A drawing of its own, since the function may have taken that one from another cache.
        drawing = Drawing((drawn.width, drawn.height), None if drawn.fixed else drawn.original(), drawn.fixed)
        drawing.subject, drawing.cache, drawing.redraw = subject, self, draw if self._quick_to_draw else None
        with self._lock:
            sprite = self._kept.setdefault(subject, Sprite(drawing, left, top))  # Another thread may have been quicker.
            self._queue[sprite.drawing] = None
        self.weigh(sprite.drawing)
        return sprite


art = SpriteCache(24 * 2**20)
pieces = SpriteCache(9 * 2**20, quick_to_draw=True)
"""A clan's shape with a count on it. There are thousands."""
words = SpriteCache(3 * 2**20, quick_to_draw=True)
"""Names never stop coming, so they have a cache of their own and cannot push the art off."""


def paste(canvas: Image.Image, sprites: Iterable[Sprite]) -> None:
    """Paste in order, each blended with the colour under its middle unless its blend is fixed."""
    for drawing, x, y in sprites:
        if not (blend := drawing.fixed):
            ground = ground_at(canvas.getpixel((x + drawing.width // 2, y + drawing.height // 2)))
            blend = drawing.blends.get(ground) or drawing.blend_with(ground)
        for pixels, mask, left, top, right, bottom in blend:
            canvas.paste(pixels, (x + left, y + top, x + right, y + bottom), mask)
