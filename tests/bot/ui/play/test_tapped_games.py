import asyncio
import statistics
import threading

import pytest

from bot.ui.board import position
from bot.ui.messages.button_ids import Action
from rules import Phase, Turn
from rules.events import Merged, Resolved
from rules.turns import by_place
from tests.bot.club import DAY, QUICK_GAMES, labels
from tests.bot.ui.tapping import tap_move, tap_paladins
from tests.playing import random_move


async def open_panel(club):
    await club.begin()
    state = await club.play_until(lambda s: s.phase is Phase.TURN and s.done == 1)
    mover, post = await club.actor(), club.post()
    return state, mover, post, await club.tap(mover, post, "Play turn")


@pytest.mark.parametrize("players", [2, 3, 4])
async def test_a_whole_game_by_taps_alone_with_a_restart_in_the_middle_of_a_draft(club, players):
    club.rng.seed(QUICK_GAMES[players])
    await club.say(club.ada, "new", players=players)
    for member in club.members[1:players]:
        await club.tap(member, club.post(), "Join")
    offer, counts, interrupted = club.post(), [], False
    while not (state := await club.state()).result:
        mover, move = await club.actor(), random_move(state, club.rng)
        if isinstance(move, Turn) and state.round == 2 and not interrupted:
            await tap_paladins(club, mover, await club.say(mover, "turn"), state, move.placements[:2])
            await club.restart()
            move, meant, interrupted = Turn(move.seat, move.placements[2:], move.steps), move, True
            reply, _ = await tap_move(club, await club.say(mover, "board"), move)
            move = meant
        else:
            reply, taps = await tap_move(club, offer, move)
            if isinstance(move, Turn):
                counts.append(taps)
                assert taps <= 6 + (players == 3) + len(by_place(state, move.placements).keys() - {None})
        if isinstance(move, Turn):
            played = [s.play.move for s in (await club.table()).history.line() if s.is_turn][-1]
            assert (by_place(state, played.placements), played.steps) == (by_place(state, move.placements), move.steps)
        offer = reply if "Still your move" in reply.content else club.post()
    assert interrupted
    assert "Game over" in club.post().content
    print(
        f"{players} players, {len(counts)} turns: median {statistics.median(counts)}, worst {max(counts)} interactions"
    )


@pytest.mark.draws
async def test_a_draft_resumes_days_later_and_an_old_button_changes_nothing(club):
    state, mover, post, panel = await open_panel(club)
    for _ in range(2):
        panel = await club.tap(mover, panel, labels(panel)[0])
    drafted = panel.content
    await club.restart()
    await club.wait(3 * DAY)
    assert (await club.tap(mover, post, "Play turn")).content == drafted
    assert (await club.say(mover, "turn")).content == drafted
    assert "You send" not in (await club.say(await club.other(), "board")).content
    await club.play_until(lambda s: s.round == state.round + 1 and s.to_act == state.to_act)
    before = await club.dump()
    reply = await club.tap(mover, post, "Play turn")
    assert ("Your move" in reply.content, len(reply.attachments), await club.dump()) == (True, 1, before)
    assert labels(reply)[0].startswith("Disc")


async def test_undo_and_start_over_are_free_and_private(club):
    _, mover, _, panel = await open_panel(club)
    empty, posts = panel.content, len(club.sent())
    one = (await club.tap(mover, panel, labels(panel)[0])).content
    await club.tap(mover, panel, labels(panel)[0])
    assert (await club.tap(mover, panel, "Undo")).content == one
    assert (await club.tap(mover, panel, "Start over")).content == empty
    assert len(club.sent()) == posts


async def test_an_incomplete_command_opens_the_panel_with_what_was_given(club):
    state, mover, _, _ = await open_panel(club)
    clan, _ = state.actor.reserve.items()[0]
    assert f"You send 1 {clan} to court" in (await club.say(mover, "turn", paladins=str(clan))).content
    panel = await club.say(mover, "turn", steps=2)
    for _ in range(2):
        panel = await club.tap(mover, panel, labels(panel)[0])
    assert f"Emperor 2 → {state.ahead(2).label}" in panel.content
    assert await club.state() == state


