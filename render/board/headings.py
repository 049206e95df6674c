"""Lays out what is said about the game as a whole: how near each ending is, who is to act, and who has won."""

from collections.abc import Mapping, Sequence

from render.art import counters, figures
from render.art.lettering import SMALLEST, Face, drawable, line, name_line
from render.art.palette import DEEP_PURPLE, GOLD, INK, MIST, NIGHT, OLD_GOLD, PARCHMENT, WHITE, Colour
from render.art.pen import Pen, mirrored, oblong
from render.art.sprites import Sprite, art
from render.board.geography import LAGOON, MIDDLE, WIDTH
from render.board.scene import Scene
from render.words.language import Language, capitalised
from render.words.status import last_round, to_act, why_over
from rules.pieces import Seat, Side
from rules.state import Result, State

STATUS_HEIGHT = 48
VERDICT_HEIGHT = 226
_HALF = (LAGOON[2] - LAGOON[0]) // 2 - 10
_CORNER = 116
_SPACE = 10
_DOUBLE_MERGE = 2
"""The most by which one turn can shrink the ring."""
_NAME_ROOM = 110
"""The least that a sentence leaves for the name in it."""


def round_name(state: State, lang: Language) -> str:
    number = f"{state.round}/{last}" if (last := last_round(state)) else str(state.round)
    return lang.say_as("picture, 12 letters", "Round {number}", number=number)


def lay_endings(scene: Scene, state: State) -> None:
    """One in each top corner."""
    _lay_territories_left(scene, state)
    _lay_castles_built(scene, state)


@art
def _alarm() -> Sprite:
    pen = Pen((-66, -28, 66, 28), fineness=3)
    pen.shape(oblong(-62, -24, 62, 24, 10), GOLD)
    return pen.sprite()


def _lay_territories_left(scene: Scene, state: State) -> None:
    """On gold once the ring is so small that one turn's merges could end the game."""
    lang, left, end = scene.lang, len(state.territories), state.rules.final_territories
    near, x = left - end <= _DOUBLE_MERGE and not state.result, 36
    if near:
        scene.ground.append(_alarm().at(x + 56, 134))
    goal = lang.say_as("picture, 2 lines of 11 letters", "Ends at {end}\nterritories", end=end)
    for n, words in enumerate(goal.split("\n")):
        scene.facts.append(line(words, 32, MIST, align="l", room=156).at(x, 56 + 33 * n))
    count = lang.say_as("picture, 7 letters", "{n} left", n=left)
    scene.facts.append(line(count, 44, INK if near else PARCHMENT, room=112).at(x + 56, 134))


def _lay_castles_built(scene: Scene, state: State) -> None:
    goal = scene.lang.say_as("picture, 11 letters", "First to {castles}", castles=state.seating.castles)
    scene.facts.append(line(goal, 32, MIST, room=160).at(WIDTH - _CORNER + 3, 56))
    sides = state.seating.sides
    for n, side in enumerate(sides):
        x = WIDTH - _CORNER + 3 + (n - (len(sides) - 1) / 2) * 156 / len(sides)
        scene.facts.append(figures.castle(side, 46).at(x, 126))
        count = state.castles(side)
        size = SMALLEST if count > 9 and len(sides) > 2 else 34
        scene.facts.append(counters.badge(side, str(count), size).at(x, 149))


@art
def _ribbon(colour: Colour) -> Sprite:
    pen = Pen((-_HALF - 4, -28, _HALF + 4, 28), fineness=3)
    pen.shape(mirrored([(_HALF, -23), (_HALF - 12, 0), (_HALF, 23)]), colour, OLD_GOLD, 2)
    return pen.sprite()


def lay_status(scene: Scene, state: State, names: Mapping[Seat, str], banner: str | None, top: int) -> None:
    y, room = top + 23, 2 * _HALF - 36
    scene.ground.append(_ribbon(GOLD if banner is None else DEEP_PURPLE).at(MIDDLE, y))
    if banner is not None:
        scene.facts.append(line(drawable(banner), 34, WHITE, room=room).at(MIDDLE, y))
        return
    # The name is bold, and may stand anywhere in its sentence.
    before, after = (words.strip() for words in to_act(state, "\n", scene.lang).split("\n", 1))
    lead = [line(before, 32, INK, Face.PLAIN, "l", room - _NAME_ROOM)] if before else []
    room -= _span(lead)
    task = [line(after, 32, INK, Face.PLAIN, "l", room - _NAME_ROOM)] if after else []
    parts = [*lead, name_line(names[state.actor.seat], 32, INK, room - _span(task)), *task]
    x = MIDDLE - (_span(parts) - _SPACE) / 2
    for part in parts:
        scene.facts.append(part.at(x - part.left, y))
        x += _span([part])


def _span(parts: list[Sprite]) -> int:
    return sum(part.width + _SPACE for part in parts)


def lay_title(scene: Scene, top: int) -> None:
    scene.facts.append(line("Carolus Magnus", 44, GOLD, Face.TITLE).at(MIDDLE, top + 18))


def lay_last_round(scene: Scene, state: State, top: int) -> None:
    """For a finished game, which has no table of discs to bear it."""
    scene.facts.append(line(round_name(state, scene.lang), 36, MIST, room=2 * _HALF).at(MIDDLE, top + 22))


@art
def _plaque(colour: Colour) -> Sprite:
    pen = Pen((-_HALF - 4, -4, _HALF + 4, VERDICT_HEIGHT), fineness=2)
    pen.shape(oblong(-_HALF, 0, _HALF, VERDICT_HEIGHT - 12, 16), colour, GOLD, 4)
    pen.shape(oblong(-_HALF + 8, 8, _HALF - 8, VERDICT_HEIGHT - 20, 10), colour, OLD_GOLD, 1.5)
    return pen.sprite()


def _sharers(winners: Sequence[Side], lang: Language) -> str:
    if len(winners) == len(Side):
        return lang.say_as("picture, 20 letters", "White, black and grey")
    return capitalised(lang.listed(winners)) if winners else lang.say("No winner")


def lay_verdict(scene: Scene, state: State, result: Result, names: Mapping[Seat, str], top: int) -> None:
    winners, lang = result.winners, scene.lang
    scene.ground.append(_plaque(DEEP_PURPLE if winners else NIGHT).at(MIDDLE, top))
    emblem, x, room = MIDDLE - _HALF + 90, MIDDLE + 74, 300
    scene.marks.append(figures.laurel(64).at(emblem, top + 104))
    if len(winners) == 1:
        scene.facts.append(figures.castle(winners[0], 76).at(emblem, top + 136))
        title, lines = lang.say("Victory"), [names[seat] for seat in state.seating.seats_of(winners[0])]
    else:
        scene.facts.append(figures.emperor(104).at(emblem, top + 144))
        title = lang.say("Shared win") if winners else lang.say("Game over")
        lines = [_sharers(winners, lang)]
    size = 64 if len(lines) == 1 and len(winners) == 1 else 52
    scene.facts.append(line(title, size, GOLD, Face.TITLE, room=room).at(x, top + 44))
    for n, text in enumerate(lines):
        y = top + 124 + (n - (len(lines) - 1) / 2) * 38
        scene.facts.append(line(text, 46 if len(lines) == 1 else 32, WHITE, room=room).at(x, y))
    reason = why_over(state, result.reason, lang).brief
    scene.facts.append(line(reason, SMALLEST, PARCHMENT, Face.PLAIN, room=room).at(x, top + 182))
