"""Opening a lobby."""

import secrets
from dataclasses import dataclass

from bot.store import games, people
from bot.store.rows import Game, GameId, User
from bot.tables import lobby
from bot.tables.hall import Caller, Hall
from bot.tables.refusals import ChannelTakenError, TableError
from bot.tables.table import Table
from rules import HouseRules
from rules.dice import SCHEME, SECRET_BYTES
from rules.notation import write_house_rules
from rules.records import FORMAT
from rules.setups import seating


@dataclass(frozen=True, slots=True)
class Proposal:
    """The game that someone would like to play."""

    players: int = 2
    rules: HouseRules = HouseRules()
    invitees: tuple[User, ...] = ()
    team: int | None = None


def check_proposal(caller: Caller, proposal: Proposal) -> None:
    seats = len(seating(proposal.players).seats)
    invited = [user.discord_id for user in proposal.invitees]
    if caller.user.discord_id in invited:
        raise TableError("You get a seat anyway, so invite only the others.")
    if len(set(invited)) < len(invited):
        raise TableError("The same player is invited twice. Name each one once.")
    if len(invited) >= seats:
        raise TableError(f"A game for {seats} has no room for {len(invited)} invitees and you. Raise `players`.")


async def open_lobby(hall: Hall, caller: Caller, proposal: Proposal) -> Table:
    """Open a lobby in the caller's channel, with the caller seated."""
    check_proposal(caller, proposal)
    async with hall.transaction() as (tx, saved):
        if await games.in_channel(tx, caller.channel_id):
            raise ChannelTakenError
        opener, now = await people.enrol(tx, caller.user, caller.guild_id), hall.clock()
        game = Game(
            id=GameId(secrets.token_hex(6)),
            guild_id=caller.guild_id,
            channel_id=caller.channel_id,
            parent_id=caller.parent_id,
            opener_id=opener.id,
            players=proposal.players,
            rules=write_house_rules(proposal.rules),
            format=FORMAT,
            dice_scheme=SCHEME,
            secret=secrets.token_bytes(SECRET_BYTES),
            opened_at=now,
            waiting_since=now,
        )
        await games.insert(tx, game)
        table = Table(game, [], set(), now, caller=opener)
        async with hall.saving(tx, table, saved):
            lobby.join(table, proposal.team)
            for user in proposal.invitees:
                lobby.keep_seat(table, await people.enrol(tx, user, caller.guild_id))
    return table
