"""The tutorial's lessons, read from ``data/tutorial/lessons.toml``, and how a move in one is judged."""

import tomllib
from collections.abc import Iterator
from dataclasses import dataclass
from importlib.resources import files
from typing import Any

from rules import HouseRules, Move, Placement, Seat, Side, State, Tile, Turn, apply, read_move
from rules.events import ClanWon, CrownsNamed, DiscLaid, Event, GameEnded, Merged, PaladinsPlaced, Resolved
from rules.notation import read_clans, read_placements
from rules.pieces import CLANS, PALADINS_PER_CLAN, Paladins, label
from rules.state import Player, Territory
from rules.turns import Outcome, reach, until_roll

_SEATS = {Seat(1): Side.WHITE, Seat(2): Side.BLACK}
"""The learner has the first."""


@dataclass(frozen=True, slots=True)
class Mistake:
    when: frozenset[str]
    example: Move
    text: str


@dataclass(frozen=True, slots=True)
class Lesson:
    """docs/developers/content.md explains the fields. The texts are English, for ``Language.look_up``."""

    id: str
    title: str
    text: str
    task: str
    tip: str
    success: str
    state: State
    placed: tuple[Placement, ...]
    unaided: bool
    needs: frozenset[str]
    solution: Move
    mistakes: tuple[Mistake, ...]

    def play(self, move: Move) -> Outcome:
        """A turn stops short of its dice, which have a lesson of their own."""
        return until_roll(self.state, move) if isinstance(move, Turn) else apply(self.state, move)

    def mistake_in(self, outcome: Outcome) -> Mistake | None:
        """None for any move that meets the goal, be it the lesson's own solution or not."""
        facts = {fact for event in outcome.events for fact in _facts(event, outcome.state)}
        return None if self.needs <= facts else next(mistake for mistake in self.mistakes if mistake.when <= facts)

    def texts(self) -> list[str]:
        own = (self.title, self.text, self.task, self.tip, self.success)
        return [*filter(None, own), *(mistake.text for mistake in self.mistakes)]


def _facts(event: Event, after: State) -> Iterator[str]:
    """What a lesson's ``needs`` and a mistake's ``when`` can ask for."""
    match event:
        case PaladinsPlaced(seat, paladins, None):
            yield from (f"ties {clan}" for clan, _ in paladins.items() if not after.court_lead(seat, clan))
        case PaladinsPlaced(_, paladins, str(tiles)):
            yield "places on the land"
            yield from (f"places {clan} on {label(tiles)}" for clan, _ in paladins.items())
        case ClanWon(clan=clan):
            yield f"wins {clan}"
        case Resolved():
            yield f"stops on {label(event.tiles)}"
            strengths = {strength for _, strength in event.strengths}
            if event.gainer:
                yield f"{event.gainer} takes over" if event.previous else f"{event.gainer} builds"
            elif len(strengths) == 1:
                yield "tie" if any(strengths) else "no strength"
        case Merged():
            yield "merges"
        case GameEnded(result):
            yield from (f"{side} wins" for side in result.winners)
        case CrownsNamed(clans=clans):
            yield from (f"names {clan}" for clan in clans)
        case DiscLaid(seat) if after.to_act == seat:
            yield "plays first"
            yield from (f"reaches {after.ahead(steps).label}" for steps in reach(after))


def _heap(letters: str) -> Paladins:
    return Paladins.of(read_clans(letters))


def _territory(word: str) -> Territory:
    """``FGH:rrb/black``, or ``E:p`` with no castle."""
    tiles, _, rest = word.partition(":")
    paladins, _, owner = rest.partition("/")
    return Territory(tiles, _heap(paladins), Side(owner) if owner else None)


def _player(seat: Seat, card: dict[str, Any]) -> Player:
    court, reserve = _heap(card["court"]), _heap(card["reserve"])
    return Player(seat, _SEATS[seat], court, reserve, card.get("crowns", 0), tuple(card["discs"]), card.get("laid"))


def _position(data: dict[str, Any]) -> State:
    territories = tuple(map(_territory, data["ring"].split()))
    players = tuple(_player(seat, data[side]) for seat, side in _SEATS.items())
    holders = {clan: seat for seat, side in _SEATS.items() for clan in read_clans(data[side]["controls"])}
    in_play = sum([*(t.paladins for t in territories), *(p.court + p.reserve for p in players)], Paladins())
    return State(
        rules=HouseRules(),
        territories=territories,
        emperor=Tile(data["emperor"]),
        players=players,
        control=tuple(map(holders.get, CLANS)),
        supply=Paladins(tuple(PALADINS_PER_CLAN - count for count in in_play.counts)),
        round=data["round"],
        order=tuple(data.get("order", _SEATS)),
        done=data.get("done", 0),
    )


def _lesson(data: dict[str, Any]) -> Lesson:
    return Lesson(
        id=data["id"],
        title=data["title"],
        text=data["text"],
        task=data["task"],
        tip=data.get("tip", ""),
        success=data["success"],
        state=_position(data),
        placed=read_placements(data.get("placed", "")),
        unaided=data.get("unaided", False),
        needs=frozenset(data["needs"]),
        solution=read_move(data["solution"]).move,
        mistakes=tuple(
            Mistake(frozenset(m.get("when", ())), read_move(m["example"]).move, m["text"]) for m in data["mistake"]
        ),
    )


_FILE = files("data") / "tutorial" / "lessons.toml"
LESSONS = tuple(map(_lesson, tomllib.loads(_FILE.read_text(encoding="utf-8"))["lesson"]))
