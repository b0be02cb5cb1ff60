"""Finds and decodes the picture files that a game or a tileset names."""

import io
import os
import warnings
from contextlib import suppress
from functools import cached_property
from pathlib import Path

from PIL import Image, ImageOps

from pcg._base.errors import InputError
from pcg._base.files import read_bytes

MAX_SPRITE_SIDE, MAX_SHEET_SIDE = 2048, 8192  # in pixels
SUFFIXES = (".png", ".gif", ".bmp", ".webp", ".jpg", ".jpeg")

_MAX_BYTES = 100_000_000
_FORMATS = ("PNG", "GIF", "BMP", "WEBP", "JPEG")


class UnreadableError(InputError):
    """A file that should be a picture is missing, damaged or something else."""


def read_pixels(path: Path, longest_side: int) -> Image.Image:
    """The picture in a file, as RGBA pixels alone, so that nothing else in it is passed on."""
    if not os.path.isfile(path):  # noqa: PTH113  (never raises)
        raise UnreadableError(f"The picture {path} is missing.")
    try:
        data = read_bytes(path, limit=_MAX_BYTES)
    except InputError as error:
        raise UnreadableError(str(error)) from None
    try:
        with warnings.catch_warnings(action="ignore"):  # the limit here is below Pillow's
            image: Image.Image = Image.open(io.BytesIO(data), formats=_FORMATS)
            if max(image.size) <= longest_side:
                image = ImageOps.exif_transpose(image)
                if image.mode.startswith("I"):  # Pillow would clip 16 bits, and not scale them
                    image = image.point(lambda level: level / 257)
                return Image.frombytes("RGBA", image.size, image.convert("RGBA").tobytes())
    except Image.DecompressionBombError:
        pass
    except Exception:  # a damaged picture can raise nearly anything
        raise UnreadableError(
            f"{path} is not a picture that pcg can read. Save it as PNG."
        ) from None
    raise InputError(f"{path} is too large: the limit is {longest_side:,} pixels a side.")


class PictureFolder:
    """A folder whose pictures are found by name, in any letter case, as on Windows."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._below: dict[str, PictureFolder] = {}

    def find(self, name: str, facing: str = "") -> Path | None:
        """The file for a name, which may have folders and a suffix. Frame 0 stands for a series."""
        head, slash, rest = name.replace("\\", "/").rpartition("/")
        if slash:
            folder = self._below.setdefault(head, PictureFolder(self.path / f"{head}/"))
            return folder.find(rest, facing)
        stem, suffix = os.path.splitext(rest)  # noqa: PTH122  (a name may be empty)
        stem = (stem if suffix.lower() in SUFFIXES else rest) + f"_{facing}" * bool(facing)
        names = [rest] if suffix and not facing else []
        names += [f"{stem}{frame}{ending}" for frame in ("", "_0") for ending in SUFFIXES]
        spellings = (spelling for name in names for spelling in (name, name.lower()))
        return next((self._files[name] for name in spellings if name in self._files), None)

    @cached_property
    def _files(self) -> dict[str, Path]:
        with suppress(OSError, ValueError):
            files = sorted(path for path in self.path.iterdir() if path.is_file())
            return {path.name.lower(): path for path in files} | {path.name: path for path in files}
        return {}
