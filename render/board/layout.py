"""The picture of a position."""

from collections.abc import Sequence
from threading import Lock

from render.art.lettering import drawable
from render.art.png import png
from render.board import headings
from render.board.changes import changes_in
from render.board.geography import LAGOON
from render.board.ring import lay_ring
from render.board.scene import Scene
from render.board.tables import lay_tables, rows_for
from render.words.language import ENGLISH, Language
from render.words.names import Names, by_seat
from rules.events import Event
from rules.forecast import Stop
from rules.state import State

_TITLE_HEIGHT = 52
_PAINTING = Lock()
"""Pillow lets go of the interpreter for every paste, so two threads that paint at once spend their time on swapping."""


def draw_board(
    state: State,
    names: Names = (),
    events: Sequence[Event] = (),
    *,
    stops: Sequence[Stop] | None = None,
    banner: str | None = None,
    lang: Language = ENGLISH,
) -> bytes:
    """The position as a PNG. Safe to call from several threads at once.

    ``events`` are those since any earlier position, and are marked. ``stops`` are numbered: by default the next
    five, if a disc or a turn is due. ``banner`` replaces the status line, or a finished game's verdict.
    """
    with _PAINTING:
        canvas = lay_out(state, names, events, stops=stops, banner=banner, lang=lang).paint()
    return png(canvas)


def lay_out(
    state: State,
    names: Names = (),
    events: Sequence[Event] = (),
    *,
    stops: Sequence[Stop] | None = None,
    banner: str | None = None,
    lang: Language = ENGLISH,
) -> Scene:
    result = state.result if banner is None else None
    scene, changes = Scene(lang, festive=bool(result and result.winners)), changes_in(events)
    called, players = by_seat(state, names, drawable, lang), len(state.players)
    lay_ring(scene, state, changes, stops)
    headings.lay_endings(scene, state)

    rows = rows_for(players, over=result is not None)
    heading = headings.VERDICT_HEIGHT if result else headings.STATUS_HEIGHT
    spare = LAGOON[3] - LAGOON[1] - heading - rows.height(players)
    top = LAGOON[1] + spare // 2
    if spare >= _TITLE_HEIGHT:
        if result:
            headings.lay_last_round(scene, state, top - _TITLE_HEIGHT // 2)
        else:
            headings.lay_title(scene, top - _TITLE_HEIGHT // 2)
        top += _TITLE_HEIGHT // 2
    if result:
        headings.lay_verdict(scene, state, result, called, top)
    else:
        headings.lay_status(scene, state, called, banner, top)
    lay_tables(scene, state, called, changes, rows, top + heading)
    return scene
