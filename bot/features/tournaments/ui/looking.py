"""``/carolus-club standings`` and ``tournaments``."""

from collections.abc import Sequence
from dataclasses import replace

from bot.features.tournaments.model import stages
from bot.features.tournaments.model.rows import Phase, Tournament
from bot.features.tournaments.services import organising
from bot.features.tournaments.ui import choosing, cross_tables, labels, posts, prospects
from bot.features.tournaments.ui.actions import TournamentAction
from bot.features.tournaments.ui.choosing import IN_A_MENU
from bot.services import server_settings
from bot.ui.interaction.call import Call
from bot.ui.messages.button_ids import Press
from bot.ui.messages.screens import MAX_TEXT, Button, Menu, Option, Row, Screen
from bot.ui.wording.markup import channel_mention, moment, small
from render.words.language import Language, language_for

_LISTED, _GAMES_A_PAGE = 5, 14


async def standings(call: Call, typed: str | None) -> Screen:
    found = (await choosing.known(call)).to_look_at(typed)
    if len(found) > 1:
        return choosing.which(found, Press(TournamentAction.STANDINGS), call.lang)
    return _standings(call, await choosing.look(call, found[0].id))


async def press_standings(call: Call, press: Press) -> Screen:
    """The argument, or the menu's value, is a tournament's id, and perhaps a stage and a pool."""
    tournament, pool = await _pressed(call, press.picked or press.argument)
    return _standings(call, tournament, pool)


async def press_share(call: Call, press: Press) -> Screen:
    """In the language of the tournament's own posts."""
    tournament, (stage, pool) = await _pressed(call, press.argument)
    settings = await server_settings.get(call.repository, tournament.guild_id)
    lang = language_for(settings.language or tournament.language)
    rows = [[posts.standings_button(tournament, lang)]]
    return replace(_table(tournament, stage, pool, lang), rows=rows, public=True)


async def press_spreadsheet(call: Call, press: Press) -> Screen:
    tournament, _ = await _pressed(call, press.argument)
    back = Button(call.lang.say("Standings"), Press(TournamentAction.STANDINGS, argument=press.argument))
    text = call.lang.say("The whole of {tournament}, as a CSV file.", tournament=labels.title(tournament, call.lang))
    return Screen(text, [[back]], [cross_tables.spreadsheet(tournament, call.lang)])


async def press_games(call: Call, press: Press) -> Screen:
    """The argument also has a page."""
    tournament, (stage, pool, page) = await _pressed(call, press.argument)
    lang, where = call.lang, f"{tournament.id} {stage} {pool}"
    lines = cross_tables.games_in_words(tournament, stage, pool, lang)[page * _GAMES_A_PAGE :]
    buttons = [Button(lang.say("Standings"), Press(TournamentAction.STANDINGS, argument=where))]
    if len(lines) > _GAMES_A_PAGE:
        buttons.append(
            Button(lang.say("More games"), Press(TournamentAction.POOL_GAMES, argument=f"{where} {page + 1}"))
        )
    head = f"{labels.title(tournament, lang)} · {cross_tables.heading(tournament, stage, pool, lang)}"
    return Screen("\n".join([head, *lines[:_GAMES_A_PAGE]]), [buttons])


async def tournaments(call: Call, typed: str | None = None, page: int = 0) -> Screen:
    lang, guild_id, known = call.lang, call.caller.guild_id, await choosing.known(call)
    every = sorted(known.named(typed), key=lambda tournament: tournament.phase not in organising.UNFINISHED)
    if typed and len(every) == 1:
        return _one(await organising.look(call.repository, guild_id, every[0].id), lang)
    shown = [await organising.look(call.repository, guild_id, t.id) for t in every[page * _LISTED :][:_LISTED]]
    options = [choosing.option(tournament, lang) for tournament in shown]
    buttons = []
    continued = {tournament.previous_id for tournament in known.every}
    for ended in (t for t in shown if t.phase is Phase.OVER and t.id not in continued):
        button = posts.next_season_button(ended, lang)
        buttons.append(replace(button, label=f"{button.label}: {ended.name}"))
    more = Button(lang.say("Earlier tournaments"), Press(TournamentAction.TOURNAMENTS, argument=str(page + 1)))
    rows: list[Row] = [
        Menu(lang.say("Show a tournament"), Press(TournamentAction.STANDINGS), options),
        buttons,
        [more] if not typed and len(every) > (page + 1) * _LISTED else [],
    ]
    return Screen("\n".join(f"{_summary(t, lang)} · {channel_mention(t.channel_id)}" for t in shown), rows)


async def press_tournaments(call: Call, press: Press) -> Screen:
    return await tournaments(call, page=int(press.argument))


async def _pressed(call: Call, argument: str) -> tuple[Tournament, tuple[int, ...]]:
    tournament_id, *rest = map(int, argument.split())
    return await choosing.look(call, tournament_id), tuple(rest)


