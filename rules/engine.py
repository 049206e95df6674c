"""The course of a game: set-up, discs, turns, dice and crowns."""

from collections.abc import Container, Iterable, Iterator
from dataclasses import replace
from itertools import combinations_with_replacement
from typing import assert_never

from rules.events import ClanExhausted, CrownsNamed, DiceRolled, DiscLaid, Event, RoundBegan
from rules.moves import LayDisc, Move, NameCrowns, Placement, Turn
from rules.pieces import CLANS, CROWN, DISCS, PALADINS_PER_CLAN, TILES, Clan, Face, Paladins, Roll, Seat, Tile
from rules.refusals import Illegal, IllegalMoveError
from rules.setups import BOARD_PALADINS, Setup, seating
from rules.state import Phase, Player, State, Territory
from rules.turns import Outcome, check_placements, reach, until_roll
from rules.wording import Phrase, listed, phrase, plural_phrase

PHASE_OF: dict[type[Move], Phase] = {LayDisc: Phase.DISC, Turn: Phase.TURN, NameCrowns: Phase.CROWNS}


def start(setup: Setup) -> State:
    """The position before the first move."""
    table = seating(setup.players)
    state = State(
        rules=setup.rules,
        territories=tuple(Territory(tile, Paladins.of([clan])) for tile, clan in zip(TILES, setup.board, strict=True)),
        emperor=setup.emperor,
        players=tuple(Player(seat, table.side(seat), Paladins(), Paladins(), 0, DISCS) for seat in table.seats),
        control=(None,) * len(CLANS),
        supply=Paladins(tuple(PALADINS_PER_CLAN - BOARD_PALADINS.count(clan) for clan in CLANS)),
        round=1,
        order=table.seats,
    )
    for seat, roll in zip(table.seats, setup.deal, strict=True):
        state = _take(state, seat, roll).state
    return state


def apply(state: State, move: Move, roll: Roll = ()) -> Outcome:
    """Play a move, or raise ``IllegalMoveError``. ``roll`` must hold ``dice_needed(state, move)`` dice."""
    check_due(state, move.seat, PHASE_OF[type(move)])
    match move:
        case LayDisc():
            _check_roll(roll, 0)
            return _lay(state, move)
        case NameCrowns():
            _check_roll(roll, 0)
            return _name(state, move)
        case Turn():
            return _play_turn(state, move, roll)
        case _:
            assert_never(move)


def dice_needed(state: State, move: Move) -> int:
    """How many dice follow this move: none unless it is a turn that the game outlasts. Refuses as ``apply`` does."""
    if not isinstance(move, Turn):
        apply(state, move)
        return 0
    check_due(state, move.seat, Phase.TURN)
    return 0 if until_roll(state, move).state.result else state.seating.per_turn


def duty(state: State) -> Phrase:
    """What the player to act must do, to follow "must": ``name 2 crowns``."""
    if state.actor.crowns:
        return plural_phrase("name {n} crown", "name {n} crowns", state.actor.crowns)
    return phrase("lay a disc") if state.laying else phrase("take a turn")


def check_due(state: State, seat: Seat, phase: Phase) -> None:
    """Refuse unless this seat is to make this kind of decision now."""
    if seat != state.actor.seat:
        why = phrase("Seat {due} is to {duty}, not seat {seat}.", due=state.to_act, duty=duty(state), seat=seat)
        raise IllegalMoveError(Illegal.WRONG_SEAT, why)
    if phase is not state.phase:
        raise IllegalMoveError(Illegal.WRONG_PHASE, phrase("Seat {seat} must {duty} now.", seat=seat, duty=duty(state)))


def layable(hand: tuple[int, ...], laid: Container[int | None]) -> tuple[int, ...]:
    """The discs of a hand that may follow those laid this round: no repeat, unless it holds no other."""
    return tuple(disc for disc in hand if disc not in laid) or hand


def legal_discs(state: State) -> tuple[int, ...]:
    return layable(state.actor.discs, {player.laid for player in state.players})


def next_hand(state: State, seat: Seat) -> tuple[int, ...]:
    """The discs that a seat will hold when it next lays one."""
    return state.player(seat).discs or DISCS


def next_disc_round(state: State, seat: Seat) -> int | None:
    """The round in which a seat lays its next disc, if the game can last that long."""
    round_ = state.round if state.player(seat).laid is None else state.round + 1
    return round_ if round_ <= state.rules.rounds and not state.result else None


def legal_moves(state: State) -> Iterator[Move]:
    """Every distinct move of the player to act. Turns run to many thousands, so they come lazily."""
    if state.result:
        return
    seat = state.actor.seat
    if state.phase is Phase.CROWNS:
        yield from (NameCrowns(seat, clans) for clans in combinations_with_replacement(CLANS, state.actor.crowns))
    elif state.phase is Phase.DISC:
        yield from (LayDisc(seat, number) for number in legal_discs(state))
    else:
        tiles = (None, *(Tile(territory.tiles[0]) for territory in state.territories))
        for places in [(tile,) for tile in tiles] if state.rules.no_split else [tiles]:
            choices = [Placement(clan, tile) for tile in places for clan, _ in state.actor.reserve.items()]
            for placements in combinations_with_replacement(choices, state.seating.per_turn):
                if may_place(state, placements):
                    yield from (Turn(seat, placements, steps) for steps in reach(state))


