"""A copy of a game that is being played without hints gets no help from the computer, by any way."""

from bot.ui.board import panel
from rules import Phase
from rules.notation import write_placements
from tests.bot.club import labels
from tests.playing import random_move


async def record_at_a_turn(club):
    await club.begin()
    state = await club.play_until(Phase.TURN)
    return state, ("game.txt", await (await club.say(club.ada, "export")).attachments[0].read())


async def test_no_vote_seats_a_computer_in_the_copy(club):
    (state, record), copy = await record_at_a_turn(club), await club.new_channel()
    await club.say(club.ada, "import", copy, record=record, seat=state.to_act)
    await club.say(club.eve, "join", copy)
    await club.confirm(club.eve, "substitute", copy)
    post = club.post(copy)
    assert "the computer stays out" in (await club.tap(club.ada, post, "Seat a computer")).content
    assert not any(chair.computer for chair in (await club.table(copy)).chairs)
    await club.confirm(club.ada, "resign")
    assert "It is decided" in (await club.decide(club.ada, post, "Seat a computer")).content


async def test_confirm_names_no_threats_while_another_copy_is_played_unaided(club, monkeypatch):
    searched = []
    monkeypatch.setattr(panel, "threats", lambda state: searched.append(state) or [])
    (state, record), aided = await record_at_a_turn(club), await club.new_channel()
    turn = random_move(state, club.rng)
    await club.confirm(club.ada, "resign")
    await club.say(club.ada, "import", aided, record=record, seat=state.to_act)
    await club.pick(club.ada, club.post(aided), "easy")

    async def help_given():
        searched.clear()
        shown = await club.say(club.ada, "turn", aided, paladins=write_placements(turn.placements))
        if "Confirm" not in labels(shown):
            shown = await club.tap(club.ada, shown, f"{turn.steps} →")
        return bool(searched), "Hint" in labels(await club.tap(club.ada, shown, "Start over"))

    assert await help_given() == (True, True)
    await club.say(club.ada, "import", record=record, seat=state.to_act)
    await club.say(club.bob, "join")
    assert await help_given() == (False, False)


async def test_the_original_gives_no_hint_or_analysis_to_whoever_plays_its_copy_unaided(club):
    await club.begin(hints=True)
    await club.play_until(Phase.TURN)
    await club.move()
    await club.play_until(Phase.TURN)
    actor, other, copy = await club.actor(), await club.other(), await club.new_channel()
    record = ("game.txt", await (await club.say(actor, "export")).attachments[0].read())
    earlier = await club.say(actor, "turn")
    await club.say(actor, "import", copy, record=record)
    await club.say(club.eve, "join", copy)
    assert "Hint" not in labels(await club.say(actor, "turn"))
    assert "the computer stays out" in (await club.tap(actor, earlier, "Hint")).content
    await club.confirm(actor, "resign")
    for member in (actor, club.eve):
        assert "the computer stays out" in (await club.say(member, "analysis")).content
    assert "the computer stays out" not in (await club.say(other, "analysis")).content
    await club.confirm(club.eve, "resign", copy)
    assert "the computer stays out" not in (await club.say(actor, "analysis")).content
