"""Pillow images and users' pictures, as PNG and as drawings."""

import io
import warnings
from pathlib import Path

from PIL import Image, ImageOps

from pcg._base.errors import InputError
from pcg._base.files import read_bytes
from pcg._drawing.canvas import Drawing, Pixels

_SHARP_SIDE = 600  # viewers blur what they enlarge, so pixel art is enlarged here first
_MAX_BYTES = 200_000_000
_FORMATS = ("PNG", "JPEG", "GIF", "BMP", "TIFF", "WEBP")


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


def read_picture(path: Path, ground: str = "white") -> Drawing:
    """A picture file, upright and on this colour, as presses want no transparency.

    One unit is one pixel.
    """
    data = read_bytes(path, limit=_MAX_BYTES)
    try:
        with warnings.catch_warnings(action="error", category=Image.DecompressionBombWarning):
            image = ImageOps.exif_transpose(Image.open(io.BytesIO(data), formats=_FORMATS))
            if image.mode.startswith("I"):  # Pillow would clip 16 bits to 8, and not scale them
                image = image.point(lambda level: level / 257)
            image = image.convert("RGBA")
    except Exception:  # a damaged picture can raise nearly anything
        raise InputError(
            f"{path} is not a picture that pcg can read. Save it as PNG or JPEG, with at most "
            f"80 million pixels."
        ) from None
    flat = Image.alpha_composite(Image.new("RGBA", image.size, ground), image).convert("RGB")
    return Drawing(*flat.size, [Pixels(png_of(flat), *flat.size)])


def cropped(png: bytes, aspect: float) -> bytes:
    """The middle of a picture, `aspect` times as wide as it is high."""
    image = Image.open(io.BytesIO(png))
    width, height = min(image.width, aspect * image.height), min(image.height, image.width / aspect)
    return png_of(ImageOps.fit(image, (max(1, round(width)), max(1, round(height)))))
