"""What a tournament's channel is told."""

from dataclasses import replace

from discord import ButtonStyle

from bot.features.tournaments.model import progress, stages, standings
from bot.features.tournaments.model.rows import HappeningKind, Phase, Tournament, Trouble, Withdrawal
from bot.features.tournaments.services.announcing import Subject
from bot.features.tournaments.services.director import PATIENCE_SECONDS
from bot.features.tournaments.ui import cross_tables, labels
from bot.features.tournaments.ui.actions import TournamentAction
from bot.game.clocks import excuses
from bot.game.rated import long_enough
from bot.ui.messages.button_ids import Press
from bot.ui.messages.screens import MAX_TEXT, Button, Screen
from bot.ui.wording.markup import moment, plain, small
from bot.ui.wording.spans import span
from bot.values.rows import Person, PlayerId
from render.words.language import Language
from render.words.status import house_rules
from rules.notation import read_house_rules

Written = tuple[Screen, list[Person]]
"""A message, and those whom it pings."""
_MOST_PINGED_AS_FIRST = 12


def write(subject: Subject, lang: Language) -> Written | None:
    """None if it has been overtaken."""
    written = _write(subject, lang)
    if written is None or subject.happening.kind is HappeningKind.SIGN_UP:
        return written
    screen, told = written
    first, *others = _buttons(subject, lang)
    return replace(screen, rows=[[replace(first, target=mark(subject)), *others]]), told


def mark(subject: Subject) -> Press:
    """What the post's first button means. No other message has it, so a post can be found again by it."""
    tournament, happening = subject.tournament, subject.happening
    if happening.kind is HappeningKind.SIGN_UP:
        return Press(TournamentAction.ENTER, argument=str(tournament.id))
    never_began = happening.kind is HappeningKind.CALLED_OFF and not tournament.stage
    return Press(
        TournamentAction.NEXT_SEASON if never_began else TournamentAction.STANDINGS,
        version=subject.post_id,
        argument=str(tournament.id),
    )


def _buttons(subject: Subject, lang: Language) -> list[Button]:
    tournament, kind = subject.tournament, subject.happening.kind
    show = standings_button(tournament, lang)
    if kind in (HappeningKind.OVER, HappeningKind.CALLED_OFF):
        return [*([show] if tournament.stage else []), next_season_button(tournament, lang)]
    show = show if tournament.stage else replace(show, label=lang.say("Show the tournament"))
    return [show, _leave_button(tournament, lang)] if kind is HappeningKind.NEW_DATE else [show]


def _leave_button(tournament: Tournament, lang: Language) -> Button:
    return Button(lang.say("Leave"), Press(TournamentAction.UNENTER, argument=str(tournament.id)))


def _write(subject: Subject, lang: Language) -> Written | None:
    tournament, happening = subject.tournament, subject.happening
    match happening.kind:
        case HappeningKind.SIGN_UP:
            return sign_up(tournament, lang), []
        case HappeningKind.STAGE:
            return _stage(tournament, happening.stage, lang), []
        case HappeningKind.POOL_OVER:
            return _pool_over(tournament, happening.stage, happening.subject, lang)
        case HappeningKind.WITHDRAWN | HappeningKind.STRUCK_OFF:
            return _out(subject, lang)
        case HappeningKind.STUCK:
            stuck = tournament.phase is Phase.RUNNING and tournament.trouble
            return (Screen(f"{labels.title(tournament, lang)}: {hold_up(tournament, lang)}"), []) if stuck else None
        case HappeningKind.OVER:
            return _over(tournament, lang)
        case HappeningKind.NEW_DATE:
            return _new_date(tournament, happening.subject, lang)
        case HappeningKind.CALLED_OFF | HappeningKind.CALLED_OFF_DIRECTLY:
            told = progress.to_be_pinged(tournament, happening.subject)
            return Screen(called_off(tournament, lang)), _people(tournament, told)


