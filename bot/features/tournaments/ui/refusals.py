"""Why something to do with a tournament is refused."""

from bot.features.tournaments.services import organising
from bot.game.refusals import StrictGameError, TableError
from render.words.language import Language


def about_tournaments(error: TableError, lang: Language) -> str | None:
    match error:
        case StrictGameError():
            return lang.say(
                "This is a tournament game: it has no substitutes or claims, and cannot be ended by agreement. "
                "A missed deadline settles itself, and a player can always use `/carolus resign`, "
                "or `/carolus leave` to withdraw from the tournament."
            )
        case organising.NoTournamentError():
            return lang.say(
                "This server has no tournament yet, or none that you can see. "
                "`/carolus-admin tournament new` opens one."
            )
        case organising.UnknownTournamentError():
            return lang.say("I cannot tell which tournament you mean. Pick one of those that the option suggests.")
        case organising.HiddenTournamentError():
            return lang.say("That tournament is in a channel that you cannot see.")
        case organising.TournamentNameError():
            return lang.say("A tournament needs a name of 1 to {most} characters.", most=error.most)
        case organising.NameInUseError():
            return lang.say("A tournament of that name is still open or running here. Choose another name.")
        case organising.TournamentLimitError():
            return lang.say(
                "This server has {most} unfinished tournaments, which is the limit. One must end first.",
                most=error.most,
            )
        case organising.EarlySeasonError():
            return lang.say("The next season can be opened once this one has ended.")
        case organising.SeasonExistsError():
            return lang.say("The next season has already been opened. `/carolus-club tournaments` lists it.")
    return None


def about_entrants(error: TableError, lang: Language) -> str | None:
    match error:
        case organising.SignUpClosedError():
            return lang.say("That tournament has already started, so nothing changed.")
        case organising.TournamentEndedError():
            return lang.say("That tournament has ended, so nothing changed.")
        case organising.AlreadyEnteredError():
            return lang.say("You have already joined this tournament.")
        case organising.NotEnteredError():
            return lang.say("You have not joined this tournament, so nothing changed.")
        case organising.AlreadyOutError():
            return lang.say("You are out of this tournament already.")
        case organising.NotStillInError():
            return lang.say("That player is not in this tournament, or is out of it already.")
        case organising.TournamentFullError():
            return lang.say("This tournament has {most} players, which is the limit.", most=error.most)
        case organising.TooFewEntrantsError():
            return lang.say(
                "A tournament needs at least {fewest} players, and this one has {entrants}.",
                fewest=error.fewest,
                entrants=error.entrants,
            )
    return None
