"""A canvas as a PNG file."""

import io

from PIL import Image

_COMPRESSION = 4
"""zlib's level: the quickest at which the most crowded board stays under 220 kB."""


def png(canvas: Image.Image) -> bytes:
    file = io.BytesIO()
    canvas.save(file, "PNG", compress_level=_COMPRESSION)
    return file.getvalue()