def sign_up(tournament: Tournament, lang: Language) -> Screen:
    title, rows = labels.title(tournament, lang), []
    if tournament.phase is Phase.SIGN_UP:
        head = lang.say(
            "🏆 {tournament}: join now! It starts {date} ({relative}), with {fewest} to {most} players.",
            tournament=title,
            date=moment(tournament.starts_at, "f"),
            relative=moment(tournament.starts_at),
            fewest=progress.FEWEST,
            most=progress.MOST,
        )
        join = Button(lang.say("Join"), Press(TournamentAction.ENTER, argument=str(tournament.id)), ButtonStyle.success)
        rows = [[join, _leave_button(tournament, lang)]]
    else:
        head = lang.say("🏆 {tournament}: the sign-up has closed.", tournament=title)
        rows = [[standings_button(tournament, lang)]] if tournament.stage else []
    text = "\n".join([head, *(f"• {line}" for line in _terms(tournament, lang))])
    if not tournament.entrants:
        return Screen(f"{text}\n{lang.say('Nobody has joined yet.')}", rows)
    names = labels.listing(tournament, tournament.entrants, lang, MAX_TEXT - len(text) - 120)
    entered = lang.plural("**{n} player:** {names}", "**{n} players:** {names}", len(tournament.entrants), names=names)
    return Screen(f"{text}\n{entered}", rows)


def _terms(tournament: Tournament, lang: Language) -> list[str]:
    rules = read_house_rules(tournament.rules)
    meeting = lang.say(
        "You meet everyone in your pool of up to {size} once, in games for two. "
        "With several pools, their winners go on to a final.",
        size=tournament.pool_size,
    )
    rated = lang.say("The games are rated.") if long_enough(rules) else lang.say("The games are too short to be rated.")
    lines = [
        f"{meeting} {rated}",
        lang.plural(
            "You have {n} game at a time, in a thread of this channel.",
            "You have {n} games at once, each in a thread of this channel.",
            tournament.at_once,
        ),
        lang.say("A win is worth 2 and a shared win 1. Ties go by Sonneborn-Berger, then by the game between them."),
        lang.say("{time} for each move.", time=span(tournament.pace)) + " " + deadline_rule(lang),
        lang.say(
            "Being away or unable to move stops your clock, but for at most {days} days a game in all.",
            days=excuses.MOST_DAYS,
        ),
        house_rules(rules, lang),
    ]
    return list(filter(None, lines))


def deadline_rule(lang: Language) -> str:
    return lang.say(
        "Miss a deadline, and you get a warning and as long again, once in a game. After that you forfeit the game, "
        "and two forfeits withdraw you."
    )


def standings_button(tournament: Tournament, lang: Language) -> Button:
    return Button(
        lang.say("Standings"), Press(TournamentAction.STANDINGS, argument=str(tournament.id)), ButtonStyle.primary
    )


def next_season_button(tournament: Tournament, lang: Language) -> Button:
    label = lang.say("Next season") if tournament.phase is Phase.OVER else lang.say("Open it again")
    return Button(label, Press(TournamentAction.NEXT_SEASON, argument=str(tournament.id)))


def hold_up(tournament: Tournament, lang: Language) -> str:
    return lang.say(
        "No game can start. {cause} I keep trying, and call the tournament off after {days} days.",
        cause=labels.trouble(tournament.trouble, lang),
        days=PATIENCE_SECONDS // 86_400,
    )


def called_off(tournament: Tournament, lang: Language) -> str:
    parts = [
        lang.say("{tournament} is called off.", tournament=labels.title(tournament, lang)),
        labels.trouble(tournament.trouble, lang),
    ]
    if tournament.stage:
        parts.append(lang.say("Games under way go on as ordinary games."))
    elif tournament.trouble == Trouble.TOO_FEW:
        parts.append(
            lang.say(
                "A moderator can give it a new date with `/carolus-admin tournament reschedule`, "
                "and whoever has joined stays on the list."
            )
        )
    return " ".join(parts)


def outcome(tournament: Tournament, lang: Language, room: int = 600) -> str:
    winners, title = stages.winners(tournament), labels.title(tournament, lang)
    if not winners:
        if stages.still_in(tournament):
            return lang.say(
                "{tournament} has ended with no winner, since whoever never took a turn cannot win.", tournament=title
            )
        return lang.say("{tournament} has ended with no winner, since everyone withdrew.", tournament=title)
    return lang.plural(
        "🏆 {names} has won {tournament}!",
        "🏆 {names} have won {tournament} together!",
        len(winners),
        names=labels.listing(tournament, winners, lang, room),
        tournament=title,
    )


def _new_date(tournament: Tournament, reached: int, lang: Language) -> Written | None:
    told = progress.to_be_pinged(tournament, reached)
    if tournament.phase is not Phase.SIGN_UP or not told:
        return None
    text = lang.say(
        "{tournament} now starts {date} ({relative}). You are still on the list. If that does not suit, tap **Leave**.",
        tournament=labels.title(tournament, lang),
        date=moment(tournament.starts_at, "f"),
        relative=moment(tournament.starts_at),
    )
    return Screen(text), _people(tournament, told)


