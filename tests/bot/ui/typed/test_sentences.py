"""A turn, written as people and the bot write it, is played as it was meant or is not played."""

import random
import re
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

import pytest

from bot.ui.typed.paladins import is_plain, read_paladins
from bot.ui.wording.forecasts import spelled
from bot.ui.wording.markup import CLAN_EMOJI
from render.words.language import language_for, languages
from rules import Phase, Placement, RefusalError
from rules.notation import write_placements
from rules.pieces import CLANS, TILES
from rules.turns import by_place
from tests.playing import position

FULL = "rrrryyyyggggbbbbpppp"
STATES = [
    position(reserve=FULL),
    position("ABC:white: HI:black:", reserve=FULL),
    position(reserve=FULL, courts=("", "", "")),
    position(reserve=FULL, no_split=True),
    position(reserve="rrygbbp"),
]


@dataclass(frozen=True)
class Speech:
    code: str
    numbers: list[str]
    openings: list[str]
    closings: list[str]
    to_court: list[str]
    to_tile: list[str]
    conjunction: str
    everything: str
    noun: str


ENGLISH = Speech(
    "en",
    ["a", "two", "three", "four"],
    ["I place", "I put", "I play", "I send", "I'll place", "I want", "place", "put", "please put", "ok", "I"],
    ["please", "I think", "ok", "!", "."],
    ["to court", "to my court", "at court", "in the court", "home", "court"],
    ["to {}", "on {}", "onto tile {}", "in territory {}", "{}", "> {}", "-> {}", "@ {}"],
    "and",
    "all",
    "paladins",
)
GERMAN = Speech(
    "de",
    ["ein", "zwei", "drei", "vier"],
    ["ich setze", "ich lege", "setze", "stelle", "bitte", "ich nehme", "also"],
    ["bitte", "danke", "!", "."],
    ["an den Hof", "zum Hof", "in meinen Hof", "nach Hause", "Hof"],
    ["nach {}", "auf {}", "auf Gebiet {}", "ins Gebiet {}", "in die Provinz {}", "{}", "→ {}"],
    "und",
    "alle",
    "Ritter",
)


def some_turn(state, rng):
    held = [clan for clan, count in state.actor.reserve.items() for _ in range(count)]
    if rng.random() < 0.3:  # Players often send several of one clan.
        held = held[rng.randrange(len(held) - 4) :][:5]
    clans = rng.sample(held, state.seating.per_turn)
    places = rng.sample([None, None, *rng.sample(TILES, 3)], 1 if state.rules.no_split else rng.randint(1, 3))
    return tuple(Placement(clan, rng.choice(places)) for clan in clans)


def sentence(state, turn, rng):
    """The turn in one writer's habits."""
    speech = rng.choice([ENGLISH, GERMAN])
    name = rng.choice([language_for(speech.code).clan] * 3 + [lambda clan: clan.letter, CLAN_EMOJI.get])
    counting = rng.choice(["{n} {c}", "{n} {c}", "{n}x {c}", "{c} x{n}", "{c} {n}", "{w} {c}", "{n} {c} {noun}", None])
    omits_one, names_court = rng.random() < 0.5, rng.random() < 0.6
    within = rng.choice([", ", ", ", " ", f" {speech.conjunction} "])
    between = rng.choice([", ", ", ", "; ", ". ", " ", f" {speech.conjunction} ", f", {speech.conjunction} "])
    order = rng.choice(["after", "after", "after", "each", "all", "before", "colon"])
    places = list(by_place(state, turn).items())
    names_court |= order in ("all", "colon") and len(places) > 1  # Else the text would say the opposite.
    says_one_place = not (names_court and len(places) > 1) and sum(tiles is not None for tiles, _ in places) == 1

    def heaps(paladins):
        for clan, count in rng.sample(list(paladins.items()), len(list(paladins.items()))):
            if counting is None or (count == 1 and omits_one):
                yield from [name(clan)] * count
            else:
                yield counting.format(n=count, c=name(clan), w=speech.numbers[count - 1], noun=speech.noun)

    def group(tiles, paladins):
        listed = list(heaps(paladins))
        if tiles is None and not names_court:
            return within.join(listed)
        tile = tiles and rng.choice([rng.choice(tiles), state.territory(tiles[0]).label])
        where = rng.choice(speech.to_tile).format(tile) if tile else rng.choice(speech.to_court)
        if order == "after" and says_one_place and tile and within == ", " and {*listed} <= {*map(name, CLANS)}:
            # The option's own description says that "red, red, blue to C" sends only the blue.
            return f"{f' {speech.conjunction} '.join(listed)} {where}"
        return {
            "after": f"{within.join(listed)} {where}",
            "each": between.join(f"{heap} {where}" for heap in listed),
            "all": f"{within.join(listed)} {speech.everything} {where}",
            "before": f"{where} {within.join(listed)}",
            "colon": f"{tile or speech.to_court[-1]}: {within.join(listed)}",
        }[order]

    text = between.join(group(*place) for place in rng.sample(places, len(places)))
    if rng.random() < 0.25:
        text = f"{rng.choice(speech.openings)} {text}"
    if rng.random() < 0.15:
        text = f"{text} {rng.choice(speech.closings)}"
    return rng.choice([text, text, text.lower(), text.capitalize()])


