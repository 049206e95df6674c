"""The demo's web server. It listens on loopback, under a secret path that keeps other sites and users out."""

import contextlib
import secrets
from collections.abc import AsyncIterator
from importlib.resources import files

import simcord
from aiohttp import web
from aiohttp.typedefs import Handler

from bot.cli.demo import showing
from bot.cli.demo.cast import Visit
from bot.cli.demo.commands import RefusedError
from bot.cli.demo.world import World

DAY = 24 * 3600
_TYPES = {"html": "text/html", "css": "text/css", "js": "text/javascript", "svg": "image/svg+xml"}
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; frame-ancestors 'none'",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
}


class _Site:
    def __init__(self, world: World) -> None:
        self._world, self._showing = world, showing.Showing(world)
        self._own_files = {file.name: file for file in (files("data") / "demo").iterdir()}

    def routes(self, root: str) -> list[web.RouteDef]:
        return [
            web.get(f"{root}page", self._page),
            web.get(f"{root}commands", self._commands),
            web.get(f"{root}files/{{id}}", self._attachment),
            web.get(f"{root}{{name:[a-z.]*}}", self._own_file),
            web.post(f"{root}suggest", self._suggest),
            web.post(f"{root}act", self._act),
        ]

    def _visit(self, request: web.Request) -> Visit:
        return self._world.visit(request.query.get("member"), request.query.get("place"))

    async def _own_file(self, request: web.Request) -> web.Response:
        if (file := self._own_files.get(request.match_info["name"] or "page.html")) is None:
            raise web.HTTPNotFound
        return web.Response(text=file.read_text(encoding="utf-8"), content_type=_TYPES[file.name.rpartition(".")[2]])

    async def _attachment(self, request: web.Request) -> web.Response:
        if (file := self._showing.files.get(request.match_info["id"])) is None:
            raise web.HTTPNotFound
        kind = file.content_type if showing.is_picture(file) else "application/octet-stream"
        return web.Response(body=await file.read(), content_type=kind, headers={"Cache-Control": "max-age=86400"})

    async def _page(self, request: web.Request) -> web.Response:
        if request.query.get("revision") == self._world.revision:
            return web.json_response(None)
        return web.json_response(await self._showing.page(self._visit(request)))

    async def _commands(self, request: web.Request) -> web.Response:
        visit, members = self._visit(request), list(self._world.members.values())
        return web.json_response([self._world.commands[name].described(visit, members) for name in visit.commands()])

    async def _suggest(self, request: web.Request) -> web.Response:
        asked = await request.json()
        return web.json_response(
            await self._world.suggest(self._visit(request), asked["command"], asked["option"], asked["options"])
        )

    async def _act(self, request: web.Request) -> web.Response:
        """It answers once the bot has done all that follows, with the form that the bot opened, if any."""
        world, visit, result = self._world, self._visit(request), None
        match await request.json():
            case {"do": "write", "text": str(text)}:
                await world.write(visit, text)
            case {"do": "slash", "command": str(command), "options": dict(options)}:
                result = await world.slash(visit, command, options)
            case {"do": "tap", "message": str(message), "control": str(control), "value": str(value)}:
                result = await world.tap(visit, int(message), control, value)
            case {"do": "tap", "message": str(message), "control": str(control)}:
                result = await world.tap(visit, int(message), control)
            case {"do": "submit", "values": dict(values)}:
                result = await world.submit(visit, values)
            case {"do": "dismiss", "message": str(message)}:
                world.dismiss(int(message))
            case {"do": "day"}:
                await world.let_pass(DAY)
            case _:
                raise web.HTTPBadRequest
        return web.json_response({"form": showing.form(result.modal) if result and result.modal else None})


@web.middleware
async def _answering(request: web.Request, handler: Handler) -> web.StreamResponse:
    try:
        response = await handler(request)
    except (RefusedError, simcord.SetupError, simcord.BackendError) as refusal:
        response = web.Response(status=422, text=str(refusal))
    response.headers.update(_HEADERS)
    return response


@contextlib.asynccontextmanager
async def serving(world: World) -> AsyncIterator[str]:
    """Gives the page's address."""
    root = f"/{secrets.token_urlsafe(12)}/"
    app = web.Application(middlewares=[_answering], client_max_size=16 * 2**20)
    app.add_routes(_Site(world).routes(root))
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=3)
    await runner.setup()
    try:
        await web.TCPSite(runner, "127.0.0.1", 0).start()
        host, port = runner.addresses[0]
        yield f"http://{host}:{port}{root}"
    finally:
        await runner.cleanup()
