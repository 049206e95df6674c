"""What becomes of a game when the host goes back to a backup."""

from bot.game import play
from bot.game.table import Table
from bot.values.rows import PostKind, Status


def change_dice(table: Table, secret: bytes) -> None:
    """After a restore: the game may have ended since the backup, and its secret then foretells every roll."""
    game = table.game
    game.secret, game.dice_after = secret, None if game.status is Status.LOBBY else game.version


def restore(table: Table) -> None:
    """The host has gone back to a backup, so the players may remember moves that the game does not."""
    if table.acting and table.replayed:
        table.votes = set()
        play.begin_wait(table)
        table.announce(PostKind.RESTORED, table.people(table.humans(besides=table.game.to_act)))
        table.post_board()
