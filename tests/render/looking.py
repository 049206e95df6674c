"""Looking at a laid-out picture: what is where, and what covers what."""

import io
import math
from itertools import combinations

from PIL import Image, ImageChops

from render.board.geography import CENTRES, HEIGHT, LAGOON, WIDTH


def opened(picture):
    return Image.open(io.BytesIO(picture))


def middle(sprite):
    left, top, right, bottom = sprite.box
    return (left + right) / 2, (top + bottom) / 2


def island(sprite):
    """The tile nearest to a sprite, or None in the lagoon and the top corners."""
    x, y = middle(sprite)
    if (LAGOON[0] < x < LAGOON[2] and LAGOON[1] < y < LAGOON[3]) or (y < 175 and abs(x - WIDTH / 2) > 330):
        return None
    return min(CENTRES, key=lambda tile: math.dist(CENTRES[tile], (x, y)))


def of_kind(sprites, kind):
    return [sprite for sprite in sprites if sprite.subject[0] == kind]


def seen(sprites, kind, tiles=None):
    """The arguments of each sprite of a kind: anywhere, or only on these tiles."""
    return [s.subject[1:] for s in of_kind(sprites, kind) if tiles is None or (island(s) or "?") in tiles]


def inside(inner, outer, slack=0):
    (il, it, ir, ib), (ol, ot, right, ob) = inner.box, outer.box
    return min(il - ol, it - ot, right - ir, ob - ib) >= -slack


def writing(scene):
    return [text for text, *_ in seen(scene.facts, "line")]


def cropped(scene, share=0.03):
    """The facts that would lose something if this much were cut from each edge."""
    x, y = WIDTH * share, HEIGHT * share
    return [
        sprite.subject
        for sprite in scene.facts
        if sprite.box[0] < x or sprite.box[1] < y or sprite.box[2] > WIDTH - x or sprite.box[3] > HEIGHT - y
    ]


def touching(a, b):
    """Whether both have ink on some pixel."""
    (al, at, ar, ab), (bl, bt, br, bb) = a.box, b.box
    if not (al < br and bl < ar and at < bb and bt < ab):
        return False
    shared = max(al, bl), max(at, bt), min(ar, br), min(ab, bb)
    return ImageChops.darker(_ink(a, shared), _ink(b, shared)).getextrema()[1] > 127


def overlapping(scene):
    return [(a.subject, b.subject, a.box) for a, b in combinations(scene.facts, 2) if touching(a, b)]


def _ink(sprite, box):
    left, top, right, bottom = box
    return sprite.image.getchannel("A").crop(
        (left - sprite.left, top - sprite.top, right - sprite.left, bottom - sprite.top)
    )


def forget(cache, *kinds):
    """Have a cache draw these kinds of sprite again, or all."""
    for drawing in [drawing for drawing in cache._queue if not kinds or drawing.subject[0] in kinds]:
        del cache._queue[drawing], cache._kept[drawing.subject]
        cache.size -= drawing.weight
