"""In any language, all that is drawn or told comes from the catalogue and keeps to its place."""

import ast
from dataclasses import replace

import pytest

from render import Name, alt_text, charts, guide, text_board
from render.animation import draw_replay
from render.art import counters, lettering, sprites
from render.art.palette import MIST
from render.board.geography import WIDTH
from render.board.layout import lay_out
from render.words.language import ENGLISH, PSEUDO, Language, languages
from render.words.narration import narrate
from render.words.status import verdict
from rules import IllegalMoveError, LayDisc, NameCrowns, RecordError, Side, Turn, apply, read_record, write_record
from rules.notation import read_faces, read_placements
from rules.records import outcomes
from rules.state import Ending, Result
from tests.catalogues import ROOT, unmarked
from tests.playing import load, position, random_game
from tests.render.looking import cropped, forget, inside, of_kind, opened, overlapping, seen, writing
from tests.render.positions import NAMES, WIDEST, crowded, turns

GERMAN = Language("de")
SHORT = ("A", "B", "C", "D")


def each(langs):
    return pytest.mark.parametrize("lang", langs, ids=lambda lang: lang.code)


def positions(players):
    """Each phase, ties on land and at court, and each ending with each kind of winner."""
    state = crowded(players)
    yield state
    yield state.with_player(replace(state.player(1), crowns=9))
    yield state.with_player(replace(state.player(2), laid=None))
    tied = position("B:black:r CD:white:gg", courts=("r", "rg", "", "")[:players], control=(1, None, 2, None, None))
    yield tied
    for n, ending in enumerate(Ending):
        yield replace(tied, result=Result(ending, ((Side.BLACK,), state.seating.sides, ())[(n + players) % 3]))


def draw_the_rest(lang):
    for page in guide.PAGES:
        guide.draw_page(page, lang=lang)
    charts.draw_ratings([1000, 1020], Name("A"), lang=lang)
    charts.draw_chances([dict.fromkeys(Side, 1)] * 3, {}, [1], lang=lang)


@pytest.fixture
def cut(monkeypatch):
    """Collects whatever text is cut short."""
    texts, shortened = [], lettering.shortened

    def watched(text, *room):
        if (shown := shortened(text, *room)) != text:
            texts.append(text)
        return shown

    for module in (lettering, counters):
        monkeypatch.setattr(module, "shortened", watched)
    forget(sprites.words)
    forget(sprites.art, "badge", "label")
    return texts


@each(languages())
def test_no_word_of_a_real_language_is_cut_short(lang, cut):
    for players in (2, 3, 4):
        for state in positions(players):
            lay_out(state, NAMES, lang=lang)
    draw_the_rest(lang)
    assert cut == []


@each([*languages()[1:], PSEUDO])
@pytest.mark.parametrize("players", [2, 3, 4])
def test_nothing_on_the_board_is_cropped_or_covered(lang, players):
    for state in positions(players):
        scene = lay_out(state, WIDEST, lang=lang)
        assert cropped(scene) == overlapping(scene) == []
        grounds = [s for kind in ("_table", "_ribbon", "_plaque") for s in of_kind(scene.ground, kind)]
        for words in of_kind(scene.facts, "line"):
            if words.box[1] > 200 and words.subject[3] != MIST and words.subject[1] != "Carolus Magnus":
                assert any(inside(words, ground) for ground in grounds), words.subject


def test_words_that_are_too_long_are_cut_and_none_on_the_board_bypasses_the_catalogue(cut):
    for state in positions(3):
        scene = lay_out(state, SHORT, lang=PSEUDO)
        lettered = [*seen(scene.facts, "label"), *seen(scene.facts, "badge")]
        texts = [*writing(scene), *(text for _, text, *_ in lettered)]
        # The ribbon's sentence is set in parts, and what is cut short has lost its closing mark.
        assert {w for text in texts if not {"‹", "›"} & set(text) for w in unmarked(text)} <= {"Carolus", "Magnus"}
    assert "‹laid··›" in cut


@each([GERMAN, PSEUDO])
def test_the_guide_and_the_charts_keep_their_words_apart_and_inside(lang, monkeypatch):
    pictures = []
    for module in (guide, charts):
        monkeypatch.setattr(
            module, "paste", lambda _, placed: pictures.append(of_kind([s for s in placed if s.subject], "line"))
        )
    draw_the_rest(lang)
    for lines in pictures:
        assert all(0 < words.box[0] < words.box[2] < WIDTH for words in lines)
        assert overlapping(replace(lay_out(position()), facts=lines)) == []
    texts = [words.subject[1] for lines in pictures for words in lines]
    assert len(texts) > 60
    if lang == PSEUDO:
        assert [text for text in texts if unmarked(text) and not {"‹", "›"} & set(text)] == []


