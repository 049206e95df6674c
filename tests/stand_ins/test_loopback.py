"""What the loopback server knows of user installs and direct messages, asked without the bot."""

import asyncio
import json

import aiohttp
import pytest

from tests.loopback_discord import EPHEMERAL, Allowance, LoopbackDiscord, NotOfferedError
from tests.loopback_discord.aim import API

COMMANDS = [
    {"name": "anywhere", "contexts": [0, 1, 2], "integration_types": [0, 1]},
    {"name": "club", "contexts": [0, 1], "integration_types": [0, 1]},
    {"name": "admin", "contexts": [0], "integration_types": [0]},
]


class Client:
    def __init__(self, server, session, socket):
        self.server, self.session, self.socket = server, session, socket

    async def ask(self, method, path, body=None):
        async with self.session.request(method, self.server.url + API + path, json=body) as response:
            return await response.json() if response.status != 204 else {}

    async def code(self, method, path, body=None):
        return (await self.ask(method, path, body)).get("code")

    async def post(self, channel):
        return await self.code("POST", f"/channels/{channel}/messages", {"content": "hello"})

    async def follow_up(self, event):
        self.server.limits.forget()
        return await self.code("POST", f"/webhooks/1/{event['token']}", {"content": "more"})

    async def answer(self, doing):
        """The interaction as the bot gets it, and the public reply that it asks for."""
        task = asyncio.ensure_future(doing)
        while (frame := await self.socket.receive_json(timeout=10)).get("t") != "INTERACTION_CREATE":
            pass
        event = frame["d"]
        await self.ask("POST", f"/interactions/1/{event['token']}/callback", {"type": 4, "data": {"content": "hi"}})
        return event, (await task).message


@pytest.fixture
async def server():
    async with LoopbackDiscord() as server:
        yield server


@pytest.fixture
async def client(server):
    async with aiohttp.ClientSession() as session, session.ws_connect(f"{server.url}/gateway") as socket:
        await socket.send_json({"op": 2, "d": {}})
        await server.wait_ready()
        client = Client(server, session, socket)
        await client.ask("PUT", "/applications/1/commands", COMMANDS)
        server.stranger("fay", locale="de"), server.stranger("gus")
        server.install("fay", "bob")
        yield client


async def test_an_interaction_says_where_it_comes_from_and_through_which_installs(server, client):
    fay, bob, home = server.user_id("fay"), server.user_id("bob"), server.channel_ids[0]
    for name, channel, context, kind, owners in [
        ("alice", home, 0, 0, {"0": server.guild_id}),
        ("bob", home, 0, 0, {"0": server.guild_id, "1": bob}),
        ("bob", server.dm_id(bob), 1, 1, {"0": "0", "1": bob}),
        ("fay", server.dm_id(fay), 1, 1, {"1": fay}),
        ("fay", server.conversation("fay", "gus"), 2, 1, {"1": fay}),
        ("fay", server.conversation("fay", "gus", "bob"), 2, 3, {"1": fay}),
        ("fay", server.foreign_channel("fay", "gus"), 0, 0, {"1": fay}),
    ]:
        event, _ = await client.answer(server.slash(channel, "anywhere", as_user=name))
        assert (event["context"], event["channel"]["type"]) == (context, kind)
        assert event["authorizing_integration_owners"] == owners
        assert ("member" in event, "guild_id" in event, "user" in event) == (context == 0, context == 0, context != 0)
        assert event["locale"] == ("de" if name == "fay" else "en-US")


async def test_a_command_is_offered_only_in_its_contexts_and_through_its_installs(server, client):
    chat, foreign = server.conversation("fay", "gus", "alice"), server.foreign_channel("fay")
    for name, channel, command in [
        ("gus", chat, "anywhere"),
        ("alice", chat, "anywhere"),
        ("bob", chat, "anywhere"),
        ("fay", chat, "club"),
        ("fay", foreign, "admin"),
        ("fay", server.channel_ids[0], "anywhere"),
        ("gus", server.dm_id(server.user_id("gus")), "anywhere"),
        ("bob", server.dm_id(server.user_id("bob")), "admin"),
    ]:
        with pytest.raises(NotOfferedError):
            await server.slash(channel, command, as_user=name)


