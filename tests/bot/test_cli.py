import json

from PIL import Image
from typer.testing import CliRunner

from bot.cli import app
from tests.playing import GAMES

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
