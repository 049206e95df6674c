import json
from dataclasses import replace

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from rules import RecordError, read_record, replay, summary, write_record
from rules.record_reader import MAX_RECORD_BYTES
from rules.refusals import Illegal
from tests.playing import GAMES, load

TEXT = (GAMES / "midgame-2-players.txt").read_text().replace("\n\n", "\nname 1: Adèle “Bold”\nname 2: Pippin\n\n")
RECORD = read_record(TEXT)
REFUSED = {
    Illegal.GAME_OVER: ["after-the-end"],
    Illegal.WRONG_SEAT: ["crowns-wrong-seat", "turn-wrong-seat", "wrong-seat"],
    Illegal.WRONG_PHASE: ["crowns-skipped"],
    Illegal.DISC_NOT_IN_HAND: ["disc-six", "spent-disc"],
    Illegal.DISC_TAKEN: ["repeated-disc"],
    Illegal.PALADIN_COUNT: ["too-few-paladins", "too-many-paladins"],
    Illegal.NOT_IN_RESERVE: ["not-in-reserve"],
    Illegal.NO_SUCH_TILE: ["no-such-tile"],
    Illegal.SPLIT: ["split", "split-territories"],
    Illegal.STEPS: ["no-steps", "too-far"],
    Illegal.DICE_COUNT: ["no-roll", "roll-after-end", "too-few-dice", "too-many-dice"],
    Illegal.CROWN_COUNT: ["too-few-crowns", "too-many-crowns"],
}


def refusal(source):
    with pytest.raises(RecordError) as caught:
        read_record(source)
    return caught.value


@pytest.mark.parametrize("path", sorted(GAMES.glob("*.txt")), ids=lambda path: path.stem)
def test_a_record_replays_to_its_json_and_is_written_back_the_same(path):
    record = load(path.stem)
    assert json.loads(json.dumps(summary(replay(record)))) == json.loads(path.with_suffix(".json").read_text())
    assert write_record(record) == path.read_text()


@pytest.mark.parametrize("path", sorted(GAMES.glob("refused/*.txt")), ids=lambda path: path.stem)
def test_an_illegal_record_is_refused_at_its_last_line_for_the_reason_in_its_name(path):
    error = refusal(path.read_bytes())
    assert error.line == len(path.read_text().splitlines())
    assert path.stem in REFUSED[error.__cause__.reason]


@pytest.mark.parametrize(
    "saved",
    [
        TEXT.replace("\n", "\r\n").encode(),
        TEXT.replace("\n", "\r").encode(),
        TEXT.encode("utf-8-sig"),
        TEXT.replace("\n", "\r\n").encode("utf-16"),
        b"\xfe\xff" + TEXT.encode("utf-16-be"),
        TEXT.encode("cp1252"),
        TEXT.replace(" ", "\xa0").encode("cp1252"),
        TEXT.rstrip(),
        TEXT.replace(" ", " \t ").replace(">", " > ").replace(":", " :").replace("\n", "  \n\n  "),
        f"```text\n{TEXT}```\n",
        f"```{TEXT.strip()}```",
        f"# From Tuesday: a close one\n{TEXT}# the end",
    ],
    ids=range(12),
)
def test_a_record_reads_the_same_however_it_was_saved(saved):
    assert read_record(saved) == RECORD


@given(st.text(st.characters(categories=["L", "S", "P"]), min_size=1, max_size=12))
@example("★Ada★")
def test_a_name_in_utf_8_is_never_taken_for_another_encoding(name):
    saved = TEXT.replace("Pippin", name)
    assert read_record(saved.encode()) == read_record(saved)


def test_case_matters_only_in_names():
    assert read_record(TEXT.upper()) == replace(RECORD, names=("ADÈLE “BOLD”", "PIPPIN"))


@pytest.mark.parametrize(
    ("old", "new", "line", "reason"),
    [
        ("format: 1", "format: 2", 1, "format 2"),
        ("players: 2", "players: 5", 2, "2, 3 or 4"),
        ("players: 2", "players: 3", 6, "3 groups of 9"),
        ("players: 2", "players 2", 2, "neither a header"),
        ("standard", "no-merge", 3, "no-merge"),
        ("standard", "rounds=101", 3, "1 to 100"),
        ("standard", "standard no-split", 3, "standard alone"),
        ("board: ", "board: r", 4, "three of each"),
        ("emperor: ", "emperor: A", 5, "one tile"),
        ("emperor:", "emperer:", 5, "“emperor:” is missing"),
        ("players:", "player:", 2, "“player” a slip"),
        ("name 2", "name 1", 8, "already given on line 7"),
        ("rules: standard", "# no rules", 10, "“rules:” is missing"),
        ("name 2: Pippin", "ended: resigned grey", 8, "No side is grey"),
        ("name 2: Pippin", "ended: castles white", 8, "resigned, claimed"),
    ],
)
def test_a_bad_header_is_refused_at_its_line(old, new, line, reason):
    error = refusal(TEXT.replace(old, new))
    assert error.line == line
    assert reason in error.reason


def test_a_missing_header_with_no_moves_is_refused_at_the_last_line():
    assert refusal("format: 1\nplayers: 2\n").line == 2
    assert refusal(b"").line == 1


def test_a_header_after_a_move_is_refused():
    assert "before the first move" in refusal(TEXT + "event: final\n").reason


def test_an_ending_off_the_board_changes_only_the_phase_the_actor_and_the_result():
    ended = summary(replay(read_record("ended: resigned black\n" + TEXT)))
    result = {"reason": "resigned", "winners": ["black"]}
    assert ended == {**summary(replay(RECORD)), "phase": "over", "to_act": None, "result": result}


def test_a_game_that_ended_on_the_board_cannot_also_be_resigned():
    assert refusal("ended: resigned black\n" + (GAMES / "whole-2-players.txt").read_text()).line == 1


def test_the_size_limit_is_exact():
    assert read_record(TEXT.encode().ljust(MAX_RECORD_BYTES)) == RECORD
    assert refusal(TEXT.encode().ljust(MAX_RECORD_BYTES + 1)).line is None


def test_a_picture_is_refused_as_not_text():
    assert "not a text file" in refusal(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR").reason


@settings(derandomize=True, max_examples=150)
@given(st.text(max_size=32))
def test_no_name_can_change_the_game(name):
    again = read_record(write_record(replace(RECORD, names=(name + "\n1 disc 1", "```"))))
    assert replace(again, names=RECORD.names) == RECORD


@settings(derandomize=True, max_examples=300)
@given(st.integers(0, len(TEXT)), st.integers(0, 5), st.binary(max_size=5))
def test_a_damaged_record_is_refused_or_round_trips(at, cut, noise):
    try:
        record = read_record(TEXT.encode()[:at] + noise + TEXT.encode()[at + cut :])
    except RecordError:
        return
    assert read_record(write_record(record)) == record
