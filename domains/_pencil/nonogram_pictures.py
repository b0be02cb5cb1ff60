"""The pictures behind nonograms: pixel creatures, and the user's own images."""

from pathlib import Path
from random import Random

import numpy as np
from PIL import Image, ImageOps

import pcg
from pcg.grids import Grid

MAX_SIDE, MAX_PICTURES = 40, 1000

_FFES_PER_CELL = 40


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


def pictures_in(source: str, rows: int, columns: int, is_sized: bool) -> dict[str, Grid]:
    """Each image by its name. Unless a size was asked for, a small one keeps a cell for a pixel."""
    if not source:
        return {}
    path, known = Path(source), Image.registered_extensions()
    files = (
        sorted(f for f in path.iterdir() if f.suffix.lower() in known) if path.is_dir() else [path]
    )
    if not 0 < len(files) <= MAX_PICTURES:
        raise pcg.InputError(f"{source} must hold from 1 to {MAX_PICTURES:,} images.")
    return {file.name: _shading(file, rows, columns, is_sized) for file in files}


def _shading(file: Path, rows: int, columns: int, is_sized: bool) -> Grid:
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
    if is_sized or max(grey.size) > MAX_SIDE:
        scale = min(columns / grey.width, rows / grey.height)
        size = max(1, round(scale * grey.width)), max(1, round(scale * grey.height))
        grey = ImageOps.autocontrast(grey.resize(size, Image.Resampling.BOX))
    grid: Grid = (np.array(grey) < 160).astype(int).tolist()
    return grid


def _unscaled(image: Image.Image) -> Image.Image:
    """Pixel art that was enlarged by a whole factor, at its own size again."""
    pixels = np.array(image)
    changes = [np.flatnonzero(np.diff(pixels, axis=axis).any(axis=1 - axis)) + 1 for axis in (0, 1)]
    factor = int(np.gcd.reduce(np.concatenate([pixels.shape, *changes])))
    return Image.fromarray(pixels[::factor, ::factor]) if max(image.size) > MAX_SIDE else image
