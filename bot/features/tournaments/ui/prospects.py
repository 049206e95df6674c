"""Where an entrant stands, and what comes next for them."""

from collections.abc import Iterable

from bot.features.tournaments.model import stages, standings
from bot.features.tournaments.model.rows import Pairing, Phase, Tournament
from bot.features.tournaments.ui import labels
from bot.values.rows import PlayerId
from render.words.language import Language

_ROOM_FOR_NAMES = 100


def of(tournament: Tournament, player: PlayerId, lang: Language) -> str:
    """For a tournament that has begun."""
    if tournament.entrants[player].withdrawal:
        return lang.say("You are withdrawn from this tournament.")
    stage, pool = stages.last_pool(tournament, player) or (1, 0)
    table = stages.cross_table(tournament, stage, pool)
    own = next(line for line in table if line.player == player)
    facts = {"rank": own.rank, "players": len(table)}
    if sum(line.rank == own.rank for line in table) > 1:
        place = lang.plural(
            "You share place {rank} of {players}, with {n} point.",
            "You share place {rank} of {players}, with {n} points.",
            own.points,
            **facts,
        )
    else:
        place = lang.plural(
            "You are in place {rank} of {players}, with {n} point.",
            "You are in place {rank} of {players}, with {n} points.",
            own.points,
            **facts,
        )
    if tournament.phase is not Phase.RUNNING:
        return place
    every = stages.open_games(tournament)
    in_pool = [game for game in every if (game.stage, game.pool) == (stage, pool)]
    if own_games := [game for game in in_pool if player in game.pair]:
        return " ".join([place, *_own_games(tournament, player, own_games, lang)])
    if in_pool:
        names = _names(tournament, _players(in_pool), lang)
        return f"{place} {lang.say('You have no game left in this pool, which waits for {names}.', names=names)}"
    if stage < tournament.stage or player not in standings.firsts(table):
        return f"{place} {lang.say('You did not advance.')}"
    onward = lang.plural(
        "You advance. The next stage waits for {n} game in the other pools.",
        "You advance. The next stage waits for {n} games in the other pools.",
        len(every),
    )
    return f"{place} {onward}"


def _own_games(tournament: Tournament, player: PlayerId, games: list[Pairing], lang: Language) -> list[str]:
    playing = _players((game for game in games if game.game_id), besides=player)
    ordered = _players((game for game in games if game.begun and not game.game_id), besides=player)
    later = _players((game for game in games if not game.begun), besides=player)
    parts = []
    if playing:
        parts.append(lang.say("You are playing {names}.", names=_names(tournament, playing, lang)))
    if ordered:
        names = _names(tournament, ordered, lang)
        parts.append(lang.say("You play {names} as soon as I can open a thread.", names=names))
    if later and (playing or ordered):
        parts.append(lang.say("Still to come: {names}.", names=_names(tournament, later, lang)))
    elif later:
        parts.append(
            lang.plural(
                "You wait for {names}, who must first finish another game.",
                "You wait for {names}, who must first finish other games.",
                len(later),
                names=_names(tournament, later, lang),
            )
        )
    return parts


def _players(games: Iterable[Pairing], besides: PlayerId | None = None) -> list[PlayerId]:
    return list(dict.fromkeys(player for game in games for player in game.pair if player != besides))


def _names(tournament: Tournament, players: list[PlayerId], lang: Language) -> str:
    return labels.listing(tournament, players, lang, _ROOM_FOR_NAMES)
