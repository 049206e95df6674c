from bot.ui.messages.button_ids import Action
from bot.values import codes


async def visit_a_challenge_and_codes(club):
    ada, bob, cy, di = (member.user for member in club.members[:4])
    club.beyond.install(ada)
    chat = club.beyond.conversation(ada, bob)
    await chat.say(ada, "new", thread=True)
    await chat.say(ada, "new", computer="easy")
    lobby = await chat.say(ada, "new", players=3)
    club.beyond.close_dms(bob)
    await club.press(chat.actor(bob), lobby, Action.JOIN)
    club.beyond.open_dms(bob)
    await club.press(chat.actor(bob), lobby, Action.JOIN)
    code = (await club.table(bob.dm_channel)).game.code
    for typed in ("", "AAAA-AAAA-AAAA BBBB-BBBB-BBBB", codes.new(), code):
        await club.say(cy, "join", code=typed)
    await club.press(cy, await club.say(cy, "substitute"), Action.VACATE)
    (code,) = (chair.code for chair in (await club.table(bob.dm_channel)).chairs if chair.code)
    await club.say(di, "join")
    await club.say(di, "join", code=code)
    for _ in range(2):
        await club.say(ada, "new", invite=di)
    await club.say(di, "join")
