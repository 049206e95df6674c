"""simcord's preview is a developer's tool. The demo adds a style sheet and a script that make it a player's."""

import io
from importlib.resources import files

from aiohttp import web
from PIL import Image
from simcord.preview import Preview
from simcord.preview._media import MediaInfo, MediaWorker
from simcord.preview._server import PreviewServer

_ADDED_TO = {"/preview.css": "page.css", "/app.js": "follow.js"}
"""The page's security policy allows only its own files, so ours are served as the ends of two of those."""


class _Server(PreviewServer):
    async def _static(self, request: web.Request) -> web.Response:
        response: web.Response = await super()._static(request)
        if name := _ADDED_TO.get(request.path):
            response.text = f"{response.text}\n{(files('data') / 'demo' / name).read_text(encoding='utf-8')}"
        return response


class _Pictures(MediaWorker):
    """simcord starts a process for each picture, to encode it anew. A PNG can go to the browser as it is."""

    async def _decode(self, key: str, blob: bytes, media_time: float | None) -> MediaInfo:
        try:
            width, height = Image.open(io.BytesIO(blob), formats=["PNG"]).size
        except (OSError, Image.DecompressionBombError):
            return await super()._decode(key, blob, media_time)
        return MediaInfo("PNG", width, height, 1, 4 * width * height, blob, "image/png", capture=blob, poster=blob)


def dressed(preview: Preview) -> Preview:
    """Call it before the preview is entered. simcord has no hook for this, which is one reason for its exact pin."""
    preview._server = _Server(preview)
    preview._media_worker = _Pictures()
    return preview
