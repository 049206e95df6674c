"""``/carolus stats`` and ``/carolus leaderboard``."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from bot.features.ratings.services import standings
from bot.features.ratings.services.standings import LOST, SHARED, WON, Standing
from bot.features.ratings.ui.actions import RatingAction
from bot.game.rated import FEWEST_ROUNDS
from bot.services import server_settings
from bot.ui.interaction.call import Call
from bot.ui.messages.button_ids import Press
from bot.ui.messages.screens import MAX_TEXT, Attachment, Button, Screen, clip
from bot.ui.wording import spreadsheets
from bot.ui.wording.markup import plain, small
from bot.ui.wording.names import told_apart
from bot.ui.wording.refusals import WordedError
from bot.ui.wording.spans import span
from bot.values.rows import NO_SERVER, User
from render import Name
from render.charts import draw_ratings
from render.words.language import Language, language_for

_RIVALS, _TOP = 8, 25


def _what_is_rated(lang: Language) -> str:
    return small(
        lang.say(
            "A game is rated once everyone has taken a turn, unless it has computers, hints, an import, "
            "no result, or a limit of under {rounds} rounds.",
            rounds=FEWEST_ROUNDS,
        )
    )


def _tally(results: Counter[str], lang: Language) -> str:
    if results[SHARED]:
        return lang.say(
            "{won} won, {shared} shared, {lost} lost", won=results[WON], shared=results[SHARED], lost=results[LOST]
        )
    return lang.say("{won} won, {lost} lost", won=results[WON], lost=results[LOST])


async def stats(call: Call, user: User) -> Screen:
    if call.caller.private and user.discord_id != call.caller.user.discord_id:
        return await _against(call, user)
    user = user.known_in(call.caller.guild_id)
    if screen := await _stats(call, user):
        return _shareable(call, screen, user.discord_id)
    name = plain(user.name)
    return Screen(call.lang.say("{name} has no results here yet. `/carolus new` starts a game.", name=name))


async def _against(call: Call, other: User) -> Screen:
    """Of someone else's private games, the caller learns only of those that they shared."""
    lang, own = call.lang, await standings.stats(call.repository, NO_SERVER, call.caller.user.discord_id)
    lines = [
        lang.say("You against {name}: {results}.", name=plain(rival.user.name), results=_tally(tally, lang))
        for rival, tally in own.against.items()
        if rival.user and rival.user.discord_id == other.discord_id
    ]
    return Screen("\n".join([*lines, lang.say("In private games, each player sees only their own results.")]))


async def _private_leaderboard(call: Call) -> Screen:
    lang, shown = call.lang, await standings.is_shown(call.repository, call.caller.user)
    if shown:
        scope = lang.say("This list of private games has only those who ask. It shows you once you have a rating.")
        button = Button(lang.say("Take me off the list"), Press(RatingAction.SHOW_ME))
    else:
        scope = lang.say(
            "This list of private games has only those who ask. It would show everyone on this bot your Discord name, "
            "your rating, and how many rated games you have won and lost."
        )
        button = Button(lang.say("Show me on the list"), Press(RatingAction.SHOW_ME, argument="yes"))
    screen = await _leaderboard(call, scope) or Screen(f"{lang.say('Nobody is on the list yet.')}\n{small(scope)}")
    return replace(screen, rows=[[button]])


async def press_show_me(call: Call, press: Press) -> Screen:
    await standings.show(call.repository, call.caller.user, bool(press.argument))
    return await _private_leaderboard(call)


async def leaderboard(call: Call) -> Screen:
    if call.caller.private:
        return await _private_leaderboard(call)
    if screen := await _leaderboard(call):
        return _shareable(call, screen, "")
    return Screen("\n".join([call.lang.say("Nobody here has finished a rated game yet."), _what_is_rated(call.lang)]))


async def press_leaderboard(call: Call, _press: Press) -> Screen:
    return await leaderboard(call)


