"""The manual is short, its examples run, its links lead somewhere, and it names every command and setting."""

import re
import subprocess
import sys
from pathlib import Path

import pytest
import typer

from bot.app import FEATURES
from bot.cli.commands import app
from bot.config import settings
from bot.config.errors import SettingsError
from bot.feature import command_groups
from rules import read_record

ROOT = Path(__file__).parent.parent
PAGES = {
    path: path.read_text(encoding="utf-8")
    for path in [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted(ROOT.glob("docs/**/*.md"))]
}
MANUAL = "\n".join(text for path, text in PAGES.items() if path.name != "CHANGELOG.md")
LINKS = [(page, link) for page, text in PAGES.items() for link in re.findall(r'(?:\]\(|src=")(?!https:)([^)"]+)', text)]


def target(page, link):
    file = link.partition("#")[0]
    return (page.parent / file).resolve() if file else page.resolve()


def anchors(page):
    """As GitHub makes them from the headings."""
    prose = re.sub(r"```.*?```", "", page.read_text(encoding="utf-8"), flags=re.DOTALL)
    return {re.sub(r"[^\w -]", "", title).lower().replace(" ", "-") for title in re.findall("(?m)^#+ (.+)", prose)}


def test_the_manual_with_the_readme_has_at_most_17000_words():
    assert len(MANUAL.split()) <= 17_000


def test_the_readme_leads_to_every_page():
    readme = ROOT / "README.md"
    reached = {target(page, link) for page, link in LINKS if page == readme}
    assert [page for page in PAGES if page != readme and page.resolve() not in reached] == []


def test_every_anchor_in_a_link_is_a_heading():
    anchored = [(page, link) for page, link in LINKS if "#" in link]
    assert anchored
    assert [link for page, link in anchored if link.partition("#")[2] not in anchors(target(page, link))] == []


def test_every_page_that_the_code_names_exists():
    folders = ("bot", "data", "render", "rules", "tests", "tools")
    files = [file for folder in folders for kind in ("py", "toml") for file in (ROOT / folder).rglob(f"*.{kind}")]
    named = {page for file in files for page in re.findall(r"\bdocs/[\w/-]+\.md", file.read_text(encoding="utf-8"))}
    assert named
    assert [page for page in named if not (ROOT / page).exists()] == []


@pytest.mark.parametrize("code", re.findall(r"```python\n(.*?)```", MANUAL, re.DOTALL), ids=lambda code: code[-30:])
def test_a_python_example_runs(code):
    assert subprocess.run([sys.executable, "-c", code], cwd=ROOT, check=True, capture_output=True).stdout


def test_the_example_record_is_legal():
    assert len(read_record(re.search(r"```text\n(format:.*?)```", MANUAL, re.DOTALL)[1]).plays) == 5


def test_every_link_and_make_target_exists():
    assert [link for page, link in LINKS if not target(page, link).exists()] == []
    targets = re.search(r"\.PHONY:(.*)", (ROOT / "Makefile").read_text())[1].split()
    assert set(re.findall(r"(?:`|^)make (\w[\w-]*)", MANUAL, re.MULTILINE)) == set(targets)


def test_every_command_option_and_setting_is_documented():
    slash = [command for group in command_groups(None, FEATURES) for command in group.walk_commands()]
    leaves = [command for command in slash if hasattr(command, "parameters")]
    names = [
        f"`{command.qualified_name.partition(' ')[2]}`"
        for command in leaves
        if f"`/{command.qualified_name}`" not in MANUAL
    ]
    names += [f"`{parameter.display_name}" for command in leaves for parameter in command.parameters]
    names += [f"carolus {name}" for name in typer.main.get_command(app).commands]
    names += settings.NAMES
    assert [name for name in names if name not in MANUAL] == []


def test_the_unit_stops_on_a_fault_in_the_settings_and_shares_them_with_the_upkeep_commands():
    unit = (ROOT / "docs" / "deploy" / "carolus.service").read_text()
    assert f"\nRestartPreventExitStatus={SettingsError.exit_status}\n" in unit
    assert not re.search("^Environment", unit, re.MULTILINE)
    assert re.search("ExecStart=(.*) run", unit)[1] + " health" in MANUAL
