"""Why a game cannot be opened, or its lobby says no."""

from bot.game import lobby
from bot.game.refusals import TableError
from bot.services import blocks
from bot.services.allowance import AllowanceSpentError, Use
from bot.services.opening import arranged_games, new_game, private_games
from bot.ui.wording.markup import channel_mention, moment, plain
from render.words.language import Language


def words(error: TableError, lang: Language) -> str | None:
    match error:
        case new_game.FinishedRecordError():
            return lang.say("That game is finished, so there is nothing to continue. Cut the record's last moves off.")
        case new_game.NoSuchSeatError():
            return lang.say("That game has seats 1 to {players}. Choose one of those.", players=error.players)
        case new_game.EarlyRematchError():
            return lang.say("A rematch follows a finished game, and this one is not over.")
        case new_game.StrangersRematchError():
            return lang.say("Only a game's own players can ask for a rematch. `/carolus new` starts yours.")
        case new_game.InvitedSelfError():
            return lang.say("You get a seat anyway, so invite only the others.")
        case new_game.InvitedTwiceError():
            return lang.say("The same player is invited twice. Name each one once.")
        case new_game.TooManyInviteesError():
            return lang.say(
                "A game for {players} has no room for {invitees} invitees and you. Raise `players`.",
                players=error.players,
                invitees=error.invitees,
            )
        case new_game.NoRoomForComputerError():
            return lang.say("The invitees leave no seat for a computer. Raise `players`.")
        case new_game.TeamWithoutFourError():
            return lang.say("Only a game for four has teams. Leave `team` out, or set `players` to 4.")
        case new_game.ChannelNotAllowedError():
            return lang.say(
                "This server's moderators keep games to {channels}. Use the command there.",
                channels=lang.either([channel_mention(channel) for channel in error.allowed]),
            )
        case new_game.PlayerLimitError():
            return lang.say("You are in {most} open games, which is the limit. Finish one first.", most=error.most)
        case new_game.ServerLimitError():
            return lang.say("This server has {most} open games, which is the limit. End one first.", most=error.most)
        case private_games.SwitchedOffError():
            return lang.say(
                "This bot's host has turned off private games between people. "
                "You can play in a server's channel, or here against a `computer`."
            )
        case private_games.UnknownCodeError():
            return lang.say(
                "That code leads to no seat. Check it, or ask for a new one: "
                "a code ends when its game starts, its lobby closes or its seat is taken."
            )
        case blocks.NotInvitableError():
            return lang.say(
                "I cannot keep a seat for {name} in this game. `/carolus new` without `invite` opens one for anyone.",
                name=plain(error.invitee.name),
            )
        case blocks.OwnBlockError():
            return lang.say("You have blocked one of that game's players. `/carolus me block` lifts a block.")
        case AllowanceSpentError():
            return _allowance_spent(error, lang)
        case arranged_games.PlayerBusyError():
            return lang.say(
                "{name} is in {most} open games, which is the limit.", name=plain(error.user.name), most=error.most
            )
        case lobby.NoSeatForComputerError():
            return lang.say("No seat is free for a computer. Release a kept one first.")
        case lobby.JoinAfterStartError():
            return lang.say("You already have a seat, and the game has started.")
        case lobby.AlreadyJoinedError():
            return lang.say("You already have a seat. The game starts when every seat is taken.")
        case lobby.SeatsKeptError():
            return lang.say("The remaining seats are kept for invited players. The lobby's opener can release one.")
        case lobby.NoTeamsError():
            return lang.say("Only a game for four has teams. Join without one.")
        case lobby.SeatTakenError():
            return lang.say("That seat is taken. Choose another, or press **Join** for any free one.")
        case lobby.TeamFullError():
            return lang.say("That team is full. Join the other, or press **Join** for any free seat.")
        case lobby.LeaveAfterStartError():
            return lang.say(
                "The game has started. To leave it, use `/carolus substitute`, `/carolus resign` or `/carolus end`."
            )
        case lobby.NotJoinedError():
            return lang.say("You have no seat in this lobby. `/carolus join` takes one.")
        case lobby.NotInvitedError():
            return lang.say("You have no open invitation to this game, so nothing changed. **Leave** frees a seat.")
        case lobby.NotKeptError():
            return lang.say("That seat is no longer kept: the lobby's post shows who has joined.")
        case lobby.AlreadyStartedError():
            return lang.say(
                "This game has started. `/carolus substitute` takes an open seat; `/carolus new` starts yours."
            )
        case lobby.ArrangedLobbyError():
            return lang.say(
                "A moderator chose this game's players, so its seats stay theirs and only a moderator can cancel it. "
                "If one of them declines or leaves, the lobby closes."
            )
        case lobby.NotOpenerError():
            return lang.say("Only the player who opened this lobby can do that. Leave frees your own seat.")
    return None


def _allowance_spent(error: AllowanceSpentError, lang: Language) -> str:
    most, time = error.most, moment(error.again_at)
    if error.invitee:
        return lang.say(
            "{name} has not accepted your last {most} invitations, so you can invite them again only {time}. "
            "They can still join a game that you open without `invite`.",
            name=plain(error.invitee.name),
            most=most,
            time=time,
        )
    if error.use is Use.FIRST_MESSAGE:
        return lang.say(
            "You have asked for {most} seats in private games in a day, which is the limit. Try again {time}.",
            most=most,
            time=time,
        )
    if error.use is Use.THREAD:
        return lang.say(
            "You have asked for {most} threads in five minutes, which is the limit. Try again {time}.",
            most=most,
            time=time,
        )
    return lang.say(
        "You have opened {most} games and seeks in a day, which is the limit. You can open another {time}, "
        "and can still join other players' lobbies.",
        most=most,
        time=time,
    )
