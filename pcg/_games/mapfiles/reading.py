"""Opens an example, in the format that its file's name gives."""

import zlib
from pathlib import Path
from xml.etree.ElementTree import ParseError

from pcg._base.errors import InputError
from pcg._base.files import FilePath, split_number
from pcg._games.mapfiles.example import Example
from pcg._games.mapfiles.ldtk import LdtkExample
from pcg._games.mapfiles.plain import CsvExample, PngExample, TextExample
from pcg._games.mapfiles.tiled import TiledExample

TILED = ".tmx", ".tmj", ".json"

_DAMAGE = TypeError, ValueError, AttributeError, IndexError, OverflowError, ParseError, zlib.error


def read_example(name: FilePath, tile: int = 1) -> Example:
    """`tile` is the side of a PNG's tiles, in pixels."""
    path, number = split_number(Path(name).expanduser())
    suffix = path.suffix.lower()
    if number is not None and suffix != ".ldtk":
        raise InputError(f"Only an LDtk project has numbered levels, and not {path}.")
    try:
        if suffix == ".ldtk":
            return LdtkExample(path, number)
        if suffix == ".png":
            return PngExample(path, tile)
        if suffix in TILED:
            return TiledExample(path)
        return CsvExample(path) if suffix in (".csv", ".tsv") else TextExample(path)
    except InputError:
        raise
    except KeyError as error:
        raise InputError(f"{path} is not a whole map: it lacks {error!s:.40}.") from None
    except (*_DAMAGE, RecursionError) as error:
        raise InputError(f"{path} is damaged: {error!s:.100}.") from None
