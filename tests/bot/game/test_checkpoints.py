"""A history that starts from a checkpoint cannot be told from one that was replayed whole."""

from dataclasses import replace

import pytest

from bot.game.history import History
from bot.values.rows import Motion
from tests.bot.game.tables import ADA, BOB, all_agree, move, play_until, started


def log_of(table):
    return table.game.setup, [step.entry for step in table.history.steps]


def facts(history):
    steps = [(s.entry, s.state, s.events, s.play, s.is_turn) for s in history.steps]
    return steps, [history.state_at(seq) for seq in range(history.version + 1)], history.record()


@pytest.mark.parametrize(("players", "rules"), [(2, "standard"), (3, "no-split rounds=9"), (4, "four-territories")])
def test_every_position_of_a_game_comes_back_without_replaying_the_past(players, rules):
    table = started(players, rules)
    while not table.state.result:
        checkpoint, whole = table.history.checkpoint(), table.history
        loaded = History.replayed(*log_of(table), checkpoint)
        assert loaded.state == whole.state
        assert loaded.since_last_turn(loaded.version) == whole.since_last_turn(whole.version)
        assert loaded.checkpoint() == checkpoint
        assert "steps" not in vars(loaded._past)
        move(table)
    assert loaded._past.entries
    assert facts(loaded) == facts(whole)


def test_a_takeback_may_lead_to_before_the_checkpoint():
    table = started()
    play_until(table, lambda state: state.round == 3)
    checkpoint = table.history.checkpoint()
    for _ in range(3):
        all_agree(table, [BOB, ADA], Motion.TAKEBACK, 2)
    assert int(table.history.steps[-1].entry.body) < checkpoint.seq
    assert facts(History.replayed(*log_of(table), checkpoint)) == facts(table.history)


def test_a_damaged_checkpoint_is_passed_over_and_a_damaged_log_is_still_found():
    table = started()
    play_until(table, lambda state: state.round == 3)
    checkpoint, (setup, entries) = table.history.checkpoint(), log_of(table)
    for damaged in (replace(checkpoint, position="[]"), replace(checkpoint, seq=999), replace(checkpoint, seq=2)):
        assert History.replayed(setup, entries, damaged).state == table.state
    with pytest.raises(ValueError, match="seat"):
        History.replayed(setup, [entries[0]._replace(body="nonsense"), *entries[1:]], checkpoint)
