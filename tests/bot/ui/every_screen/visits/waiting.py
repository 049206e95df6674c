"""A player's own settings, and the posts that time brings."""

from bot.services.timers import RESTORED
from bot.store import facts
from bot.ui.messages.button_ids import Action
from tests.bot.club import DAY, HOUR


async def visit_own_settings(club):
    for command, option in (("reminders", "after"), ("away", "until"), ("quiet", "zone")):
        await club.say(club.ada, f"me {command}")
        await club.suggest(club.ada, f"me {command}", option)
        await club.say(club.ada, f"me {command}", **{option: "xqzzy"})
    await club.press(club.ada, await club.say(club.ada, "me reminders", after="2"), Action.MEANT)
    await club.say(club.ada, "me reminders", after="off")
    await club.say(club.ada, "me quiet", start="22:00", end="07:00")
    await club.say(club.ada, "me quiet", start="22:00", end="07:00", zone="USA")
    await club.say(club.ada, "me quiet", zone="Hyderabad")
    await club.press(club.ada, await club.say(club.ada, "me quiet", start="1", end="3", zone="Berlin"), Action.MEANT)
    await club.say(club.ada, "me away", until="03/04")
    for language in ("de", "auto"):
        await club.say(club.ada, "me language", language=language)
    await club.say(club.ada, "me download")
    await club.begin()
    for answer in ("", "yes"):
        await club.press(club.ada, await club.say(club.ada, "me erase"), Action.ERASE, answer)


async def visit_deadlines_and_dormancy(club):
    await club.begin(pace="2 days")
    slow, other = await club.actor(), await club.other()
    await club.say(slow, "me away", until="1 day")
    await club.say(other, "games")
    await club.say(slow, "me away", until="back")
    await club.wait(25 * HOUR)
    await club.say(slow, "me reminders", where="dm")
    await club.wait(24 * HOUR)
    await club.say(slow, "games")
    await club.press(other, club.post(), Action.WAIT)
    await club.wait(3 * DAY)
    await club.say(slow, "me away", until="1 day")
    await club.wait(40 * DAY)
    await club.say(other, "games")
    await club.suggest(other, "resume", "game")
    async with club.database.write() as tx:
        await facts.put(tx, RESTORED, "1")
    await club.restart()
    await club.press(other, club.post(), Action.RESUME)


async def visit_a_morning_and_a_restored_backup(club):
    for member in (club.ada, club.bob):
        await club.say(member, "me quiet", start="22:00", end="07:00", zone="UTC+0")
    await club.say(club.ada, "new", invite=club.bob)
    await club.wait(8 * HOUR)
    await club.say(club.bob, "join")
    await club.wait(4 * DAY)
    async with club.database.write() as tx:
        await facts.put(tx, RESTORED, "1")
    await club.restart()
