"""`pcg.render`: puzzles, or the elite of a run, as PNG or SVG pictures."""

import os
from pathlib import Path
from typing import Any, NamedTuple

from pcg._drawing.canvas import Drawing
from pcg._drawing.png import to_png
from pcg._drawing.svg import to_svg
from pcg._errors import InputError, PcgError, one_of, whole_number
from pcg._files import check_writable, is_archive, write_files
from pcg._gallery import elite_drawings
from pcg._manifest import read_ids
from pcg._print.sheet import contact_sheet, framed
from pcg._puzzles import Family, Source
from pcg._registry import puzzle_family
from pcg._search import Run, load_run

_WRITERS = {"png": to_png, "svg": to_svg}
MAX_ON_A_SHEET = 1000


class _Picture(NamedTuple):
    stem: str  # of its own file
    label: str  # on a contact sheet
    drawing: Drawing


def render(
    source: Source | Run,
    output: str | os.PathLike[str],
    *,
    format: str | None = None,
    solved: bool = False,
    count: int | None = None,
    domain: Any = None,
) -> list[Path]:
    """Draw a manifest, a run, or any one puzzle that `solve` accepts. Returns the files written.

    If `output` ends in .png or .svg it gets one picture, a contact sheet where there are several.
    Otherwise it is a folder, and gets a picture each in `format`, PNG by default. `count` keeps
    the first so many: by default every puzzle, or 48 of a run's elite. `domain` draws a saved run
    whose own domain is not installed.
    """
    target = Path(output)
    is_file, kind = _output_kind(target, format)
    if count is not None:
        whole_number("count", count, 1, MAX_ON_A_SHEET)
    if isinstance(source, str | os.PathLike) and is_archive(source):
        source = load_run(source)
    if solved if isinstance(source, Run) else domain is not None:
        raise InputError("--solved is for puzzles, and --domain is for runs. Leave it out.")
    if isinstance(source, Run):
        pictures = _elite(source, count or 48, domain)
    else:
        pictures = _puzzles(source, count, solved)
    if is_file and len(pictures) > MAX_ON_A_SHEET:
        raise InputError(f"A sheet holds at most {MAX_ON_A_SHEET:,} pictures. Name a folder.")
    if is_file and len(pictures) > 1:
        files = {target: contact_sheet([(p.label, p.drawing) for p in pictures])}
    else:
        files = {
            target if is_file else target / f"{p.stem}.{kind}": framed(p.drawing) for p in pictures
        }
    for path in files:
        check_writable(path)
    write_files({path: _WRITERS[kind](drawing) for path, drawing in files.items()})
    return list(files)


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


def _elite(run: Run, count: int, domain: Any) -> list[_Picture]:
    if not run.population:
        raise PcgError("The run's population is empty, so there is nothing to draw.")
    ranked = enumerate(elite_drawings(run, count, domain), 1)
    return [
        _Picture(f"elite-{n:03}", f"{fitness:.3f}", drawing) for n, (fitness, drawing) in ranked
    ]


def _puzzles(source: Source, count: int | None, solved: bool) -> list[_Picture]:
    family = puzzle_family()
    sources: dict[int | None, Source] = {None: source}
    if isinstance(source, str | os.PathLike) and str(source).lower().endswith(".json"):
        sources = {n: family.check_id(text) for n, text in read_ids(Path(source)).items()}
    pictures = []
    for number, one in list(sources.items())[:count]:
        puzzle_id, grid = _solution(family, one) if solved else family.read(one)
        stem = puzzle_id if number is None else f"puzzle-{number:03}"
        pictures.append(_Picture(stem + "-solved" * solved, str(number), family.draw(grid)))
    return pictures


def _solution(family: Family, source: Source) -> tuple[str, list[str]]:
    answer = family.solve(source)
    if answer.solution is None:
        raise InputError(f"{answer.id} has no solution to draw. Leave out --solved.")
    return answer.id, answer.solution
