"""The pictures behind nonograms: named icons, pixel creatures, and the user's own images."""

import re
from functools import cache
from importlib.resources import files
from itertools import product
from pathlib import Path
from random import Random

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFont, ImageOps

import pcg
from pcg.grids import Grid

Shades = NDArray[np.floating]  # from 0 for white to 1 for black. A cell over a half is shaded.

MAX_SIDE, MAX_PICTURES = 40, 1000
CREDIT = "The pictures are adapted from Font Awesome Free (fontawesome.com), under CC BY 4.0."

_FFES_PER_CELL = 40
_ICON_PIXELS, _INSETS = 96, (0, 0.3, -0.3)  # of a cell, by which an icon may be cropped or padded
_ICON_GAMMA, _DARK = (
    1.15,
    96 / 255,
)  # so that thin white lines survive; the least ink that is shaded


@cache
def icons(rows: int, columns: int) -> dict[str, Shades]:
    """Each by its title, stretched to fill the grid, and set where least is in doubt."""
    return {title: _fitted(image, rows, columns) for title, image in _icon_images().items()}


@cache
def _icon_images() -> dict[str, Image.Image]:
    folder = files("fontawesomefree") / "static" / "fontawesomefree"
    variables = (folder / "less" / "_variables.less").read_text("utf-8")
    codes = dict(re.findall(r'@fa-var-([\w-]+): "\\(\w+)"', variables))
    font = ImageFont.truetype(str(folder / "webfonts" / "fa-solid-900.ttf"), _ICON_PIXELS)
    listed, images = files(__package__).joinpath("nonogram_icons.txt").read_text("utf-8"), {}
    for name, title in re.findall(r"(?m)^(\S+) = (.+)", listed):
        image = Image.new("L", (2 * _ICON_PIXELS,) * 2)
        ImageDraw.Draw(image).text((8, 8), chr(int(codes[name], 16)), 255, font)
        images[title] = image.crop(image.getbbox())
    return images


def _fitted(image: Image.Image, rows: int, columns: int) -> Shades:
    (width, height), padded = image.size, ImageOps.expand(image, margin := _ICON_PIXELS // 8)

    def sampled(across: float, down: float) -> Shades:
        x, y = across * width / columns, down * height / rows
        box = margin + x, margin + y, margin + width - x, margin + height - y
        cells = np.array(padded.resize((columns, rows), Image.Resampling.BOX, box), np.float32)
        shades: Shades = (cells / 255) ** _ICON_GAMMA
        for edge in shades[0], shades[-1], shades[:, 0], shades[:, -1]:  # so that none is empty
            edge /= min(1.0, max(edge.max(), 0.01) / 0.6)
        return shades

    return max((sampled(*i) for i in product(_INSETS, repeat=2)), key=lambda s: abs(s - 0.5).sum())


def creature(rows: int, columns: int, rng: Random) -> Grid | None:
    """A biomino of half the size, enlarged and rounded, or None if the search fails."""
    scale = 2 if min(rows, columns) >= 10 else 1
    height, width = (min(10, -(-side // scale)) for side in (rows, columns))
    budget, seed = _FFES_PER_CELL * height * width, rng.getrandbits(64)
    found = pcg.search(f"biominoes:size={height}x{width}", "hc", budget=budget, seed=seed)
    if not found.population:
        return None
    cells = np.array(found.population.best(1)[0].genome.tolist(), np.uint8).reshape(height, width)
    cells[:, -(width // 2) :] = cells[:, : width // 2][:, ::-1]
    if cells.mean() < 0.4:
        return None
    cells = cells[cells.any(axis=1)][:, cells.any(axis=0)]
    smooth = Image.fromarray(255 * cells).resize((columns, rows), Image.Resampling.BICUBIC)
    grid: Grid = (np.array(smooth) > 120).astype(int).tolist()
    return grid


def pictures_in(source: str, rows: int, columns: int, is_sized: bool) -> dict[str, Shades]:
    """Each image by its name. Unless a size was asked for, a small one keeps a cell for a pixel."""
    path, known = Path(source), Image.registered_extensions()
    found = (
        sorted(f for f in path.iterdir() if f.suffix.lower() in known) if path.is_dir() else [path]
    )
    if not 0 < len(found) <= MAX_PICTURES:
        raise pcg.InputError(f"{source} must hold from 1 to {MAX_PICTURES:,} images.")
    return {file.name: _shading(file, rows, columns, is_sized) for file in found}


def _shading(file: Path, rows: int, columns: int, is_sized: bool) -> Shades:
    try:
        with Image.open(file) as opened:
            image = ImageOps.exif_transpose(opened).convert("RGBA")
    except (OSError, ValueError, Image.DecompressionBombError) as error:
        raise pcg.InputError(f"Cannot read the picture {file}: {error}") from None
    grey = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image).convert("L")
    if not np.ptp(np.array(grey)):  # a white shape on a clear ground, perhaps
        grey = ImageOps.invert(image.getchannel("A"))
    if not np.ptp(np.array(grey)):
        raise pcg.InputError(f"{file} is all one shade, so it has no picture to find.")
    grey = _unscaled(ImageOps.autocontrast(grey))
    grey = grey.crop(grey.point(lambda level: 255 * (level < 255 * (1 - _DARK))).getbbox())
    if is_sized or max(grey.size) > MAX_SIDE:
        scale = min(columns / grey.width, rows / grey.height)
        size = max(1, round(scale * grey.width)), max(1, round(scale * grey.height))
        grey = ImageOps.autocontrast(grey.resize(size, Image.Resampling.BOX))
    shades = np.interp(1 - np.array(grey) / 255, (0, _DARK - 0.002, 1), (0, 0.5, 1))
    rows_used, columns_used = np.nonzero(shades > 0.5)
    trimmed: Shades = shades[
        min(rows_used) : max(rows_used) + 1, min(columns_used) : max(columns_used) + 1
    ]
    return trimmed


def _unscaled(image: Image.Image) -> Image.Image:
    """Pixel art that was enlarged by a whole factor, at its own size again."""
    pixels = np.array(image)
    changes = [np.flatnonzero(np.diff(pixels, axis=axis).any(axis=1 - axis)) + 1 for axis in (0, 1)]
    factor = int(np.gcd.reduce(np.concatenate([pixels.shape, *changes])))
    return Image.fromarray(pixels[::factor, ::factor]) if max(image.size) > MAX_SIDE else image
