"""A canvas as a PNG file. Pillow's own writer is tied to zlib, which takes six times as long as ISA-L."""

import struct
from collections.abc import Iterable, Iterator

import deflate
from isal import isal_zlib
from PIL import Image

from render.art.sprites import Sprite, paste

_SMALL_ENOUGH = 199_000
"""Bytes, leaving a margin under the 200 kB that a picture may take."""
_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_ONE_BYTE_A_PIXEL = bytes((8, 3, 0, 0, 0))
"""The header's depth, colour type (palette), compression, filter method and interlacing."""


class Backdrop:
    """A canvas in palette mode, laid out as a PNG's rows, so that a copy is painted and compressed where it lies."""

    def __init__(self, canvas: Image.Image) -> None:
        self._size = canvas.size
        header = _chunk(b"IHDR", struct.pack(">II", *canvas.size) + _ONE_BYTE_A_PIXEL)
        self._head = b"".join((_SIGNATURE, *header, *_chunk(b"PLTE", bytes(canvas.getpalette() or ()))))
        # Each row must start with its filter's number. The row before it is padded with 0, which means none.
        self._rows = b"\0" + canvas.tobytes("raw", "P", canvas.width + 1)

    def painted(self, sprites: Iterable[Sprite]) -> memoryview:
        """A copy of its rows, with these on it."""
        rows = memoryview(bytearray(self._rows))
        paste(Image.frombuffer("L", self._size, rows[1:], "raw", "L", self._size[0] + 1, 1), sprites)  # type: ignore[arg-type]
        return rows[:-1]

    def png(self, rows: memoryview) -> bytes:
        """Compressed quickly, or with more care if that leaves it too large."""
        for compressed in _ever_smaller(rows):
            file = b"".join((self._head, *_chunk(b"IDAT", compressed), *_chunk(b"IEND", b"")))
            if len(file) <= _SMALL_ENOUGH:
                break
        return file


def png(canvas: Image.Image) -> bytes:
    backdrop = Backdrop(canvas)
    return backdrop.png(backdrop.painted(()))


def _ever_smaller(rows: memoryview) -> Iterator[bytes | bytearray]:
    yield isal_zlib.compress(rows, 1)
    for effort in (1, 5, 9):
        yield deflate.zlib_compress(rows, effort)


def _chunk(kind: bytes, body: bytes | bytearray) -> tuple[bytes | bytearray, ...]:
    return struct.pack(">I", len(body)), kind, body, struct.pack(">I", deflate.crc32(body, deflate.crc32(kind)))
