"""A position in words, for those who do not see the picture.

Clans are spelled out while there is room. A crowded position falls back to their initials, with a key.
"""

from dataclasses import dataclass

from render.names import Names, by_seat, plain
from render.status import last_round, why_over
from rules.engine import duty
from rules.notation import write_house_rules
from rules.pieces import CLANS, Paladins, Seat, Side
from rules.setups import HouseRules
from rules.state import Player, State, Territory
from rules.wording import counted, listed

TEXT_LIMIT = 1700
ALT_LIMIT = 1024
_KEY = f"Key: {', '.join(f'{clan.letter} {clan}' for clan in CLANS)}."


def text_board(state: State, names: Names = ()) -> str:
    """The whole position as plain text, in at most ``TEXT_LIMIT`` characters. Names are not escaped."""
    called = by_seat(state, names, plain)
    text = _Facts(state, called, terse=False).board()
    return text if len(text) <= TEXT_LIMIT else _Facts(state, called, terse=True).board()


def alt_text(state: State, names: Names = ()) -> str:
    """As many whole facts as fit in ``ALT_LIMIT`` characters, those that the next move turns on first."""
    called = by_seat(state, names, plain)
    text = " ".join(_Facts(state, called, terse=False).by_urgency())
    if len(text) <= ALT_LIMIT:
        return text
    facts = _Facts(state, called, terse=True).by_urgency()
    ending: list[str] = []
    while len(text := " ".join(facts + ending)) > ALT_LIMIT:
        facts.pop()
        ending = ["The text board has the rest."]
    return text


@dataclass(frozen=True, slots=True)
class _Facts:
    state: State
    names: dict[Seat, str]
    terse: bool

    def board(self) -> str:
        state = self.state
        head = [self.status(), *self.order(), self.castles(), *self.key()]
        players = [f"{self.holdings(player)} {self.court(player)}" for player in state.players]
        strengths = f", with strength {' to '.join(state.seating.sides)}" if self.terse else ""
        ring = [f"Clockwise from the Emperor{strengths}:"]
        ring += [f"{self.territory(t)}; {self.strength(t)}." for t in self.ring()]
        foot = [f"Supply: {self.heap(state.supply)}.", self.rules()]
        return "\n\n".join("\n".join(lines) for lines in (head, players, ring, foot))

    def by_urgency(self) -> list[str]:
        state = self.state
        first, *others = sorted(state.players, key=lambda player: player.seat != state.to_act)
        ring = [f"{self.territory(territory)}." for territory in self.ring()]
        near = 1 + (first.laid or max(first.discs, default=0))
        return [
            self.status(),
            self.castles(),
            *([self.rules()] if state.rules != HouseRules() else []),
            *self.key(),
            f"{self.holdings(first)} {self.court(first)}",
            *(f"{self.who(player)}: {self.court(player)}" for player in others),
            f"Clockwise from the Emperor: {ring[0]}",
            *ring[1:near],
            *(self.holdings(player) for player in others),
            *ring[near:],
        ]

    def rules(self) -> str:
        return f"Rules: {write_house_rules(self.state.rules)}."

    def key(self) -> list[str]:
        return [_KEY] if self.terse else []

    def heap(self, paladins: Paladins) -> str:
        if self.terse and paladins.total:
            return " ".join(f"{count}{clan.letter}" for clan, count in paladins.items())
        return str(paladins)

    def who(self, player: Player) -> str:
        name = self.names[player.seat]
        return name if name.lower() in (player.side, f"{player.side} {player.seat}") else f"{name} ({player.side})"

    def team(self, side: Side) -> str:
        return listed(self.names[seat] for seat in self.state.seating.seats_of(side))

    def status(self) -> str:
        state = self.state
        when = f"Round {state.round}" + (f" of {last}" if (last := last_round(state)) else "")
        if not state.result:
            return f"{when}. {self.who(state.actor)} to {duty(state)}."
        winners = state.result.winners
        if len(winners) == 1:
            verdict = f"Won by {self.team(winners[0])}"
        else:
            verdict = f"Shared by {listed(winners)}" if winners else "No winner"
        return f"{when}. Game over: {why_over(state, state.result.reason)}. {verdict}."

    def order(self) -> list[str]:
        state = self.state
        if state.result:
            return []
        order = (f"seat {seat}" if self.terse else self.names[seat] for seat in state.order)
        return [f"{'Discs are laid' if state.laying else 'Turns go'} in the order: {', '.join(order)}."]

    def castles(self) -> str:
        state = self.state
        left = ", ".join(f"{side} {state.castles_left(side)}" for side in state.seating.sides)
        return f"Castles left, of {state.seating.castles}: {left}."

    def holdings(self, player: Player) -> str:
        crowns = f" and {counted(player.crowns, 'crown')} to name" if player.crowns else ""
        laid = f"laid {player.laid}, " if player.laid else ""
        hand = " ".join(map(str, player.discs)) or "none"
        seat = f"{player.seat}. " if self.terse else ""
        return f"{seat}{self.who(player)}: {laid}discs {hand}. Reserve {self.heap(player.reserve)}{crowns}."

    def court(self, player: Player) -> str:
        clans = [clan for clan in CLANS if self.state.control[clan] == player.seat]
        return f"Court {self.heap(player.court)}. Controls {listed(clans) or 'none'}."

    def ring(self) -> list[Territory]:
        return [self.state.ahead(steps) for steps in range(len(self.state.territories))]

    def territory(self, territory: Territory) -> str:
        name = territory.label + (" (Emperor)" if self.state.emperor in territory.tiles else "")
        castles = f"{counted(territory.castles, f'{territory.owner} castle')}, " if territory.owner else ""
        paladins = self.heap(territory.paladins) if territory.paladins.total else "no paladins"
        return f"{name}: {castles.removeprefix('1 ') if self.terse else castles}{paladins}"

    def strength(self, territory: Territory) -> str:
        strengths = self.state.strengths(territory)
        if self.terse:
            return "–".join(map(str, strengths.values()))
        return "strength " + (", ".join(f"{side} {n}" for side, n in strengths.items() if n) or "none")
