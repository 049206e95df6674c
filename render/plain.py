"""The picture of a position."""

import io

from PIL import Image, ImageDraw


def plain_picture(text: str, kind: str = "PNG") -> bytes:
    image, out = Image.new("L", (1000, 1000), 255), io.BytesIO()
    ImageDraw.Draw(image).multiline_text((30, 30), text)
    image.save(out, kind)
    return out.getvalue()
