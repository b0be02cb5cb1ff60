"""`pcg.export`, which hands a source to the writer of puzzles or to that of levels."""

from pathlib import Path
from typing import Any

from pcg._base.errors import InputError, one_of
from pcg._base.files import FilePath
from pcg._base.inputs import protects_inputs
from pcg._puzzles.exchange.formats import FORMATS


@protects_inputs
def export(
    source: Any,
    output: FilePath | None = None,
    *,
    to: Any = None,
    tileset: FilePath | None = None,
    level: Any = None,
    type: Any = None,
) -> list[Path]:
    """Write puzzles or levels in another program's format, and return the files written.

    If `to` is a format of puzzles, such as "puzzlink", `source` is anything that `solve` takes and
    `output` is a file. `type` is as for `solve`.

    Otherwise `source` is a pack's folder, or a video game with its levels beside it, which are
    drawn as they are now. `level`, a number, a file or a list of them, chooses a game's levels.
    `to` is "tiled", "tiled-json", "ldtk" or a list of them, and `tileset` has the sprites'
    pictures. The folder `output` is by default the pack's own, or else GAME-export. Maps that pcg
    wrote there earlier are brought up to date too.
    """
    given = list(to) if isinstance(to, list | tuple) else [] if to is None else [to]
    known = [*FORMATS, "tiled", "tiled-json", "ldtk"]
    names = [one_of("format", part, known) for name in given for part in str(name).split(",")]
    if FORMATS.keys().isdisjoint(names):
        from pcg._levels.export import export_levels

        if type:
            raise InputError("--type is for puzzles. Give --to one of their formats.")
        return export_levels(source, output, names, tileset, level)
    if names[1:] or tileset or level:
        raise InputError("Puzzles take one --to, and no --tileset or --level.")
    from pcg._puzzles.reading.export import export_puzzles

    return export_puzzles(source, output, names[0], type)
