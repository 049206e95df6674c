"""Lists of games: a player's own, a server's, and those offered by autocomplete."""

import re
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import replace
from datetime import UTC, datetime

from discord import ButtonStyle
from discord.app_commands import Choice

from bot.game import seats
from bot.game.awaiting import Task, awaited
from bot.game.clocks import deadlines, excuses
from bot.game.table import Table
from bot.services import players
from bot.ui.board.additions import Beside
from bot.ui.discord_api.permissions import paused
from bot.ui.interaction.call import Call, Handler
from bot.ui.messages.button_ids import Action, Press
from bot.ui.messages.screens import MAX_TEXT, Button, Screen, clip
from bot.ui.wording import names, phrases, spans
from bot.ui.wording.markup import code_command, link, moment, plain, small
from bot.ui.wording.refusals import WordedError
from bot.values.clock import Cause
from bot.values.rows import GameId, Motion, Status
from render.words.language import Language
from rules import Phase, Seat, Side

_ID = re.compile("[0-9a-f]{12}")
WHICH_GAME = "One of this channel's games or of yours; by default the latest here"
SUGGESTED = 25
PAGE = 5
"""So many lines fit in a message whatever the names are."""
_ROOM_FOR_NAMES = 42


def page_of(heading: str, tables: Sequence[Table], page: int, action: Action, lang: Language) -> Screen:
    """For a server's list. ``tables`` begin with this page's, and go on if there is another page."""
    text = "\n".join([heading, *(_line(table, lang) for table in tables[:PAGE])])
    return Screen(text, [_turning(action, page, len(tables) > PAGE, lang)])


def _turning(action: Action, page: int, more: bool, lang: Language) -> list[Button]:
    back = [Button(lang.say("Back"), Press(action, argument=str(page - 1)))] if page else []
    return [*back, Button(lang.say("More"), Press(action, argument=str(page + 1)))] if more else back


def _fits(text: str) -> bool:
    return clip(text, MAX_TEXT) == text


def choices(tables: Sequence[Table], typed: str, lang: Language) -> list[Choice[str]]:
    """The games whose labels hold every typed word. An id is enough, since the rest of a label may have changed."""
    words, found = typed.casefold().split(), []
    for table in tables:
        game, matchup = table.game, phrases.matchup(table, lang)
        label = f"{clip(matchup, 56)} · {_when(table, lang)} · {game.id}"
        last_day = datetime.fromtimestamp(game.ended_at, UTC).date() if game.ended_at else ""
        known_by = f"{label} {matchup} {last_day}".casefold()
        if game.id in words or all(word in known_by for word in words):
            found.append(Choice(name=label, value=str(game.id)))
    return found


async def suggest_viewable(call: Call, typed: str) -> list[Choice[str]]:
    return choices(await players.viewable_games(call.repository, call.caller, typed, SUGGESTED), typed, call.lang)


def game_id(typed: str | None) -> GameId | None:
    """From a suggestion's value, or its label, which ends with the same."""
    return GameId(typed.lower().rpartition("·")[2].strip() or "?") if typed else None


def with_game(
    typed: str | None,
    handler: Callable[[Call, GameId | None], Awaitable[Screen]],
    suggest: Callable[[Call, str], Awaitable[list[Choice[str]]]] = suggest_viewable,
) -> Handler:
    """For a ``game`` option. Words that were sent without picking a suggestion mean the one game that they suggest."""

    async def handle(call: Call) -> Screen:
        game = game_id(typed)
        found = await suggest(call, typed) if typed and typed.strip() and not _ID.fullmatch(game or "") else []
        if len(found) > 1:
            question = call.lang.say("Several games fit that. Which do you mean? Pick it from the list under `game`.")
            raise WordedError("\n".join([question, *(f"• {plain(choice.name)}" for choice in found[:PAGE])]))
        return await handler(call, GameId(found[0].value) if found else game)

    return handle


