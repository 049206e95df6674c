"""The words and buttons of the club's posts."""

from discord import ButtonStyle

from bot.features.club.model.rows import Advert, ClubPost, Lapse, Seek
from bot.features.club.services import announcing
from bot.features.club.services.noticeboard import Subject
from bot.features.club.ui.actions import ClubAction
from bot.features.ratings.ui.actions import RatingAction
from bot.features.tournaments.ui.labels import of_tournament
from bot.game.table import Table
from bot.game.telling import GamePost
from bot.services.opening.ordered_games import WhyNot
from bot.services.shut_channels import Obstacle
from bot.ui.messages.button_ids import Action, Press
from bot.ui.messages.screens import Button, Screen
from bot.ui.wording import names, phrases
from bot.ui.wording.markup import channel_mention, link, moment, plain
from bot.ui.wording.spans import span
from bot.values.posts import Post
from bot.values.rows import Status
from render.words.language import Language


def write(post: Post, subject: Subject, lang: Language) -> Screen | None:
    """None if there is nobody or nothing left to speak of."""
    first, anyone = mark(post, subject.advert), any(person.user for person in subject.people)
    match post.kind:
        case ClubPost.RESULT if subject.table and subject.table.replayed:
            return Screen(_result(subject, subject.table, lang), [[Button(lang.say("Leaderboard"), first)]])
        case ClubPost.ADVERT if subject.table:
            sit = Button(lang.say("Take a seat"), first, ButtonStyle.success)
            return Screen(_vacancy(subject.table, lang), [[sit]])
        case ClubPost.ADVERT if subject.seekers:
            accept = Button(lang.say_as("a seek", "Accept"), first, ButtonStyle.success)
            return Screen(_seek(subject, lang), [[accept, withdraw_button(subject.seekers[0].seek_id, lang)]])
        case ClubPost.OFFER if waiting := [each for each in subject.seekers if each.person in subject.people]:
            widen = Button(lang.say("Look everywhere"), first, ButtonStyle.success)
            return Screen(_offer(waiting[0].seek, lang), [[widen]])
        case ClubPost.LAPSED if anyone:
            buttons = [Button(lang.say("My games"), first)]
            if post.values["cause"] == Lapse.TIME:
                play = Press(ClubAction.PLAY_COMPUTER, version=post.id, argument=str(post.values.get("players", 2)))
                buttons.append(Button(lang.say("Play the computer"), play, ButtonStyle.success))
            return Screen(_lapsed(post.values["cause"], lang), [buttons])
        case ClubPost.NOT_OPENED if anyone:
            return Screen(_not_opened(post.values["cause"], lang), [[Button(lang.say("My games"), first)]])
    return None


def mark(post: Post, advert: Advert | None) -> Press:
    """What its first button means. No other message has it, so a post can be found again by it."""
    if advert and advert.game_id:
        return Press(ClubAction.SIT, advert.game_id, advert.id)
    if advert:
        return Press(ClubAction.ACCEPT_SEEK, version=advert.seek_id or 0, argument=str(advert.id))
    if post.kind == ClubPost.RESULT:
        return Press(RatingAction.LEADERBOARD, version=post.id)
    if post.kind == ClubPost.OFFER:
        return Press(ClubAction.WIDEN_SEEK, version=post.values["seek"], argument=str(post.id))
    return Press(Action.GAMES, version=post.id, argument="0")


def withdraw_button(seek_id: int, lang: Language) -> Button:
    return Button(lang.say_as("a seek", "Withdraw"), Press(ClubAction.WITHDRAW_SEEK, version=seek_id))


def still_needed(missing: int, lang: Language) -> str:
    return lang.plural("It needs {n} more player.", "It needs {n} more players.", missing)


def matched(post: GamePost, lang: Language) -> Screen:
    matchup = plain(phrases.matchup(post.table, lang))
    return Screen(
        f"{lang.say('Your seek has found a game: {matchup}.', matchup=matchup)} {phrases.terms(post.table, lang)}"
    )


def arranged(post: GamePost, lang: Language) -> Screen:
    who = lang.listed(
        plain(names.of_person(post.table, post.table.person(player), lang)) for player in post.happening.whom
    )
    return Screen(lang.say("A moderator has paired {names}. The game starts when all have joined.", names=who))


