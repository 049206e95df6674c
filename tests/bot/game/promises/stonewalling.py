"""Whatever one player does or omits, the others can bring the game to its end in bounded time.

The stonewaller never moves, and hinders the others in one of ``WAYS``. A second player may be simply absent. The others
do only what any player can: they move, claim, agree and resume.
"""

from bot.game import seats
from bot.game.access import Access
from bot.game.clocks import absences, deadlines
from bot.game.refusals import TableError
from bot.game.voting.questions import Question, agreed, open_questions
from bot.values.rows import Motion, Status
from tests.bot.game.promises.referee import EXCUSED, hold, holder
from tests.bot.game.promises.stopwatch import DAY, LONGEST_SPARING

WAYS = ("silent", "refuses", "waits", "hides", "timed out", "away", "leaves and returns", "erases and returns")


def overcome(evening, stonewaller, way, absentee):
    """Returns what to count."""
    venue = evening.venue
    others = [player for player in evening.seated() if player != stonewaller]
    willing = others[1:] if absentee and len(others) > 1 else others
    if not willing:
        return None
    venue.slow = venue.shut = False
    evening.referee.never_found()
    for player in willing:
        evening.set_access(player, Access.SEES)
        evening.set_time_out(player, 0)
        venue.look_at(player)
    if evening.table.game.parked and evening.table.acting and not venue.store.outbox:
        venue.change(lambda table: table.post_board())
    evening.settle()
    latest = venue.now + (1 + len(others) - len(willing)) * _most_for_one_seat(evening.pace)
    while evening.table.game.status is not Status.OVER:
        hold(4, venue.now <= latest, f"a player who {way} has blocked the game")
        if stonewaller in evening.seated() and evening.table.acting:
            _hinder(evening, stonewaller, way)
            evening.settle()
        if not _press_on(evening, willing):
            venue.wait(DAY)
    return f"overcome: {way}"


def _most_for_one_seat(pace):
    """Two years' time away and the excuses; then a move, a wait for it and two questions, each noticed a day late."""
    return 2 * absences.DAYS_A_YEAR * DAY + EXCUSED + 4 * ((pace or 7 * DAY) + LONGEST_SPARING + DAY)


def _hinder(evening, player, way):
    table, venue = evening.table, evening.venue
    seat = venue.load(player).own_chair.seat
    if way == "refuses":
        for question in open_questions(table):
            evening.decline(player, question)
    elif way == "waits":
        evening.grant_time(player)
    elif way == "hides":
        evening.set_access(player, Access.SHUT_OUT)
    elif way == "timed out":
        evening.set_time_out(player, 28 * DAY)
    elif way == "away":
        try:
            evening.prefer(player, absences.away(table.person(player).preferences, venue.now, venue.now + 2 * DAY))
        except TableError:
            return
    elif way == "leaves and returns" and evening.act(player, seats.give_up_seat):
        evening.settle()
        evening.act(player, lambda table: seats.take(table, seat))
    elif way == "erases and returns" and (deadlines.has_run_out(table) or seat != table.game.to_act):
        evening.erase_player(player)
        evening.settle()
        evening.ask_for_seat(seat, evening.stranger(), admitter=None)


def _press_on(evening, willing):
    """False if all that the others can do is wait."""
    table = evening.table
    if table.game.status is Status.DORMANT:
        brought = evening.bring(willing[0], elsewhere=True)
        evening.settle()
        return brought
    if table.game.status is Status.OVER:
        return True
    if holder(table, table.game.to_act) in willing:
        evening.play(1)
        return True
    if not seats.absence(table, table.game.to_act):
        return False
    claim = Question(Motion.CLAIM, table.game.to_act)
    for player in willing:
        if evening.table.game.version == table.game.version and _seat(table, player) not in agreed(table, claim):
            evening.vote(player, claim)
    return evening.table.game.version != table.game.version


def _seat(table, player):
    return next(chair.seat for chair in table.chairs if holder(table, chair.seat) == player)
