"""The words of the public posts that are not a board. ``telling`` has checked that each is still true."""

from collections.abc import Sequence

from discord import ButtonStyle

from bot.game import pings
from bot.game.awaiting import Task, awaited, awaited_for
from bot.game.clocks import deadlines, excuses
from bot.game.table import Table
from bot.game.telling import GamePost, told
from bot.game.voting.questions import Question, open_questions
from bot.ui.board import position
from bot.ui.board.view import View
from bot.ui.messages.button_ids import Action, Press
from bot.ui.messages.screens import Button, Row, Screen
from bot.ui.table import joining, substitutes, voting
from bot.ui.wording import names, phrases, strict_games
from bot.ui.wording.markup import link, mention, moment, plain, small
from bot.values.clock import Cause
from bot.values.rows import PlayerId
from render.words.language import Language, capitalised
from rules import Seat


def question(post: GamePost, lang: Language) -> Screen:
    return voting.post(post.table, Question.read(post.happening.detail), lang)


def declined(post: GamePost, lang: Language) -> Screen:
    table, happening = post.table, post.happening
    request = voting.heading(table, Question.read(happening.detail), lang)
    if happening.by is None:
        return Screen(lang.say("The request was declined: {request}.", request=request))
    if happening.by in happening.whom:
        return Screen(lang.say("{name} withdrew the request: {request}.", name=_doer(post, lang), request=request))
    return Screen(lang.say("{name} declined the request: {request}.", name=_doer(post, lang), request=request))


def seat_asked(post: GamePost, lang: Language) -> Screen:
    table, seat, name = post.table, Seat(int(post.happening.detail)), _doer(post, lang)
    text = lang.say(
        "{name} would like to take seat {seat} ({side}). One of this game's players has erased their data, and I "
        "cannot tell whether this is them again, so one of you must agree.",
        name=name,
        seat=seat,
        side=table.seating.side(seat),
    )
    admit = Press.at(table, Action.ADMIT, f"{seat} {post.happening.by}")
    return Screen(text, [[Button(lang.say("Let them play"), admit, ButtonStyle.success)]])


def reminder(post: GamePost, lang: Language) -> Screen:
    table = post.table
    if not awaited_for(table, Task.MOVE):
        return _undecided(table, lang).under(lang.say("Reminder: this game waits for you to decide."))
    return Screen(reminding(table, lang), _move_rows(table, lang))


def direct_reminder(posts: Sequence[GamePost], lang: Language) -> Screen:
    """For one game or several. A lock screen shows the opening, so that tells of any last call."""
    tables = sorted((each.table for each in posts), key=lambda table: not _is_last_call(table))
    if len(tables) == 1:
        go = Button(lang.say("Go to the game"), link(tables[0].game))
        return Screen(f"Carolus Magnus · {reminding(tables[0], lang)}", [[go]])
    head = lang.plural("{n} game waits for your move.", "{n} games wait for your move.", len(tables))
    if last_calls := sum(map(_is_last_call, tables)):
        head += " " + lang.plural("**Last call in {n} game.**", "**Last call in {n} games.**", last_calls)
    games = (f"{reminding(table, lang)} {link(table.game)}" for table in tables)
    return Screen("\n\n".join([f"Carolus Magnus · {head}", *games]))


def _is_last_call(table: Table) -> bool:
    return bool(deadlines.deadline(table)) and pings.in_last_stretch(table.game, table.now)


def warned(post: GamePost, lang: Language) -> Screen:
    table = post.table
    text = lang.say(
        "⚠️ **{name} has missed the deadline**, and gets as long again. The next missed deadline forfeits this game.",
        name=phrases.name(table, table.state.actor.seat, lang),
    )
    return Screen(" ".join([text, *phrases.clock(table, lang)]), position.move_rows(View.of(table, lang), lang))


def rehoused(_: GamePost, lang: Language) -> Screen:
    return Screen(lang.say("This game's thread was deleted or locked, so it goes on here."))


def deadline(post: GamePost, lang: Language) -> Screen:
    seat = post.table.state.actor.seat
    lines, rows = substitutes.remedies(post.table, lang, [seat])
    return Screen(
        "\n".join(
            [
                *lines,
                lang.say("Until they have chosen, {name} can still move.", name=phrases.name(post.table, seat, lang)),
            ]
        ),
        rows,
    )


