"""A position as plain data, for ``carolus replay --json``."""

from rules.pieces import CLANS, Paladins
from rules.state import State


def summary(state: State) -> dict[str, object]:
    """The position with the keys that docs/developers/records.md lists, ready for ``json.dumps``."""
    return {
        "round": state.round,
        "phase": state.phase.value,
        "to_act": state.to_act,
        "emperor": state.ahead(0).tiles,
        "territories": [
            {"tiles": t.tiles, "owner": t.owner, "paladins": _counts(t.paladins)} for t in state.territories
        ],
        "clans": {str(clan): state.control[clan] for clan in CLANS},
        "supply": _counts(state.supply),
        "castles_left": {side.value: state.castles_left(side) for side in state.seating.sides},
        "players": [
            {
                "seat": player.seat,
                "side": player.side,
                "court": _counts(player.court),
                "reserve": _counts(player.reserve),
                "crowns": player.crowns,
                "discs": list(player.discs),
                "laid": player.laid,
            }
            for player in state.players
        ],
        "result": state.result and {"reason": state.result.reason, "winners": list(state.result.winners)},
    }


def _counts(paladins: Paladins) -> dict[str, int]:
    return {str(clan): paladins[clan] for clan in CLANS}
