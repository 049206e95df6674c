"""Where a tournament stands: the pools of each stage, their cross-tables, and the winners."""

from bot.features.tournaments.model import standings
from bot.features.tournaments.model.rows import Billing, Pairing, Phase, Tournament
from bot.features.tournaments.model.standings import Line
from bot.values.rows import PlayerId


def pools_of(tournament: Tournament, stage: int) -> list[int]:
    return sorted({pairing.pool for pairing in tournament.pairings.values() if pairing.stage == stage})


def all_pools(tournament: Tournament) -> list[tuple[int, int]]:
    """Each as its stage and number, the latest stage first."""
    return [(stage, pool) for stage in range(tournament.stage, 0, -1) for pool in pools_of(tournament, stage)]


def is_final(tournament: Tournament, stage: int) -> bool:
    return len(pools_of(tournament, stage)) == 1


def billing(tournament: Tournament, stage: int, pool: int) -> Billing:
    return Billing(tournament.name, tournament.season, stage, pool, is_final(tournament, stage))


def games_of(tournament: Tournament, stage: int, pool: int) -> list[Pairing]:
    return [pairing for pairing in tournament.pairings.values() if (pairing.stage, pairing.pool) == (stage, pool)]


def withdrawn_by(tournament: Tournament, stage: int) -> set[PlayerId]:
    """A withdrawal leaves the stages before it as they were."""
    return {p for p, entrant in tournament.entrants.items() if entrant.withdrawn_in and entrant.withdrawn_in <= stage}


def points(pairing: Pairing, withdrawn: set[PlayerId]) -> tuple[int, int] | None:
    """A game that has been opened must end first. A walkover is lost again if its winner withdraws too."""
    return pairing.points or (None if pairing.game_id else standings.walkover(pairing.pair, withdrawn))


def cross_table(tournament: Tournament, stage: int, pool: int) -> list[Line[PlayerId]]:
    games, withdrawn = games_of(tournament, stage, pool), withdrawn_by(tournament, stage)
    members = {player for pairing in games for player in pairing.pair}
    results = {pairing.pair: scored for pairing in games if (scored := points(pairing, withdrawn))}
    idle = _idle(tournament, games) - withdrawn if len(results) == len(games) else set()
    return standings.cross_table([p for p in tournament.entrants if p in members], results, withdrawn, idle)


def _idle(tournament: Tournament, games: list[Pairing]) -> set[PlayerId]:
    """Only a loss on time shows that someone could have played: the others may just have had no opponent."""
    return {late for game in games if (late := game.forfeited_by) and not tournament.entrants[late].played}


def firsts(tournament: Tournament, stage: int) -> list[PlayerId]:
    return [p for pool in pools_of(tournament, stage) for p in standings.firsts(cross_table(tournament, stage, pool))]


def winners(tournament: Tournament) -> list[PlayerId]:
    """Whoever never took a turn wins nothing."""
    leaders = firsts(tournament, tournament.stage) if tournament.phase is Phase.OVER else []
    return [player for player in leaders if tournament.entrants[player].played]


def still_in(tournament: Tournament) -> list[PlayerId]:
    """Those who have signed up, or who are in the present stage and have not withdrawn."""
    playing = {p for pairing in tournament.pairings.values() if pairing.stage == tournament.stage for p in pairing.pair}
    return [p for p, e in tournament.entrants.items() if not e.withdrawal and (p in playing or not tournament.stage)]


def last_pool(tournament: Tournament, player: PlayerId | None) -> tuple[int, int] | None:
    """The stage and the pool that a player has reached."""
    return max(((game.stage, game.pool) for game in tournament.pairings.values() if player in game.pair), default=None)


def open_games(tournament: Tournament) -> list[Pairing]:
    """Those that are being played or are still to come, in their order."""
    withdrawn = withdrawn_by(tournament, tournament.stage)
    return [game for game in tournament.pairings.values() if points(game, withdrawn) is None]


def is_forfeit(game: Pairing, withdrawn: set[PlayerId]) -> bool:
    """Whether one player won it because the other ran out of time or was withdrawn."""
    return game.forfeit or (not game.game_id and standings.WIN in (points(game, withdrawn) or ()))


def overall(tournament: Tournament) -> list[tuple[int, int, int, Line[PlayerId]]]:
    """Everyone once, as rank, stage, pool and line: by the stage that they reached, then by their rank in its pool."""
    last: dict[PlayerId, tuple[int, int, Line[PlayerId]]] = {}
    for stage, pool in all_pools(tournament):
        for line in cross_table(tournament, stage, pool):
            last.setdefault(line.player, (stage, pool, line))
    keys = {player: (-stage, line.withdrawn, line.idle, line.rank) for player, (stage, _, line) in last.items()}
    ordered = sorted(keys.values())
    return [(ordered.index(keys[player]) + 1, *last[player]) for player in sorted(last, key=keys.__getitem__)]
