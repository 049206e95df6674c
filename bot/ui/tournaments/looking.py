"""``/carolus-club standings`` and ``tournaments``."""

from dataclasses import replace

from discord.app_commands import Choice

from bot.club import stages
from bot.services import server_settings
from bot.services.tournaments import organising
from bot.ui.interaction.call import Call
from bot.ui.messages.button_ids import Action, Press
from bot.ui.messages.screens import Button, Menu, Option, Row, Screen, clip
from bot.ui.tournaments import cross_tables, labels, posts
from bot.ui.wording.markup import channel_mention, moment, small
from bot.ui.wording.names import of_tournament
from bot.values.tournaments import Phase, Tournament
from render.words.language import Language, language_for

_LISTED, _GAMES_A_PAGE, _IN_A_MENU = 5, 14, 25


async def standings(call: Call, typed: str | None) -> Screen:
    tournament = await organising.find(call.repository, call.caller.guild_id, typed, _has_standings)
    return _standings(call, tournament)


async def press_standings(call: Call, press: Press) -> Screen:
    """The argument, or the menu's value, is a tournament's id, and perhaps a stage and a pool."""
    tournament, pool = await _pressed(call, press.picked or press.argument)
    return _standings(call, tournament, pool)


async def press_share(call: Call, press: Press) -> Screen:
    """In the language of the tournament's own posts."""
    tournament, pool = await _pressed(call, press.argument)
    settings = await server_settings.get(call.repository, tournament.guild_id)
    lang = language_for(settings.language or tournament.language)
    screen = _standings(replace(call, lang=lang), tournament, pool)
    rows = [[posts.standings_button(tournament, lang)]]
    return replace(screen, rows=rows, attachments=screen.attachments[:1], public=True)


async def press_games(call: Call, press: Press) -> Screen:
    """The argument also has a page."""
    tournament, (stage, pool, page) = await _pressed(call, press.argument)
    lang, where = call.lang, f"{tournament.id} {stage} {pool}"
    lines = cross_tables.games_in_words(tournament, stage, pool, lang)[page * _GAMES_A_PAGE :]
    buttons = [Button(lang.say("Standings"), Press(Action.STANDINGS, argument=where))]
    if len(lines) > _GAMES_A_PAGE:
        buttons.append(Button(lang.say("More games"), Press(Action.POOL_GAMES, argument=f"{where} {page + 1}")))
    head = f"{labels.title(tournament, lang)} · {cross_tables.heading(tournament, stage, pool, lang)}"
    return Screen("\n".join([head, *lines[:_GAMES_A_PAGE]]), [buttons])


async def tournaments(call: Call, typed: str | None = None, page: int = 0) -> Screen:
    lang, guild_id = call.lang, call.caller.guild_id
    if typed:
        return _one(await organising.find(call.repository, guild_id, typed, lambda _: True), lang)
    every = await organising.listed(call.repository, guild_id)
    if not every:
        raise organising.NoTournamentError
    every.sort(key=lambda tournament: tournament.phase not in organising.UNFINISHED)
    shown = [await organising.look(call.repository, guild_id, t.id) for t in every[page * _LISTED :][:_LISTED]]
    options = [Option(of_tournament(t, lang), str(t.id), _phase(t, lang)) for t in shown]
    buttons = []
    continued = {tournament.previous_id for tournament in every}
    for ended in (t for t in shown if t.phase is Phase.OVER and t.id not in continued):
        button = posts.next_season_button(ended, lang)
        buttons.append(replace(button, label=f"{button.label}: {ended.name}"))
    more = Button(lang.say("Earlier tournaments"), Press(Action.TOURNAMENTS, argument=str(page + 1)))
    rows: list[Row] = [
        Menu(lang.say("Show a tournament"), Press(Action.STANDINGS), options),
        buttons,
        [more] if len(every) > (page + 1) * _LISTED else [],
    ]
    return Screen("\n".join(f"{_summary(t, lang)} · {channel_mention(t.channel_id)}" for t in shown), rows)