def extended(post: GamePost, lang: Language) -> Screen:
    table = post.table
    name = phrases.name(table, table.state.actor.seat, lang)
    news = (
        lang.say("{doer} has given {name} more time.", doer=_doer(post, lang), name=name)
        if post.happening.whom
        else lang.say("{name} has been given more time.", name=name)
    )
    return Screen(" ".join([news, *phrases.clock(table, lang)]), _move_rows(table, lang))


def away(post: GamePost, lang: Language) -> Screen:
    table = post.table
    chair = next(chair for chair in table.chairs if chair.person and chair.person.id in post.happening.whom)
    until = excuses.away_until(table, chair) or table.now
    if chair != table.acting:
        consequence = lang.say("Their clock does not run until then.")
    elif deadlines.has_run_out(table):
        consequence = lang.say("Their time had already run out.")
    else:
        consequence = lang.say("Their clock is stopped.")
    if Cause.AWAY in excuses.limited(table) and (limit := excuses.last_until(table, chair)) < until:
        consequence = (
            strict_games.clock_stops_until(moment(limit, "f"), lang)
            if chair == table.acting
            else strict_games.clock_stops_at_most(lang)
        )
    news = lang.say("{name} is away until {time}.", name=_whom(post, lang), time=moment(until, "f"))
    return Screen(f"{news} {consequence}")


def back(post: GamePost, lang: Language) -> Screen:
    """It is always the player to act who is back. They are mentioned unless they said so themselves."""
    table = post.table
    name = next((mention(person.user) for person in told(post) or () if person.user), _whom(post, lang))
    if post.reader and table.acting and post.reader != table.acting.person:
        return Screen(" ".join([lang.say("{name} is back.", name=name), *phrases.clock(table, lang)]))
    task = capitalised(phrases.summons(table, table.state, lang))
    welcome = lang.say("Welcome back, {name}. {task}", name=name, task=task)
    return Screen("\n".join([welcome, *phrases.clock(table, lang)]), _move_rows(table, lang))


def gone(post: GamePost, lang: Language) -> Screen:
    absent = [chair.seat for chair in post.table.chairs if chair.person and chair.person.id in post.happening.whom]
    lines, rows = substitutes.remedies(post.table, lang, absent)
    return Screen("\n".join(lines), rows)


def shut_out(post: GamePost, lang: Language) -> Screen:
    table, name = post.table, _whom(post, lang)
    chair = next(chair for chair in table.chairs if chair.person and chair.person.id in post.happening.whom)
    if table.game.private:
        news = lang.say("Discord does not let me write to {name}, who can still play from `/carolus games`.", name=name)
    elif excuses.is_timed_out(table, chair):
        news = lang.say("{name} is timed out until {time}.", name=name, time=moment(chair.timed_out_until, "f"))
    else:
        news = lang.say(
            "{name} cannot see this channel. A moderator can let them in, or move the game with `/carolus-admin move`.",
            name=name,
        )
    if chair == table.acting and deadlines.has_run_out(table):  # There is no clock left to stop.
        return Screen(news)
    if table.game.private and excuses.left(table, chair):
        clock = lang.say(
            "Whenever I cannot call them, their clock waits until they open the game, for at most {days} days in all.",
            days=excuses.MOST_DAYS,
        )
    elif excuses.left(table, chair):
        clock = lang.say("That stops their clock, for at most {days} days in this game.", days=excuses.MOST_DAYS)
    else:
        clock = lang.say("Their clock runs, since it has stood still for {days} days already.", days=excuses.MOST_DAYS)
    return Screen(f"{news} {clock}")


def excused_no_longer(post: GamePost, lang: Language) -> Screen:
    text = lang.say(
        "⚠️ **The clock of {name} runs again.** It has stood still for {days} days, which is the most in one game.",
        name=_whom(post, lang),
        days=excuses.MOST_DAYS,
    )
    return Screen(" ".join([text, *phrases.clock(post.table, lang)]), _move_rows(post.table, lang))


def morning(post: GamePost, lang: Language) -> Screen:
    """For someone who slept through a post: whatever still needs their answer."""
    table, player = post.table, int(post.happening.detail)
    own = [wait for wait in awaited(table) if table.chair(wait.seat).person == table.person(PlayerId(player))]
    if own[0].task is Task.INVITATION and table.game.private:
        return joining.invitation(table, lang)
    if own[0].task is Task.INVITATION:
        return Screen(lang.say("A seat is kept for you here: `/carolus join` or `/carolus leave`."))
    if asked := next((wait.question for wait in own if wait.question), None):
        return voting.post(table, asked, lang)
    if own[-1].task is Task.SEAT or table.replayed is None:
        return _undecided(table, lang)
    return Screen(reminding(table, lang), _move_rows(table, lang))