async def test_anyone_who_sees_a_reply_can_tap_it_but_only_a_token_writes_there(server, client):
    for channel in server.conversation("fay", "gus"), server.foreign_channel("fay", "gus"):
        event, message = await client.answer(server.slash(channel, "anywhere", as_user="fay"))
        tap, _ = await client.answer(server.click(message, "join", as_user="gus"))
        assert tap["authorizing_integration_owners"] == {"1": server.user_id("fay")}
        assert len(server.history(channel)) == 2
        assert await client.post(channel) == 50001
        assert await client.code("PATCH", f"/channels/{channel}/messages/{message['id']}", {}) == 50001
        original = f"/webhooks/1/{event['token']}/messages/@original"
        assert await client.code("PATCH", original, {"content": "new"}) is None
    assert await client.code("GET", f"/guilds/{event['guild_id']}") == 10004
    server.token_seconds = 0
    assert await client.code("PATCH", original, {"content": "late"}) == 50027
    assert message["content"] == "new"


async def test_a_user_install_alone_has_five_follow_ups(server, client):
    alone, _ = await client.answer(server.slash(server.conversation("bob", "gus"), "anywhere", as_user="bob"))
    assert [await client.follow_up(alone) for _ in range(6)] == [None] * 5 + [40094]
    both, _ = await client.answer(server.slash(server.channel_ids[0], "anywhere", as_user="bob"))
    assert [await client.follow_up(both) for _ in range(6)] == [None] * 6


async def test_without_use_external_apps_every_reply_is_private(server, client):
    channel = server.foreign_channel("fay", "gus", external_apps=False)
    event, message = await client.answer(server.slash(channel, "anywhere", as_user="fay"))
    assert await client.follow_up(event) is None
    assert message["flags"] & EPHEMERAL
    assert server.history(channel) == []
    with pytest.raises(NotOfferedError):
        await server.click(message, "join", as_user="gus")


async def test_who_takes_direct_messages(server, client):
    dms = [server.dm_id(server.user_id(name)) for name in ("alice", "fay", "gus")]
    assert [await client.post(dm) for dm in dms] == [None, None, 50278]
    server.closed_dms |= {server.user_id("alice"), server.user_id("fay")}
    assert [await client.post(dm) for dm in dms] == [50007, 50007, 50278]
    server.installs_open_dms = False
    assert await client.post(dms[1]) == 50278


async def test_direct_messages_can_be_opened_too_fast(server, client):
    server.limits.dm_openings = Allowance(2, 3600)
    opening = "POST", "/users/@me/channels", {"recipient_id": server.user_id("fay")}
    assert [await client.code(*opening) for _ in range(3)] == [None, None, 40003]
    server.limits.forget()
    assert await client.code(*opening) is None


async def test_an_application_may_allow_no_user_installs(server, client):
    assert list((await client.ask("GET", "/oauth2/applications/@me"))["integration_types_config"]) == ["0", "1"]
    server.allows_user_installs = False
    assert list((await client.ask("GET", "/oauth2/applications/@me"))["integration_types_config"]) == ["0"]
    assert await client.code("PUT", "/applications/1/commands", COMMANDS) == 50035
    with pytest.raises(NotOfferedError):
        server.install("gus")


async def test_requests_are_recorded_on_demand(server, client, tmp_path, monkeypatch):
    monkeypatch.setenv("LOOPBACK_RECORD", str(record := tmp_path / "requests.jsonl"))
    path, form = f"/channels/{server.channel_ids[0]}/messages", aiohttp.FormData()
    form.add_field("payload_json", '{"content": "look"}')
    form.add_field("files[0]", b"a board", filename="board.png")
    async with client.session.post(server.url + API + path, data=form):
        await client.ask("GET", "/users/@me")
    assert [json.loads(line) for line in record.read_text().splitlines()] == [
        {"method": "POST", "path": path, "json": {"content": "look"}, "files": ["board.png"]},
        {"method": "GET", "path": "/users/@me", "json": None, "files": []},
    ]
