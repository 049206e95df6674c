"""Settings, seeks, pairings and the club channel."""

from bot.features.club.ui.actions import ClubAction
from bot.features.ratings.ui.actions import RatingAction
from bot.ui.messages.button_ids import Action
from tests.bot.club import DAY, HOUR, controls
from tests.bot.features.club.doing import strangers_game

SETTINGS, SEEK = "carolus-admin settings", "carolus-club seek"


async def visit_a_club(club):
    mod, hall = await club.moderator(), club.guild.create_text_channel("Eve")
    await club.env.settle()
    await club.say(mod, SETTINGS)
    await club.say(mod, SETTINGS, allow=await club.new_channel(send_messages=False))
    await club.press(mod, await club.say(mod, SETTINGS, allow=hall, pace="1d", threads=True), Action.UNSET)
    await club.say(mod, SETTINGS, club_channel=hall, threads=False)
    for command, option in [(SETTINGS, "pace"), (SEEK, "pace"), ("carolus-admin pair", "pace")]:
        await club.suggest(mod, command, option)

    await club.say(club.cy, SEEK, players=4, pace="off")
    await club.press(club.di, club.post(hall), ClubAction.ACCEPT_SEEK)
    await club.press(club.di, await club.say(club.di, SEEK, players=4, pace="off"), ClubAction.WITHDRAW_SEEK)
    await club.say(club.ada, SEEK)
    await club.press(club.bob, club.post(hall), ClubAction.ACCEPT_SEEK)
    await club.say(mod, "carolus-admin pair", player=club.ada, player2=club.bob)

    await club.say(club.ada, "new", pace="1h")
    await club.press(club.bob, club.post(hall), ClubAction.SIT)
    await club.play_until(lambda state: state.round > 1)
    await club.suggest(mod, "carolus-admin extend", "time")
    await club.say(mod, "carolus-admin extend", time="1h")
    await club.confirm(mod, "carolus-admin open-seat", seat=1)
    await club.press(club.eve, club.post(hall), ClubAction.SIT)
    await club.confirm(club.eve, "resign")
    board = await club.press(club.eve, club.post(hall), RatingAction.LEADERBOARD)
    await club.eve.click(board, custom_id=controls(board)[0]["custom_id"])
    await club.wait(7 * DAY + HOUR)


async def visit_a_resting_seek_and_a_spent_allowance(club):
    await club.say(club.ada, SEEK)
    await club.say(club.ada, "me away", until="2 days")
    await club.press(club.bob, club.post(), ClubAction.ACCEPT_SEEK)
    await club.say(club.ada, SEEK)
    for _ in range(4):
        await club.say(club.cy, "new", invite=club.di)
        await club.say(club.cy, "leave")


async def visit_overdue_games(club):
    mod = await club.moderator()
    await club.say(mod, "carolus-admin games", overdue=True)
    for _ in range(6):
        await club.begin(channel=await club.new_channel(), pace="1h")
    await club.wait(2 * HOUR)
    await club.press(mod, await club.say(mod, "carolus-admin games", overdue=True), Action.OVERDUE_GAMES)


async def visit_a_match_that_gets_no_thread(club):
    club.env.inject_error("POST", f"/channels/{club.channel.id}/threads", status=403, code=160006, times=None)
    for member in (club.ada, club.bob):
        await club.say(member, "carolus-club seek")
    await club.wait(2 * 3600)


async def visit_seeks_across_the_bot(club):
    await club.say(club.ada, SEEK, pace="off")
    await club.wait(DAY + HOUR)
    await club.press(club.ada, club.post(), ClubAction.WIDEN_SEEK)
    for pace in ("off", "2h", "2h", "3h", "4h", "5h"):
        await club.say(club.bob, SEEK, anywhere=True, pace=pace)
    await club.press(club.bob.user, club.post(club.bob.user.dm_channel), ClubAction.OWN_SEEKS)
    await club.say(club.cy, SEEK, anywhere=True)
    club.beyond.close_dms(club.di)
    await club.say(club.di, SEEK, anywhere=True)
    await club.wait(7 * DAY + HOUR)
    await club.press(club.bob.user, club.post(club.bob.user.dm_channel), ClubAction.PLAY_COMPUTER)


async def visit_blocks(club):
    ada, bob = await strangers_game(club, ["Ada", "Bob"])
    await club.confirm(bob, "resign")
    closing = club.post(ada.dm_channel)
    await club.press(ada, await club.press(ada, closing, ClubAction.WHOM_TO_BLOCK), ClubAction.BLOCK)
    for person in (ada, bob):
        await club.press(person, club.post(person.dm_channel), Action.REMATCH)
    await club.press(ada, await club.press(ada, closing, ClubAction.WHOM_TO_BLOCK), ClubAction.LIFT_BLOCK)
    await club.say(club.cy, "me block", player=club.cy)
