"""Why a game cannot be found, or a move, a plan or a hint is refused."""

from bot.game import disc_plans, play, refusals, table
from bot.game.refusals import TableError
from bot.services import privacy
from bot.services.computer import computer_moves, imported_games
from render.words.language import Language
from rules.engine import duty


def words(error: TableError, lang: Language) -> str | None:
    match error:
        case refusals.NoGameToModerateError():
            return lang.say("There is no game here. Pick one with the `game` option.")
        case refusals.WhichGameError():
            return lang.say("You have several games. Pick one with the `game` option, or from `/carolus games`.")
        case refusals.NoPrivateGameError():
            return lang.say(
                "You have no private game. `/carolus new` starts one, and `/carolus games` lists all your games."
            )
        case refusals.NoFittingGameError():
            return lang.say("None of your private games is waiting for that. `/carolus games` shows what each needs.")
        case refusals.UnknownPrivateGameError():
            return lang.say("There is no such game among yours. `/carolus games` lists them.")
        case refusals.NoGameError():
            return lang.say("There is no game here. `/carolus new` starts one, and `/carolus games` lists yours.")
        case refusals.UnknownGameError():
            return lang.say(
                "There is no such game among yours or this channel's. Pick one from the list that is offered."
            )
        case refusals.ChannelTakenError():
            return lang.say(
                "This channel already has a game: `/carolus board` shows it. Use another channel or a thread."
            )
        case refusals.DamagedGameError():
            return lang.say(
                "This game's stored log is damaged, so it cannot go on. `/carolus end` ends it. Tell the host."
            )
        case table.NotStartedError():
            return lang.say("The game starts when every seat is taken. `/carolus join` takes one.")
        case table.LobbyClosedError():
            return lang.say("That lobby is closed. Open another with `/carolus new`.")
        case table.DormantError():
            return lang.say("This game is dormant. A player can wake it with `/carolus resume`.")
        case table.GameOverError():
            return lang.say("This game is over. `/carolus new` starts another.")
        case table.NotPlayingError() if error.table.game.private:
            return lang.say("You are not playing in this game. `/carolus new` starts another.")
        case table.NotPlayingError():
            return lang.say("You are not playing in this game. `/carolus new` in another channel starts one.")
        case table.AlreadyDoneError():
            return lang.say("That is already done.")
        case table.StaleButtonError():
            return lang.say("That button is from an earlier position, so nothing changed.")
        case play.NotYourMoveError():
            return lang.say("It is not your move. You will be pinged when it is.")
        case play.WrongPhaseError():
            return lang.say("First you must {duty}.", duty=duty(error.table.state))
        case disc_plans.DiscDueError():
            return lang.say("Your disc is due now, so there is nothing to plan: lay it.")
        case disc_plans.LastRoundError():
            return lang.say("This is the last round, so you have no disc left to plan.")
        case disc_plans.StalePlanError():
            return lang.say(
                "That was for round {round}, so nothing changed. `/carolus plan` plans the next.", round=error.round
            )
        case disc_plans.DiscNotHeldError():
            return lang.say(
                "You will not hold disc {disc} in round {round}, only {hand}. Plan with those.",
                disc=error.disc,
                round=error.round,
                hand=lang.listed(error.hand),
            )
        case computer_moves.NoHintsError():
            return lang.say("Hints are for games against computers, or that were opened with `hints`.")
        case imported_games.StillPlayedError():
            return lang.say(
                "A game with this set-up is still being played without hints, so the computer stays out of it."
            )
        case privacy.NothingStoredError():
            return lang.say("Nothing is stored about you.")
    return None
