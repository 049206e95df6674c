"""A pool's cross-table as a picture and in words, and a tournament's standings as a CSV."""

from collections import Counter
from collections.abc import Sequence
from functools import partial

from bot.features.tournaments.model import stages
from bot.features.tournaments.model.rows import Pairing, Phase, Tournament
from bot.features.tournaments.model.standings import LOSS, SHARED, WIN, Line
from bot.features.tournaments.ui import labels
from bot.features.tournaments.ui.labels import of_tournament
from bot.ui.messages.screens import Attachment, clip
from bot.ui.wording import spreadsheets
from bot.ui.wording.markup import plain
from bot.values.rows import PlayerId
from render import Name
from render.cross_table import Row, draw_cross_table, halves
from render.words.language import ENGLISH, Language

_LONGEST_NAME, _NAME_IN_A_LINE = 24, 14
_ROOM = 1500


def heading(tournament: Tournament, stage: int, pool: int, lang: Language) -> str:
    games, withdrawn = stages.games_of(tournament, stage, pool), stages.withdrawn_by(tournament, stage)
    decided = sum(stages.points(game, withdrawn) is not None for game in games)
    count = lang.plural("{decided} of {n} game decided", "{decided} of {n} games decided", len(games), decided=decided)
    return f"{labels.pool_name(stages.billing(tournament, stage, pool), lang)} · {count}"


def picture(tournament: Tournament, stage: int, pool: int, lang: Language, *, with_words: bool = False) -> Attachment:
    """``with_words`` is for a message that does not hold the table as text, in case Discord takes no uploads."""
    table, called = stages.cross_table(tournament, stage, pool), labels.names(tournament, lang)
    games, withdrawn = stages.games_of(tournament, stage, pool), stages.withdrawn_by(tournament, stage)
    playing = {frozenset(game.pair) for game in games if _is_playing(tournament, game)}
    forfeits = {frozenset(game.pair) for game in games if stages.is_forfeit(game, withdrawn)}
    rows = []
    for line in table:
        user = tournament.entrants[line.player].person.user
        rows.append(
            Row(
                Name(called[line.player], user.username if user else ""),
                line.rank,
                [line.against.get(other.player) for other in table],
                line.points,
                line.sonneborn_berger,
                [n for n, other in enumerate(table) if {line.player, other.player} in playing],
                _note(line, lang),
                [n for n, other in enumerate(table) if {line.player, other.player} in forfeits],
            )
        )
    subtitle = heading(tournament, stage, pool, lang)
    ranks = "; ".join(f"{line.rank}. {called[line.player]}: {line.points}" for line in table)
    draw = partial(draw_cross_table, of_tournament(tournament, lang), subtitle, rows, lang=lang)
    words = (lambda: "\n".join(in_lines(tournament, stage, pool, lang))) if with_words else None
    return Attachment("standings.png", draw, f"{subtitle}. {ranks}", words)


def in_lines(tournament: Tournament, stage: int, pool: int, lang: Language, room: int = _ROOM) -> list[str]:
    """A line for each player, short enough for a phone. The single results are in the picture and the games."""
    called = labels.names(tournament, lang)
    lines: list[str] = []
    for line in stages.cross_table(tournament, stage, pool):
        parts = [
            f"**{line.rank}. {plain(clip(called[line.player], _NAME_IN_A_LINE))}**",
            lang.plural("{n} pt", "{n} pts", line.points),
            _note(line, lang) or lang.say("SB {tie_break}", tie_break=halves(line.sonneborn_berger)),
        ]
        text = " · ".join(parts)
        if not labels.fits("\n".join([*lines, text]), room):
            return [*lines, "…"]
        lines.append(text)
    return lines


def _note(line: Line[PlayerId], lang: Language) -> str:
    """Why a player is listed last, whatever their points."""
    if line.withdrawn:
        return lang.say_as("picture", "withdrawn")
    return lang.say_as("picture", "took no turn") if line.idle else ""


def games_in_words(tournament: Tournament, stage: int, pool: int, lang: Language) -> list[str]:
    called = {player: plain(clip(name, _LONGEST_NAME)) for player, name in labels.names(tournament, lang).items()}
    withdrawn, lines = stages.withdrawn_by(tournament, stage), []
    for game in stages.games_of(tournament, stage, pool):
        points = stages.points(game, withdrawn)
        first, second = (called[player] for player in (game.pair[::-1] if points == (LOSS, WIN) else game.pair))
        if _is_playing(tournament, game):
            lines.append(lang.say("{first} and {second} are playing.", first=first, second=second))
        elif points is None:
            lines.append(lang.say("{first} and {second} have not played.", first=first, second=second))
        elif stages.is_forfeit(game, withdrawn):
            lines.append(lang.say("{first} beat {second} by forfeit.", first=first, second=second))
        elif WIN in points:
            lines.append(lang.say("{first} beat {second}.", first=first, second=second))
        elif SHARED in points:
            lines.append(lang.say("{first} and {second} shared the win.", first=first, second=second))
        else:
            lines.append(lang.say("{first} and {second} both scored 0.", first=first, second=second))
    return lines


def spreadsheet(tournament: Tournament, lang: Language) -> Attachment:
    return Attachment("standings.csv", partial(_csv, tournament), lang.say("The whole tournament, in rank order"))


def _csv(tournament: Tournament) -> bytes:
    """Each player's line is from the last pool that they reached. ``against_2`` is that pool's second row."""
    called, ranked = labels.names(tournament, ENGLISH), stages.overall(tournament)
    order = {
        pool: [line.player for line in stages.cross_table(tournament, *pool)] for pool in stages.all_pools(tournament)
    }
    widest = max(map(len, order.values()))
    figures = ["rank", "name", "stage", "pool", "pool_rank", "points", "sonneborn_berger", "won", "shared", "lost"]
    rows: list[Sequence[object]] = [[*figures, "withdrawn", *(f"against_{number + 1}" for number in range(widest))]]
    for rank, stage, pool, line in ranked:
        results, others = Counter(line.against.values()), order[stage, pool]
        tie_break = int(line.sonneborn_berger) if line.sonneborn_berger.is_integer() else line.sonneborn_berger
        rows.append(
            [
                *(rank, spreadsheets.as_text(called[line.player]), stage, labels.letter(pool), line.rank),
                *(line.points, tie_break, results[WIN], results[SHARED], results[LOSS]),
                "yes" if line.withdrawn else "no",
                *(line.against.get(other, "") for other in others),
                *[""] * (widest - len(others)),
            ]
        )
    return spreadsheets.written(rows)


def _is_playing(tournament: Tournament, game: Pairing) -> bool:
    return tournament.phase is Phase.RUNNING and game.game_id is not None and game.points is None
