from dataclasses import replace

from bot.services import players, privacy
from bot.store import people
from bot.values.callers import Caller
from bot.values.rows import Preferences, User

ADA = Caller(User(1, "Ada", "ada"), 1, 1)


async def choose_german(repository):
    await players.prefer(repository, ADA, lambda preferences: replace(preferences, language="de"))


async def test_the_kept_language_follows_a_choice_and_an_erasure(repository):
    assert await repository.languages.of(1) is None
    await choose_german(repository)
    assert await repository.languages.of(1) == "de"
    await privacy.erase(repository, 1)
    assert await repository.languages.of(1) is None


async def test_an_answer_that_a_choice_overtakes_is_not_kept(repository, monkeypatch):
    async def overtaken(*_):
        monkeypatch.undo()
        async with repository.work() as work:
            tx = work.tx
            await people.put_preferences(
                tx, await people.known_or_enrolled(tx, ADA.user, 1), Preferences(language="de")
            )

    monkeypatch.setattr(people, "language", overtaken)
    assert [await repository.languages.of(1) for _ in range(2)] == [None, "de"]