def _stage(tournament: Tournament, stage: int, lang: Language) -> Screen:
    title, pools = labels.title(tournament, lang), stages.pools_of(tournament, stage)
    if stage == 1:
        head = lang.say("{tournament} has begun!", tournament=title)
    elif len(pools) == 1:
        head = lang.say("{tournament}: the final has begun!", tournament=title)
    else:
        head = lang.say("{tournament}: stage {stage} has begun.", tournament=title, stage=stage)
    lines = []
    for pool in pools:
        members = {player for game in stages.games_of(tournament, stage, pool) for player in game.pair}
        names = labels.listing(tournament, (player for player in tournament.entrants if player in members), lang)
        lines.append(f"**{labels.letter(pool)}:** {names}" if len(pools) > 1 else names)
    if not labels.fits("\n".join(lines), 1500):
        lines = [lang.say("There are {pools} pools. **Standings** shows yours.", pools=len(pools))]
    foot = lang.say("You are pinged in each game's thread when it opens. In a large field that can take some minutes.")
    return Screen("\n".join([head, *lines, small(foot)]))


def _pool_over(tournament: Tournament, stage: int, pool: int, lang: Language) -> Written:
    firsts = standings.firsts(stages.cross_table(tournament, stage, pool))
    name = labels.pool_name(stages.billing(tournament, stage, pool), lang)
    head = lang.say("{tournament}: {pool} is over.", tournament=labels.title(tournament, lang), pool=name)
    names = labels.listing(tournament, firsts, lang)
    who = lang.plural("{names} advances.", "{names} advance.", len(firsts), names=names)
    screen = Screen(
        f"{head} {who if firsts else lang.say('Nobody is left to advance.')}",
        attachments=[cross_tables.picture(tournament, stage, pool, lang, with_words=True)],
    )
    return screen, _people(tournament, firsts[:_MOST_PINGED_AS_FIRST])


def _over(tournament: Tournament, lang: Language) -> Written:
    final = stages.is_final(tournament, tournament.stage)
    pictures = [cross_tables.picture(tournament, tournament.stage, 0, lang, with_words=True)] if final else []
    screen = Screen(outcome(tournament, lang), attachments=pictures)
    return screen, _people(tournament, stages.winners(tournament)[:_MOST_PINGED_AS_FIRST])


def _out(subject: Subject, lang: Language) -> Written | None:
    tournament, person = subject.tournament, subject.person
    if person is None:
        return None
    title = labels.title(tournament, lang)
    if subject.happening.kind is HappeningKind.STRUCK_OFF:
        name = plain(person.user.name) if person.user else lang.say("A former player")
        text = lang.say("A moderator has taken {name} off the list for {tournament}.", name=name, tournament=title)
        return Screen(text), [] if person.gone else [person]
    called, entrant = labels.names(tournament, lang), tournament.entrants[person.id]
    name = plain(called[person.id])
    match entrant.withdrawal:
        case Withdrawal.OWN_WISH:
            text = lang.say("{name} has withdrawn from {tournament}.", name=name, tournament=title)
        case Withdrawal.REMOVED if entrant.removed_by:
            text = lang.say(
                "{moderator}, a moderator who plays in {tournament}, has withdrawn {name} from it.",
                moderator=plain(called[entrant.removed_by]),
                name=name,
                tournament=title,
            )
        case Withdrawal.FORFEITS:
            text = lang.say("{name} is withdrawn from {tournament} after two forfeits.", name=name, tournament=title)
        case Withdrawal.REMOVED:
            text = lang.say("A moderator has withdrawn {name} from {tournament}.", name=name, tournament=title)
        case Withdrawal.GONE:
            text = lang.say(
                "{name} has left the server, and is withdrawn from {tournament}.", name=name, tournament=title
            )
        case _:
            text = lang.say("A player has left {tournament} for good.", tournament=title)
    rule = lang.say("Their finished results stand, and their other games go to their opponents.")
    return Screen(f"{text} {rule}"), [] if person.gone or entrant.withdrawal is Withdrawal.OWN_WISH else [person]


def _people(tournament: Tournament, players: list[PlayerId]) -> list[Person]:
    return [person for player in players if not (person := tournament.entrants[player].person).gone]
