"""The illustrated guide: its pages, and their pictures, cut from the boards of real games."""

from __future__ import annotations

import tomllib
from dataclasses import dataclass, replace
from importlib.resources import files
from typing import Any

from PIL import Image

from render.art import counters
from render.art.blending import whole
from render.art.lettering import Face, line
from render.art.palette import GOLD, INK, MIST, NIGHT, PARCHMENT, SURF, WHITE, blank, indexed
from render.art.pen import Pen, bounds, oblong, oval
from render.art.png import png
from render.art.sprites import Box, Drawing, Point, Sprite, paste
from render.board.changes import changes_in
from render.board.geography import WIDTH
from render.board.layout import lay_out
from render.board.ring import lay_ring
from render.board.scene import Scene
from render.words.language import ENGLISH, Language
from rules.moves import Turn
from rules.pieces import CROWN, Roll
from rules.record_reader import read_record
from rules.records import outcomes
from rules.turns import place

_MARGIN, _CAPTION, _NOTE = 44, 76, 38


@dataclass(frozen=True, slots=True)
class Note:
    text: str
    at: Point


@dataclass(frozen=True, slots=True)
class Figure:
    """A part of a page's picture; ``pages.toml`` explains the fields."""

    plays: int
    game: str = "game.txt"
    caption: str = ""
    placed: bool = False
    marked: bool = False
    ring: bool = False
    dice: bool = False
    crop: Box | None = None
    zoom: float = 1
    notes: tuple[Note, ...] = ()


@dataclass(frozen=True, slots=True)
class Page:
    """``text`` is Discord markdown, and ``alt`` describes the picture."""

    topic: str
    title: str
    text: str
    alt: str = ""
    figures: tuple[Figure, ...] = ()

    def texts(self) -> list[str]:
        """All that a catalogue must translate."""
        inside = (text for figure in self.figures for text in (figure.caption, *(note.text for note in figure.notes)))
        return [text for text in (self.title, self.text, self.alt, *inside) if text]

    def translated(self, lang: Language) -> Page:
        """With its title, text and alt text in a language. ``draw_page`` translates what is in the picture."""
        return replace(self, title=lang.look_up(self.title), text=lang.look_up(self.text), alt=lang.look_up(self.alt))


def _read(name: str) -> bytes:
    return (files("data") / "guide" / name).read_bytes()


def _figure(entry: dict[str, Any]) -> Figure:
    notes = tuple(Note(note["text"], tuple(note["at"])) for note in entry.get("notes", ()))
    return replace(Figure(**entry), notes=notes, crop=tuple(entry.get("crop", ())) or None)


PAGES = tuple(
    Page(page["topic"], page["title"], page["text"], page["alt"], tuple(map(_figure, page["figure"])))
    for page in tomllib.loads(_read("pages.toml").decode())["page"]
)


def draw_page(page: Page, *, lang: Language = ENGLISH) -> bytes:
    """A page's picture, as a PNG: its figures one below another, or a whole board by itself."""
    cuttings = [_cutting(figure, lang) for figure in page.figures]
    if [cutting.width for cutting in cuttings] == [WIDTH]:
        return png(cuttings[0])
    sprites, top = [], _MARGIN - 10
    for figure, cutting in zip(page.figures, cuttings, strict=True):
        if figure.caption:
            caption = lang.look_up(figure.caption)
            sprites.append(line(caption, 46, GOLD, Face.BOLD, room=WIDTH - 2 * _MARGIN).at(WIDTH / 2, top + 32))
            top += _CAPTION
        left = _MARGIN if figure.notes else (WIDTH - cutting.width) // 2
        sprites += [sprite.at(left, top) for sprite in (*_framed(cutting), *_notes(figure, cutting, lang))]
        top += cutting.height + 28
    canvas = blank(WIDTH, top + _MARGIN - 20, NIGHT)
    paste(canvas, sprites)
    return png(canvas)


def _cutting(figure: Figure, lang: Language) -> Image.Image:
    if figure.dice:
        return _dice(read_record(_read(figure.game)).plays[figure.plays - 1].roll)
    image = scene_of(figure, lang).paint().crop(figure.crop)
    size = round(image.width * figure.zoom), round(image.height * figure.zoom)
    return indexed(image.convert("RGB").resize(size, Image.Resampling.BICUBIC))


def scene_of(figure: Figure, lang: Language) -> Scene:
    """The board from which a figure is cut."""
    record = read_record(_read(figure.game))
    *_, (state, events) = outcomes(replace(record, plays=record.plays[: figure.plays]))
    if not figure.marked:
        events = ()
    if figure.placed and isinstance(turn := record.plays[figure.plays].move, Turn):
        state, events = place(state, turn.placements)
    if not figure.ring:
        return lay_out(state, record.names, events, lang=lang)
    scene = Scene(lang)
    lay_ring(scene, state, changes_in(events), None)
    return scene


def _dice(roll: Roll) -> Image.Image:
    pen = Pen((-90, -90, 90, 90))
    pen.shape(oblong(-76, -68, 76, 84, 28), MIST, INK, 3)
    pen.shape(oblong(-76, -80, 76, 72, 28), WHITE, INK, 3)
    canvas = blank(200 * len(roll) + 40, 220, NIGHT)
    for n, face in enumerate(roll):
        symbol = counters.crowns(None, 96) if face is CROWN else counters.token(face, 104, False)
        paste(canvas, [pen.sprite().at(120 + 200 * n, 110), symbol.at(120 + 200 * n, 106)])
    return canvas


def _framed(cutting: Image.Image) -> list[Sprite]:
    width, height = cutting.size
    pen = Pen((-6, -6, width + 6, height + 6), fineness=2)
    pen.shape(oblong(-6, -6, width + 6, height + 6), NIGHT)
    pen.shape(oblong(-2, -2, width + 2, height + 2, 18), SURF)
    pen.erase(oblong(1, 1, width - 1, height - 1, 15))
    return [Sprite(Drawing(cutting.size, None, whole(cutting)), 0, 0), pen.sprite().blended(SURF)]


def _notes(figure: Figure, cutting: Image.Image, lang: Language) -> list[Sprite]:
    """To the right of the cutting, each as level with what it points at as the others allow."""
    left, top, *_ = figure.crop or (0, 0)
    targets = [((x - left) * figure.zoom, (y - top) * figure.zoom) for x, y in (note.at for note in figure.notes)]
    sprites, floor, x = [], cutting.height + 10.0, cutting.width + 44
    for note, target in reversed(list(zip(figure.notes, targets, strict=True))):
        lines = lang.look_up(note.text).split("\n")
        half = len(lines) * (_NOTE + 6) / 2
        y = min(target[1], floor - half)
        floor = y - half - 16
        leader = [target, (cutting.width + 8, y), (x - 12, y)]
        pen = Pen(bounds(leader, 14))
        pen.stroke(leader, GOLD, 4)
        pen.shape(oval(*target, 6), GOLD)
        pen.rim(INK, 2)
        sprites.append(pen.sprite().blended(INK))
        for n, text in enumerate(lines):
            words = line(text, _NOTE, PARCHMENT, Face.PLAIN, "l", WIDTH - _MARGIN - 32 - x)
            sprites.append(words.at(x, y - half + (n + 0.5) * (_NOTE + 6)))
    return sprites
