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
    sources = _sources_in(source, family)
    if is_file and len(sources) > MAX_ON_A_SHEET:
        raise InputError(f"A sheet holds at most {MAX_ON_A_SHEET:,} puzzles. Name a folder.")
    drawings, paths = {}, []
    for number, one in sources.items():
        puzzle_id, grid = _solution(family, one) if solved else family.read(one)
        drawings[str(number)] = family.draw(grid)
        stem = puzzle_id if number is None else f"puzzle-{number:03}"
        paths.append(target / f"{stem}{'-solved' * solved}.{kind}")
    if is_file:
        paths = [target]
    for path in paths:
        check_writable(path)
    is_sheet = is_file and len(drawings) > 1
    pictures = [contact_sheet(drawings)] if is_sheet else map(framed, drawings.values())
    write_files(dict(zip(paths, map(_WRITERS[kind], pictures), strict=True)))
    return paths


def _solution(family: Family, source: Source) -> tuple[str, list[str]]:
    answer = family.solve(source)
    if answer.solution is None:
        raise InputError(f"{answer.id} has no solution to draw. Leave out --solved.")
    return answer.id, answer.solution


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


def _sources_in(source: Source, family: Family) -> dict[int | None, Source]:
    """A manifest's ids by their numbers, or else the one puzzle, which has no number."""
    if isinstance(source, str | os.PathLike) and str(source).lower().endswith(".json"):
        return {number: family.check_id(text) for number, text in read_ids(Path(source)).items()}
    return {None: source}
