"""The Gallery's tasks, each of which runs as a job: search for results, and draw favourites.

An item is a domain's spec and a genome in one word, `SPEC~GENOME`, which suits an address.
"""

import re
from base64 import urlsafe_b64decode, urlsafe_b64encode
from functools import lru_cache
from pathlib import Path
from typing import Any

from bitarray import bitarray

import pcg
from pcg._base.errors import InputError
from pcg._base.messages import message_of
from pcg._base.writing import write_files
from pcg._render.content_pictures import picture_files
from pcg._search.adapters.domain import domain_from
from pcg._search.domain import Domain
from pcg.cli._web.gallery_menu import checked_spec, domain_menu
from pcg.cli._web.scratch import zip_folder

_PICTURES = Path("pictures")
_UNREADABLE = "A favourite in the address is damaged. Clear the favourites to go on."


def checked_item(item: str) -> str:
    spec, _, code = item.partition("~")
    if not re.fullmatch(r"[A-Za-z0-9_-]+", code) or len(code) % 4 == 1:
        raise InputError(_UNREADABLE)
    return f"{checked_spec(spec)}~{code}"


def search(spec: str, count: int, seed: int, distance: float, starts: list[str]) -> dict[str, Any]:
    """Find and draw the results. If there are too few, a `note` says why."""
    note = ""
    try:
        generated = pcg.generate(
            spec,
            _PICTURES,
            count=count,
            seed=seed,
            min_distance=distance,
            start=[_genome_of(item) for item in starts] or None,
            jobs=1 if _domain(spec).is_costly else None,  # either way, one process
        )
    except pcg.ShortfallError as error:
        generated, note = error.generated, message_of(error)
        if not generated.results and (
            options := [*domain_menu()[spec.partition(":")[0]]["options"]]
        ):
            note = f"The search found nothing. Try another choice of {' or '.join(options)}."
    zip_folder(_PICTURES)
    entries = zip(generated.results, generated.summary()["results"], strict=True)
    results = [
        {"item": _item(spec, result.genome), "quality": result.quality, "picture": entry["picture"]}
        for result, entry in entries
    ]
    return {"results": results, "note": note}


def draw(items: list[str]) -> dict[str, Any]:
    """Those of one domain share a sheet, which has the domain's number if there are several."""
    stems = {item: f"{number:03}" for number, item in enumerate(items, 1)}
    specs = dict.fromkeys(item.partition("~")[0] for item in items)
    for number, spec in enumerate(specs, 1):
        own = {item: stem for item, stem in stems.items() if item.startswith(f"{spec}~")}
        names, folder = [*own.values()], _PICTURES / (f"sheets-{number}" if len(specs) > 1 else "")
        files = picture_files(_domain(spec), [*map(_genome_of, own)], names, names, folder)
        write_files({_PICTURES / p.name if p.stem in names else p: d for p, d in files.items()})
    zip_folder(_PICTURES)
    return {"results": [{"item": item, "picture": f"{stem}.png"} for item, stem in stems.items()]}


@lru_cache(4)
def _domain(spec: str) -> Domain:
    return domain_from(spec)


def _item(spec: str, genome: bitarray) -> str:
    code = urlsafe_b64encode(bitarray(genome.to01(), endian="big").tobytes())
    return f"{spec}~{code.decode().rstrip('=')}"


def _genome_of(item: str) -> bitarray:
    spec, _, code = item.partition("~")
    genome, bits = bitarray(endian="big"), _domain(spec).space.bits
    genome.frombytes(urlsafe_b64decode(f"{code}=="))
    if not 0 <= len(genome) - bits < 8:
        raise InputError(_UNREADABLE)
    return bitarray(genome[:bits].to01())
