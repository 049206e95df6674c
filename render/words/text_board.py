"""A position in words, for those who do not see the picture.

Clans are spelled out while there is room. A crowded position falls back to their initials, with a key.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from render.words.language import ENGLISH, Language
from render.words.names import Names, by_seat, plain
from render.words.status import NumberedStop, house_rules, last_round, numbered_stops, score, to_act, verdict
from rules.forecast import Stop
from rules.pieces import CLANS, Paladins, Seat, Side
from rules.setups import HouseRules
from rules.state import Player, State, Territory

TEXT_LIMIT = 1700
ALT_LIMIT = 1024


def text_board(
    state: State,
    names: Names = (),
    *,
    stops: Sequence[Stop] | None = None,
    banner: str | None = None,
    lang: Language = ENGLISH,
) -> str:
    """The whole position as plain text, in at most ``TEXT_LIMIT`` characters. Names are not escaped.

    ``stops`` and ``banner`` are as for ``draw_board``.
    """
    facts = _facts(state, names, stops, banner, lang)
    text = "\n".join(facts.board())
    if len(text) <= TEXT_LIMIT:
        return text
    return _fitted(replace(facts, terse=True).board(), "\n", TEXT_LIMIT, lang.say("The rest is left out."))


def alt_text(
    state: State,
    names: Names = (),
    *,
    stops: Sequence[Stop] | None = None,
    banner: str | None = None,
    lang: Language = ENGLISH,
) -> str:
    """As many whole facts as fit in ``ALT_LIMIT`` characters, those that the next move turns on first.

    Give it the picture's ``stops`` and ``banner``, so that a preview does not read as the game itself.
    """
    facts = _facts(state, names, stops, banner, lang)
    text = " ".join(facts.by_urgency())
    if len(text) <= ALT_LIMIT:
        return text
    # The text board shows the game as it stands, which a picture with a banner does not.
    rest = lang.say("The text board has the rest.") if banner is None else lang.say("The rest is left out.")
    return _fitted(replace(facts, terse=True).by_urgency(), " ", ALT_LIMIT, rest)


def _fitted(facts: list[str], between: str, limit: int, rest: str) -> str:
    """Drops facts from the end, if it must, and then says so."""
    ending: list[str] = []
    while len(text := between.join(facts + ending)) > limit:
        facts, ending = facts[:-1], [rest]
    return text


@dataclass(frozen=True, slots=True)
class _Facts:
    state: State
    names: dict[Seat, str]
    stops: list[NumberedStop]
    banner: str | None
    lang: Language
    terse: bool = False

    def board(self) -> list[str]:
        state, lang = self.state, self.lang
        head = [self.status(whole=True), *self.order(), score(state, lang), self.left(), *self.route(), *self.key()]
        players = [f"{self.holdings(player)} {self.court(player)}" for player in state.players]
        if self.terse:
            sides = "–".join(map(lang.side, state.seating.sides))
            heading = lang.say("Clockwise from the Emperor, with strength {sides}:", sides=sides)
        else:
            heading = lang.say("Clockwise from the Emperor:")
        end = "" if self.terse else "."
        ring = [f"{self.territory(t)}; {self.strength(t)}{end}" for t in self.ring()]
        foot = [lang.say("Supply: {paladins}.", paladins=self.heap(state.supply)), self.rules()]
        gap = [] if self.terse else [""]
        return [*head, *gap, *players, *gap, heading, *ring, *gap, *foot]

    def by_urgency(self) -> list[str]:
        state, lang = self.state, self.lang
        first, *others = sorted(state.players, key=lambda player: player.seat != state.to_act)
        stops = {stop.territory.tiles for stop in self.stops}
        ring = [
            f"{self.territory(t)}; {self.lead(t)}." if t.tiles in stops else f"{self.territory(t)}."
            for t in self.ring()
        ]
        near = 1 + (first.laid or max(first.discs, default=0))
        return [
            self.status(),
            score(state, lang),
            self.left(),
            *([self.rules()] if state.rules != HouseRules() else []),
            *self.route(),
            *self.key(),
            f"{self.holdings(first)} {self.court(first)}",
            f"{lang.say('Clockwise from the Emperor:')} {ring[0]}",
            *ring[1:near],
            *(f"{self.holdings(player)} {self.court(player)}" for player in others),
            *ring[near:],
        ]

    def rules(self) -> str:
        return house_rules(self.state.rules, self.lang, brief=self.terse)

    def key(self) -> list[str]:
        initials = ", ".join(f"{clan.letter} {self.lang.clan(clan)}" for clan in CLANS)
        return [self.lang.say("Key: {initials}.", initials=initials)] if self.terse else []

    def left(self) -> str:
        left, end = len(self.state.territories), self.state.rules.final_territories
        return self.lang.say("Territories (ends at {end}): {left}.", end=end, left=left)

    def route(self) -> list[str]:
        lang, sentences = self.lang, []
        if near := self.steps_to([stop for stop in self.stops if stop.in_reach]):
            sentences.append(lang.say("Stops: {stops}.", stops=near))
        if far := self.steps_to([stop for stop in self.stops if not stop.in_reach]):
            sentences.append(lang.say("Out of reach: {stops}.", stops=far))
        return sentences

    def steps_to(self, stops: Sequence[NumberedStop]) -> str:
        return ", ".join(self.lang.say("{steps} is {stop}", steps=s.steps, stop=s.territory.label) for s in stops)

    def heap(self, paladins: Paladins) -> str:
        if self.terse and paladins.total:
            return " ".join(f"{count}{clan.letter}" for clan, count in paladins.items())
        return self.lang.word(paladins)

    def who(self, player: Player) -> str:
        name, side = self.names[player.seat], self.lang.side(player.side)
        return name if name.lower() in (side.lower(), f"{side.lower()} {player.seat}") else f"{name} ({side})"

    def status(self, *, whole: bool = False) -> str:
        """On the ``whole`` board, if it is terse, the player to act goes by the number that heads their line."""
        state, lang = self.state, self.lang
        if last := last_round(state):
            when = lang.say("Round {round} of {last}.", round=state.round, last=last)
        else:
            when = lang.say("Round {round}.", round=state.round)
        if self.banner is not None:
            return f"{' '.join(self.banner.split())[:200].rstrip('.')}. {when}"
        if state.result:
            names = [self.seat(seat) if self.terse else name for seat, name in self.names.items()]
            return f"{when} {lang.say('Game over.')} {verdict(state, names, lang)}"
        actor = self.seat(state.actor.seat) if self.terse and whole else self.who(state.actor)
        return f"{when} {to_act(state, actor, lang)}."

    def seat(self, seat: Seat) -> str:
        return self.lang.say_as("text board", "Seat {seat}", seat=seat)

    def order(self) -> list[str]:
        state, lang = self.state, self.lang
        if state.result:
            return []
        order = ", ".join(str(seat) if self.terse else self.names[seat] for seat in state.order)
        if state.laying:
            return [lang.say("Discs are laid in the order: {players}.", players=order)]
        return [lang.say("Turns go in the order: {players}.", players=order)]

    def holdings(self, player: Player) -> str:
        lang, reserve = self.lang, self.heap(player.reserve)
        who = f"{player.seat}. {self.who(player)}" if self.terse else self.who(player)
        hand = " ".join(map(str, player.discs)) or lang.say_as("discs", "none")
        if player.laid:
            discs = lang.say("{name}: laid {disc}, discs {hand}.", name=who, disc=player.laid, hand=hand)
        else:
            discs = lang.say("{name}: discs {hand}.", name=who, hand=hand)
        if not player.crowns:
            return f"{discs} {lang.say('Reserve {paladins}.', paladins=reserve)}"
        crowned = lang.plural(
            "Reserve {paladins} and {n} crown to name.",
            "Reserve {paladins} and {n} crowns to name.",
            player.crowns,
            paladins=reserve,
        )
        return f"{discs} {crowned}"

    def court(self, player: Player) -> str:
        lang, court = self.lang, self.heap(player.court)
        if clans := [clan for clan in CLANS if self.state.control[clan] == player.seat]:
            return lang.say("Court {paladins}. Controls {clans}.", paladins=court, clans=lang.listed(clans))
        return lang.say("Court {paladins}. Controls none.", paladins=court)

    def ring(self) -> list[Territory]:
        territories, first = self.state.territories, self.state.index_of(self.state.emperor)
        return [*territories[first:], *territories[:first]]

    def territory(self, territory: Territory) -> str:
        lang, name, pieces = self.lang, territory.label, []
        if self.state.emperor in territory.tiles:
            name = lang.say("{territory} (Emperor)", territory=name)
        if territory.owner:
            pieces.append(_castles(lang.code, territory.owner, territory.castles, self.terse))
        pieces.append(self.heap(territory.paladins) if territory.paladins.total else lang.say("no paladins"))
        return f"{name}: {', '.join(pieces)}"

    def strength(self, territory: Territory) -> str:
        lang, strengths = self.lang, self.state.strengths(territory)
        if self.terse:
            return "–".join(map(str, strengths.values()))
        sides = ", ".join(f"{lang.side(side)} {n}" for side, n in strengths.items() if n)
        return lang.say("strength {sides}", sides=sides) if sides else lang.say("strength none")

    def lead(self, territory: Territory) -> str:
        side, margin = self.state.lead(territory)
        return f"{self.lang.side(side)} +{margin}" if side else self.lang.say("no lead")


@lru_cache(maxsize=256)
def _castles(code: str, side: Side, count: int, terse: bool) -> str:
    lang = Language(code)
    if terse and count == 1:
        return lang.say("{side} castle", side=side)
    return lang.plural("{n} {side} castle", "{n} {side} castles", count, side=side)


def _facts(state: State, names: Names, stops: Sequence[Stop] | None, banner: str | None, lang: Language) -> _Facts:
    return _Facts(state, by_seat(state, names, plain, lang), numbered_stops(state, stops), banner, lang)
