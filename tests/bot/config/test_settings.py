import logging
import os
import random
from contextlib import suppress
from pathlib import Path

import pytest

from bot.config import env_file
from bot.config.errors import SettingsError
from bot.config.settings import NAMES, Settings


@pytest.fixture
def load(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(os, "environ", {"HOME": str(tmp_path / "home")})

    def load(text, file=None):
        Path(file or ".env").write_bytes(text if isinstance(text, bytes) else text.encode())
        return Settings.load(file)

    return load


@pytest.mark.parametrize(
    "written", ["$HOME/c.db", "${HOME}/c.db", "%HOME%/c.db", '"$HOME/c.db"', "'~/c.db' # mine", "“~/c.db”", "home/c.db"]
)
def test_a_path_is_read_as_meant(load, tmp_path, written):
    assert load(f"export CAROLUS_DB = {written}\r\n").database == tmp_path / "home" / "c.db"


def test_a_database_that_already_lies_under_an_unexpanded_name_is_still_found(load, tmp_path):
    (tmp_path / "$HOME").mkdir()
    (tmp_path / "$HOME" / "c.db").touch()
    assert load("CAROLUS_DB=$HOME/c.db").database == tmp_path / "$HOME" / "c.db"


def test_a_line_is_read_up_to_its_limit_and_refused_past_it(load):
    line = "CAROLUS_DB=c.db".ljust(4096, "\t")
    assert load(f"A=1\r\n{line}\r\n").database.name == "c.db"
    with pytest.raises(SettingsError, match=r"Line 2 .* 4,096 characters"):
        load(f"A=1\r\n{line}x\r\n")


def test_a_file_is_read_up_to_its_limit_and_refused_past_it(load):
    text = "CAROLUS_DB=c.db".ljust(64 * 1024, "\n")
    assert load(text).database.name == "c.db"
    with pytest.raises(SettingsError, match="larger than 64 KB"):
        load(text + "\n")


@pytest.mark.parametrize("quote", ['"', "'", ""])
def test_a_backslash_escapes_nothing(tmp_path, quote):
    (tmp_path / "env").write_text(rf"CAROLUS_DB={quote}C:\Users\ada\new\c.db{quote}")
    assert env_file.read(tmp_path / "env") == {"CAROLUS_DB": r"C:\Users\ada\new\c.db"}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (r'CAROLUS_DB="C:\Users\ada\new\c.db"', "written for Windows"),
        ("CAROLUS_DB=~c.db", "nobody's home"),
        ("CAROLUS_DB=$DATA/c.db", r"\$DATA, which is not set"),
        ("CAROLUS_DB=$(pwd)/c.db", "only a shell"),
        ("CAROLUS_DB=.", "names the folder"),
        ("CAROLUS_DB=games/", "names the folder"),
        ('CAROLUS_DB=c.db"', "quote open"),
        ('A=1\n\nCAROLUS_DB="c.db\n', "Line 3 .* quote open"),
        ('CAROLUS_DB="c.db\nOTHER=x"\n', "Line 1 "),
        ('OTHER="x\nCAROLUS_DB=c.db"\n', "Line 1 "),
        ('DISCORD_TOKEN="secret\n', "Line 1 "),
        ("CAROLUS_DB: c.db", "not NAME=value"),
        ("set CAROLUS_DB=c.db", "not NAME=value"),
        ("$env:CAROLUS_DB=c.db", "not NAME=value"),
        (b"DISCORD_TOKEN=secret\n" + "CAROLUS_DB=c.db\r\n".encode("utf-16-le"), "mixes UTF-8 and UTF-16"),
        ("DISCORD_TOKEN=secret\r\n".encode("utf-16") + b"CAROLUS_DB=c.db\n", "mixes UTF-8 and UTF-16"),
        ("DISCORD_TOKEN=secret\r\n".encode("utf-16") + b"CAROLUS_DB=cc.db\n", "mixes UTF-8 and UTF-16"),
        ("CAROLUS_LOG_LEVEL=infoDISCORD_TOKEN=secret", "holds a token"),
        ("CAROLUS_DB=~c.dbDISCORD_TOKEN=secret", "holds a token"),
        ("DISCORD_TOKEN=secret\nCAROLUS_BACKUP_DAYS=secret", "holds a token"),
        (f"CAROLUS_THINK_SECONDS={'secret' * 4}.secret.{'secret' * 6}", "holds a token"),
        ("CAROLUS_LOG_LEVEL=loud", "one of debug, info"),
        ("CAROLUS_BACKUP_DAYS=-1", "whole number of days"),
        ("CAROLUS_GAMES_PER_USER=" + "9" * 4000, "whole number above 0"),
        ("CAROLUS_THINK_SECONDS=0.0", "number above 0"),
    ],
    ids=lambda value: ascii(value)[:30],
)
def test_a_doubtful_setting_is_refused_with_its_cause_and_without_the_token(load, text, cause):
    with pytest.raises(SettingsError, match=cause) as refusal:
        load(text)
    assert "secret" not in str(refusal.value)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_comments_and_other_programs_lines_do_no_harm(load, encoding):
    text = "# CAROLUS_DB: ö\r\nnot a setting\r\nCAROLUS_LOG_LEVEL=WARN\r\nCAROLUS_BACKUP_DAYS=0\r\nCAROLUS_DB=\r\n"
    settings = load(text.encode(encoding))
    assert (settings.log_level, settings.backup_days, settings.warnings) == (logging.WARNING, 0, ())