def _standings(call: Call, tournament: Tournament, chosen: tuple[int, ...] = ()) -> Screen:
    """By default the final, or else the caller's own latest pool."""
    lang, pools = call.lang, stages.all_pools(tournament)
    if not pools:
        return _one(tournament, lang)
    own = organising.entrant_of(tournament, call.caller.user.discord_id)
    usual = (None if stages.is_final(tournament, tournament.stage) else stages.last_pool(tournament, own)) or pools[0]
    stage, pool = next((each for each in pools if each == chosen), usual)
    where = f"{tournament.id} {stage} {pool}"
    buttons = [
        Button(lang.say("Games in words"), Press(TournamentAction.POOL_GAMES, argument=f"{where} 0")),
        Button(
            lang.say("Post it here"),
            Press(TournamentAction.SHARE_STANDINGS, version=call.interaction.id, argument=where),
        ),
        Button(lang.say("Spreadsheet"), Press(TournamentAction.SPREADSHEET, argument=where)),
    ]
    if tournament.phase is Phase.OVER:
        buttons.append(posts.next_season_button(tournament, lang))
    elif tournament.phase is Phase.RUNNING and own in stages.still_in(tournament):
        withdraw = Press(TournamentAction.DROP_OUT, argument=str(tournament.id))
        buttons.append(Button(lang.say_as("tournament", "Withdraw"), withdraw))
    screen = _table(tournament, stage, pool, lang, [prospects.of(tournament, own, lang)] if own else [])
    return replace(screen, rows=[*_pool_menus(tournament, (stage, pool), lang), buttons])


def _table(tournament: Tournament, stage: int, pool: int, lang: Language, personal: Sequence[str] = ()) -> Screen:
    head = [labels.title(tournament, lang), cross_tables.heading(tournament, stage, pool, lang)]
    foot = list(personal)
    if tournament.phase is not Phase.RUNNING:
        foot.append(_summary(tournament, lang))
    elif tournament.trouble:
        foot.append(posts.hold_up(tournament, lang))
    foot.append(small(lang.say("SB is Sonneborn-Berger: the points of those you beat, and half for a shared win.")))
    room = MAX_TEXT - len("\n".join([*head, *foot]).encode("utf-16-le")) // 2 - 10
    lines = [*head, *cross_tables.in_lines(tournament, stage, pool, lang, room), *foot]
    return Screen("\n".join(lines), attachments=[cross_tables.picture(tournament, stage, pool, lang)])


def _pool_menus(tournament: Tournament, chosen: tuple[int, int], lang: Language) -> list[Row]:
    """Pools of three for 128 players take three menus."""
    options = [
        Option(
            labels.pool_name(stages.billing(tournament, stage, pool), lang),
            f"{tournament.id} {stage} {pool}",
            chosen=(stage, pool) == chosen,
        )
        for stage, pool in stages.all_pools(tournament)[: 4 * IN_A_MENU]
    ]
    return [
        Menu(
            lang.say("Another pool"),
            Press(TournamentAction.STANDINGS, argument=f"menu{first}"),
            options[first:][:IN_A_MENU],
        )
        for first in range(0, len(options) if len(options) > 1 else 0, IN_A_MENU)
    ]


def _one(tournament: Tournament, lang: Language) -> Screen:
    if tournament.phase is Phase.SIGN_UP:
        return posts.sign_up(tournament, lang)
    buttons = [posts.standings_button(tournament, lang)] if tournament.stage else []
    buttons += [] if tournament.phase is Phase.RUNNING else [posts.next_season_button(tournament, lang)]
    return Screen(f"{_summary(tournament, lang)} · {channel_mention(tournament.channel_id)}", [buttons])


def _summary(tournament: Tournament, lang: Language) -> str:
    title = labels.title(tournament, lang)
    match tournament.phase:
        case Phase.SIGN_UP:
            return lang.plural(
                "{tournament} starts {date}. {n} player has joined.",
                "{tournament} starts {date}. {n} players have joined.",
                len(tournament.entrants),
                tournament=title,
                date=moment(tournament.starts_at, "f"),
            )
        case Phase.RUNNING:
            games = [game for game in tournament.pairings.values() if game.stage == tournament.stage]
            withdrawn = stages.withdrawn_by(tournament, tournament.stage)
            return lang.say(
                "{tournament} is in stage {stage}. Games decided: {decided} of {games}.",
                tournament=title,
                stage=tournament.stage,
                decided=sum(stages.points(game, withdrawn) is not None for game in games),
                games=len(games),
            )
        case Phase.OVER:
            return posts.outcome(tournament, lang, room=130)
        case Phase.CALLED_OFF:
            cause = labels.trouble(tournament.trouble, lang)
            return f"{lang.say('{tournament} is called off.', tournament=title)} {cause}"