def _result(subject: Subject, table: Table, lang: Language) -> str:
    changes = [
        f"{plain(names.of_person(table, table.person(player), lang))} **{after}** ({after - before:+})"
        for player, (before, after) in subject.ratings.items()
    ]
    event = [plain(of_tournament(subject.tournament, lang))] if subject.tournament else []
    lines = [
        " · ".join([f"🏁 **{plain(phrases.matchup(table, lang))}**", *event, link(table.game)]),
        phrases.outcome(table, lang),
        lang.say("Ratings: {changes}", changes=" · ".join(changes)) if changes else lang.say("The game is unrated."),
    ]
    return "\n".join(lines)


def _vacancy(table: Table, lang: Language) -> str:
    game, count = table.game, announcing.vacancies(table.game, table.chairs)
    who = lang.listed(phrases.names(table, (chair.seat for chair in table.chairs if not chair.is_open), lang))
    facts = {"players": game.players, "names": who, "channel": link(game)}
    if game.status is Status.LOBBY:
        head = lang.plural(
            "🪑 {n} seat is free in a new game for {players} with {names}: {channel}",
            "🪑 {n} seats are free in a new game for {players} with {names}: {channel}",
            count,
            **facts,
        )
        return f"{head}\n{phrases.terms(table, lang)}"
    head = lang.plural(
        "🪑 {n} substitute is wanted in a game for {players} with {names}: {channel}",
        "🪑 {n} substitutes are wanted in a game for {players} with {names}: {channel}",
        count,
        **facts,
    )
    return f"{head}\n{phrases.terms(table, lang)} {lang.say('The rating of a substitute does not change.')}"


def _seek(subject: Subject, lang: Language) -> str:
    seek, users = subject.seekers[0].seek, [seeker.person.user for seeker in subject.seekers if seeker.person.user]
    called = names.told_apart(users)
    head = lang.plural(
        "🔎 {names} is looking for a game for {players} in {channel}.",
        "🔎 {names} are looking for a game for {players} in {channel}.",
        len(users),
        names=lang.listed([f"**{plain(called[user])}**" for user in users]),
        players=seek.players,
        channel=channel_mention(seek.channel_id),
    )
    if seek.pace:
        pace = lang.say("{time} for each move.", time=span(seek.pace))
    else:
        pace = (
            lang.say("Any pace of a day or longer will do.")
            if seek.pace is None
            else lang.say("There is no time limit.")
        )
    lines, awake = [head, pace], [seeker for seeker in subject.seekers if seeker.resting_since is None]
    if awake:
        lapses = lang.say("It lapses {time}.", time=moment(max(seeker.lapses_at for seeker in awake)))
        lines[-1] = f"{pace} {still_needed(seek.players - len(awake), lang)} {lapses}"
    lines += [
        lang.say("💤 {name} is away, and is not matched until they are back.", name=plain(called[user]))
        for seeker in subject.seekers
        if seeker not in awake and (user := seeker.person.user)
    ]
    return "\n".join(lines)


def _offer(seek: Seek, lang: Language) -> str:
    offer = lang.say(
        "Your seek has waited a day. It can also look among everyone who seeks across this bot, for a game in your "
        "direct messages."
    )
    return f"{offer} {lang.say('Such a game has a pace of a day or longer.')}" if seek.pace == 0 else offer


def _lapsed(cause: str, lang: Language) -> str:
    if cause == Lapse.BUSY:
        return lang.say("Your seek has ended, because you have reached the limit of open games.")
    if cause == Lapse.OFF:
        return lang.say("Your seek across this bot has ended, because the host has turned such games off.")
    if cause == Lapse.TIME:
        return lang.say("Your seek found no game in a week, so it has lapsed. `/carolus-club seek` asks again.")
    return lang.say(
        "Your seek has ended, because a moderator has closed its channel to new games. `/carolus-club seek` asks again."
    )


def _not_opened(cause: str, lang: Language) -> str:
    match cause:
        case WhyNot.ERASED:
            return lang.say("Your new game could not be opened, because one of its players has left.")
        case WhyNot.BUSY:
            return lang.say("Your new game could not be opened, because one of you has too many open games.")
        case WhyNot.FULL:
            return lang.say("Your new game could not be opened, because this server has too many open games.")
        case Obstacle.CROWDED:
            return lang.say("Your new game could not be opened, because this server has too many active threads.")
        case Obstacle.DELETED:
            return lang.say("Your new game could not be opened, because its channel was deleted.")
        case _:
            return lang.say(
                "Your new game could not be opened, because Discord refused me its thread. "
                "A moderator can find the cause with `/carolus-admin check`."
            )
