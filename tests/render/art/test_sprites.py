import pytest
from PIL import Image

from render.art import counters, figures
from render.art.palette import PARCHMENT, SAND, SEA, blank, indexed
from render.art.sprites import Sprite, SpriteCache, paste
from rules import Clan, Side


@pytest.mark.parametrize(
    "sprite",
    [lambda: counters.paladin(Clan.PINK, 12, 56, True), lambda: figures.nimbus(180), lambda: figures.laurel(90)],
    ids=["redrawn for each ground", "with a solid middle", "large and hollow"],
)
def test_pasting_gives_what_blending_and_quantising_would(sprite):
    placed = sprite().at(150, 150)
    shown = placed.image.copy()
    shown.putalpha(shown.getchannel("A").point(lambda alpha: alpha if alpha >= 24 else 0))
    for ground in (SEA, PARCHMENT, SAND, SEA):
        canvas, blended = blank(300, 300, ground), Image.new("RGB", (300, 300), ground)
        paste(canvas, [placed])
        blended.paste(shown, placed.box, shown)
        assert canvas.tobytes() == indexed(blended).tobytes()


def test_a_full_cache_drops_what_is_not_used_and_counts_the_blends():
    cache, drawn = SpriteCache(100_000), []

    @cache
    def square(number):
        drawn.append(number)
        return Sprite.of(Image.new("RGBA", (60, 60), "red"))

    for number in range(1, 30):
        square(0), square(number)
        assert cache.size <= cache.capacity
    square(1)
    assert (drawn.count(0), drawn.count(1)) == (1, 2)
    cache.capacity, before = 200_000, cache.size
    paste(blank(60, 60, SEA), [square(0)])
    assert cache.size >= before + 2 * 60 * 60


def test_a_sprite_that_another_cache_holds_keeps_its_own_name():
    assert SpriteCache(10**6)(lambda: counters.gap(Side.WHITE))().subject != counters.gap(Side.WHITE).subject
