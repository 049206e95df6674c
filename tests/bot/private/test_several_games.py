"""Which game a typed command means."""

import re

from rules import Phase
from tests.bot.club import labels


async def two_waiting(circle):
    """Two games of the same players, in both of which Fay is to lay the first disc."""
    games = []
    while len(games) < 2:
        game = await circle.open(circle.fay, circle.hal)
        if await circle.actor(game) is circle.fay and (await circle.table(game)).state.phase is Phase.DISC:
            games.append(game)
        else:
            await circle.club.confirm(circle.hal, "resign", game=game)
    return games


def button_for(question, game):
    return next(label for label in labels(question) if f"#{game[:4]}" in label)


async def versions(circle, games):
    return [(await circle.table(game)).game.version for game in games]


async def test_it_asks_and_plays_what_was_typed_and_then_only_one_game_fits(club, circle):
    first, second = games = await two_waiting(circle)
    question = await club.say(circle.fay, "disc", number=3)
    assert sorted(label[4:] for label in labels(question)) == sorted(f"#{game[:4]} Fay v Hal" for game in games)
    for number, label in enumerate(labels(question), 1):
        assert label.startswith(f"{number} · ")
        assert re.search(rf"{number} · You v Hal · .?{label[4:9]}.* castles 0–0", question.content)
    assert await versions(circle, games) == [0, 0]
    reply = await club.tap(circle.fay, question, button_for(question, second))
    assert (await versions(circle, games), f"#{second[:4]}" in reply.content) == ([0, 1], True)
    assert len(await circle.fay.autocomplete("carolus disc", "number", "")) == 5
    assert f"#{first[:4]}" in (await club.say(circle.fay, "disc", number=2)).content
    assert "None of your private games" in (await club.say(circle.fay, "disc", number=1)).content


async def test_the_option_takes_a_tag_and_an_old_question_plays_nothing(club, circle):
    first, _ = games = await two_waiting(circle)
    question = await club.say(circle.fay, "disc", number=3)
    await club.say(circle.fay, "disc", number=4, game=f"#{first[:4]}")
    assert "already done" in (await club.tap(circle.fay, question, button_for(question, first))).content
    assert await versions(circle, games) == [1, 0]


async def test_what_is_too_long_for_a_button_is_referred_to_the_option(club, circle):
    await two_waiting(circle)
    assert "`game` option" in (await club.say(circle.fay, "plan", discs="if 1 then 2, " * 6 + "else 3")).content


async def test_in_a_channel_it_means_that_channels_game_unless_the_option_names_another(club, circle):
    await club.begin()
    member = await club.actor()
    user, dm = await club.in_dm(member)
    await club.say(user, "new", computer="easy")
    private = (await club.table(dm)).game
    await club.say(member, "disc", number=3)
    assert ((await club.table()).game.version, (await club.table(dm)).game.version) == (1, private.version)
    assert f"#{private.id[:4]}" in (await club.say(member, "board", game=private.id)).content
    assert "#" not in (await club.say(user, "board", game=(await club.table()).game.id)).content.replace("-#", "")
