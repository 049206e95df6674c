import json
import re
import shutil
import sqlite3
from contextlib import closing

import pytest
import typer
from PIL import Image
from typer.testing import CliRunner

from bot.cli.commands import app
from bot.config.errors import HostError
from bot.store.errors import StorageError
from rules import dice_needed, read_move, replay, write_record
from tests.playing import GAMES, load
from tests.rules.test_dice import FAIR
from tests.stored_games import DATABASES

GOOD, BAD = GAMES / "takeover.txt", GAMES / "refused" / "too-far.txt"


def carolus(*arguments):
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)


def test_replay_json_gives_a_line_for_each_file_and_goes_on_after_a_bad_one(tmp_path):
    huge = tmp_path / "huge.txt"
    huge.write_bytes(b" " * 300_000)
    result = carolus("replay", BAD, GOOD, tmp_path / "missing.txt", huge, tmp_path, "--json")
    bad, good, *unread = map(json.loads, result.stdout.splitlines())
    assert (result.exit_code, bad["line"]) == (1, len(BAD.read_text().splitlines()))
    assert good == json.loads(GOOD.with_suffix(".json").read_text())
    assert [line["line"] for line in unread] == [None] * 3


def test_replay_prints_the_text_board_and_draws_into_a_new_folder(tmp_path):
    result = carolus("replay", GOOD, "--png", tmp_path / "new")
    assert (result.exit_code, "Emperor" in result.stdout) == (0, True)
    assert Image.open(tmp_path / "new" / "takeover.png").width >= 1000


def test_a_bad_record_is_one_line_that_names_the_file_the_line_and_the_reason():
    result = carolus("replay", BAD)
    (line,) = result.stderr.splitlines()
    assert (result.exit_code, line.startswith(f"{BAD}: line "), "not 3" in line) == (1, True, True)


def test_replay_animates_a_game(tmp_path):
    carolus("replay", GAMES / "end-rounds.txt", "--gif", tmp_path)
    assert Image.open(tmp_path / "end-rounds.gif").n_frames == 3


def test_suggest_prints_a_legal_move_for_each_record_and_fails_on_a_finished_or_bad_one():
    names = ["midgame-2-players", "whole-2-players", "refused/too-far", "midgame-3-players"]
    result = carolus("suggest", *(GAMES / f"{name}.txt" for name in names), "--level", "Normal", "--seconds", 0.02)
    for line, name in zip(result.stdout.splitlines(), names[::3], strict=True):
        assert dice_needed(replay(load(name)), read_move(line).move) in (0, 3, 4)
        assert "roll" not in line
    over, bad = result.stderr.splitlines()
    assert (result.exit_code, "The game is over" in over, "line" in bad) == (1, True, True)


def test_verify_passes_a_fair_record_and_fails_a_tampered_one(tmp_path):
    (tmp_path / "fair.txt").write_text(text := write_record(FAIR))
    (tmp_path / "bent.txt").write_text(re.sub(r" roll \S+", " roll ***", text, count=1))
    assert carolus("verify", tmp_path / "fair.txt").exit_code == 0
    assert carolus("verify", tmp_path / "bent.txt").exit_code == 1


@pytest.fixture
def old_database(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("CAROLUS_DB", str(tmp_path / "old.db"))
    return shutil.copy(DATABASES / "schema-1.db", tmp_path / "old.db")


def test_check_takes_an_earlier_releases_database_and_leaves_it_as_it_was(old_database):
    before = old_database.read_bytes()
    printed = carolus("check").stdout
    assert ("an upgraded copy was checked" in printed, "old.db is sound, and 6 games replay" in printed) == (True, True)
    assert old_database.read_bytes() == before
    assert {path.name for path in old_database.parent.iterdir()} <= {"old.db", "old.db-wal", "old.db-shm"}


def test_check_finds_a_damaged_game_in_an_earlier_releases_database_and_refuses_an_empty_file(old_database):
    with closing(sqlite3.connect(old_database)) as connection, connection:
        connection.execute("UPDATE games SET to_act = 9 WHERE id = (SELECT min(game_id) FROM log)")
    with pytest.raises(HostError, match=r"1 fault in \S+old.db\."):
        carolus("check")
    old_database.write_bytes(b"")
    with pytest.raises(StorageError, match="is empty"):
        carolus("check")


def test_the_help_shows_no_python_type_and_cuts_no_summary_short():
    pages = [carolus(*command, "--help").stdout for command in [[], *zip(typer.main.get_command(app).commands)]]
    assert "--version" in pages[0]
    assert re.findall(r"<(?:bool|int|float|list|Path)|[a-z,]\.\.\.", "".join(pages)) == []