async def test_a_panel_left_open_after_the_game_ended_changes_nothing(club):
    _, mover, _, panel = await open_panel(club)
    other = await club.other()
    await club.tap(other, await club.say(other, "resign"), "Resign")
    before = await club.dump()
    assert "after a resignation" in (await club.tap(mover, panel, labels(panel)[0])).content
    assert await club.dump() == before


async def test_a_slow_picture_delays_no_other_game_and_a_spectator_learns_whose_move_it_is(club, monkeypatch):
    other_channel = await club.new_channel()
    await club.begin(channel=other_channel)
    _, mover, post, _ = await open_panel(club)
    draw, released, held = position.draw_board, threading.Event(), threading.Event()

    def slow(*arguments, **options):
        """The first picture is not finished until the other game's has been drawn."""
        if not held.is_set():
            held.set()
            assert released.wait(20)
        released.set()
        return draw(*arguments, **options)

    monkeypatch.setattr(position, "draw_board", slow)
    tables = [await club.table(), await club.table(other_channel)]
    posts = [len(club.sent()), len(club.sent(other_channel))]
    for table in tables:
        async with club.bot.repository.change(None, table.game.id) as changing:
            changing.post_board()
        assert await asyncio.to_thread(held.wait, 20)
    await club.env.settle()
    assert [len(club.sent()), len(club.sent(other_channel))] == [count + 1 for count in posts]
    reply = await club.tap(club.eve, post, "Play turn")
    assert f"{mover.user.global_name} is to take a turn" in reply.content
    assert labels(reply) == []


async def test_the_briefing_lists_and_marks_a_takeover_and_a_merge_after_much_chat(club, monkeypatch):
    club.rng.seed(QUICK_GAMES[2])
    await club.begin()
    while True:
        mover, version = await club.actor(), (await club.table()).game.version
        await club.move()
        events = [event for step in (await club.table()).history.steps[version:] for event in step.events]
        taken = any(isinstance(e, Resolved) and e.gainer and e.previous for e in events)
        if (await club.state()).result:
            await club.begin()
        elif taken and any(isinstance(e, Merged) for e in events) and await club.actor() is not mover:
            break
    post, drawn = club.post(), []
    for _ in range(40):
        await club.eve.send(club.channel, "chat")
    monkeypatch.setattr(position, "draw_board", lambda state, names, events, **_: drawn.extend(events) or b"png")
    reply = await club.tap(await club.actor(), post, "What changed?")
    assert (", then took " in reply.content or " take " in reply.content, "merged into" in reply.content) == (
        True,
        True,
    )
    assert set(events) <= set(drawn)


async def test_with_images_hidden_the_words_give_every_fact_needed_to_move(club):
    await club.begin(4)
    state = await club.play_until(lambda s: s.round == 3 and s.phase is Phase.TURN)
    reply = await club.say(await club.actor(), "board", text=True)
    assert (reply.attachments, labels(reply)) == ([], ["Play turn", "Note"])
    assert all(territory.label in reply.content for territory in state.territories)
    assert all(str(player.reserve) in reply.content for player in state.players)
    assert "Emperor" in club.post().attachments[0].description


async def test_help_leads_page_by_page_to_the_commands_and_a_first_turn_points_to_it(club):
    await club.begin()
    page, pictures = await club.tap(club.eve, club.post(), "How to play"), 0
    while "Next" in labels(page):
        pictures += any(picture.description for picture in page.attachments)
        page = await club.tap(club.eve, page, "Next")
    assert pictures >= 5
    for command in club.bot.tree.get_command("carolus").commands:
        assert command.name in page.content
    assert "…" not in page.content
    await club.play_until(lambda s: s.round == 2 and s.done == 1)
    assert "How to play" not in labels(club.post())


async def test_every_button_has_a_handler(club):
    assert set(Action) <= set(club.bot.router.buttons)
