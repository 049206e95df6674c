"""Server settings as a kind: their options, their storage, and a feature's own."""

import sqlite3
from contextlib import closing

import pytest

from bot.app import FEATURES
from bot.feature import Feature, command_groups
from bot.simulation import Simulation
from bot.store import personal, servers
from bot.store.database import Database
from bot.store.migrations import scripts
from bot.ui.admin.setting import Setting

RELEASED_SCHEMA = 13


class Motto(Setting):
    name, takes, description = "motto", str, "The club's motto"

    def label(self, lang):
        return "The motto"

    def line(self, call, value):
        return f"motto: {value}"


@pytest.fixture
def _with_a_motto(monkeypatch):
    monkeypatch.setattr(Simulation, "features", [Feature(settings=[Motto()])])


def test_the_options_are_the_documented_ones_in_their_order():
    _, admin, _ = command_groups(None, FEATURES)
    options = admin.get_command("settings").parameters
    assert [option.name for option in options] == [
        "allow",
        "club_channel",
        "pace",
        "threads",
        "language",
        "daily_puzzle",
    ]
    assert not any(option.required for option in options)


@pytest.mark.usefixtures("_with_a_motto")
async def test_one_class_gives_a_setting_its_option_its_line_its_storage_and_its_way_back(club, mod):
    await club.say(mod, "carolus-admin settings", motto="Festina lente")
    await club.restart()
    screen = await club.say(mod, "carolus-admin settings")
    assert "motto: Festina lente" in screen.content
    assert "motto: None" in (await club.pick(mod, screen, "motto")).content


async def test_one_refused_change_undoes_the_others_also_a_features(club, mod):
    before = await club.dump()
    await club.say(mod, "carolus-admin settings", daily_puzzle=club.channel, threads=True, pace="dragons")
    assert await club.dump() == before


async def test_a_released_databases_settings_and_owed_scrub_are_carried_over(tmp_path):
    with closing(sqlite3.connect(tmp_path / "old.db")) as old:
        old.executescript("\n".join(scripts()[:RELEASED_SCHEMA]))
        old.executescript(
            f"PRAGMA user_version = {RELEASED_SCHEMA}; INSERT INTO facts VALUES ('scrub_owed', '1');"
            " INSERT INTO servers VALUES (1, 'de', '1456074443980800007 8', 1456074443980800009, 3600, 1),"
            " (2, NULL, '', NULL, NULL, 0)"
        )
    database = Database(tmp_path / "old.db")
    await database.open()
    try:
        async with database.write() as tx:
            full, empty = await servers.get(tx, 1), await servers.get(tx, 2)
            owed = await personal.scrub_is_owed(tx)
            await personal.scrub(tx)
    finally:
        await database.close()
    assert (full.language, full.channels, full.pace, full.threads) == ("de", (1456074443980800007, 8), 3600, True)
    assert (full.get("club_channel"), empty.by_name, owed) == (1456074443980800009, {}, True)
