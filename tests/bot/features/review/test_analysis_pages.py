"""An analysis as a player reads it. The computer's verdicts are given, so that each kind of page is met."""

import re
from dataclasses import replace

import pytest

from bot.services.computer.analyses import Analyses
from rules import Phase, write_record
from rules.strategy.analysis import summed_up
from tests.bot.club import labels
from tests.rules.strategy.judged import DECIDED_EARLY, GAME, judged


async def finished(club, record):
    """A record's game, played to its end in the channel."""
    saved = write_record(replace(record, plays=record.plays[:-1])).encode()
    await club.say(club.ada, "import", record=("game.txt", saved))
    for member in club.members[1 : record.setup.players]:
        await club.tap(member, club.channel.history()[0], "Join")
    await club.type_move(record.plays[-1].move)
    assert (await club.state()).phase is Phase.OVER


async def analysed(club, monkeypatch, decisions):
    async def of(_self, record, *_):
        return summed_up(record, decisions)

    monkeypatch.setattr(Analyses, "of", of)
    await finished(club, GAME)
    return await club.say(club.ada, "analysis")


def figures(page):
    return re.findall(r"\d+% → \d+%|cost \d+ points|−\d+", page.content)


async def test_a_game_that_was_decided_early_has_only_its_swings_each_with_one_figure(club, monkeypatch):
    chart = await analysed(club, monkeypatch, DECIDED_EARLY)
    assert figures(chart) == ["50% → 80%", "20% → 1%"]
    assert "1 costly choice ·" in chart.content
    assert "no costly choice ·" in chart.content
    first = await club.tap(club.ada, chart, "1. Turn")
    assert (figures(first), "could have laid a better disc" in first.content) == (["50% → 80%"], True)
    assert "**The computer would have laid**" in first.content
    second = await club.tap(club.ada, first, "2. Turn")
    assert (figures(second), "The roll was unlucky." in second.content) == (["20% → 1%"], True)
    assert labels(second) == ["Try moves", "Chart", "1. Turn 1"]
    costly = await club.tap(club.ada, await club.tap(club.ada, second, "Chart"), "Costliest")
    assert figures(costly) == ["cost 25 points"]


async def test_a_game_with_no_swing_says_so(club, monkeypatch):
    chart = await analysed(club, monkeypatch, judged([0.5 + turn / 50 for turn in range(23)]))
    assert (figures(chart), chart.content.startswith("**No single turn")) == ([], True)


@pytest.mark.parametrize(("page", "into"), [("1. Turn", "Try it in the sandbox"), ("2. Turn", "Try moves")])
async def test_a_sandbox_leads_back_to_the_page_that_it_came_from(club, monkeypatch, page, into):
    shown = await club.tap(club.ada, await analysed(club, monkeypatch, DECIDED_EARLY), page)
    text, sandbox = shown.content, await club.tap(club.ada, shown, into)
    assert "Sandbox" in sandbox.content
    assert (await club.tap(club.ada, sandbox, "To the analysis")).content == text


async def test_a_sandbox_leads_back_to_the_history_also_in_a_running_game(club):
    await club.begin()
    await club.play_until(lambda state: state.round == 3)
    page = await club.say(club.ada, "history", turn=3)
    text, sandbox = page.content, await club.tap(club.ada, page, "Try moves")
    assert "To the analysis" not in labels(sandbox)
    assert (await club.tap(club.ada, sandbox, "To the history")).content == text
