from functools import cache

from tests.bench import waits
from tests.bot import shortcuts


async def test_plans_leave_two_players_at_most_55_percent_of_the_waits(tmp_path, monkeypatch):
    shortcuts.take(monkeypatch)
    monkeypatch.setattr(waits, "decide", cache(waits.decide))  # Each game is played twice.
    without_plans, with_plans = await waits.measure(2, 10, tmp_path / "carolus.db")
    assert with_plans <= 0.55 * without_plans
