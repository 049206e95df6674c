"""Lays out the players' cards in the lagoon, and the row that says who leads each clan."""

from collections.abc import Mapping
from typing import NamedTuple

from render import counters, figures
from render.changes import Changes
from render.geography import LAGOON
from render.lettering import SMALLEST, Face, line
from render.palette import GOLD, INK, LIVERY, MIST, NIGHT, SEA
from render.pen import Pen, oblong
from render.scene import Scene
from render.sprites import Sprite, art
from rules.pieces import CLANS, DISCS, Seat, Side
from rules.state import Player, State

_LEFT, _, _RIGHT, _ = LAGOON
_COLUMNS = [_LEFT + 146 + 64 * column for column in range(6)]
"""One for each clan, and a last for the side's emblem and the crowns."""
_LEAD_ROW = 52


class Card(NamedTuple):
    """The heights of a card's rows. With no row of their own, the discs share the name's."""

    name: int
    court: int
    reserve: int
    discs: int
    space: int

    @property
    def height(self) -> int:
        return self.name + self.court + self.reserve + self.discs


def card_for(players: int, *, brief: bool) -> Card:
    """A ``brief`` card has only the name and the court, which is all that counts once the game is over."""
    card = {2: Card(60, 74, 62, 62, 10), 3: Card(44, 58, 50, 44, 4), 4: Card(44, 55, 48, 0, 3)}[players]
    return card._replace(reserve=0, discs=0) if brief else card


def courts_height(players: int, card: Card) -> int:
    return players * (card.height + card.space) + _LEAD_ROW


@art
def _panel(side: Side, card: Card, lit: bool) -> Sprite:
    livery, width = LIVERY[side], _RIGHT - _LEFT
    pen = Pen((-5, -5, width + 5, card.height + 5), fineness=2)
    if lit:
        pen.shape(oblong(-4, -3, width + 4, card.height + 3, 16), GOLD)
    else:
        pen.shape(oblong(0, 0, width, card.height, 13), livery.faint if side is Side.BLACK else NIGHT)
    pen.shape(oblong(2, 2, width - 2, card.height - 2, 11), livery.court)
    pen.shape(oblong(2, 2, width - 2, card.name, 11), livery.band)
    pen.shape(oblong(2, card.name - 12, width - 2, card.name), livery.band)
    return pen.sprite().pressed(SEA)


@art
def _pointer() -> Sprite:
    pen = Pen((-14, -18, 14, 18))
    pen.shape([(-9, -13), (10, 0), (-9, 13)], GOLD, INK, 2.5)
    return pen.sprite()


def lay_courts(scene: Scene, state: State, names: Mapping[Seat, str], changes: Changes, card: Card, top: int) -> None:
    """The leads go between the cards of an even number of players, and otherwise below them."""
    players = len(state.players)
    for player in state.players:
        _lay_card(scene, state, player, names[player.seat], card, top)
        _lay_court(scene, state, player, changes, card, top + card.height - card.court - 2)
        top += card.height + card.space
        if player.seat == (players if players % 2 else players // 2):
            _lay_leads(scene, state, top + 22 - card.space / 2)
            top += _LEAD_ROW


def _caption(text: str, side: Side, y: float) -> Sprite:
    return line(text, SMALLEST, LIVERY[side].faint, Face.PLAIN, "l").at(_LEFT + 12, y)


def _lay_card(scene: Scene, state: State, player: Player, name: str, card: Card, top: int) -> None:
    side, acting = player.side, player.seat == state.to_act
    lit = side in state.result.winners if state.result else acting
    scene.ground.append(_panel(side, card, lit).at(_LEFT, top))
    left, right, y = _LEFT + 12, _RIGHT - 12, top + card.name / 2 + 1
    if acting:
        scene.facts.append(_pointer().at(left + 10, y))
        left += 28
    if card.discs:
        row = top + card.name + card.discs / 2 + 1
        scene.facts.append(_caption("discs", side, row))
        _lay_discs(scene, player, _COLUMNS[:5], row, min(48, card.discs - 6))
    elif card.reserve:
        _lay_discs(scene, player, [_RIGHT - 186 + 40 * n for n in range(5)], y, 36)
        right -= 200
    size = 40 if card.name > 50 else 34
    scene.facts.append(line(name, size, LIVERY[side].text, Face.BOLD, "l", right - left).at(left, y - 1))
    if card.reserve:
        _lay_reserve(scene, player, top + card.name + card.discs + card.reserve / 2, min(52, card.reserve - 3))


def _lay_discs(scene: Scene, player: Player, places: list[int], y: float, size: int) -> None:
    for number, x in zip(DISCS, places, strict=True):
        if number == player.laid:
            sprite = counters.seal(number, size + 6)
        else:
            sprite = counters.disc(number, player.side, size) if number in player.discs else counters.gap(player.side)
        scene.facts.append(sprite.at(x, y))


def _lay_reserve(scene: Scene, player: Player, y: float, size: int) -> None:
    on_black = player.side is Side.BLACK
    scene.facts.append(_caption("reserve", player.side, y))
    for clan in CLANS:
        count = player.reserve[clan]
        sprite = counters.paladin(clan, count, size, on_black) if count else counters.gap(player.side)
        scene.facts.append(sprite.at(_COLUMNS[clan], y))
    if player.crowns:
        scene.facts.append(counters.crowns(player.crowns, size).at(_COLUMNS[-1] - 6, y))


def _lay_court(scene: Scene, state: State, player: Player, changes: Changes, card: Card, top: int) -> None:
    y, size = top + card.court / 2, min(60, card.court - 3)
    scene.facts.append(_caption("court", player.side, y))
    scene.facts.append(figures.castle(player.side, 42).at(_COLUMNS[-1] - 4, y + 23))
    for clan in CLANS:
        x, count, controls = _COLUMNS[clan], player.court[clan], state.control[clan] == player.seat
        if controls:
            scene.facts.append(counters.paladin(clan, count, size, player.side is Side.BLACK).at(x, y))
        else:
            scene.facts.append(counters.courtier(clan, count, size, player.side).at(x, y))
        if controls and (player.seat, clan) in changes.clans_won:
            scene.glows.append(counters.burst(size + 26).at(x, y))
        if (player.seat, clan) in changes.at_court:
            scene.spark(size, x, y)


def _lay_leads(scene: Scene, state: State, y: float) -> None:
    scene.facts.append(line("lead", SMALLEST, MIST, Face.PLAIN, "l").at(_LEFT + 12, y))
    for clan, seat in zip(CLANS, state.control, strict=True):
        scene.glows.append(counters.underline(clan).at(_COLUMNS[clan], y + 24))
        if seat:
            margin = state.court_lead(seat, clan)
            badge = counters.badge(state.player(seat).side, f"+{margin}", 34 if margin < 10 else SMALLEST)
        else:
            badge = counters.badge(None, "=")
        scene.facts.append(badge.at(_COLUMNS[clan], y))
