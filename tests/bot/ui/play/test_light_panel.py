"""What a tap costs: its requests and its uploads."""

import asyncio
from types import SimpleNamespace

import pytest

from bot.ui.interaction.edits import Edits
from bot.ui.messages.screens import Attachment, Screen
from rules import Phase
from rules.turns import reach
from tests.bot.club import labels


@pytest.fixture
async def panel(club):
    await club.begin()
    await club.play_until(lambda state: state.phase is Phase.TURN and len(reach(state)) > 1)
    club.mover = await club.actor()
    return await club.tap(club.mover, await club.say(club.mover, "board"), "Play turn")


async def cost(club, tapping):
    """The reply, and the requests and uploads that it took."""
    before, drawn = len(club.env.http_requests), len(club.drawn)
    reply = await tapping
    return reply, (len(club.env.http_requests) - before, len(club.drawn) - drawn)


def banner(message):
    (picture,) = message.attachments
    return picture.description.partition(".")[0]


async def test_paladins_to_court_upload_nothing_and_stay_under_a_picture_that_says_it_is_earlier(club, panel):
    for _ in range(3):
        panel, paid = await cost(club, club.tap(club.mover, panel, labels(panel)[0]))
        assert (paid, banner(panel)) == ((2, 0), "Before your turn")
        assert "You send" in panel.content
    panel, paid = await cost(club, club.tap(club.mover, panel, "1 →"))
    assert (paid, banner(panel)) == ((2, 1), "Preview: not played yet")
    panel, paid = await cost(club, club.tap(club.mover, panel, "Undo"))
    assert (paid, banner(panel)) == ((2, 1), "Before your turn")


async def test_the_picture_follows_a_paladin_to_the_land_and_any_draft_on_request(club, panel):
    panel, paid = await cost(club, club.pick(club.mover, panel, "C"))
    assert paid == (2, 0)
    panel = await club.tap(club.mover, panel, next(label for label in labels(panel) if label.endswith("→ C")))
    assert (banner(panel), "Show draft" in labels(panel)) == ("Draft: not played yet", False)
    panel = await club.tap(club.mover, panel, "Start over")
    panel = await club.tap(club.mover, await club.tap(club.mover, panel, labels(panel)[0]), "Show draft")
    panel, paid = await cost(club, club.tap(club.mover, panel, labels(panel)[0]))
    assert (paid, banner(panel)) == ((2, 1), "Draft: not played yet")


async def test_a_picture_stays_only_if_the_tapped_message_and_the_last_edit_both_have_it():
    edits = Edits()

    async def stays(tapped, wanted, lasting=True):
        message = SimpleNamespace(id=1, attachments=[SimpleNamespace(filename=tapped)])
        async with edits.of(message, Screen("", attachments=[Attachment(wanted, bytes, "", lasting=lasting)])) as kept:
            return kept

    assert await stays("before", "before")
    assert not await stays("before", "preview")
    assert not await stays("before", "before"), "a quick second tap, on the message as it was before the preview"
    assert not await stays("preview", "before"), "that upload failed"
    assert not await stays("before", "before", lasting=False)


async def test_a_picture_is_not_drawn_until_it_has_a_place_to_be_uploaded(club, panel):
    uploading, drawn = club.bot.media.uploading, len(club.drawn)
    while not uploading.locked():
        await uploading.acquire()
    panel = await club.tap(club.mover, panel, labels(panel)[0])  # It needs no upload, so it does not wait.
    waited = []

    def make_room():
        waited.append(len(club.drawn) == drawn)
        uploading.release()

    acquire = uploading.acquire
    uploading.acquire = lambda: (asyncio.get_running_loop().call_soon(make_room), acquire())[1]
    panel = await club.tap(club.mover, panel, "Show draft")
    assert (waited, banner(panel)) == ([True], "Draft: not played yet")