async def press_games(call: Call, press: Press) -> Screen:
    return await own_games(call, int(press.argument))


async def _ended_untold(call: Call) -> Beside:
    """One at a time, to leave room for the features' buttons."""
    if table := await players.ended_untold(call.repository, call.caller):
        matchup = phrases.matchup(table, call.lang)
        line = call.lang.say("🏁 {matchup} has ended, and I could not write to you.", matchup=plain(clip(matchup, 48)))
        return Beside([line], [Button(matchup, Press(Action.OPEN, table.game.id), ButtonStyle.primary)], {})
    return Beside([], [], {})


async def _left_open(call: Call) -> Beside:
    """The reply that first gave the seat's code does not keep."""
    lang, lines, buttons = call.lang, [], []
    for table in await players.seats_left_open(call.repository, call.caller):
        if (chair := seats.left_open(table)) and chair.code:
            tag = phrases.tag(table.game)
            lines.append(
                lang.say(
                    "🪑 Your seat in {game} is open. {command} gives it to a friend, or back to you.",
                    game=plain(clip(phrases.matchup(table, lang), 48)),
                    command=code_command(chair.code),
                )
            )
            label = f"{lang.say('Take seat {seat}', seat=chair.seat)} · {tag}"
            buttons.append(Button(label, Press.at(table, Action.TAKE, chair.seat)))
    return Beside(lines, buttons, {})


async def _beside(call: Call) -> Beside:
    added = [await _ended_untold(call), await _left_open(call)]
    added += [await add(call.repository, call.caller, call.lang) for add in call.additions.to_games]
    return Beside(
        [line for part in added for line in part.lines],
        [button for part in added for button in part.buttons],
        {game: name for part in added for game, name in part.events.items()},
    )


