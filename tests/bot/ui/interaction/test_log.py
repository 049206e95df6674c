from bot.game import disc_plans
from rules import Phase


async def test_a_tap_that_fails_is_logged_without_what_the_player_chose(club, errors, monkeypatch):
    await club.begin()
    await club.play_until(Phase.TURN)
    plan = await club.say(club.ada, "plan")
    monkeypatch.setattr(disc_plans, "save", None)
    await club.tap(club.ada, plan, "Plan")
    game = (await club.table()).game
    assert errors.pop().splitlines()[0] == f"cm:plan:{game.id}:2 in channel {game.channel_id} failed"
