"""Reading a request's body, and keeping a record of requests to hold against Discord's description of its API."""

import json
import os
import re
from pathlib import Path
from typing import Any

from aiohttp import web

from tests.loopback_discord.aim import API
from tests.loopback_discord.messages import Uploads


async def _parts(request: web.Request) -> list[tuple[str, bytes]]:
    """A form's parts, each with its headers. A body of JSON has none.

    aiohttp's multipart reader costs more than the bot's whole request, on the cores that they share.
    """
    kind = request.headers.get("Content-Type", "")  # aiohttp would parse it as an e-mail's, anew for each boundary.
    if not (boundary := kind.partition("boundary=")[2].strip('"')):
        return []
    parts = (part.partition(b"\r\n\r\n") for part in (await request.read()).split(f"--{boundary}".encode())[1:-1])
    return [(headers.decode(), content.removesuffix(b"\r\n")) for headers, _, content in parts]


async def read(request: web.Request) -> tuple[Any, Uploads]:
    """The JSON, if there is any, and the uploads."""
    uploads = {re.findall(r' name="(.*?)"', headers)[0]: content for headers, content in await _parts(request)}
    return json.loads(uploads.pop("payload_json", None) or await request.read() or "null"), uploads


async def record(request: web.Request) -> None:
    """One line of JSON for each request, in the file that ``LOOPBACK_RECORD`` names. No header is kept."""
    if path := os.environ.get("LOOPBACK_RECORD"):
        body, _ = await read(request)
        files = [name for headers, _ in await _parts(request) for name in re.findall(r' filename="(.*?)"', headers)]
        line = {"method": request.method, "path": request.path.removeprefix(API), "json": body, "files": files}
        with Path(path).open("ab", buffering=0) as file:  # noqa: ASYNC230 - one write, so that lines never mix
            file.write(json.dumps(line).encode() + b"\n")
