"""The reply to ``/carolus me away``."""

from bot.game.clocks import absences, deadlines
from bot.services import players
from bot.ui.interaction.call import Call
from bot.ui.messages.screens import Screen, clip
from bot.ui.wording import phrases, strict_games
from bot.ui.wording.markup import link, moment, plain

_MOST_LISTED = 5


async def book(call: Call, until: float | None) -> Screen:
    """A time that is not in the future is coming back. None only shows how things stand."""
    now, before = call.repository.clock(), await players.preferences(call.repository, call.caller)
    wishes = before
    if until is not None and max(now, until) != max(now, before.away_until):
        wishes = await players.prefer(
            call.repository, call.caller, lambda wishes: absences.away(wishes, now, max(now, until))
        )
    year = absences.year_of(now)
    left = call.lang.say(
        "You have {left} of this year's {total} days left.",
        left=round(absences.days_left(wishes, year)),
        total=absences.DAYS_A_YEAR,
    )
    if absences.year_of(wishes.away_until) > year:
        left = " ".join(
            [left, call.lang.say("For next year you have {left}.", left=round(absences.days_left(wishes, year + 1)))]
        )
    if wishes.away_until <= now < before.away_until:
        return Screen(call.lang.say("Welcome back. Your clocks and reminders run again. {days_left}", days_left=left))
    if wishes.away_until <= now:
        return Screen(
            call.lang.say(
                "You are not away. `until: 3 jan` stops your clocks and reminders until then. {days_left}",
                days_left=left,
            )
        )
    lines = [
        call.lang.say(
            "You are away until {time}. Your clocks and reminders stop, and your games show your return date. "
            "`until: back` ends it early. {days_left}",
            time=moment(wishes.away_until, "f"),
            days_left=left,
        )
    ]
    tables = await players.own_games(call.repository, call.caller)
    if any(table.game.strict for table in tables):
        lines.append(strict_games.before_going_away(call.lang))
    if late := [table for table in tables if table.callers_move and deadlines.has_run_out(table)]:
        lines.append(
            call.lang.say(
                "⚠️ **Your time had already run out here, so the others can still claim the game until you move:**"
            )
        )
        lines += [
            f"• {plain(clip(phrases.matchup(table, call.lang), 48))} · {link(table.game, table.caller)}"
            for table in late[:_MOST_LISTED]
        ]
        lines += [call.lang.say("`/carolus games` lists the rest.")] if len(late) > _MOST_LISTED else []
    return Screen("\n".join(lines))
