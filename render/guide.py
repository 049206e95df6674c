"""The illustrated guide."""

from dataclasses import dataclass

from render.plain import plain_picture


@dataclass(frozen=True, slots=True)
class Page:
    topic: str
    title: str
    text: str

    @property
    def alt(self) -> str:
        return self.title


PAGES = tuple(Page(t, t.title(), t) for t in ("goal", "board", "discs", "paladins", "emperor", "dice", "playing"))


def draw_page(page: Page) -> bytes:
    return plain_picture(page.title)