async def press_share(call: Call, press: Press) -> Screen:
    """As it stands now, and in the server's language if it has one."""
    guild_id = call.caller.guild_id
    language = (await server_settings.get(call.repository, guild_id)).language
    for_all = replace(call, lang=language_for(language)) if language else call
    if press.argument:
        user = await standings.known_as(call.repository, guild_id, int(press.argument))
        screen = await _stats(for_all, user) if user else None
    else:
        screen = await _leaderboard(for_all)
    if screen is None:
        raise WordedError(call.lang.say("Those results have since been erased, so there is nothing to post."))
    return replace(screen, public=True)


def _shareable(call: Call, screen: Screen, whose: object) -> Screen:
    """Each reply's button has an id of its own, so that a doubled tap posts once but a new reply can post again."""
    if call.caller.private:
        return screen
    press = Press(RatingAction.SHARE_STANDING, version=call.interaction.id, argument=str(whose))
    return replace(screen, rows=[[Button(call.lang.say("Post it in the channel"), press)]])


async def _stats(call: Call, user: User) -> Screen | None:
    found, name = await standings.stats(call.repository, call.caller.guild_id, user.discord_id), plain(user.name)
    if not found.results and found.usual_wait is None:
        return None
    lines = [f"**{name}**: {_tally(found.results, call.lang)}."]
    if found.rated_results != found.results:
        lines.append(
            call.lang.say(
                "That includes unrated games. The leaderboard counts only the rated ones: {results}.",
                results=_tally(found.rated_results, call.lang),
            )
            if found.rated_results
            else call.lang.say("None of those games was rated, and the leaderboard counts only rated ones.")
        )
    if found.ratings:
        lines.append(
            call.lang.plural(
                "Rating **{rating}**, after {n} rated game.",
                "Rating **{rating}**, after {n} rated games.",
                len(found.ratings),
                rating=found.ratings[-1],
            )
        )
    if found.usual_wait is not None:
        lines.append(call.lang.say("Usually moves within {time}.", time=span(max(60, found.usual_wait))))
    rivals = sorted(found.against.items(), key=lambda pair: -pair[1].total())
    called = told_apart(rival.user for rival in found.against if rival.user)
    lines += [
        call.lang.say("• against {name}: {results}", name=plain(called[rival.user]), results=_tally(tally, call.lang))
        for rival, tally in rivals[:_RIVALS]
        if rival.user
    ]
    if not found.ratings:
        return Screen("\n".join([*lines, _what_is_rated(call.lang)]))
    alt = call.lang.say(
        "The rating after each game, from {first} to {last}; at best {best}.",
        first=found.ratings[0],
        last=found.ratings[-1],
        best=max(found.ratings),
    )
    plot = Attachment(
        "rating.png", partial(draw_ratings, found.ratings, Name(user.name, user.username), lang=call.lang), alt
    )
    return Screen("\n".join([*lines, _what_is_rated(call.lang)]), attachments=[plot])


async def _leaderboard(call: Call, scope: str | None = None) -> Screen | None:
    """The top of the table, as far as a message has room."""
    lang, table = call.lang, await standings.leaderboard(call.repository, call.caller.guild_id)
    if not table:
        return None
    called = told_apart(standing.user for standing in table)
    # An escaped dot keeps Discord from numbering the list for itself.
    lines = [f"{s.rank}\\. **{s.rating}** {plain(called[s.user])} · {_tally(s.results, lang)}" for s in table[:_TOP]]
    sheet = Attachment("leaderboard.csv", partial(as_csv, table), lang.say("The whole table, for a spreadsheet"))
    scope = small(scope or lang.say("Only rated games count here. `/carolus stats` counts all of a player's games."))
    while True:
        text = "\n".join([lang.say("**Leaderboard**"), *lines, scope, _what_is_rated(lang)])
        if clip(text, MAX_TEXT) == text:
            return Screen(text, attachments=[sheet])
        lines.pop()


def as_csv(table: Sequence[Standing]) -> bytes:
    """The name comes first, so that its quotes hold also where a spreadsheet splits at semicolons."""
    called, outcomes = told_apart(standing.user for standing in table), (WON, SHARED, LOST)
    rows = (
        [spreadsheets.as_text(called[s.user]), s.rank, s.rating, s.games, *(s.results[key] for key in outcomes)]
        for s in table
    )
    return spreadsheets.written([["name", "rank", "rating", "games", *outcomes], *rows])
