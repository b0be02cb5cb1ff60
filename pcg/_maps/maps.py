"""`pcg.maps`: writes a set of maps in the style and the format of some examples."""

import json
import logging
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from pcg._base.errors import PcgError, whole_number
from pcg._base.files import FilePath
from pcg._base.inputs import protects_inputs
from pcg._base.ledger import digest_of
from pcg._base.output_folder import OutputFolder
from pcg._base.progress import progress_bar
from pcg._base.writing import check_writable
from pcg._drawing.png import to_png
from pcg._drawing.raster import png_of, raster
from pcg._drawing.sheets import contact_sheet
from pcg._maps.domain import SEARCHER, MapDomain, best_map
from pcg._maps.layout import route_of
from pcg._maps.pictures import picture_of
from pcg._maps.request import Request
from pcg._maps.selection import Found, MapSelection, Task, own_fitness
from pcg._search.adapters.searcher import searcher_from
from pcg._workers.journal import unfinished
from pcg._workers.plugins import plugin_of
from pcg._workers.workers import Workers

FORMAT, MAX_MAPS = 1, 500
INDEX, SHEET = "maps.json", "sheet.png"

_OURS = re.compile(r"map-\d+[.-].*|maps\.ldtk")
_FIRST = 2  # maps, which show whether the request can be met
_SHOWN_EXAMPLES, _SHEET_PIXELS = 3, 640

_warn = logging.getLogger("pcg").warning


@dataclass(frozen=True)
class MapSet:
    """What `maps` wrote. Each of the `maps` is its entry in maps.json."""

    folder: Path
    seed: int
    maps: list[dict[str, Any]]

    def summary(self) -> dict[str, Any]:
        return {"format": FORMAT, "seed": self.seed, "maps": self.maps}


@protects_inputs
def maps(
    examples: FilePath | Sequence[FilePath],
    output: FilePath,
    *,
    count: int = 10,
    locks: Mapping[str, str] | Sequence[str] = (),
    items: Mapping[str, int | tuple[int, int]] | Sequence[str] = (),
    template: FilePath | None = None,
    route: bool = False,
    fitness: Any = None,
    searcher: Any = None,
    budget: int | None = None,
    seed: int | None = None,
    jobs: int | None = None,
    resume: bool = False,
    **options: Any,
) -> MapSet:
    """Write `count` maps like the examples to the folder `output`, with pictures and maps.json.

    `options` are `width`, `height`, `pattern`, `symmetry`, `border`, `walk`, `start`, `exit`,
    `length`, `tile` and `layers`, as for `pcg maps`. `locks` gives each key's door, in order, and
    `items` each item's count or its least and most. `fitness` scores a map's rows from 0 to 1.

    If fewer maps are found, those are written, and then PcgError is raised. So they are at Ctrl-C,
    after which the same call resumes, with `resume` if the fitness or the searcher is your own.
    """
    count, workers = whole_number("count", count, 1, MAX_MAPS), Workers(jobs)
    names = examples if isinstance(examples, list | tuple) else [examples]
    options |= {
        "locks": _settings(locks),
        "items": _settings(items),
        "template": str(template or ""),
    }
    request = Request(examples=[*map(str, names)], **options)
    domain, searcher = MapDomain(request.brief, own_fitness(request, fitness)), searcher or SEARCHER
    budget = budget if budget is None else whole_number("budget", budget, 1, 10**7)
    best_map(domain, searcher_from(searcher), 0, 1)  # compiles here, and not in each worker
    part = request.legend.parts[0]
    picture_of(request, request.legend.sheets[0], part.grid, {}, [])  # for its errors
    check_writable((folder := Path(output).expanduser()) / INDEX)
    if left := request.legend.unnamed_objects():
        _warn("Warning: these objects are left out, as no option names them: %s.", ", ".join(left))
    plugins = [plugin_of("searcher", searcher), *(plugin_of("fitness", f) for f in [fitness] if f)]
    brief = request.brief
    grids = [grid.tolist() for grid in (brief.template, *(p.grid for p in request.legend.parts))]
    asked = digest_of([request, grids, [sorted(thing.views) for thing in brief.things], budget])
    with (
        unfinished(folder / "unfinished", [asked, count], plugins, seed, resume) as journal,
        progress_bar("Searching") as progress,
    ):
        chosen = MapSelection(domain, count, journal, workers, progress)
        seeds = [chosen.rng.getrandbits(48) for _ in range(count)]
        tasks = [Task(brief, domain._own, searcher, budget, own) for own in seeds]
        try:
            if chosen.fill(tasks[:_FIRST]):
                chosen.fill(tasks[_FIRST:])
        except KeyboardInterrupt:
            if chosen.chosen:
                _write(
                    request, chosen.chosen, folder, journal.seed, f"{asked} {journal.seed}", route
                )
                _warn("The %s finished maps are in %s.", len(chosen.chosen), folder)
            raise
        if not chosen.chosen:
            raise PcgError(f"No map met the request. {chosen.why_short()}")
        made = _write(
            request, chosen.chosen, folder, journal.seed, f"{asked} {journal.seed}", route
        )
    if stray := [*dict.fromkeys(_stray_tiles(request, chosen.chosen))]:
        _warn(
            "Warning: some maps have more or less than the examples' share of: %s.", " ".join(stray)
        )
    if len(made.maps) < count:
        raise PcgError(
            f"Only {len(made.maps)} of {count} maps are in {folder}. {chosen.why_short()}"
        )
    return made


