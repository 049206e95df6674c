import pytest

from bot.ui.messages.screens import MAX_TEXT
from bot.ui.wording.command_mentions import tappable
from bot.ui.wording.markup import plain

IDS = {"carolus board": 7, "carolus me away": 7, "carolus-admin move": 8}


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("`/carolus board` or `/carolus-admin move`.", "</carolus board:7> or </carolus-admin move:8>."),
        ("`/carolus me away until: 3 jan`", "</carolus me away:7> `until: 3 jan`"),
        ("`/carolus me`, `/carolus dance`, `carolus verify`, `board`", None),
        (plain("`/carolus board`"), None),
    ],
)
def test_only_a_whole_command_that_the_bot_names_becomes_a_mention(text, shown):
    assert tappable(text, IDS) == (shown or text)


def test_mentions_never_cut_a_reply_short():
    text = "`/carolus board` `/carolus board`".ljust(MAX_TEXT - 3, ".")
    shown = tappable(text, IDS)
    assert (shown[:35], len(shown)) == ("</carolus board:7> `/carolus board`", MAX_TEXT - 1)


async def test_a_reply_has_discords_id_also_after_a_start_without_a_sync(club):
    (top,) = (command for command in await club.bot.tree.fetch_commands() if command.name == "carolus")
    for _ in range(2):
        assert f"</carolus new:{top.id}>" in (await club.say(club.ada, "board")).content
        await club.restart()
    assert sum(r.method == "PUT" and r.path.endswith("/commands") for r in club.env.http_requests) == 1
