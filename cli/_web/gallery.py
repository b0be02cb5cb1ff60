"""The routes of the Gallery screen: its menu, a search, and the pictures of favourites."""

from typing import Any

from flask import Blueprint

from pcg._base.errors import InputError
from pcg.cli._web import gallery_tasks
from pcg.cli._web.fields import Fields
from pcg.cli._web.gallery_menu import checked_spec, domain_menu
from pcg.cli._web.jobs import Jobs
from pcg.cli._web.plain_words import plain_words

MAX_RESULTS, MAX_FAVOURITES = 48, 24

blueprint = Blueprint("gallery", __name__)
jobs = Jobs(blueprint)


def warm_up() -> None:
    """Read the menu. A job compiles what it needs in its own process, and says so."""
    domain_menu()


@blueprint.get("/gallery/domains")
def domains() -> dict[str, Any]:
    return {"domains": domain_menu(), "most_favourites": MAX_FAVOURITES}


@blueprint.post("/gallery/search")
def search() -> dict[str, Any]:
    fields = Fields("domain", "count", "seed", "distance", "starts")
    spec, starts = checked_spec(fields.text("domain", "biominoes")), _items(fields, "starts")
    if any(not start.startswith(f"{spec}~") for start in starts):
        raise InputError("A search can start only from favourites of its own domain and options.")
    count, distance = (
        fields.whole("count", 12, 1, MAX_RESULTS),
        fields.number("distance", 1, 0.1, 2),
    )
    job = jobs.ask(gallery_tasks.search, spec, count, fields.seed(), distance, starts)
    if job.result is None:
        return job.status("Searching")
    return {**job.result, "note": plain_words(job.result["note"]), "files": jobs.address_of(job)}


@blueprint.post("/gallery/favourites")
def favourites() -> dict[str, Any]:
    if not (items := _items(Fields("kept"), "kept")):
        raise InputError("Keep a favourite first.")
    job = jobs.ask(gallery_tasks.draw, items)
    if job.result is None:
        return job.status("Drawing the favourites")
    return {**job.result, "files": jobs.address_of(job)}


def _items(fields: Fields, name: str) -> list[str]:
    if len(items := fields.text(name, "").split()) > MAX_FAVOURITES:
        raise InputError(f"The gallery keeps up to {MAX_FAVOURITES} favourites.")
    return list(map(gallery_tasks.checked_item, items))
