"""Making a given move by taps alone."""

from rules import LayDisc, NameCrowns
from tests.bot.club import labels


async def tap_paladins(club, member, panel, state, placements):
    """Returns the panel, and how many interactions it took."""
    taps = 0
    for placement in sorted(placements, key=lambda p: state.territory(p.tile).tiles if p.tile else ""):
        territory = placement.tile and state.territory(placement.tile)
        label = f"{str(placement.clan).title()} → {territory.label if territory else 'court'}"
        if not any(each.partition(" (")[0] == label for each in labels(panel)):
            panel, taps = await club.pick(member, panel, territory.tiles[0]), taps + 1
        panel, taps = await club.tap(member, panel, label), taps + 1
    return panel, taps


async def tap_move(club, message, move):
    """Start from a message that offers the move. Returns the last reply, and how many interactions it took."""
    member, state = await club.actor(), await club.state()
    if isinstance(move, LayDisc):
        return await club.tap(member, message, f"Disc {move.number}"), 1
    if isinstance(move, NameCrowns):
        for clan in move.clans:
            message = await club.tap(member, message, str(clan).title())
        return message, len(move.clans)
    closed = "Play turn" in labels(message)
    panel = await club.tap(member, message, "Play turn") if closed else message
    reply, taps = await _tap_turn(club, member, panel, state, move, "Confirm")
    return reply, taps + closed


async def tap_turn(club, member, panel, state, turn, confirm):
    """On an open panel, whose last button has the label ``confirm``."""
    return (await _tap_turn(club, member, panel, state, turn, confirm))[0]


async def _tap_turn(club, member, panel, state, turn, confirm):
    panel, taps = await tap_paladins(club, member, panel, state, turn.placements)
    if confirm not in labels(panel):
        panel, taps = await club.tap(member, panel, f"{turn.steps} →"), taps + 1
    return await club.tap(member, panel, confirm), taps + 1