def _settings(given: Any) -> list[str]:
    if not isinstance(given, Mapping):
        return [given] if isinstance(given, str) else [*given]
    values = (v if isinstance(v, list | tuple) else [v] for v in given.values())
    return [f"{name}={'-'.join(map(str, own))}" for name, own in zip(given, values, strict=True)]


def _stray_tiles(request: Request, found: list[Found]) -> Iterator[str]:
    (least, most), names = request.brief.count_ranges(), request.legend.tile_names
    for one in found:
        counts = np.bincount(one.layout.grid.ravel(), minlength=len(names))
        yield from (names[tile] for tile in np.flatnonzero((counts < least) | (counts > most)))


def _write(
    request: Request, found: list[Found], path: Path, seed: int, work: str, has_route: bool
) -> MapSet:
    legend, example = request.legend, request.legend.example
    stems = [f"map-{number:03}" for number in range(1, len(found) + 1)]
    sheets = {stem: request.sheet_of(one.layout) for stem, one in zip(stems, found, strict=True)}
    files, entries, cards = example.files(sheets, path), [], []
    for sheet, part in zip(legend.sheets[:_SHOWN_EXAMPLES], legend.parts, strict=False):
        things = {cell: name for name, cell, _ in part.things}
        cards.append(("example", picture_of(request, sheet, part.grid, things, [])))
    for (stem, sheet), (_, layout, _, quality) in zip(sheets.items(), found, strict=True):
        route = route_of(layout, request.brief.is_walked) if has_route else []
        cards.append((stem, picture_of(request, sheet, layout.grid, layout.things, route)))
        files[f"{stem}-picture.png"] = png_of(cards[-1][1])
        cards[-1][1].thumbnail((_SHEET_PIXELS, _SHEET_PIXELS))
        things_at = [
            {"name": name, "row": r, "column": c} for (r, c), name in layout.things.items()
        ]
        entries.append(
            {"file": example.file_of(stem), "picture": f"{stem}-picture.png"}
            | {"rows": request.rows_of(layout), "things": things_at}
            | {"length": layout.length if layout.stops else None, "quality": round(quality, 3)}
        )
    made, folder = MapSet(path, seed, entries), OutputFolder(path)
    files[SHEET] = to_png(contact_sheet([(label, raster(image)) for label, image in cards]))
    files[INDEX] = (json.dumps(made.summary(), ensure_ascii=False) + "\n").encode()
    stale = [name for name in folder.ledger if _OURS.fullmatch(name) and name not in files]
    folder.write(files, f"maps {work}", stale)
    return made
