"""The routes of the Make screen: its menu, a book and its site, and pictures of the pages."""

import io
from contextlib import closing
from typing import Any

from flask import Blueprint, Response, abort

from pcg._base.errors import one_of
from pcg._drawing.pdfium import opened
from pcg.cli._web.fields import Fields
from pcg.cli._web.jobs import Jobs
from pcg.cli._web.make_command import command_for, file_stem
from pcg.cli._web.make_menu import type_menu, type_picture
from pcg.cli._web.make_recipe import choices_in
from pcg.cli._web.make_request import FIELDS, design_in, selection_in
from pcg.cli._web.make_tasks import build_site, find_puzzles, print_book
from pcg.cli._web.plain_words import plain_words

_PAGE_PIXELS = 1400  # along a page's longer side

blueprint = Blueprint("make", __name__)
jobs = Jobs(blueprint)


def warm_up() -> None:
    """Read the menu. A job compiles what it needs in its own process, and says so."""
    type_menu()


@blueprint.get("/make/types")
def types() -> dict[str, Any]:
    return {"types": [{"name": name, **entry} for name, entry in type_menu().items()]}


@blueprint.get("/make/types/<name>.svg")
def picture_of_type(name: str) -> Response:
    return Response(type_picture(one_of("type", name, type_menu())), mimetype="image/svg+xml")


@blueprint.post("/make/book")
def book() -> dict[str, Any]:
    """The finished `book`, with its site if that is wanted, or else what is `working` toward it."""
    fields = Fields(*FIELDS, "site")
    selection, design = selection_in(fields), design_in(fields)
    search = jobs.ask(find_puzzles, selection)
    if search.result is None:
        return search.status("Finding puzzles")
    printing = jobs.ask(print_book, selection, search.result, design)
    if printing.result is None:
        return printing.status("Laying out the pages")
    made = printing.result | {
        "job": printing.name,
        "files": jobs.address_of(printing),
        "stem": file_stem(design.get("title", "")),
        "notes": list(map(plain_words, printing.result["notes"])),
        "command": command_for(selection, design),
    }
    if fields.flag("site", False):
        site = jobs.ask(build_site, printing.folder / "book.json")
        if site.result is None:
            return site.status("Making the puzzles playable")
        made["site"] = jobs.address_of(site)
    return {"book": made}


@blueprint.post("/make/recipe")
def recipe() -> dict[str, Any]:
    return choices_in(Fields("text").text("text", ""))


@blueprint.get("/make/pages/<name>/<part>/<int:number>.png")
def picture_of_page(name: str, part: str, number: int) -> Response:
    """A page of the finished PDF itself, so that what is shown is what is printed."""
    job, picture = jobs.finished(name), io.BytesIO()
    document = job.task is print_book and job.result["documents"].get(part)
    if not (document and 1 <= number <= document["pages"]):
        abort(404, "The book has no such page.")
    with (
        opened((job.folder / document["file"]).read_bytes()) as pdf,
        closing(pdf[number - 1]) as page,
        closing(page.render(scale=_PAGE_PIXELS / max(page.get_size()))) as bitmap,
    ):
        bitmap.to_pil().save(picture, "PNG", compress_level=1)
    return Response(picture.getvalue(), mimetype="image/png")
