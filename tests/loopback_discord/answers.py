"""Responses as Discord words them, and the faults that a test can ask for."""

import asyncio
import json
import math
from dataclasses import dataclass
from typing import Any, Literal

from aiohttp import web

from tests.loopback_discord.messages import Json

DROP = 0  # in place of a status: cut the connection without an answer
Scope = Literal["user", "global", "cloudflare"]  # whom a 429 is for: a route, the bot, or the host's address


@dataclass(frozen=True)
class Fault:
    """How a call fails. ``after`` applies the call first; ``delay`` and ``held_until`` hold the error back.

    The rest is for a 429.
    """

    status: int
    code: int = 0
    after: bool = False
    delay: float = 0.0
    held_until: asyncio.Event | None = None
    retry_after: float = 0.2
    scope: Scope = "user"


class RefusalError(Exception):
    """Raised with a status, one of Discord's error codes and a message; becomes the response."""


def answer(body: Any, status: int = 200, **headers: str) -> web.Response:
    # discord.py compares Content-Type exactly; web.json_response adds a charset and breaks it.
    return web.Response(
        body=json.dumps(body).encode(), status=status, headers={"Content-Type": "application/json", **headers}
    )


def error(status: int, code: int, message: str) -> web.Response:
    return answer({"code": code, "message": message}, status)


def too_many(retry_after: float, scope: Scope) -> web.Response:
    headers = {"Retry-After": str(math.ceil(retry_after))}
    if scope == "cloudflare":
        return web.Response(status=429, text="error code: 1015", headers=headers)
    headers |= {"Via": "1.1 loopback", "X-RateLimit-Scope": scope}  # discord.py retries only what has a Via.
    if scope == "global":
        headers["X-RateLimit-Global"] = "true"
    body = {"message": "You are being rate limited.", "retry_after": retry_after, "global": scope == "global"}
    return answer(body, 429, **headers)


def found(table: dict[str, Json], key: str, code: int, what: str) -> Json:
    if key not in table or table[key].get("deleted"):
        raise RefusalError(404, code, f"Unknown {what}")
    return table[key]
