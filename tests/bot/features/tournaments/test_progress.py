"""Whole tournaments in memory, with any results and withdrawals."""

import random
from collections import Counter
from dataclasses import replace

from hypothesis import example, given, settings
from hypothesis import strategies as st

from bot.features.tournaments.model import progress, stages
from bot.features.tournaments.model.rows import HappeningKind, Phase, Tournament, Withdrawal
from bot.features.tournaments.ui import cross_tables, labels, posts
from bot.ui.messages.screens import MAX_TEXT
from bot.values.rows import Person, User
from render.words.language import languages
from tests.bot.features.tournaments.test_pairing import QUICK


def entered(entrants, pool_size=8, at_once=2, name=str):
    tournament = Tournament(1, 1, "_" * 60, "standard", 86_400, pool_size, at_once, None, 0)
    for player in range(1, entrants + 1):
        progress.enter(tournament, Person(player, User(player, name(player), str(player))))
    return tournament


@settings(QUICK, max_examples=25)
@given(st.integers(3, 20), st.integers(3, 8), st.integers(1, 3), st.sampled_from([0, 0.1, 0.6]), st.integers(0, 9))
@example(12, 3, 2, 0, 0)
def test_every_tournament_ends_and_only_the_first_go_on(entrants, pool_size, at_once, leaving, seed):
    rng, tournament = random.Random(seed), entered(entrants, pool_size, at_once)
    outcomes = [(2, 0), (0, 2), (1, 1), (0, 0)] if seed else [(1, 1)]
    progress.start(tournament, dict.fromkeys(tournament.entrants, 1000))
    for player in tournament.entrants:
        progress.note_turn(tournament, player)
    under_way = progress.move_on(tournament, set())
    while tournament.phase is Phase.RUNNING:
        assert max(Counter(player for game in under_way for player in game.pair).values()) <= at_once
        open_pools = {game.pool for game in progress.undecided(tournament)}
        if rng.random() < leaving:
            progress.withdraw(tournament, player := rng.choice(stages.still_in(tournament)), Withdrawal.REMOVED)
            under_way = [game for game in under_way if player not in game.pair]
        else:
            game = under_way.pop(rng.randrange(len(under_way)))
            progress.put(tournament, replace(game, game_id="played", points=rng.choice(outcomes)))
        under_way += progress.move_on(tournament, open_pools)
    assert (under_way, progress.undecided(tournament)) == ([], [])
    for stage in range(1, tournament.stage):
        following = {p for game in tournament.pairings.values() if game.stage == stage + 1 for p in game.pair}
        assert following == set(stages.firsts(tournament, stage))
    assert not any(tournament.entrants[player].withdrawal for player in stages.winners(tournament))
    ranked = stages.overall(tournament)
    assert sorted(line.player for *_, line in ranked) == sorted(tournament.entrants)
    if winners := stages.winners(tournament):
        assert {line.player for rank, *_, line in ranked if rank == 1} == set(winners)
    ends = [(news.stage, news.subject) for news in tournament.happenings if news.kind is HappeningKind.POOL_OVER]
    assert sorted(ends) == sorted(p for p in stages.all_pools(tournament) if not stages.is_final(tournament, p[0]))
    assert [news.kind for news in tournament.happenings].count(HappeningKind.OVER) == 1


def test_the_largest_field_with_the_longest_names_fits_in_its_messages():
    tournament = entered(128, 12, name=lambda player: f"{player}{'_🔥' * 16}"[:32])
    texts = [posts.sign_up(tournament, lang).text for lang in languages()]
    progress.start(tournament, dict.fromkeys(tournament.entrants, 1000))
    texts += ["\n".join(cross_tables.in_lines(tournament, 1, 0, lang)) for lang in languages()]
    assert all(labels.fits(text, MAX_TEXT) for text in texts)
    assert "others" in texts[0]
    assert len(texts[2].splitlines()) == len(stages.cross_table(tournament, 1, 0))


def test_whoever_lost_on_time_without_ever_taking_a_turn_comes_last_and_the_next_wins():
    tournament = entered(3, at_once=2)
    progress.start(tournament, dict.fromkeys(tournament.entrants, 1000))
    for game in progress.move_on(tournament, set()):  # Each beats the next, so all are level.
        loser = next(player for player in game.pair if (player - 2) % 3 + 1 in game.pair)
        points = tuple(0 if player == loser else 2 for player in game.pair)
        progress.put(tournament, replace(game, game_id="played", points=points, forfeited_by=loser))
    progress.note_turn(tournament, 3)
    progress.move_on(tournament, {0})
    table = stages.cross_table(tournament, 1, 0)
    assert ([(line.points, line.idle) for line in table]) == [(2, False), (2, True), (2, True)]
    assert stages.winners(tournament) == [3]
