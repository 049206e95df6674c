import random
from types import SimpleNamespace

import pytest

from bot.features.study import model as lines
from bot.features.study.model import Line, LineTooLongError, replayed
from rules import Clan, HouseRules, Phase, Turn, start
from rules.dice import Dice
from rules.engine import forced_move
from tests.playing import random_move


@pytest.fixture(autouse=True)
def _seeded_dice(monkeypatch):
    monkeypatch.setattr(lines, "secrets", SimpleNamespace(token_bytes=random.Random(0).randbytes))


def growing(players):
    rng, line = random.Random(players), Line(start(Dice(b"line").setup(players, HouseRules(rounds=7))))
    yield line
    while not line.state.result:
        line = line.after(random_move(line.state, rng))
        yield line


@pytest.mark.parametrize("players", [2, 3, 4])
def test_a_line_plays_to_the_end_is_stored_whole_and_steps_back_one_decision_at_a_time(players):
    stages = list(growing(players))
    assert len(stages[-1].plays) > len(stages) - 1, "some disc was forced"
    assert not any(forced_move(line.state) for line in stages)
    assert replayed(stages[0].start, str(stages[-1])) == stages[-1]
    assert [line.back() for line in stages] == [stages[0], *stages[:-1]]


def test_dice_can_be_chosen_until_a_decision_other_than_their_crowns_follows():
    reds, seen = (Clan.RED,) * 3, set()
    for line in list(growing(2))[1:]:
        decided = line.back().state
        changeable = (decided.phase is Phase.TURN or decided.mid_turn) and not line.state.result
        assert (line.last_roll() is not None) == changeable
        if changeable:
            index = line.last_roll()
            turn, changed = line.plays[index].move, line.rolled(index, reds)
            assert isinstance(turn, Turn)
            assert (changed.plays[index].move, changed.plays[index].roll) == (turn, reds)
            assert changed.state.player(turn.seat).crowns == 0
            seen.add(decided.phase)
    assert seen == {Phase.TURN, Phase.CROWNS}


def test_a_line_is_bounded(monkeypatch):
    monkeypatch.setattr(lines, "MAX_MOVES", 5)
    with pytest.raises(LineTooLongError):
        list(growing(2))
