"""`pcg.render`: puzzles, or the elite of a run, as PNG or SVG pictures."""

import logging
import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

from pcg._base.errors import InputError, PcgError, one_of, whole_number
from pcg._base.files import is_archive, read_text
from pcg._base.inputs import protects_inputs
from pcg._base.outputs import PICTURES, write_outputs
from pcg._base.spreadsheets import is_workbook
from pcg._base.writing import check_writable
from pcg._booklets.printing.panels import storyboard
from pcg._drawing.canvas import Drawing
from pcg._drawing.mosaic import bit_grid, pixels
from pcg._drawing.png import to_png
from pcg._drawing.sheets import contact_sheet, framed
from pcg._drawing.svg import to_svg
from pcg._puzzles.forms.records import Source
from pcg._puzzles.reading.manifest import check_stated, read_manifest
from pcg._puzzles.reading.sources import MAX_BYTES, Meant, meant_by
from pcg._puzzles.reading.type_registry import TypeRegistry
from pcg._render.content_pictures import MAX_ON_A_SHEET, no_sprites, sprite_files, sprites_of
from pcg._render.sprite_sheet import MAX_SCALE, check_index, sheet_files
from pcg._search.results.gallery import elite_drawings, shown_elite
from pcg._search.search import Run, load_run

_WRITERS = {"png": to_png, "svg": to_svg}
_ELITE_SHOWN = 48

_warn = logging.getLogger("pcg").warning


class _Picture(NamedTuple):
    stem: str  # its file's name, without the suffix
    label: str  # its label on a contact sheet
    drawing: Drawing


@protects_inputs
def render(
    source: Source | Run,
    output: str | os.PathLike[str],
    *,
    format: str | None = None,
    solved: bool = False,
    steps: bool = False,
    count: int | None = None,
    domain: Any = None,
    scale: int | None = None,
    type: Any = None,
) -> list[Path]:
    """Draw a manifest, a run, or any one puzzle that `solve` accepts. Returns the files written.

    If `output` ends in .png or .svg it gets one picture, a contact sheet where there are several.
    Otherwise it is a folder, and gets a picture each in `format`, PNG by default. `count` keeps
    the first so many: by default every puzzle, or 48 of a run's elite. `domain` draws a saved run
    whose own domain is not installed. `steps` draws the reasoning: a picture for each step, or for
    a manifest a sheet for each puzzle. `type` names a puzzle type of your own.

    `scale` writes a run's elite as transparent sprites, with that many pixels to the side of a
    cell. A folder gets each sprite, a sprite sheet and its index, and a .png file is the sheet.
    """
    target = Path(output)
    is_file, kind = _output_kind(target, format)
    if count is not None:
        whole_number("count", count, 1, MAX_ON_A_SHEET)
    if isinstance(source, str | os.PathLike) and _is_saved_run(source):
        source = load_run(source)
    if (solved or steps) if isinstance(source, Run) else domain is not None:
        raise InputError("--solved and --steps are for puzzles, and --domain is for runs.")
    if solved and steps:
        raise InputError("The steps end in the solution. Leave out --solved or --steps.")
    if isinstance(source, Run) and not source.population:
        raise PcgError("The run's population is empty, so there is nothing to draw.")
    if scale is not None:
        scale = whole_number("scale", scale, 1, MAX_SCALE)
        if kind != "png":
            raise InputError("Sprites are PNG files. For SVG, leave out --scale.")
        sprites = _sprites(source, count, domain, target, is_file, scale)
        write_outputs(sprites, PICTURES)
        return list(sprites)
    if isinstance(source, Run):
        drawings = _by_file_stem(_elite(source, count, domain), is_file)
    elif steps:
        drawings = _steps(_sources(source, count, TypeRegistry(type)), is_file)
    else:
        drawings = _by_file_stem(
            _puzzles(_sources(source, count, TypeRegistry(type)), solved), is_file
        )
    files = {target if is_file else target / f"{stem}.{kind}": d for stem, d in drawings.items()}
    for path in files:
        check_writable(path)
    write_outputs({path: _WRITERS[kind](drawing) for path, drawing in files.items()}, PICTURES)
    return list(files)


def _is_saved_run(path: str | os.PathLike[str]) -> bool:
    return is_archive(path) and not is_workbook(Path(path))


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