async def press_tournaments(call: Call, press: Press) -> Screen:
    return await tournaments(call, page=int(press.argument))


async def suggest(call: Call, typed: str, *, unfinished: bool = False) -> list[Choice[str]]:
    """A label ends with its value, since Discord sends the label when a command is edited."""
    return [
        Choice(name=f"{clip(of_tournament(t, call.lang), 64)} · {_phase(t, call.lang)} · #{t.id}", value=f"#{t.id}")
        for t in await organising.listed(call.repository, call.caller.guild_id)
        if typed.strip().casefold() in t.name.casefold() and (t.phase in organising.UNFINISHED or not unfinished)
    ]


def _has_standings(tournament: Tournament) -> bool:
    return tournament.phase in (Phase.RUNNING, Phase.OVER)


async def _pressed(call: Call, argument: str) -> tuple[Tournament, tuple[int, ...]]:
    tournament_id, *rest = map(int, argument.split())
    return await organising.look(call.repository, call.caller.guild_id, tournament_id), tuple(rest)


def _standings(call: Call, tournament: Tournament, chosen: tuple[int, ...] = ()) -> Screen:
    """By default the final, or else the caller's own latest pool."""
    lang, pools = call.lang, stages.all_pools(tournament)
    if not pools:
        return _one(tournament, lang)
    own = organising.entrant_of(tournament, call.caller.user.discord_id)
    playing = [(game.stage, game.pool) for game in tournament.pairings.values() if own in game.pair]
    usual = playing[-1] if playing and not stages.is_final(tournament, tournament.stage) else pools[0]
    stage, pool = next((each for each in pools if each == chosen), usual)
    head = f"{labels.title(tournament, lang)} · {cross_tables.heading(tournament, stage, pool, lang)}"
    lines = [head, *cross_tables.in_lines(tournament, stage, pool, lang)]
    if tournament.phase is not Phase.RUNNING:
        lines.append(_summary(tournament, lang))
    elif tournament.trouble:
        lines.append(posts.hold_up(tournament, lang))
    lines.append(small(lang.say("SB is Sonneborn-Berger: the points of those you beat, and half for a shared win.")))
    where = f"{tournament.id} {stage} {pool}"
    buttons = [
        Button(lang.say("Games in words"), Press(Action.POOL_GAMES, argument=f"{where} 0")),
        Button(lang.say("Post it here"), Press(Action.SHARE_STANDINGS, version=call.interaction.id, argument=where)),
        *([posts.next_season_button(tournament, lang)] if tournament.phase is Phase.OVER else []),
    ]
    files = [cross_tables.picture(tournament, stage, pool, lang), cross_tables.spreadsheet(tournament, lang)]
    return Screen("\n".join(lines), [*_pool_menus(tournament, (stage, pool), lang), buttons], files)


def _pool_menus(tournament: Tournament, chosen: tuple[int, int], lang: Language) -> list[Row]:
    """Pools of three for 128 players take three menus."""
    options = [
        Option(
            labels.pool_name(stages.billing(tournament, stage, pool), lang),
            f"{tournament.id} {stage} {pool}",
            chosen=(stage, pool) == chosen,
        )
        for stage, pool in stages.all_pools(tournament)[: 4 * _IN_A_MENU]
    ]
    return [
        Menu(lang.say("Another pool"), Press(Action.STANDINGS, argument=f"menu{first}"), options[first:][:_IN_A_MENU])
        for first in range(0, len(options) if len(options) > 1 else 0, _IN_A_MENU)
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


def _phase(tournament: Tournament, lang: Language) -> str:
    return {
        Phase.SIGN_UP: lang.say_as("tournament", "open to join"),
        Phase.RUNNING: lang.say_as("tournament", "running"),
        Phase.OVER: lang.say_as("tournament", "finished"),
        Phase.CALLED_OFF: lang.say_as("tournament", "called off"),
    }[tournament.phase]
