"""Lays out the players' cards in the lagoon."""

from collections.abc import Mapping
from typing import NamedTuple

from render.art import counters
from render.art.lettering import SMALLEST, Face, line, name_line, shortened
from render.art.palette import GOLD, INK, LIVERY, NIGHT, SEA
from render.art.pen import Pen, oblong
from render.art.sprites import Sprite, art
from render.board.changes import Changes
from render.board.geography import LAGOON
from render.board.scene import Scene
from rules.pieces import CLANS, DISCS, Seat, Side
from rules.state import Player, State

_LEFT, _, _RIGHT, _ = LAGOON
_COLUMNS = [_LEFT + 138 + 61 * clan for clan in CLANS]
_ASIDE = _RIGHT - 37
"""The last column, for the laid disc and the crowns."""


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
    card = {2: Card(60, 94, 62, 62, 16), 3: Card(44, 78, 48, 44, 5), 4: Card(42, 76, 43, 0, 3)}[players]
    return card._replace(reserve=0, discs=0) if brief else card


def courts_height(players: int, card: Card) -> int:
    return players * (card.height + card.space) - card.space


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
    for player in state.players:
        _lay_card(scene, state, player, names[player.seat], card, top)
        _lay_court(scene, state, player, changes, card, top + card.height - card.court - 2)
        top += card.height + card.space


def _caption(text: str, side: Side, y: float) -> Sprite:
    return line(text, SMALLEST, LIVERY[side].faint, Face.PLAIN, "l", room=104).at(_LEFT + 11, y)


def _lay_card(scene: Scene, state: State, player: Player, name: str, card: Card, top: int) -> None:
    side, acting = player.side, player.seat == state.to_act
    lit = side in state.result.winners if state.result else acting
    scene.ground.append(_panel(side, card, lit).at(_LEFT, top))
    left, right, y = _LEFT + 12, _RIGHT - 12, top + card.name / 2 + 1
    if acting:
        scene.facts.append(_pointer().at(left + 9, y))
        left += 26
    if card.reserve:
        _lay_reserve(scene, player, card, top)
        if player.laid:
            _lay_laid(scene, player, player.laid, card, top)
            right = _ASIDE - 36
    if card.discs:
        _lay_discs(scene, player, top + card.name + card.discs / 2 + 1, min(48, card.discs - 3))
    elif card.reserve:
        for number in reversed(player.discs):
            scene.facts.append(counters.disc(number, side, 39).at(right - 19, y))
            right -= 41
    # The smallest card has no room to name its side, which is only ever white or black.
    if len(state.players) < 4:
        badge = counters.badge(side, shortened(scene.lang.side(side), SMALLEST, Face.BOLD, 120), SMALLEST)
        right -= badge.width
        scene.facts.append(badge.at(right + badge.width / 2 - 2, y))
    size = 40 if card.name > 50 else 34
    scene.facts.append(name_line(name, size, LIVERY[side].text, right - left - 6).at(left, y - 1))


def _lay_discs(scene: Scene, player: Player, y: float, size: int) -> None:
    scene.facts.append(_caption(scene.lang.say_as("picture, 7 letters", "discs"), player.side, y))
    for number, x in zip(DISCS, _COLUMNS, strict=True):
        sprite = counters.disc(number, player.side, size) if number in player.discs else counters.gap(player.side)
        scene.facts.append(sprite.at(x, y))


def _lay_laid(scene: Scene, player: Player, number: int, card: Card, top: int) -> None:
    """The laid disc leaves the hand for the card's corner. On the smallest card, crowns take its caption's place."""
    caption = scene.lang.say_as("picture, 5 letters", "laid") if card.discs or not player.crowns else ""
    scene.facts.append(counters.laid(number, caption).at(_ASIDE, top + max(36, card.name - 20)))


def _lay_reserve(scene: Scene, player: Player, card: Card, top: int) -> None:
    y, size = top + card.name + card.discs + card.reserve / 2, min(52, card.reserve - 1)
    scene.facts.append(_caption(scene.lang.say_as("picture, 7 letters", "reserve"), player.side, y))
    for clan in CLANS:
        count = player.reserve[clan]
        sprite = counters.paladin(clan, count, size, player.side is Side.BLACK) if count else counters.gap(player.side)
        scene.facts.append(sprite.at(_COLUMNS[clan], y))
    if player.crowns:
        scene.facts.append(counters.crowns(player.crowns, size).at(_ASIDE, max(y + 3, top + 90 * bool(player.laid))))


def _lay_court(scene: Scene, state: State, player: Player, changes: Changes, card: Card, top: int) -> None:
    side, size = player.side, min(54, card.court - counters.BANNER_FOOT - 5)
    y = top + (card.court - counters.BANNER_FOOT) / 2
    scene.facts.append(_caption(scene.lang.say_as("picture, 7 letters", "court"), side, y))
    # A clan that has just been won comes last, so that no other banner hides its starburst.
    for clan in sorted(CLANS, key=lambda clan: (player.seat, clan) in changes.clans_won):
        x, count = _COLUMNS[clan], player.court[clan]
        if state.control[clan] == player.seat:
            if (player.seat, clan) in changes.clans_won:
                scene.glows.append(counters.burst(size + 42).at(x, y))
            lead = state.court_lead(player.seat, clan)
            foot = f"+{lead}" if lead else scene.lang.say_as("picture, 3 letters", "tie")
            scene.glows.append(counters.banner(side, foot, size).at(x, y))
            scene.facts.append(counters.paladin(clan, count, size, side is not Side.BLACK).at(x, y))
        else:
            scene.facts.append(counters.courtier(clan, count, size, side).at(x, y))
        if (player.seat, clan) in changes.at_court:
            scene.spark(size, x, y)
