"""What happens to a tournament, from its sign-up to its winner. Each function changes it in memory."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace

from bot.features.tournaments.model import pairing, stages
from bot.features.tournaments.model.rows import (
    Entrant,
    Happening,
    HappeningKind,
    Pairing,
    Phase,
    Tournament,
    Trouble,
    Withdrawal,
)
from bot.values.rows import Person, PlayerId

FEWEST, MOST = 3, 128
FORFEITS_TO_WITHDRAW = 2
PINGS_IN_A_POST = 50


def announce(tournament: Tournament, kind: HappeningKind, subject: int = 0) -> None:
    tournament.happenings.append(Happening(kind, tournament.stage, subject))


def enter(tournament: Tournament, person: Person) -> None:
    last = max((entrant.seed for entrant in tournament.entrants.values()), default=0)
    tournament.entrants[person.id] = Entrant(person, last + 1)
    announce(tournament, HappeningKind.SIGN_UP)


def strike_off(tournament: Tournament, player: PlayerId) -> None:
    del tournament.entrants[player]
    announce(tournament, HappeningKind.SIGN_UP)


def start(tournament: Tournament, ratings: Mapping[PlayerId, int]) -> None:
    """Of equal ratings, whoever joined first is seeded higher."""
    if len(tournament.entrants) < FEWEST:
        call_off(tournament, Trouble.TOO_FEW)
        return
    seeds = sorted(tournament.entrants, key=lambda player: -ratings[player])
    tournament.entrants = {p: replace(tournament.entrants[p], seed=seed) for seed, p in enumerate(seeds, 1)}
    tournament.phase = Phase.RUNNING
    announce(tournament, HappeningKind.SIGN_UP)
    _begin_stage(tournament, seeds)


def call_off(tournament: Tournament, why: str) -> None:
    if tournament.phase is Phase.SIGN_UP:
        announce(tournament, HappeningKind.SIGN_UP)
    tournament.phase, tournament.trouble = Phase.CALLED_OFF, why
    _tell_entrants(tournament, HappeningKind.CALLED_OFF)


def set_start(tournament: Tournament, starts_at: float) -> None:
    tournament.starts_at = tournament.due_at = starts_at
    announce(tournament, HappeningKind.SIGN_UP)
    if tournament.entrants:
        _tell_entrants(tournament, HappeningKind.NEW_DATE)


def _tell_entrants(tournament: Tournament, kind: HappeningKind) -> None:
    for reached in range(0, len(stages.still_in(tournament)) or 1, PINGS_IN_A_POST):
        announce(tournament, kind, reached)


def to_be_pinged(tournament: Tournament, reached: int) -> list[PlayerId]:
    """In one of several posts that are for all the entrants."""
    return stages.still_in(tournament)[reached:][:PINGS_IN_A_POST]


def withdraw(tournament: Tournament, player: PlayerId, why: Withdrawal, by: PlayerId | None = None) -> None:
    entrant = tournament.entrants[player]
    tournament.entrants[player] = replace(entrant, withdrawal=why, withdrawn_in=tournament.stage, removed_by=by)
    announce(tournament, HappeningKind.WITHDRAWN, player)


def drop_the_missing(tournament: Tournament) -> None:
    """Those who have left the server, erased their data, or forfeited too often."""
    forfeits = Counter(game.forfeited_by for game in tournament.pairings.values())
    for player in stages.still_in(tournament):
        person = tournament.entrants[player].person
        why = Withdrawal.ERASED if person.user is None else Withdrawal.GONE if person.gone else None
        if why and tournament.phase is Phase.SIGN_UP:
            strike_off(tournament, player)
        elif why or forfeits[player] >= FORFEITS_TO_WITHDRAW:
            withdraw(tournament, player, why or Withdrawal.FORFEITS)


def put(tournament: Tournament, game: Pairing) -> None:
    tournament.pairings[game.number] = game


def note_turn(tournament: Tournament, player: PlayerId) -> None:
    tournament.entrants[player] = replace(tournament.entrants[player], played=True)


def undecided(tournament: Tournament) -> list[Pairing]:
    return [game for game in tournament.pairings.values() if game.points is None]


def move_on(tournament: Tournament, open_pools: set[int]) -> list[Pairing]:
    """Close those of these pools that are played out, and the stage with the last. Returns the games to begin now."""
    stage, withdrawn = tournament.stage, stages.withdrawn_by(tournament, tournament.stage)
    for pool in sorted(open_pools):
        games = stages.games_of(tournament, stage, pool)
        if all(stages.points(game, withdrawn) for game in games):
            for game in games:
                put(tournament, replace(game, points=stages.points(game, withdrawn)))
            if not stages.is_final(tournament, stage):
                announce(tournament, HappeningKind.POOL_OVER, pool)
    if not undecided(tournament):
        _end_stage(tournament)
    live = {game.pair: game for game in undecided(tournament) if not withdrawn & set(game.pair)}
    waiting, under_way = ([pair for pair, game in live.items() if game.begun == begun] for begun in (False, True))
    beginning = [replace(live[pair], begun=True) for pair in pairing.startable(waiting, under_way, tournament.at_once)]
    for game in beginning:
        put(tournament, game)
    return beginning


def _end_stage(tournament: Tournament) -> None:
    advancing = set(stages.firsts(tournament, tournament.stage))
    if stages.is_final(tournament, tournament.stage) or len(advancing) < 2:
        tournament.phase, tournament.trouble = Phase.OVER, None
        announce(tournament, HappeningKind.OVER)
    else:
        _begin_stage(tournament, [player for player in tournament.entrants if player in advancing])


def _begin_stage(tournament: Tournament, seeds: Sequence[PlayerId]) -> None:
    pools = pairing.pools(seeds, tournament.pool_size, len(stages.pools_of(tournament, tournament.stage)))
    tournament.stage += 1
    for pool, members in enumerate(pools):
        for pair in pairing.round_robin(members):
            put(tournament, Pairing(len(tournament.pairings) + 1, tournament.stage, pool, pair))
    announce(tournament, HappeningKind.STAGE)
