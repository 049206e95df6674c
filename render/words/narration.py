"""Events as short sentences. Names are used as given, so escape them first."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from render.words.language import ENGLISH, Language
from rules.events import (
    ClanExhausted,
    ClanWon,
    CrownsNamed,
    DiceRolled,
    DiscLaid,
    EmperorMoved,
    Event,
    Merged,
    PaladinsPlaced,
    Resolved,
    RoundBegan,
)
from rules.pieces import Face, Paladins, Seat, Side, label
from rules.setups import seating

Emoji = Mapping[Face, str]


def strengths(resolved: Resolved, lang: Language = ENGLISH) -> str:
    """``white 1, black 3``, in the order of the seats."""
    return ", ".join(f"{lang.side(side)} {n}" for side, n in resolved.strengths)


def placing(paladins: Paladins, tiles: str | None, lang: Language = ENGLISH) -> str:
    """``2 red, 1 blue to court``. The typed-paladin reader reads it back the same, so each clan names its territory."""
    if tiles is None:
        return lang.say("{paladins} to court", paladins=paladins)
    heaps = (Paladins().plus(clan, count) for clan, count in paladins.items())
    return ", ".join(lang.say("{paladins} to {territory}", paladins=heap, territory=label(tiles)) for heap in heaps)


def placings(places: Iterable[tuple[str | None, Paladins]], lang: Language = ENGLISH) -> str:
    """``1 red, 1 yellow to court, 1 red to F``. The court comes first, so that no clan stands between two places."""
    ordered = sorted(places, key=lambda place: place[0] is not None)
    return ", ".join(placing(paladins, tiles, lang) for tiles, paladins in ordered)


def narrate(
    events: Iterable[Event],
    names: Sequence[str],
    lang: Language = ENGLISH,
    *,
    emoji: Emoji | None = None,
    brief: bool = False,
) -> list[str]:
    """A line for each turn, and one for the discs between turns. It needs a name for each seat, and whole moves.

    With ``emoji``, paladins and dice are shown in place of being spelled out. A ``brief`` turn leaves out the
    Emperor's steps and the strengths at his stop.
    """
    runs: list[list[Event]] = []
    for event in events:
        if runs and _follows(event, runs[-1]):
            runs[-1].append(event)
        else:
            runs.append([event])
    narrator = _Narrator(names, lang, emoji, brief)
    return [line for run in runs if (line := " ".join(narrator.sentences(run)))]


def _follows(event: Event, run: Sequence[Event]) -> bool:
    """Whether an event belongs on the line of those before it."""
    match run[-1], event:
        case (PaladinsPlaced(), PaladinsPlaced()) | (DiscLaid(), DiscLaid()):
            return True
        case _, CrownsNamed(seat=namer):
            return any(isinstance(earlier, DiceRolled) and earlier.seat == namer for earlier in run)
    return isinstance(event, ClanWon | EmperorMoved | Resolved | Merged | DiceRolled | ClanExhausted)


@dataclass(frozen=True, slots=True)
class _Narrator:
    names: Sequence[str]
    lang: Language
    emoji: Emoji | None
    brief: bool

    def sentences(self, run: Sequence[Event]) -> list[str]:
        last = [event for event in run if isinstance(event, DiscLaid) and event.forced and not event.kept]
        if len(last) == len(run) > 1:
            discs = (self.lang.say("{n} for {names}", n=laid.number, names=self.name(laid.seat)) for laid in last)
            return [self.lang.say("The last discs were laid: {discs}.", discs=", ".join(discs))]
        return [sentence for event in run if (sentence := self.sentence(event, run))]

    def sentence(self, event: Event, run: Sequence[Event]) -> str | None:
        """None for an event that another's sentence covers."""
        lang = self.lang
        match event:
            case DiscLaid():
                return self.laid(event)
            case Resolved():
                return self.turn(event, run)
            case Merged():
                return lang.say("It merged into {territory}.", territory=label(event.tiles))
            case DiceRolled():
                return self.dice(event, run)
            case CrownsNamed(seat, clans) if event is run[0]:
                return lang.plural(
                    "{name} chose {clans} for a crown.",
                    "{name} chose {clans} for {n} crowns.",
                    len(clans),
                    name=self.name(seat),
                    clans=self.heap(Paladins.of(clans)),
                )
            case ClanExhausted(clan, spare=True):
                return lang.say("The supply had no {clan}: a spare was used.", clan=clan)
            case ClanExhausted(clan):
                return lang.say("The supply had no {clan}: each court gave one.", clan=clan)
            case RoundBegan(number, discs_returned=True):
                return lang.say("Round {round} began, with all discs back in hand.", round=number)
            case RoundBegan(number):
                return lang.say("Round {round} began.", round=number)
        return None

    def name(self, seat: Seat) -> str:
        return self.names[seat - 1]

    def side(self, side: Side) -> str:
        return self.lang.listed(map(self.name, seating(len(self.names)).seats_of(side)))

    def heap(self, paladins: Paladins) -> str:
        if self.emoji:
            return "".join(self.emoji[clan] * count for clan, count in paladins.items())
        return self.lang.listed(Paladins().plus(clan, count) for clan, count in paladins.items())

    def laid(self, laid: DiscLaid) -> str:
        """The bot lays a forced disc unasked, so its sentence says why there was no choice."""
        lang, facts = self.lang, {"name": self.name(laid.seat), "disc": laid.number}
        if not laid.forced:
            return lang.say("{name} laid disc {disc}.", **facts)
        if not laid.kept:
            return lang.say("{name} laid disc {disc}, the last in hand.", **facts)
        return lang.plural(
            "{name} had to lay disc {disc}, as {others} was already down.",
            "{name} had to lay disc {disc}, as {others} were already down.",
            len(laid.kept),
            others=lang.listed(laid.kept),
            **facts,
        )

    def turn(self, stop: Resolved, run: Sequence[Event]) -> str:
        (moved,) = (event for event in run if isinstance(event, EmperorMoved))
        deed = self.deed(moved.seat, self.sent(run), stop)
        if self.brief:
            return deed
        count = self.lang.plural(
            "({n} step; strength: {strengths}.)",
            "({n} steps; strength: {strengths}.)",
            moved.steps,
            strengths=strengths(stop, self.lang),
        )
        return f"{deed} {count}"

    def deed(self, seat: Seat, sent: str, stop: Resolved) -> str:
        lang, facts = self.lang, {"name": self.name(seat), "paladins": sent, "stop": label(stop.tiles)}
        if not stop.gainer:
            return lang.say("{name} sent {paladins}, then stopped on {stop} without building.", **facts)
        if stop.previous:
            facts["loser"] = self.side(stop.previous)
        if stop.gainer is seating(len(self.names)).side(seat):
            if stop.previous:
                return lang.say("{name} sent {paladins}, then took {stop} from {loser}.", **facts)
            return lang.say("{name} sent {paladins}, then built a castle on {stop}.", **facts)
        facts["gainer"] = self.side(stop.gainer)
        if stop.previous:
            return lang.say("{name} sent {paladins}, then let {gainer} take {stop} from {loser}.", **facts)
        return lang.say("{name} sent {paladins}, then let {gainer} build a castle on {stop}.", **facts)

    def sent(self, run: Sequence[Event]) -> str:
        """Each place once, the court first, and the clans that were won beside the paladins that won them."""
        lang, parts = self.lang, []
        won = [event for event in run if isinstance(event, ClanWon)]
        for placed in sorted((e for e in run if isinstance(e, PaladinsPlaced)), key=lambda e: e.tiles is not None):
            heap = self.heap(placed.paladins)
            if placed.tiles:
                parts.append(lang.say("{paladins} to {territory}", paladins=heap, territory=label(placed.tiles)))
            elif won:
                parts.append(lang.say("{paladins} to court (taking {clans})", paladins=heap, clans=self.won(won)))
            else:
                parts.append(lang.say("{paladins} to court", paladins=heap))
        return lang.listed(parts) if self.emoji else ", ".join(parts)

    def won(self, won: Sequence[ClanWon]) -> str:
        """Each clan with its holder. Free ones come last, where no "from" can seem to include them."""
        lang = self.lang
        if len({event.previous for event in won}) == 1:
            clans, holder = lang.listed(event.clan for event in won), won[0].previous
            return lang.say("{clans} from {name}", clans=clans, name=self.name(holder)) if holder else clans
        held = [lang.say("{clans} from {name}", clans=e.clan, name=self.name(e.previous)) for e in won if e.previous]
        return lang.listed(held + [lang.say("unclaimed {clan}", clan=e.clan) for e in won if not e.previous])

    def dice(self, rolled: DiceRolled, run: Sequence[Event]) -> str:
        lang, emoji = self.lang, self.emoji
        faces = "".join(emoji[face] for face in rolled.roll) if emoji else ", ".join(map(lang.word, rolled.roll))
        if clans := [clan for event in run if isinstance(event, CrownsNamed) for clan in event.clans]:
            return lang.plural(
                "Dice: {faces} (crown: {clans}).",
                "Dice: {faces} (crowns: {clans}).",
                len(clans),
                faces=faces,
                clans=self.heap(Paladins.of(clans)),
            )
        return lang.say("Dice: {faces}.", faces=faces)
