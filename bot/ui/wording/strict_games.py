"""What the core's screens say of a strict game. Only tournaments have such games, so players know them by that word."""

from bot.game.clocks import excuses
from render.words.language import Language


def withdrawn(name: str, lang: Language) -> str:
    return lang.say("{name} is out of the tournament.", name=name)


def removed(moderator: str, name: str, lang: Language) -> str:
    return lang.say(
        "{moderator} withdrew {name} from the tournament. That forfeits the game, which is not rated.",
        moderator=moderator,
        name=name,
    )


def both_withdrawn(lang: Language) -> str:
    return lang.say("Both players are out of the tournament, and both score 0.")


def unplayable(lang: Language) -> str:
    return lang.say("This tournament game could not be played for 30 days, so both players score 0.")


def award_counts(lang: Language) -> str:
    return lang.say("It counts in its tournament: an award is worth 2, and no result gives both 0.")


def before_going_away(lang: Language) -> str:
    return lang.say("⚠️ In a tournament, your clock stops for at most {days} days a game.", days=excuses.MOST_DAYS)


def clock_stops_until(time: str, lang: Language) -> str:
    return lang.say("In this tournament game their clock stops only until {time}.", time=time)


def clock_stops_at_most(lang: Language) -> str:
    return lang.say("In a tournament game that stops their clock for at most {days} days.", days=excuses.MOST_DAYS)