@pytest.mark.parametrize("name", NAMES[2:])
@pytest.mark.parametrize(("value", "shown"), [('"7"', '"7"'), ("7 # days", "7 # days"), ("7\u200b", r"7\u200b")])
def test_a_refusal_shows_the_value_as_it_arrived(load, name, value, shown):
    os.environ[name] = value
    with pytest.raises(SettingsError, match=f"^{name} must be") as refusal:
        load("")
    assert str(refusal.value).endswith(f"but it is: {shown}")


@pytest.mark.parametrize(
    ("name", "encoding"), [("Jürgen", "cp1252"), ("Jürgen", "utf-16"), ("Jürgen", "utf-8"), ("★Ada★", "utf-8")]
)
def test_a_path_is_read_in_each_encoding(load, name, encoding):
    assert load(f"CAROLUS_DB=/home/{name}/c.db\n".encode(encoding)).database == Path(f"/home/{name}/c.db")


@pytest.mark.parametrize(("text", "on"), [("", True), ("on", True), ("OFF", False), ("0", False), ("false", False)])
def test_private_games_are_on_unless_switched_off(load, text, on):
    assert load(f"CAROLUS_PRIVATE_GAMES={text}").limits.private_games is on


def test_an_unknown_name_is_reported_in_the_file_and_in_the_environment(load):
    os.environ["carolus_log_level"] = "debug"  # noqa: SIM112
    assert load("CAROLUS_DATABASE=c.db").warnings == (
        "CAROLUS_DATABASE is not a setting, and is ignored. Is it CAROLUS_DB?",
        "carolus_log_level is not a setting, and is ignored. Is it CAROLUS_LOG_LEVEL?",
    )


def test_the_file_and_the_environment_cannot_disagree_unnoticed_about_the_database(load, tmp_path):
    os.environ["CAROLUS_DB"] = "ours.db"
    assert load("CAROLUS_DB=ours.db").warnings == ()
    settings = load("CAROLUS_DB=theirs.db")
    assert (settings.database, "theirs.db in .env" in settings.warnings[0]) == (tmp_path / "ours.db", True)


def test_a_named_file_replaces_the_usual_one_and_must_exist_and_name_the_database(load, tmp_path):
    Path(".env").write_text("CAROLUS_DB=usual.db")
    assert load("CAROLUS_DB=named.db", Path("named.env")).database == tmp_path / "named.db"
    with pytest.raises(SettingsError, match="must say where the database is"):
        load("DISCORD_TOKEN=x", Path("named.env"))
    with pytest.raises(SettingsError, match="Cannot read"):
        Settings.load(Path("missing.env"))


def test_someone_elses_env_file_matters_only_if_the_environment_names_no_database(load, monkeypatch):
    def closed(path, mode, really_open=Path.open):
        if mode == "rb":
            raise PermissionError(13, "Permission denied")
        return really_open(path, mode)

    monkeypatch.setattr(Path, "open", closed)
    with pytest.raises(SettingsError, match="Permission denied"):
        load("")
    os.environ["CAROLUS_DB"] = "c.db"
    assert load("").database.name == "c.db"


def test_any_file_gives_settings_or_a_refusal(load):
    pieces = [*(f"\n{name}=" for name in NAMES), *"\"'\\$%{}~/#=.\r\n\0 09é", "HOME", "export ", "x" * 300]
    rng, read = random.Random(0), 0
    for _ in range(500):
        with suppress(SettingsError):
            read += load("".join(rng.choices(pieces, k=rng.randint(1, 8)))).database.is_absolute()
    assert 100 < read < 500


def test_a_number_too_long_for_python_is_refused_in_the_environment_too(load):
    os.environ["CAROLUS_GAMES_PER_USER"] = "9" * 5000
    with pytest.raises(SettingsError, match="whole number above 0"):
        load("")
