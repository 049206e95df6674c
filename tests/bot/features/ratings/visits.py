from rules import Phase


async def visit_results_before_and_after_a_game(club):
    await club.begin(rounds=4)
    for command in ("stats", "leaderboard"):
        await club.say(club.eve, command)
    await club.play_until(Phase.OVER)
    for command in ("stats", "leaderboard"):
        await club.say(club.ada, command)
