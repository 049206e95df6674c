from bot.limits import Limits
from bot.ui.interaction.throttle import Throttle
from bot.values.callers import Caller
from bot.values.rows import User
from render.words.language import ENGLISH


def test_a_clock_that_is_set_back_lengthens_no_minute():
    now, caller = 10_000.0, Caller(User(1, "", ""), 99, 1)
    throttle = Throttle(Limits(commands_per_server=2), lambda: now)
    assert throttle.refusal(caller, ENGLISH) is None
    now -= 3600
    assert throttle.refusal(caller, ENGLISH) is None
    assert "Try again in 60 s" in throttle.refusal(caller, ENGLISH)
    now += 61
    assert throttle.refusal(caller, ENGLISH) is None


async def test_no_more_are_taken_on_than_memory_allows(monkeypatch):
    monkeypatch.setattr("bot.ui.interaction.throttle.MOST_UNDER_WAY", 2)
    throttle, (first, second, third) = (
        Throttle(Limits(), lambda: 1.0),
        (Caller(User(n, "", ""), n, n) for n in (1, 2, 3)),
    )
    async with throttle.turn(first):
        async with throttle.turn(second):
            assert "Try again in a minute" in throttle.refusal(third, ENGLISH)
        assert throttle.refusal(third, ENGLISH) is None