def outcome(text, state):
    """What ``/carolus turn`` does with the text, and the readings that it plays or offers."""
    try:
        found = read_paladins(text, state)
    except RefusalError:
        return "refused", []
    if len(found) > 1:
        return "asked", found
    return "played" if is_plain(text, found[0], state) else "shown", found


def outcomes(count, seed):
    rng, tally, misplayed = random.Random(seed), Counter(), []
    for _ in range(count):
        state = rng.choice(STATES)
        turn = some_turn(state, rng)
        text = sentence(state, turn, rng)
        what, found = outcome(text, state)
        wrong = what == "played" and by_place(state, found[0]) != by_place(state, turn)
        tally[what] += 1
        misplayed += [(text, write_placements(turn))] if wrong else []
    return tally, misplayed


def test_a_sentence_is_played_as_meant_or_not_played():
    tally, misplayed = outcomes(5000, seed=1)
    assert misplayed == []
    assert min(tally[what] for what in ("played", "shown", "asked")) > 250
    assert tally["refused"] < 1250


def test_record_notation_and_what_autocomplete_offers_are_played_at_once():
    rng = random.Random(2)
    for state in STATES * 100:
        turn = some_turn(state, rng)
        for text in (write_placements(turn), *(spelled(state, turn, lang) for lang in languages())):
            what, found = outcome(text, state)
            assert (what, by_place(state, found[0])) == ("played", by_place(state, turn)), text


def test_the_manuals_first_table_is_played_at_once_and_its_second_is_not():
    page = (Path(__file__).parents[4] / "docs" / "players" / "typing.md").read_text("utf-8")
    tables = re.findall(r"(?:^\|.*\n)+", page, re.MULTILINE)
    for table, expected in zip(tables, [{"played"}, {"shown", "asked"}], strict=False):
        assert {outcome(text, STATES[1])[0] for text in re.findall("`(.+?)`", table)} == expected


@pytest.mark.parametrize(
    ("text", "what", "readings"),
    [
        ("I place 3 green", "shown", ["g g g"]),
        ("I 3 green", "shown", ["g>I g>I g>I"]),
        ("3 green to the court", "shown", ["g g g"]),
        ("3 red b", "shown", ["r>B r>B r>B"]),
        ("red 2 blue", "shown", ["r b b"]),
        ("red red blue -> D", "shown", ["r r b>D"]),
        ("2 red, 1 blue to D", "shown", ["r r b>D"]),
        ("pink, green to C, yellow to D", "shown", ["p g>C y>D"]),
        ("pink to court, green, yellow", "shown", ["p g y"]),
        ("pink, green to C, yellow to court", "asked", ["p>C g>C y", "p g>C y"]),
        ("gelb an den Hof, rosa, grün nach C", "asked", ["y p>C g>C", "y p g>C"]),
        ("yellow to court, green to C, pink", "asked", ["y g>C p>C", "y g>C p"]),
        ("3 grün auf Gebiet C", "played", ["g>C g>C g>C"]),
        ("3 grün ins Gebiet C", "played", ["g>C g>C g>C"]),
    ],
)
def test_only_plain_text_is_played_at_once(text, what, readings):
    done, found = outcome(text, STATES[0])
    assert (done, [write_placements(reading) for reading in found]) == (what, readings)


def test_a_reading_that_is_left_only_because_the_other_is_illegal_is_shown_first():
    assert outcome("red, blue, green to D", position(reserve=FULL, no_split=True))[0] == "shown"


async def test_the_command_plays_nothing_but_plain_text(club):
    await club.begin()
    state, rng, seen = await club.play_until(Phase.TURN), random.Random(3), set()
    mover, turn = await club.actor(), some_turn(state, rng)
    while len(seen) < 25:
        text = sentence(state, turn, rng)
        if (what := outcome(text, state)[0]) != "played":
            reply = await club.say(mover, "turn", paladins=text, steps=1)
            assert (await club.state(), "Not played yet" in reply.content) == (state, what == "shown"), text
            seen.add(text)
    reply = await club.say(mover, "turn", paladins=f"I place {spelled(state, turn, language_for('en'))}", steps=1)
    await club.tap(mover, reply, "Confirm")
    played = (await club.exported()).plays[-1].move
    assert (by_place(state, played.placements), played.steps) == (by_place(state, turn), 1)