def may_place(state: State, placements: tuple[Placement, ...]) -> bool:
    """Whether a turn may begin with these placements."""
    try:
        check_placements(state, placements, partial=True)
    except IllegalMoveError:
        return False
    return True


def forced_move(state: State) -> LayDisc | None:
    """The disc that must be laid now, if there is no other."""
    if state.phase is Phase.DISC and len(discs := legal_discs(state)) == 1:
        return LayDisc(state.actor.seat, discs[0])
    return None


def _check_roll(roll: Roll, due: int) -> None:
    if len(roll) == due:
        return
    if not due:
        why = phrase("No dice are rolled after this move, but the roll has {given}.", given=len(roll))
    elif roll:
        why = phrase("{due} dice are rolled after this turn, but the roll has {given}.", due=due, given=len(roll))
    else:
        why = phrase("{due} dice are rolled after this turn, but the roll has none.", due=due)
    raise IllegalMoveError(Illegal.DICE_COUNT, why)


def _check_disc(state: State, disc: int) -> None:
    if disc in legal_discs(state):
        return
    legal = listed(legal_discs(state), "or")
    if disc in state.actor.discs:
        why = phrase("A {disc} has already been laid this round. Lay {legal}.", disc=disc, legal=legal)
        raise IllegalMoveError(Illegal.DISC_TAKEN, why)
    if disc in DISCS:
        why = phrase("Disc {disc} has been played and is not back in hand. Lay {legal}.", disc=disc, legal=legal)
    else:
        why = phrase("Disc {disc} does not exist. Lay {legal}.", disc=disc, legal=legal)
    raise IllegalMoveError(Illegal.DISC_NOT_IN_HAND, why)


def _lay(state: State, move: LayDisc) -> Outcome:
    _check_disc(state, move.number)
    player = state.actor
    hand = tuple(disc for disc in player.discs if disc != move.number)
    laid = state.with_player(replace(player, discs=hand, laid=move.number))
    events = (DiscLaid(move.seat, move.number, forced=len(legal_discs(state)) == 1, kept=hand),)
    if laid.laying:
        return Outcome(replace(laid, done=laid.done + 1), events)
    # The sort is stable, so of equal discs the one laid first is the lower.
    order = sorted(laid.order, key=lambda seat: laid.player(seat).laid or 0)
    return Outcome(replace(laid, order=tuple(order), done=0), events)


def _name(state: State, move: NameCrowns) -> Outcome:
    player = state.actor
    if len(move.clans) != player.crowns:
        why = plural_phrase(
            "Name one clan for each crown: {n} crown, not {given}.",
            "Name one clan for each crown: {n} crowns, not {given}.",
            player.crowns,
            given=len(move.clans),
        )
        raise IllegalMoveError(Illegal.CROWN_COUNT, why)
    state, taken = _take(state.with_player(replace(player, crowns=0)), move.seat, move.clans)
    events = (CrownsNamed(move.seat, move.clans), *taken)
    return Outcome(state, events) if state.laying else _pass_on(state, events)


def _play_turn(state: State, turn: Turn, roll: Roll) -> Outcome:
    state, events = until_roll(state, turn)
    _check_roll(roll, 0 if state.result else state.seating.per_turn)
    if state.result:
        return Outcome(state, events)
    state, taken = _take(state, turn.seat, roll)
    events = (*events, DiceRolled(turn.seat, roll), *taken)
    return Outcome(state, events) if state.actor.crowns else _pass_on(state, events)


def _pass_on(state: State, events: tuple[Event, ...]) -> Outcome:
    """After a whole turn: the next player's, or a new round."""
    if state.done + 1 < len(state.order):
        return Outcome(replace(state, done=state.done + 1), events)
    players = tuple(replace(player, discs=next_hand(state, player.seat), laid=None) for player in state.players)
    began = RoundBegan(state.round + 1, discs_returned=not state.actor.discs)
    return Outcome(replace(state, players=players, round=began.round, done=0), (*events, began))


def _take(state: State, seat: Seat, faces: Iterable[Face]) -> Outcome:
    """Take paladins into a reserve one at a time, and note the crowns."""
    players, supply = list(state.players), list(state.supply.counts)
    reserve, crowns = list(state.player(seat).reserve.counts), state.player(seat).crowns
    events: list[Event] = []
    for face in faces:
        if face is CROWN:
            crowns += 1
            continue
        clan: Clan = face
        if not supply[clan]:
            returned = all(player.court[clan] for player in players)
            events.append(ClanExhausted(clan, spare=not returned))
            if returned:
                players = [replace(player, court=player.court.plus(clan, -1)) for player in players]
            supply[clan] += len(players) if returned else 1
        supply[clan] -= 1
        reserve[clan] += 1
    players[seat - 1] = replace(players[seat - 1], reserve=Paladins(tuple(reserve)), crowns=crowns)
    return Outcome(replace(state, players=tuple(players), supply=Paladins(tuple(supply))), tuple(events))
