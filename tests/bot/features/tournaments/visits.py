from bot.features.tournaments.ui import looking
from bot.features.tournaments.ui.actions import TournamentAction
from bot.ui.messages.button_ids import Action
from tests.bot.club import DAY, controls

NAME = "OAK" * 20


async def _running(club):
    return [thread for thread in club.channel.threads if (await club.table(thread)).acting]


async def _resign(club, thread):
    member = await club.actor(thread)
    await club.press(member, await club.say(member, "resign", thread), Action.RESIGN)
    await club.wait(5)


async def _open(club, moderator, members, **options):
    await club.say(moderator, "carolus-admin tournament new", name=NAME, **options)
    sign_up = club.post()
    for member in members:
        await club.press(member, sign_up, TournamentAction.ENTER)
    return sign_up


async def visit_a_tournament_to_its_winner(club):
    moderator = await club.moderator()
    sign_up = await _open(club, moderator, club.members, pool_size=3, rounds=5)
    await club.press(club.eve, sign_up, TournamentAction.UNENTER)
    await club.suggest(moderator, "carolus-admin tournament new", "pace")
    for command in ("start", "reschedule", "remove", "cancel"):
        await club.suggest(moderator, f"carolus-admin tournament {command}", "tournament")
    for command in ("carolus-club standings", "carolus-club tournaments"):
        await club.suggest(club.eve, command, "tournament")
        await club.say(club.eve, command)
    await club.press(
        moderator, await club.say(moderator, "carolus-admin tournament start"), TournamentAction.START_EARLY
    )
    await club.wait(5)
    await club.say(club.eve, "carolus-club tournaments", tournament=NAME)
    while running := await _running(club):
        standings = await club.say(club.ada, "carolus-club standings")
        await club.press(club.ada, standings, TournamentAction.POOL_GAMES)
        await club.say(club.ada, "games")
        await _resign(club, running[0])
    won = club.post()
    standings = await club.press(club.eve, won, TournamentAction.STANDINGS)
    (share,) = (c["custom_id"] for c in controls(standings) if TournamentAction.SHARE_STANDINGS in c["custom_id"])
    await club.eve.click(standings, custom_id=share)
    await club.press(club.eve, await club.say(club.eve, "carolus-club standings"), TournamentAction.SPREADSHEET)
    await club.press(moderator, won, TournamentAction.NEXT_SEASON)
    listed, looking._LISTED = looking._LISTED, 1
    try:
        await club.press(club.eve, await club.say(club.eve, "carolus-club tournaments"), TournamentAction.TOURNAMENTS)
    finally:
        looking._LISTED = listed


async def visit_a_start_that_is_asked_about(club):
    moderator = await club.moderator()
    for starts in ("xqzzy", "2/3"):
        asked = await club.say(moderator, "carolus-admin tournament new", name=NAME, starts=starts)
    await club.press(moderator, asked, TournamentAction.SIGN_UP)


async def visit_a_tournament_that_goes_wrong(club):
    moderator = await club.moderator()
    await _open(club, moderator, club.members, games_at_once=1, pace="1 day")
    question = await club.say(moderator, "carolus-admin tournament remove", player=club.eve)
    await club.press(moderator, question, TournamentAction.WITHDRAW)
    await club.deny(club.bot.user.id, create_public_threads=False)
    await club.press(
        moderator, await club.say(moderator, "carolus-admin tournament start"), TournamentAction.START_EARLY
    )
    await club.deny(club.bot.user.id)
    await club.wait(70)
    first, second = await _running(club)
    away = await club.actor(first)
    await club.say(away, "me away", until="20 days")
    await club.delete_channel(second)
    await club.wait(14.5 * DAY)
    question = await club.say(moderator, "carolus-admin tournament remove", player=await club.other(first))
    await club.press(moderator, question, TournamentAction.WITHDRAW)
    await club.wait(5)
    await club.press(moderator, await club.say(moderator, "carolus-admin tournament cancel"), TournamentAction.CALL_OFF)
    await club.say(club.eve, "carolus-club standings")


async def visit_a_tournament_as_an_entrant(club):
    moderator, hall = await club.moderator(), await club.new_channel()
    await _open(club, moderator, club.members[:2], games_at_once=1)
    await club.say(club.ada, "games")
    await club.say(club.ada, "leave")
    await club.wait(8 * DAY)
    asked = await club.say(moderator, "carolus-admin tournament reschedule", starts="2/3")
    await club.press(moderator, asked, TournamentAction.RESCHEDULE)
    await club.say(moderator, "carolus-admin tournament reschedule", starts="2 days")
    await club.press(club.cy, await club.say(club.cy, "carolus-club standings"), TournamentAction.ENTER)
    await club.say(moderator, "carolus-admin tournament new", hall, name=NAME[:3])
    await club.press(club.ada, club.post(hall), TournamentAction.ENTER)
    which = await club.say(moderator, "carolus-admin tournament start", await club.new_channel())
    await club.press(moderator, await club.pick(moderator, which, "2"), TournamentAction.START_EARLY)
    await club.delete_channel(hall)
    await club.wait(5)
    for member in club.members[:3]:
        await club.say(member, "games")
    question = await club.press(club.ada, await club.say(club.ada, "carolus-club standings"), TournamentAction.DROP_OUT)
    await club.press(club.ada, question, TournamentAction.DROP_OUT)
    await club.say(club.ada, "carolus-club standings")
