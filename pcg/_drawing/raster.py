"""Turns a Pillow image into a drawing, for content that is drawn as pixels."""

import io

from PIL import Image

from pcg._drawing.canvas import Drawing, Pixels

_SHARP_SIDE = 600  # viewers blur what they enlarge, so pixel art is enlarged here first


def raster(image: Image.Image) -> Drawing:
    times = max(1, _SHARP_SIDE // max(image.size))
    size = times * image.width, times * image.height
    file = io.BytesIO()
    image.convert("RGBA").resize(size, Image.Resampling.NEAREST).save(file, "PNG")
    return Drawing(*image.size, [Pixels(file.getvalue(), *image.size)])
