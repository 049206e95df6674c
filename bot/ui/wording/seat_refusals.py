"""Why a change of seat, a vote, more time or a moderator's command is refused."""

from bot.game import moderation, relocating, seats
from bot.game.clocks import absences, deadlines
from bot.game.refusals import TableError
from bot.game.voting import takebacks, votes
from bot.ui.wording.markup import moment
from render.words.language import Language


def words(error: TableError, lang: Language) -> str | None:
    match error:
        case seats.SeatNotOpenError():
            return lang.say("That seat is not open any more, so nothing changed.")
        case seats.LastPersonError():
            return lang.say("A table needs at least one person. `/carolus end` ends the game with no result.")
        case seats.SeatChangeLimitError():
            return lang.say(
                "Seats have changed {most} times in this game, which is the limit. You can resign.", most=error.most
            )
        case seats.AlreadySeatedError():
            return lang.say("You already have a seat in this game.")
        case seats.ResignedError():
            return lang.say("You resigned from this game, so you cannot take a seat in it again.")
        case seats.RemovedError():
            return lang.say("Your seat was opened for a substitute, so you cannot take a seat in this game again.")
        case seats.NotOwnSeatError():
            return lang.say("You can go back only to your own seat, and only until someone else has taken it.")
        case seats.ApplicantGoneError():
            return lang.say("That player can no longer take this seat, so nothing changed.")
        case takebacks.NothingToTakeBackError():
            return lang.say("You have made no move that could be taken back.")
        case takebacks.TakebackLimitError():
            return lang.say(
                "This game has had {most} takebacks, which is the limit. Play on from here.", most=error.most
            )
        case takebacks.EmptySeatError():
            return lang.say("A takeback needs every player's consent, so the empty seat must be filled first.")
        case votes.AlreadyAgreedError():
            return lang.say("You have already agreed. It happens when all the others have.")
        case votes.AlreadyRefusedError():
            return lang.say("You have already said no. **Agree** changes your answer.")
        case votes.LapsedError(by_own_move=True):
            return lang.say("That request lapsed when you moved.")
        case votes.LapsedError():
            return lang.say("That request lapsed with the next move.")
        case votes.AlreadyAskedError(until=float(until)):
            return lang.say("You have already asked that. You can ask again {time}.", time=moment(until))
        case votes.AlreadyAskedError():
            return lang.say("You have already asked that in this position. You can ask again after the next move.")
        case votes.QuestionClosedError():
            return lang.say("That question is no longer open, so nothing changed.")
        case votes.OwnCaseError():
            return lang.say("That is for the other players to decide. Making your move settles it.")
        case votes.AlreadyOpenError():
            return lang.say("That seat is open already, so nothing changed.")
        case votes.NotLateError():
            return lang.say("That player is not absent: past a deadline, or seven days to act.")
        case votes.NotAbsentError():
            return lang.say("That player is not absent: gone from the server, past a deadline, or seven days to act.")
        case deadlines.OwnClockError():
            return lang.say("Only the other players can give you more time. `/carolus board` has your move.")
        case deadlines.TimeLeftError():
            return lang.say("The time has not run out, or has been extended already, so nothing changed.")
        case deadlines.WaitedAlreadyError():
            return lang.say("You have given more time for this move once. Since others wait too, it is up to them now.")
        case absences.AllowanceError():
            return lang.say(
                "You can be away {days} days a year, and have {left} left for {year}. Name an earlier date.",
                days=absences.DAYS_A_YEAR,
                left=error.days_left,
                year=error.year,
            )
        case relocating.NotUnderWayError():
            return lang.say("Only a game that has started and is not over can go on here.")
        case relocating.StrangersResumeError():
            return lang.say("Only its players can resume a game.")
        case relocating.AlreadyRunningError():
            return lang.say("That game is already running, so nothing changed.")
        case moderation.AlreadyOverError():
            return lang.say("That game is already over.")
        case moderation.WinnerInLobbyError():
            return lang.say("That game has not started, so nobody can win it. Leave `winner` out to close the lobby.")
        case moderation.NoSuchSideError():
            return lang.say("No side is {side} in that game.", side=error.side)
        case moderation.DesertedSideError():
            return lang.say("Nobody plays {side} any more, and an empty seat cannot win.", side=error.side)
        case moderation.NoClockError():
            return lang.say("That game has no clock just now, because no player is keeping another waiting.")
        case moderation.OwnSidesClockError():
            return lang.say("That game is rated, so you cannot give your own side more time. Ask another moderator.")
        case moderation.SeatNotTakenError():
            return lang.say("That game has no such taken seat. Pick one from the list that is offered.")
    return None
