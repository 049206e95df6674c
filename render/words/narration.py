"""Events as short sentences. Names are used as given, so escape them first."""

from collections.abc import Iterable, Sequence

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
from rules.pieces import Clan, Paladins, label


def strengths(resolved: Resolved, lang: Language = ENGLISH) -> str:
    """``white 3, black 1``, strongest first."""
    return ", ".join(f"{lang.side(side)} {n}" for side, n in sorted(resolved.strengths, key=lambda pair: -pair[1]))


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


def narrate(events: Iterable[Event], names: Sequence[str], lang: Language = ENGLISH) -> list[str]:
    """A line for each thing that a player did, with what followed from it."""
    runs: list[list[Event]] = []
    for event in events:
        if runs and _follows(event, runs[-1][-1]):
            runs[-1].append(event)
        else:
            runs.append([event])
    return [line for run in runs if (line := _line(run, names, lang))]


def _follows(event: Event, previous: Event) -> bool:
    """Whether an event belongs on the line of the one before it."""
    match previous, event:
        case (PaladinsPlaced(), PaladinsPlaced()) | (DiscLaid(), DiscLaid()):
            return True
        case DiceRolled(seat=roller), CrownsNamed(seat=namer):
            return roller == namer
    return isinstance(event, ClanWon | Resolved | Merged)


def _line(run: Sequence[Event], names: Sequence[str], lang: Language) -> str | None:
    match run:
        case [DiscLaid(), *_]:
            discs = (event for event in run if isinstance(event, DiscLaid))
            return " ".join(_laid(names[event.seat - 1], event, lang) for event in discs)
        case [PaladinsPlaced(seat), *_]:
            return _placed(names[seat - 1], run, names, lang)
        case [EmperorMoved(steps=steps), Resolved() as resolved, Merged() as merged]:
            return f"{_journey(steps, resolved, lang)} {_merger(merged, lang)}"
        case [EmperorMoved(steps=steps), Resolved() as resolved]:
            return _journey(steps, resolved, lang)
        case [DiceRolled(seat, roll), *crowns]:
            name, faces = names[seat - 1], ", ".join(map(lang.word, roll))
            if clans := [clan for event in crowns if isinstance(event, CrownsNamed) for clan in event.clans]:
                named = _named(clans, lang)
                return lang.say("{name} rolled {faces}, and named {clans}.", name=name, faces=faces, clans=named)
            return lang.say("{name} rolled {faces}.", name=name, faces=faces)
        case [CrownsNamed(seat, chosen)]:
            return lang.say("{name} named {clans}.", name=names[seat - 1], clans=_named(chosen, lang))
        case [ClanExhausted(clan, spare=True)]:
            return lang.say("The supply had no {clan}: a spare was used.", clan=clan)
        case [ClanExhausted(clan)]:
            return lang.say("The supply had no {clan}: each court gave one.", clan=clan)
        case [RoundBegan(number, discs_returned=True)]:
            return lang.say("Round {round} began, with all discs back in hand.", round=number)
        case [RoundBegan(number)]:
            return lang.say("Round {round} began.", round=number)
    return None


def _laid(name: str, laid: DiscLaid, lang: Language) -> str:
    """The bot lays a forced disc unasked, so its line says why there was no choice."""
    facts = {"name": name, "disc": laid.number}
    if not laid.forced:
        return lang.say("{name} laid {disc}.", **facts)
    if not laid.kept:
        return lang.say("{name} laid {disc}, the last disc in hand.", **facts)
    return lang.plural(
        "{name} had to lay {disc}, as {others} was already down.",
        "{name} had to lay {disc}, as {others} were already down.",
        len(laid.kept),
        others=lang.listed(laid.kept),
        **facts,
    )


def _named(clans: Sequence[Clan], lang: Language) -> str:
    """``red and blue``, but ``2 pink``."""
    return lang.listed(clans) if len(set(clans)) == len(clans) else lang.word(Paladins.of(clans))


def _placed(name: str, run: Sequence[Event], names: Sequence[str], lang: Language) -> str:
    sent = placings(((e.tiles, e.paladins) for e in run if isinstance(e, PaladinsPlaced)), lang)
    if won := [event for event in run if isinstance(event, ClanWon)]:
        clans = _clans_won(won, names, lang)
        return lang.say("{name} sent {paladins}, which took {clans}.", name=name, paladins=sent, clans=clans)
    return lang.say("{name} sent {paladins}.", name=name, paladins=sent)


def _clans_won(won: Sequence[ClanWon], names: Sequence[str], lang: Language) -> str:
    """Each clan with its holder. Free ones come last, where no "from" can seem to include them."""
    if len({event.previous for event in won}) == 1:
        clans, holder = lang.listed(event.clan for event in won), won[0].previous
        return lang.say("{clans} from {name}", clans=clans, name=names[holder - 1]) if holder else clans
    held = [lang.say("{clans} from {name}", clans=e.clan, name=names[e.previous - 1]) for e in won if e.previous]
    free = [lang.say("{clan} (unclaimed)", clan=event.clan) for event in won if not event.previous]
    return lang.listed(held + free)


def _journey(steps: int, stop: Resolved, lang: Language) -> str:
    facts = {"steps": steps, "stop": label(stop.tiles), "side": stop.owner, "strengths": strengths(stop, lang)}
    if stop.gainer and stop.previous:
        facts["loser"] = stop.previous
        return lang.say("The Emperor moved {steps} to {stop}: {side} took it from {loser} ({strengths}).", **facts)
    if stop.gainer:
        return lang.say("The Emperor moved {steps} to {stop}: {side} built a castle ({strengths}).", **facts)
    if stop.owner:
        return lang.say("The Emperor moved {steps} to {stop}: {side} kept it ({strengths}).", **facts)
    return lang.say("The Emperor moved {steps} to {stop}: nobody built ({strengths}).", **facts)


def _merger(merged: Merged, lang: Language) -> str:
    return lang.plural(
        "It merged into {territory}, with {n} castle.",
        "It merged into {territory}, with {n} castles.",
        len(merged.tiles),
        territory=label(merged.tiles),
    )