async def own_games(call: Call, page: int = 0) -> Screen:
    """Two lines and a button for each game. What the features add is shown as room allows."""
    lang, tables, beside = call.lang, await players.own_games(call.repository, call.caller), await _beside(call)
    if not tables and not beside.lines:
        return Screen(lang.say("You are in no game. `/carolus new` starts one."))
    waiting, heading = sum(map(players.waits, tables)), lang.say("You have no game under way.")
    if tables:
        heading = lang.say("**Your games:** {waiting} of {total} waiting for you", waiting=waiting, total=len(tables))
    page = max(0, min(page, (len(tables) - 1) // PAGE))  # Games may have ended since the button was made.
    first = page * PAGE
    shown = list(enumerate(await players.with_positions(call.repository, tables[first : first + PAGE]), first + 1))
    text = "\n".join([heading, *(_entry(n, table, lang, beside.events.get(table.game.id)) for n, table in shown)])
    if not _fits(text):
        text = "\n".join([heading, *(_entry(n, table, lang) for n, table in shown)])
    for line in beside.lines:
        text = longer if _fits(longer := f"{text}\n{line}") else text
    opening = [_opening(n, table, lang) for n, table in shown if players.can_go_on(table)]
    return Screen(
        text, [opening, _turning(Action.GAMES, page, len(tables) > first + PAGE, lang), beside.buttons[:PAGE]]
    )


def _opening(number: int, table: Table, lang: Language) -> Button:
    rivals = ", ".join(_rivals(table, lang)) or _when(table, lang)
    style = ButtonStyle.primary if players.waits(table) else ButtonStyle.secondary
    return Button(f"{number} · {rivals}", Press(Action.OPEN, table.game.id), style)


async def onward(call: Call, done: Table, screen: Screen) -> Screen:
    """The reply to a finished move, with the way to the next game that waits for the player, if one does.

    If none does and the game's posts go elsewhere, it leads to a computer's answer, or else back to the list.
    """
    lang = call.lang
    if table := await players.next_game(call.repository, done):
        return with_next(table, screen, lang, done)
    if call.is_at(done) or (done.game.private and call.in_direct_messages):
        return screen
    button = Button(lang.say("My games"), Press(Action.GAMES, argument="0"))
    if done.acting and done.acting.computer:
        button = Button(lang.say("See the answer"), Press(Action.OPEN, done.game.id), ButtonStyle.success)
    return replace(screen, rows=[*screen.rows, [button]])


def with_next(table: Table, screen: Screen, lang: Language, after: Table | None) -> Screen:
    rivals = _rivals(table, lang)
    if not table.game.setup:
        line = lang.say("Next: an invitation.")
    elif after and after.game.setup and sorted(_rivals(after, lang)) == sorted(rivals):
        line = lang.say("Next: **another** game against {rivals}.", rivals=plain(lang.listed(rivals)))
    else:
        line = lang.say("Next: your game against {rivals}.", rivals=plain(lang.listed(rivals)))
    button = Button(lang.say("Next game"), Press(Action.OPEN, table.game.id), ButtonStyle.success)
    return replace(screen, text=f"{screen.text}\n{line}", rows=[*screen.rows, [button]])


def _when(table: Table, lang: Language) -> str:
    if ended := table.game.ended_at:
        return lang.say("ended {date}", date=datetime.fromtimestamp(ended, UTC).date())
    match table.game.status:
        case Status.LOBBY:
            return lang.say_as("state of a game", "lobby")
        case Status.DORMANT:
            return lang.say_as("state of a game", "dormant")
        case _:
            return lang.say_as("state of a game", "playing")


def _line(table: Table, lang: Language) -> str:
    parts = [
        ", ".join(_facts(table, lang)),
        plain(clip(phrases.matchup(table, lang), 48)),
        link(table.game, table.caller),
    ]
    return " ".join([f"• {' · '.join(parts)}", *_trouble(table, lang)])


def _entry(number: int, table: Table, lang: Language, event: str | None = None) -> str:
    """Who plays and how it stands, with the names and the castles in one order. The rest is in small print."""
    who = _who(table, lang)
    head = [f"🔔 **{number} · {who}**" if players.waits(table) else f"⏳ {number} · {who}"]
    details = _facts(table, lang)
    if table.replayed:
        head.append(_score(table, lang))
        details.append(lang.say("round {round}", round=table.state.round))
    details += [f"🏆 {plain(clip(event, 24))}"] if event else []
    return "\n".join(
        [" · ".join(head), small(" · ".join([*details, link(table.game, table.caller)])), *_trouble(table, lang)]
    )


def numbered(tables: Sequence[Table], lang: Language) -> list[str]:
    """At most a page of games as the list tells them, for a question whose buttons have the same numbers."""
    return [_entry(number, table, lang) for number, table in enumerate(tables, 1)]


def title(table: Table, lang: Language) -> str:
    """For a game that was opened from the list, in the list's words."""
    return f"**{_who(table, lang)}** · {_score(table, lang)}"


def _who(table: Table, lang: Language) -> str:
    sides = [" & ".join(map(plain, side)) for side in _sides(table, lang)]
    who = (f" {lang.say_as('between opponents', 'v')} " if table.game.setup else ", ").join(sides)
    return f"{who} · {plain(phrases.tag(table.game))}" if table.game.private else who


def _score(table: Table, lang: Language) -> str:
    score = "–".join(str(table.state.castles(side)) for side in _own_side_first(table))
    return lang.say("castles {score}", score=score)


def _rivals(table: Table, lang: Language) -> list[str]:
    return [name for side in _sides(table, lang)[1:] for name in side]


def _own_side_first(table: Table) -> list[Side]:
    own = table.own_chair and table.seating.side(table.own_chair.seat)
    return sorted(table.seating.sides, key=lambda side: side is not own)


def _sides(table: Table, lang: Language) -> list[list[str]]:
    """The names on each side, unescaped, with the reader first. In a lobby each stands alone."""
    own = table.own_chair and table.own_chair.seat
    seats = sorted((chair.seat for chair in table.chairs), key=lambda seat: seat != own)
    most = _ROOM_FOR_NAMES // max(1, len(seats) - 1)
    called = {seat: lang.say_as("name", "You") if seat == own else _name(table, seat, most, lang) for seat in seats}
    if not table.game.setup:
        return [[name] for name in called.values()]
    return [[called[seat] for seat in seats if table.seating.side(seat) is side] for side in _own_side_first(table)]


def _name(table: Table, seat: Seat, most: int, lang: Language) -> str:
    """Only a person's is cut short."""
    name = names.of_seat(table, seat, lang)
    return clip(name, most) if table.chair(seat).user else name


def _trouble(table: Table, lang: Language) -> list[str]:
    game, chair = table.game, table.acting
    if game.parked:
        return [f"⚠️ {paused(game.parked, lang)}"]
    if game.private:
        if table.own_chair and table.own_chair.shut_out:
            return [lang.say("⚠️ Discord does not let me write to you, so nothing calls you to this game.")]
        stopped = Cause.SHUT_OUT in game.clock.causes
        return [lang.say("⚠️ The clock is stopped, because I cannot reach the player to act.")] if stopped else []
    if chair and Cause.SHUT_OUT in game.clock.causes:
        if excuses.is_timed_out(table, chair):
            return [lang.say("⚠️ Paused, because the player to act is timed out.")]
        if chair.shut_out:
            return [lang.say("⚠️ Paused, because the player to act cannot see the channel.")]
    return []


def _due(table: Table, lang: Language) -> list[str]:
    if not table.replayed or table.state.result:
        return []
    if table.state.phase is Phase.CROWNS:
        return [lang.plural("{n} crown to name", "{n} crowns to name", table.state.actor.crowns)]
    return [lang.say("a disc to lay") if table.state.phase is Phase.DISC else lang.say("a turn to take")]


def _vote(motion: Motion, lang: Language) -> str:
    match motion:
        case Motion.END:
            return lang.say("**Your vote** on ending the game")
        case Motion.TAKEBACK:
            return lang.say("**Your vote** on a takeback")
        case Motion.OPEN:
            return lang.say("**Your vote** on opening a seat")
        case Motion.CLAIM:
            return lang.say("**Your vote** on claiming the game")
        case Motion.COMPUTER:
            return lang.say("**Your vote** on seating a computer")


def _facts(table: Table, lang: Language) -> list[str]:
    """Whom a game waits for, and how long. Each stands by itself."""
    chair, waited = table.acting, spans.span(max(60, table.now - table.game.clock.began))
    if table.game.status is Status.DORMANT:
        return [lang.say("dormant; `/carolus resume` wakes it")]
    if chair is None:
        return [
            lang.say("**You are invited**")
            if table.own_chair and table.own_chair.kept
            else lang.say("lobby, open for {time}", time=waited)
        ]
    own = [wait for wait in awaited(table) if table.chair(wait.seat) == table.own_chair]
    facts = [_vote(wait.question.motion, lang) for wait in own if wait.question][:1]
    if any(wait.task is Task.SEAT for wait in own):
        facts.append(lang.say("**Yours to decide**"))
    if table.callers_move:
        facts.append(lang.say("**Your move** ({time} so far)", time=waited))
    else:
        facts.append(
            lang.say(
                "waiting for {name} ({time} so far)",
                name=plain(_name(table, chair.seat, 16, lang)),
                time=waited,
            )
        )
    facts += _due(table, lang)
    if away := excuses.away_until(table, chair):
        facts.append(lang.say("away until {date}", date=moment(away, "D")))
    elif deadline := deadlines.deadline(table):
        facts.append(lang.say("due {time}", time=moment(deadline)))
    if deadlines.has_run_out(table):
        facts.append(lang.say("out of time"))
    return facts