def _by_file_stem(pictures: list[_Picture], is_file: bool) -> dict[str, Drawing]:
    """The drawings to write, by file stem: one for each picture, or a single contact sheet."""
    if is_file and len(pictures) > MAX_ON_A_SHEET:
        raise InputError(f"A sheet holds at most {MAX_ON_A_SHEET:,} pictures. Name a folder.")
    if is_file and len(pictures) > 1:
        return {"sheet": contact_sheet([(p.label, p.drawing) for p in pictures])}
    return {picture.stem: framed(picture.drawing) for picture in pictures}


def _elite(run: Run, count: int | None, domain: Any) -> list[_Picture]:
    elite = elite_drawings(run, count or _ELITE_SHOWN, domain)
    _warn_of_shortfall(count, len(elite), "the elite")
    ranked = enumerate(elite, 1)
    return [_Picture(_elite_stem(n), f"{fitness:.3f}", d) for n, (fitness, d) in ranked]


def _elite_stem(rank: int) -> str:
    return f"elite-{rank:03}"


def _sprites(
    source: Source | Run, count: int | None, domain: Any, target: Path, is_file: bool, scale: int
) -> dict[Path, bytes]:
    if not isinstance(source, Run):
        raise InputError(
            "--scale needs the file of a saved run, since a puzzle has no sprite. "
            "Check the file's name, or leave out --scale."
        )
    if is_file:
        check_index(target)
    painter, elite = shown_elite(source, count or _ELITE_SHOWN, domain)
    _warn_of_shortfall(count, len(elite), "the elite")
    sprite = painter.sprite if painter else lambda genome: pixels(bit_grid(genome))
    sprites = sprites_of(sprite, [member.genome for member in elite])
    if not sprites:
        raise no_sprites(f"The domain {source.domain}")
    named = {_elite_stem(rank): image for rank, image in enumerate(sprites, 1)}
    return sheet_files(named, target, scale) if is_file else sprite_files(named, target, scale)


def _sources(
    source: Any, count: int | None, types: TypeRegistry
) -> Sequence[tuple[int | None, Meant]]:
    """Each puzzle of a manifest or a collection with its number, or else one with no number."""
    if _is_manifest(source):
        manifest = read_manifest(Path(source), types)
        entries = list(zip(manifest.numbers, manifest.entries, strict=True))[:count]
        for number, entry in entries:
            check_stated(types.by_id(entry["id"]), entry, f"{source}, puzzle {number}")
        listed = [(number, Meant(types.of(entry["id"]), entry["id"])) for number, entry in entries]
    elif isinstance(meant := meant_by(source, types), Meant):
        if count is not None:
            _warn("--count is for a manifest or a run, so it has no effect on one puzzle.")
        return [(None, meant)]
    else:
        listed = list(enumerate(meant[:count], 1))
    _warn_of_shortfall(count, len(listed), source)
    return listed


def _is_manifest(source: Any) -> bool:
    """Any .json file is taken for one, unless it has clues and no list of puzzles by id."""
    if not (isinstance(source, str | os.PathLike) and str(source).lower().endswith(".json")):
        return False
    text = read_text(Path(source), limit=MAX_BYTES)
    return '"clues"' not in text or ('"format"' in text and '"puzzles"' in text)


def _warn_of_shortfall(count: int | None, found: int, holder: object) -> None:
    if count is not None and found < count:
        _warn("--count is %d, but %s has only %d to draw.", count, holder, found)


def _steps(sources: Sequence[tuple[int | None, Meant]], is_file: bool) -> dict[str, Drawing]:
    if is_file and len(sources) > 1:
        raise InputError("A sheet holds the steps of one puzzle. Give its id, or name a folder.")
    drawings = {}
    for number, (kind, source, *_) in sources:
        steps = kind._examine(source).walkthrough(say := kind._english)
        if is_file or number is not None:
            panels = [panel for step in steps for panel in step]
            drawings[f"puzzle-{number or 0:03}-steps"] = storyboard(panels, say)
        else:
            digits = max(2, len(str(len(steps) - 1)))
            drawings |= {f"step-{n:0{digits}}": storyboard(s, say) for n, s in enumerate(steps)}
    return drawings


def _puzzles(sources: Sequence[tuple[int | None, Meant]], solved: bool) -> list[_Picture]:
    pictures = []
    for number, (kind, source, *_) in sources:
        one = kind._examine(source)
        drawing = one.picture(solved=solved)
        stem = one.id[:100] if number is None else f"puzzle-{number:03}"
        pictures.append(_Picture(stem + "-solved" * solved, str(number), drawing))
    return pictures