def dormant(post: GamePost, lang: Language) -> Screen:
    if post.table.game.private:
        text = lang.say("Nobody has played for 30 days, so this game is dormant. Any of its players can resume it.")
    else:
        text = lang.say(
            "Nobody has played for 30 days, so this game is dormant and the channel is free. Its players can resume it."
        )
    return Screen(text, [[Button(lang.say("Resume"), Press.at(post.table, Action.RESUME), ButtonStyle.primary)]])


def moved(post: GamePost, lang: Language) -> Screen:
    matchup = plain(phrases.matchup(post.table, lang))
    if post.happening.by is None and not post.happening.by_moderator:
        return Screen(lang.say("The game {matchup} has been moved to this channel.", matchup=matchup))
    return Screen(
        lang.say("{name} has moved the game {matchup} to this channel.", name=_doer(post, lang), matchup=matchup)
    )


def moved_away(post: GamePost, lang: Language) -> Screen:
    return Screen(lang.say("The game has been moved, and goes on in {channel}.", channel=link(post.table.game)))


def resumed(post: GamePost, lang: Language) -> Screen:
    return Screen(
        lang.say(
            "{name} has resumed the game {matchup}.",
            name=_doer(post, lang),
            matchup=plain(phrases.matchup(post.table, lang)),
        )
    )


def restored(post: GamePost, lang: Language) -> Screen:
    news = lang.say(
        "**The host has restored a backup.** This game goes on from the position below, with a fresh clock and new "
        "dice. Any later moves must be made again."
    )
    return Screen(f"{news}\n{_new_hash(post.table, lang)}")


def new_dice(post: GamePost, lang: Language) -> Screen:
    news = lang.say("The host has restored a backup, so this game goes on with new dice.")
    return Screen(f"{news}\n{_new_hash(post.table, lang)}")


def _new_hash(table: Table, lang: Language) -> str:
    return small(lang.say("New dice check, which replaces the one in the opening post: `{hash}`", hash=table.dice.hash))


def invitation_declined(post: GamePost, lang: Language) -> Screen:
    return Screen(lang.say("{name} has declined the invitation.", name=_doer(post, lang)))


def released(post: GamePost, lang: Language) -> Screen:
    return Screen(
        lang.say(
            "{doer} has released the seat that was kept for {name}.", doer=_doer(post, lang), name=_whom(post, lang)
        )
    )


def lobby_closed(post: GamePost, lang: Language) -> Screen:
    if post.happening.by or post.happening.by_moderator:
        return Screen(lang.say("{name} has closed the lobby, so this game will not start.", name=_doer(post, lang)))
    return Screen(lang.say("The lobby has closed before it was full, so this game will not start."))


def _doer(post: GamePost, lang: Language) -> str:
    return plain(names.of_doer(post.table, post.happening, lang))


def _whom(post: GamePost, lang: Language) -> str:
    return plain(names.of_person(post.table, post.table.person(post.happening.whom[0]), lang))


def reminding(table: Table, lang: Language) -> str:
    game, runs_out_at = table.game, deadlines.runs_out_at(table)
    last_call = _is_last_call(table)
    parts = [lang.say("It became your move {time}.", time=moment(game.clock.began)), *phrases.clock(table, lang)]
    if runs_out_at and not game.pace and game.pings.reminders > 1 and not deadlines.has_run_out(table):
        parts.append(lang.say("From {time} the others may claim the game.", time=moment(runs_out_at, "f")))
    task = phrases.summons(table, table.state, lang)
    return "\n".join(
        [
            lang.say("Last call: {task}", task=task) if last_call else lang.say("Reminder: {task}", task=task),
            " ".join(parts),
        ]
    )


def _move_rows(table: Table, lang: Language) -> list[Row]:
    return [
        *position.move_rows(View.of(table, lang), lang),
        [Button(lang.say("Show the board"), Press.at(table, Action.BRIEFING))],
    ]


def _undecided(table: Table, lang: Language) -> Screen:
    if questions := open_questions(table):
        return voting.post(table, questions[0], lang)
    lines, rows = substitutes.remedies(table, lang)
    return Screen("\n".join(lines) or lang.say("`/carolus board` shows where this game stands."), rows)
