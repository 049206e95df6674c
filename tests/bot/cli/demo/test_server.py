"""The demo as its page talks to it."""

import aiohttp
import pytest

from bot.cli.demo.server import serving
from bot.cli.demo.world import opened


class Page:
    def __init__(self, session, url):
        self.session, self.url = session, url

    async def get(self, path, member, **query):
        async with self.session.get(self.url + path, params={"member": member, **query}) as response:
            return await response.json()

    async def act(self, member, **action):
        """The refusal, if there is one."""
        async with self.session.post(f"{self.url}act", params={"member": member}, json=action) as response:
            return None if response.ok else await response.text()

    async def slash(self, member, command, **options):
        return await self.act(member, do="slash", command=command, options=options)

    async def tap(self, member, label):
        message = (await self.get("page", member))["messages"][-1]
        control = next(each for row in message["rows"] for each in row if each.get("label") == label)
        assert await self.act(member, do="tap", message=message["id"], control=control["custom_id"]) is None


@pytest.fixture
async def page(tmp_path):
    async with opened(tmp_path / "demo.db") as world, serving(world) as url, aiohttp.ClientSession() as session:
        yield Page(session, url)
        world.env.raise_errors()


async def test_it_answers_on_loopback_and_only_under_its_secret_path(page):
    root = page.url.rsplit("/", 2)[0]
    assert root.startswith("http://127.0.0.1:")
    for url, status in {page.url: 200, f"{root}/": 404, f"{root}/page": 404, f"{page.url}absent.js": 404}.items():
        async with page.session.get(url) as response:
            assert response.status == status


async def test_a_private_reply_is_for_one_member_until_it_is_dismissed(page):
    (tutorial,) = (await page.get("page", "Adelheid"))["messages"]
    assert (await page.get("page", "Pippin"))["messages"] == []
    await page.act("Adelheid", do="dismiss", message=tutorial["id"])
    assert (await page.get("page", "Adelheid"))["messages"] == []


async def test_what_discord_would_not_send_is_refused_with_its_cause(page):
    assert "no command" in await page.slash("Pippin", "carolus-admin settings")
    assert "Adelheid, Pippin, Roland, Berta." in await page.slash("Pippin", "carolus new", invite="Gisela")
    assert "whole number" in await page.slash("Pippin", "carolus new", rounds="few")
    assert "no option" in await page.slash("Pippin", "carolus new", colour="red")
    assert "takes a file" in await page.slash("Pippin", "carolus import", record="game.txt")
    assert "gone" in await page.act("Pippin", do="tap", message="1", control="cm:x")


async def test_days_that_pass_start_a_tournament_whose_players_are_pinged_in_their_threads(page):
    assert await page.slash("Berta", "carolus-admin tournament new", name="Cup", starts="2 days") is None
    for name in ("Adelheid", "Pippin", "Roland"):
        await page.tap(name, "Join")

    async def threads():
        return [place for place in (await page.get("page", "Berta"))["places"] if place["kind"] == "thread"]

    await page.act("Berta", do="day")
    assert await threads() == []
    await page.act("Berta", do="day")
    await page.act("Berta", do="day")
    assert {(thread["unread"], thread["pings"]) for thread in await threads()} == {(True, 0)}
    pinged = {member["name"] for member in (await page.get("page", "Berta"))["members"] if member["pings"]}
    assert pinged == {"Adelheid", "Pippin", "Roland"}


async def test_a_finished_games_thread_is_archived_without_a_warning_and_can_still_be_played_in(tmp_path, caplog):
    async with opened(tmp_path / "demo.db") as world:
        await world.slash(world.visit("Pippin", None), "carolus new", {"thread": "true"})
        (thread,) = world.visit("Pippin", None).place.threads
        roland = world.visit("Roland", str(thread.id))
        await world.slash(roland, "carolus join", {})
        asked = await world.slash(roland, "carolus resign", {})
        await world.tap(roland, asked.response.id, asked.response.components[0]["components"][0]["custom_id"])
        await world.let_pass(2 * 24 * 3600)
        assert "parked" not in caplog.text
        assert world.env.backend.get_channel(thread.id).thread_metadata.archived
        roland = world.visit("Roland", str(thread.id))
        await world.slash(roland, "carolus new", {"computer": "easy"})
        assert (roland.place.id, "Easy computer" in roland.messages()[-1].content) == (thread.id, True)
