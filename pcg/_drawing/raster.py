"""Pillow images as PNG, and as drawings, for content that is drawn as pixels."""

import io

from PIL import Image

from pcg._drawing.canvas import Drawing, Pixels

_SHARP_SIDE = 600  # viewers blur what they enlarge, so pixel art is enlarged here first


def raster(image: Image.Image) -> Drawing:
    sharp = enlarged(image.convert("RGBA"), max(1, _SHARP_SIDE // max(image.size)))
    return Drawing(*image.size, [Pixels(png_of(sharp), *image.size)])


def enlarged(image: Image.Image, times: int) -> Image.Image:
    """The image with each pixel as a square of exactly its colour."""
    return image.resize((times * image.width, times * image.height), Image.Resampling.NEAREST)


def png_of(image: Image.Image) -> bytes:
    file = io.BytesIO()
    image.save(file, "PNG", compress_level=3)  # a third quicker than the default
    return file.getvalue()
