"""Lobbies, votes, substitutes and moderators."""

from bot.ui.messages.button_ids import Action
from rules import Phase
from tests.bot.club import DAY


async def visit_lobbies(club):
    for command in ("board", "join", "games", "resume", "rematch"):
        await club.say(club.ada, command)
    await club.say(club.ada, "new", pace="2")
    await club.suggest(club.ada, "new", "pace")
    await club.say(club.ada, "new", players=4, invite=club.bob, invite2=club.cy, team="white")
    lobby = club.post()
    await club.say(club.bob, "games")
    await club.say(club.ada, "games")
    await club.press(club.eve, await club.say(club.eve, "new"), Action.PROPOSE)
    await club.press(club.bob, lobby, Action.LEAVE, "invitation")
    await club.press(club.ada, club.channel.history()[0], Action.RELEASE)
    await club.press(club.di, lobby, Action.JOIN)
    await club.press(club.ada, club.channel.history()[0], Action.COMPUTER)
    await club.say(club.di, "leave")
    await club.say(club.di, "join")
    await club.press(club.di, lobby, Action.CANCEL)
    await club.press(club.ada, lobby, Action.CANCEL)
    await club.say(club.ada, "new", await club.new_channel(attach_files=False))
    await club.say(club.ada, "new", invite=club.bob)
    await club.wait(15 * DAY)


async def visit_votes(club):
    await club.begin(3)
    await club.confirm(club.ada, "end")
    question = club.post()
    await club.say(club.bob, "games")
    await club.press(club.bob, question, Action.AGREE)
    await club.press(club.cy, question, Action.DECLINE)
    await club.play_until(Phase.TURN)
    mover = await club.actor()
    await club.pass_play()
    await club.say(mover, "takeback")
    question = club.post()
    for member in club.members[:3]:
        await club.press(member, question, Action.AGREE)
    await club.press(club.ada, await club.say(club.ada, "resign"), Action.BOARD)
    await club.press(club.ada, await club.say(club.ada, "resign"), Action.RESIGN)
    await club.press(club.bob, await club.say(club.bob, "substitute"), Action.PUT)
    await club.press(club.cy, club.post(), Action.AGREE)
    await club.confirm(club.bob, "end")
    await club.confirm(club.cy, "end")


async def visit_substitutes(club):
    await club.begin()
    await club.say(club.cy, "substitute")
    await club.press(club.ada, await club.say(club.ada, "substitute"), Action.VACATE)
    await club.press(club.cy, club.post(), Action.TAKE)
    leaver, stayer = await club.actor(), await club.other()
    await club.deny(leaver.id, view_channel=False)
    await club.say(stayer, "substitute")
    await club.say(stayer, "games")
    club.guild.remove_member(leaver)
    await club.press(stayer, await club.press(stayer, await club.say(stayer, "substitute"), Action.PUT), Action.CARRY)
    await club.press(stayer, await club.say(stayer, "end"), Action.CARRY)


async def visit_moderation(club):
    moderator = await club.moderator()
    for command in ("games", "settings", "check"):
        await club.say(moderator, f"carolus-admin {command}")
    await club.say(moderator, "carolus-admin check", await club.new_channel(attach_files=False))
    for _ in range(6):
        await club.say(club.ada, "new", await club.new_channel())
    await club.press(club.ada, await club.say(club.ada, "games"), Action.GAMES)
    await club.press(moderator, await club.say(moderator, "carolus-admin games"), Action.SERVER_GAMES)
    await club.begin(members=[club.bob, club.cy])
    game, room = (await club.table()).game.id, await club.new_channel()
    for command in ("end", "move"):
        await club.suggest(moderator, f"carolus-admin {command}", "game")
    await club.suggest(moderator, "carolus-admin open-seat", "seat")
    await club.press(moderator, await club.say(moderator, "carolus-admin end"), Action.DISMISS)
    await club.delete_channel(club.channel)
    await club.say(club.bob, "games", room)
    await club.press(moderator, await club.say(moderator, "carolus-admin move", room, game=game), Action.MODERATOR_MOVE)
    await club.confirm(moderator, "carolus-admin open-seat", room, seat=1)
    question = await club.say(moderator, "carolus-admin end", room, winner="black")
    await club.press(moderator, question, Action.MODERATOR_END)
    for language in ("de", "auto"):
        await club.say(moderator, "carolus-admin settings", room, language=language)
