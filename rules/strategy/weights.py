"""What the evaluation weighs. The values are in ``fitted``."""

from typing import NamedTuple


class ClanWeights(NamedTuple):
    """How a seat's claim to a clan is counted, in paladins at court, and how claims become shares of control."""

    holding: float
    reserve: float
    """Each paladin in reserve, up to a turn's worth."""
    reserve_beyond: float
    reserve_first: float
    """Extra for each, when the seat has the next turn."""
    reserve_favoured: float
    """Extra for each, when the seat could have the next turn by laying its lowest disc."""
    unrolled: float
    """Dice that are still to come."""
    sharp_soon: float
    """How steeply claims decide control over the next turns."""
    sharp_later: float
    """How steeply they decide it in the long run."""
    mix: float
    """The part that the long run plays in territories."""


class BoardWeights(NamedTuple):
    """How territories, clans and discs add up to a side's score, in log odds."""

    noise: float
    """The logarithm of the variance of any territory's margin; the next two scale the part its paladins add."""
    doubt: float
    doubt_floor: float
    defence: float
    """What holding a territory adds to the owner's strength."""
    defence_castle: float
    open_near: float
    """The worth of the chance to win an empty tile: within five steps, within nine, and beyond."""
    open_middle: float
    open_far: float
    owned_near: float
    """The same, for each castle of an owned territory."""
    owned_middle: float
    owned_far: float
    prospects_late: float
    """Weights named ``late`` grow with the leader's castles; ``last`` as the last round nears."""
    prospects_last: float
    push: float
    """The log odds that the attacker's own turn adds to taking a territory in reach."""
    takeover: float
    """What a castle taken from a rival is worth as a threat, beside 1 for an empty tile."""
    decisive: float
    """What a threat gains if it would build the side's last castle."""
    threat: float
    threat_first: float
    threat_favoured: float
    castle: float
    castle_squared: float
    castle_small_ring: float
    castle_last: float
    territory: float
    """Each separate territory that the side owns."""
    clan: float
    clan_late: float
    clan_last: float
    turn_due: float
    """Each turn that the side has still to take in this round."""
    favoured: float
    reach: float
    """Each step of a disc that is laid and not yet used."""
    hand: float
    """Each step of the discs in hand; the next two are for the lowest and the highest."""
    hand_lowest: float
    hand_highest: float


class Weights(NamedTuple):
    clans: ClanWeights
    board: BoardWeights
