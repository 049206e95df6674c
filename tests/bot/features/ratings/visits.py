from bot.features.ratings.ui.actions import RatingAction
from rules import Phase
from tests.bot.features.club.doing import strangers_game


async def visit_results_before_and_after_a_game(club):
    await club.begin(rounds=4)
    for command in ("stats", "leaderboard"):
        await club.say(club.eve, command)
    await club.play_until(Phase.OVER)
    for command in ("stats", "leaderboard"):
        await club.say(club.ada, command)


async def visit_private_results(club):
    ada, bob = await strangers_game(club, ["Ada", "Bob"])
    await club.play_until(lambda state: state.round > 1, ada.dm_channel)
    await club.confirm(bob, "resign")
    await club.press(ada, await club.say(ada, "leaderboard"), RatingAction.SHOW_ME)
    await club.say(ada, "stats", player=bob)
