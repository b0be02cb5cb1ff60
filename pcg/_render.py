"""`pcg.render`: puzzles as PNG or SVG pictures."""

import os
from pathlib import Path

from pcg._drawing.png import to_png
from pcg._drawing.svg import to_svg
from pcg._errors import InputError, one_of
from pcg._files import check_writable, write_files
from pcg._manifest import read_ids
from pcg._print.sheet import contact_sheet, framed
from pcg._puzzles import Family, Source
from pcg._registry import puzzle_family

_WRITERS = {"png": to_png, "svg": to_svg}
MAX_ON_A_SHEET = 1000


def render(
    source: Source,
    output: str | os.PathLike[str],
    *,
    format: str | None = None,
    solved: bool = False,
) -> list[Path]:
    """Draw a manifest's puzzles, or any one that `solve` accepts, and return the files written.

    If `output` ends in .png or .svg it gets one picture, a contact sheet where there are several
    puzzles. Otherwise it is a folder, and gets a picture each in `format`, PNG by default.
    """
    target = Path(output)
    is_file, kind = _output_kind(target, format)
    family = puzzle_family()
    ids = _ids_in(source, family)
    if is_file and len(ids) > MAX_ON_A_SHEET:
        raise InputError(f"A sheet holds at most {MAX_ON_A_SHEET:,} puzzles. Name a folder.")
    paths = (
        [target]
        if is_file
        else [target / f"{_stem(n, i)}{'-solved' * solved}.{kind}" for n, i in ids.items()]
    )
    for path in paths:
        check_writable(path)
    drawings = {number: family.draw(puzzle_id, solved=solved) for number, puzzle_id in ids.items()}
    if is_file and len(drawings) > 1:
        pictures = [contact_sheet({str(number): d for number, d in drawings.items()})]
    else:
        pictures = [framed(drawing) for drawing in drawings.values()]
    write_files(dict(zip(paths, map(_WRITERS[kind], pictures), strict=True)))
    return paths


def _stem(number: int | None, puzzle_id: str) -> str:
    return puzzle_id if number is None else f"puzzle-{number:03}"


def _output_kind(target: Path, format: str | None) -> tuple[bool, str]:
    """Whether the target is one file, and the format to write."""
    asked = None if format is None else one_of("format", format, _WRITERS)
    ending = target.suffix.lower().lstrip(".")
    if not ending.isalpha() or os.path.isdir(target):  # noqa: PTH112  (never raises)
        return False, asked or "png"
    if ending not in _WRITERS:
        raise InputError(f"Cannot draw {target}. Name a .png file, an .svg file or a folder.")
    if asked not in (None, ending):
        raise InputError(f"The format is {asked}, but {target} ends in .{ending}. Change one.")
    return True, ending


def _ids_in(source: Source, family: Family) -> dict[int | None, str]:
    if not (isinstance(source, str | os.PathLike) and str(source).lower().endswith(".json")):
        return {None: family.identify(source)}
    return dict(read_ids(Path(source)).items())
