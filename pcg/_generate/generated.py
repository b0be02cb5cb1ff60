"""What `generate` returns, and the folder that it writes. See docs/formats.md."""

import json
import math
import re
from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from bitarray import bitarray

from pcg._base.errors import InputError, user_errors
from pcg._base.ledger import digest_of
from pcg._base.output_folder import OutputFolder
from pcg._base.writing import check_writable
from pcg._render.content_pictures import CONTACT_SHEET, SPRITE_INDEX, SPRITE_SHEET, picture_files
from pcg._search.domain import Domain
from pcg._search.results.population import Population
from pcg._search.starts.files import RESULTS_FORMAT

RESULTS = "results.json"

_PICTURE = re.compile(r"\d{3,}\.png")
_SHEETS = CONTACT_SHEET, SPRITE_SHEET, SPRITE_INDEX


class Result(NamedTuple):
    content: Any
    genome: bitarray
    typicality: float
    quality: float
    raw: float | None  # the figure behind the quality, if the domain has one


@dataclass(frozen=True, kw_only=True)
class Generated:
    """The results of `generate`, best first, and the settings that repeat them."""

    domain: str
    searcher: str
    seed: int
    count: int
    budget: int
    batch: int
    min_quality: float
    min_distance: float
    evaluations: int
    distance_calls: int
    results: list[Result] = field(repr=False)
    _steering: dict[str, Any] = field(default_factory=dict, repr=False)

    def summary(self) -> dict[str, Any]:
        """The contents of results.json."""
        settings = {f.name: getattr(self, f.name) for f in fields(self) if f.repr}
        entries = list(map(_entry, self.results, _stems(self)))
        return {"format": RESULTS_FORMAT, **settings, **self._steering, "results": entries}


def results_of(domain: Domain, members: Population) -> list[Result]:
    raws = members._extras.get("raw", np.full(len(members), np.nan)).tolist()
    return [
        Result(
            domain.content(member.genome),
            member.genome,
            member.typicality,
            member.quality,
            raw if math.isfinite(raw) else domain.raw_fitness(member.quality),
        )
        for member, raw in zip(members, raws, strict=True)
    ]


class ResultsFolder(OutputFolder):
    """The folder for a set of results. Making one refuses a folder that is unfit."""

    def __init__(self, path: Path) -> None:
        super().__init__(path)
        if RESULTS not in self.ledger and self._earlier():
            raise InputError(f"{path} holds the work of another command. Name another folder.")
        for file in (RESULTS, *_SHEETS, *self._earlier()):
            check_writable(path / file)

    def replace(self, generated: Generated, domain: Domain, scale: int | None) -> None:
        """Write the set, and remove what is left of an earlier one.

        If the domain fails to draw, the results are still written.
        """
        files = {RESULTS: _text_of(generated.summary()).encode()}
        genomes, stems = [result.genome for result in generated.results], _stems(generated)
        labels = [f"{s}: {r.quality:.3f}" for s, r in zip(stems, generated.results, strict=True)]
        try:
            pictures = picture_files(domain, genomes, stems, labels, Path(), scale)
            files |= {str(path): data for path, data in pictures.items()}
        except InputError as error:
            raise InputError(f"{error} The results are in {self.path / RESULTS}.") from error
        finally:
            work = f"results {digest_of((generated.domain, generated.searcher, generated.seed))}"
            self.write(files, work, [file for file in self._earlier() if file not in files])

    def _earlier(self) -> list[str]:
        return [file for file in self.ledger if file in _SHEETS or _PICTURE.fullmatch(file)]


def _stems(generated: Generated) -> list[str]:
    digits = max(3, len(str(len(generated.results))))
    return [f"{number:0{digits}}" for number in range(1, len(generated.results) + 1)]


def _entry(result: Result, stem: str) -> dict[str, Any]:
    with user_errors("Writing the domain's content as JSON"):
        content = json.loads(json.dumps(result.content, default=_plain, allow_nan=False))
    entry = result._asdict() | {"content": content, "genome": result.genome.to01()}
    if result.raw is None:
        del entry["raw"]
    return {"picture": f"{stem}.png", **entry}


def _plain(value: Any) -> Any:
    """Content may hold NumPy's arrays and numbers, and bitarrays."""
    if not hasattr(value, "tolist"):
        raise TypeError(f"JSON cannot hold a {type(value).__name__}")
    return value.tolist()


def _text_of(document: dict[str, Any]) -> str:
    """JSON with a line for each setting and each result, so that a person can prune it."""
    settings = [
        f"  {json.dumps(k)}: {json.dumps(v)}," for k, v in document.items() if k != "results"
    ]
    results = ",\n".join(f"    {json.dumps(entry)}" for entry in document["results"])
    return "\n".join(["{", *settings, '  "results": [', results, "  ]", "}", ""])
