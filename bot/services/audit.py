"""``carolus check``: whether what is stored agrees with itself."""

from bot.services.repository import Repository
from bot.values.rows import GameId, Status
from rules.notation import write_result


async def fault(repository: Repository, game_id: GameId) -> str | None:
    """What is wrong with a game, if anything. Each game is read on its own, so that a running bot is not held up."""
    table = await repository.look(None, game_id)
    if table.game.status in (Status.LOBBY, Status.CANCELLED):
        return None
    if table.replayed is None:
        return "its log does not replay"
    state = table.state
    if (state.to_act, state.result and write_result(state.result)) != (table.game.to_act, table.game.result):
        return "its row disagrees with its log"
    if [chair.seat for chair in table.chairs] != list(table.seating.seats):
        return "it lacks a seat"
    for step in table.history.steps:
        if step.play and step.play.roll and table.dice_cover(step.entry):
            before = table.history.state_at(step.entry.seq - 1)
            if step.play.roll != table.dice.roll(before, step.play.move):
                return f"the roll of entry {step.entry.seq} is not the one that its secret gives"
    return None