def test_the_replay_is_drawn_in_its_language():
    record = load("shared-win")
    english, german = (opened(draw_replay(record, lang=lang)).convert("RGB") for lang in (ENGLISH, GERMAN))
    assert english.tobytes() != german.tobytes()


@pytest.mark.parametrize("players", [2, 3, 4])
def test_no_word_of_a_whole_game_bypasses_the_catalogue(players):
    record = random_game(2, players, no_split=players == 3, four_territories=players == 4, rounds=12)
    for state, events in outcomes(record):
        texts = [
            *narrate(events, SHORT[:players], PSEUDO),
            text_board(state, lang=PSEUDO),
            alt_text(state, lang=PSEUDO),
        ]
        assert unmarked(" ".join(texts)) == []
    assert unmarked(verdict(state, SHORT, PSEUDO)) == []


@each([*languages(), PSEUDO])
@pytest.mark.parametrize("players", [2, 3, 4])
def test_the_texts_keep_their_limits(lang, players):
    for state in positions(players):
        assert len(text_board(state, WIDEST, lang=lang)) <= 1700
        assert len(alt_text(state, WIDEST, lang=lang)) <= 1024


@each(languages())
@pytest.mark.parametrize("players", [2, 3, 4])
def test_in_a_real_game_the_text_board_leaves_nothing_out(lang, players):
    for state, _ in turns(random_game(1, players, no_split=True, four_territories=True, rounds=99)):
        assert lang.say("The rest is left out.") not in text_board(state, WIDEST, lang=lang)


def test_a_turn_in_german():
    state = position("B:white: C:black:rr", courts=("", "r"))
    _, events = apply(state, Turn(1, read_placements("r r y"), 2), read_faces("rb*"))
    assert narrate(events, ["Ada", "Bob"], GERMAN) == [
        "Ada schickt 2 Rot und 1 Gelb an den Hof (übernimmt Rot von Bob und das noch freie Gelb) "
        "und erobert C von Bob. (2 Schritte; Stärke: Weiß 2, Schwarz 1.) So entsteht B–C. Wurf: Rot, Blau, Krone.",
    ]


LAYING = position().with_player(replace(position().player(1), laid=None, discs=(1, 2, 5)))


@pytest.mark.parametrize(
    ("state", "move", "german"),
    [
        (LAYING, LayDisc(1, 5), "Die 5 liegt in dieser Runde schon. Leg die 1 oder 2."),
        (LAYING, LayDisc(1, 3), "Die 3 ist schon gespielt und noch nicht wieder auf der Hand. Leg die 1 oder 2."),
        (LAYING, LayDisc(2, 1), "Platz 1 muss eine Scheibe legen, nicht Platz 2."),
        (position(), NameCrowns(1, ()), "Platz 1 muss jetzt einen Zug machen."),
        (position(), Turn(1, read_placements("r r r"), 4), "Mit der 3 zieht der Kaiser 1 bis 3 Schritte, nicht 4."),
        (
            position(reserve="rrrrrrg"),
            Turn(1, read_placements("g g r"), 1),
            "Dafür brauchst du 2 Grün, aber in der Reserve hast du 6 Rot, 1 Grün.",
        ),
    ],
)
def test_an_illegal_move_is_worded_in_german_and_stays_english_in_itself(state, move, german):
    with pytest.raises(IllegalMoveError) as refusal:
        apply(state, move)
    assert GERMAN.word(refusal.value) == german
    assert ENGLISH.word(refusal.value) == str(refusal.value) != german


@pytest.mark.parametrize(
    ("old", "new", "german"),
    [
        ("players: 2", "players: zwei", "Zeile 2: Die Spielerzahl muss eine ganze Zahl sein, nicht „zwei“."),
        ("players: 2", "players: 5", "Zeile 2: Das Spiel ist für 2, 3 oder 4 Spieler, nicht für 5."),
        ("players: 2", "#" * 300_000, "Ein Protokoll darf höchstens 262144 Bytes groß sein."),
    ],
    ids=["number", "players", "size"],
)
def test_a_fault_in_a_record_is_worded_in_german_with_its_line(old, new, german):
    text = write_record(random_game(0, rounds=1))
    with pytest.raises(RecordError) as refusal:
        read_record(text[text.index("format:") :].replace(old, new))
    assert GERMAN.word(refusal.value) == german
    assert ENGLISH.word(refusal.value) == str(refusal.value)


def test_no_refusal_of_the_rules_is_a_bare_string():
    """But for those of ``fairness``, which only the command line shows."""
    bare = [
        f"{path.name}:{node.lineno}"
        for path in (ROOT / "rules").glob("*.py")
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8")))
        if isinstance(node, ast.Call) and getattr(node.func, "id", "").endswith("Error") and path.stem != "fairness"
        if isinstance(node.args[-1], ast.Constant | ast.JoinedStr | ast.BinOp)
    ]
    assert bare == []
