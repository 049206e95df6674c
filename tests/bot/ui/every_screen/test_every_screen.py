"""No text bypasses the catalogues, and none outgrows Discord's limits in a language that is a third longer."""

import importlib
import pkgutil
from importlib.util import find_spec

import pytest
from discord import app_commands

from bot.app import FEATURES
from bot.feature import command_groups
from bot.limits import Limits
from bot.outbox import games
from bot.ui.messages.button_ids import Action, Press
from bot.ui.messages.screens import Attachment, Button, Menu, Option, Screen
from bot.values.rows import PostKind
from render.words.language import PSEUDO
from tests.bot import features, shortcuts
from tests.bot.ui.every_screen import visits
from tests.bot.ui.every_screen.touring import Proofreader, TourClub

MODULES = [
    importlib.import_module(f"{visits.__name__}.{found.name}") for found in pkgutil.iter_modules(visits.__path__)
]
OF_FEATURES = [
    f"{features.__name__}.{found.name}.visits" for found in pkgutil.iter_modules(features.__path__) if found.ispkg
]
MODULES += [importlib.import_module(name) for name in OF_FEATURES if find_spec(name)]
VISITS = [visit for module in MODULES for name, visit in vars(module).items() if name.startswith("visit_")]


@pytest.fixture(scope="module")
def visited():
    """What each visit has seen, so that the last test need not make them again."""
    return {}


async def make(visit, folder):
    reader = Proofreader()
    folder.mkdir()
    with pytest.MonkeyPatch.context() as monkeypatch:
        shortcuts.take(monkeypatch)
        club = TourClub(folder / "carolus.db", Limits(commands_per_user=10**6, think_seconds=0.01))
        reader.watch(monkeypatch)
        await club.start()
        try:
            await visit(club)
        finally:
            await club.stop()
    club.env.raise_errors()
    return reader


@pytest.mark.parametrize("visit", VISITS)
async def test_each_screen_is_translated_and_fits(visit, visited, tmp_path, errors):
    reader = await make(visit, tmp_path / "club")
    visited[visit] = reader.visited
    assert list(dict.fromkeys(reader.faults)) == []


async def test_every_command_button_and_post_is_visited(visited, tmp_path, errors):
    for number, visit in enumerate(VISITS):
        if visit not in visited:
            visited[visit] = (await make(visit, tmp_path / str(number))).visited
    commands = [
        c
        for group in command_groups(None, FEATURES)
        for c in group.walk_commands()
        if isinstance(c, app_commands.Command)
    ]
    kinds = [*games.KINDS, *(kind for feature in FEATURES for kind in feature.posts)]
    due = {f"/{command.qualified_name}" for command in commands}
    due |= {f"/{c.qualified_name} autocomplete" for c in commands if any(p.autocomplete for p in c.parameters)}
    due |= {f"{action} button" for actions in (Action, *(f.buttons for f in FEATURES)) for action in actions}
    due |= {f"{kind.name} post" for kind in kinds if not kind.chore and kind.name != PostKind.ACCESS}
    assert sorted(due.difference(*visited.values())) == []


@pytest.mark.parametrize(
    ("screen", "fault"),
    [
        (Screen("‹Done·› Ada wins"), "text has ['wins']"),
        (Screen(PSEUDO.look_up("x" * 1600)), "text is cut short"),
        (Screen("‹Waiting for…"), "text"),
        (Screen("", [[Button("Join", "")]]), "label has"),
        (Screen("", [[Button(PSEUDO.look_up("x" * 60), "")]]), "label is cut short"),
        (Screen("", [Menu("Pick", Press(Action.BOARD), [])]), "placeholder has"),
        (Screen("", [Menu("", Press(Action.BOARD), [Option("", "", "about")])]), "option has"),
        (Screen("", attachments=[Attachment("", bytes, "a board")]), "alt text has"),
    ],
)
def test_the_proofreader_finds_each_kind_of_fault(screen, fault):
    reader = Proofreader()
    reader.read(screen)
    assert reader.faults[0].startswith(fault)
