"""A short run of ``python -m tests.bench.chaos``."""

from tests.bench import chaos


async def test_no_move_or_ping_is_lost_through_kills_and_faults(tmp_path):
    counts, violations = await chaos.run(tmp_path, kills=4, channels=6, private=2, seed=1, hang_up_every=3)
    assert violations == []
    assert (counts["SIGKILLs"], counts["gateway: reconnect"]) == (4, 1)
    assert counts["pings awaited and received"] + counts["games finished"] >= 6
    assert counts["private games begun"] >= 2
    assert counts["direct messages checked"] >= 10
    assert min(counts["club posts awaited and received"], counts["tournament posts awaited and received"]) >= 3
