"""`pcg.site`: a static folder in which a manifest's puzzles are played."""

import base64
import json
import logging
import re
import zlib
from importlib.resources import files
from pathlib import Path
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from pcg._base.errors import InputError
from pcg._base.files import FilePath
from pcg._base.inputs import own_files, protects_inputs
from pcg._base.output_folder import OutputFolder
from pcg._base.progress import progress_bar
from pcg._base.writing import check_writable
from pcg._booklets.finder import numbered
from pcg._booklets.links import key_of
from pcg._booklets.printing.cards import byline
from pcg._booklets.printing.design import Design
from pcg._booklets.printing.wording import SITE, phrases_for, title_phrase
from pcg._booklets.stored import stored_design, stored_puzzles, types_in
from pcg._booklets.writer import MAX_COUNT
from pcg._puzzles.forms.phrases import Phrases
from pcg._puzzles.forms.records import AnyPuzzle
from pcg._puzzles.reading.manifest import read_manifest
from pcg._puzzles.reading.type_registry import TypeRegistry

INDEX = "index.html"

_PARTS = "kept strokes drawing clashes hints marks pieces rectangles options site"
_SCRIPTS = [f"{part}.js" for part in _PARTS.split()]
_KEPT_AHEAD = 1000  # puzzles that a browser fetches for use offline. It keeps others once opened
_PUZZLE_FILE = re.compile(r"puzzle-[a-z2-7]{8}\.js")


@protects_inputs
def site(
    manifest: FilePath, output: FilePath | None = None, *, type: Any = None, answers: bool = False
) -> Path:
    """Write a site in which the manifest's puzzles are played, and return its index.html.

    The folder `output` defaults to the manifest's name followed by -site. It needs no server.
    `type` names any puzzle types of your own in the manifest. Unless the book prints its answers
    at the back, the site has no answers, hints or check; `answers` publishes them even so.
    """
    types, path = TypeRegistry(type), Path(manifest)
    with own_files():
        stored = read_manifest(path, types)
    if len(stored.entries) > MAX_COUNT:
        raise InputError(f"{path} lists over {MAX_COUNT:,} puzzles. Split it into volumes.")
    folder = _site_folder(path.with_name(f"{path.stem}-site") if output is None else Path(output))
    design, kinds = Design(**stored_design(stored, path, types)), types_in(stored, types)
    for kind in kinds if design.piece_colours else ():
        kind._use_colours(design.piece_colours)
    say = phrases_for(kinds, types, design.language, design.phrases)
    puzzles = numbered(stored_puzzles(stored, path, types), design.first_number)
    own = files(__package__) / "static"
    written = {name: (own / name).read_bytes() for name in (*_SCRIPTS, "site.css")}
    if not (has_answers := answers or design.answers == "back"):
        logging.getLogger("pcg").warning(
            "The book withholds its answers, so the site has no hints or check. To publish them, "
            "add --answers."
        )
    with progress_bar("Explaining") as progress:
        for done, puzzle in enumerate(puzzles, 1):
            written[f"puzzle-{key_of(puzzle.id)}.js"] = _script(types, puzzle, say, has_answers)
            progress(done / len(puzzles))
    written[INDEX] = _filled(
        "site.html",
        scripts=_SCRIPTS,
        title=design.title or say(title_phrase(kinds)),
        language="" if design.phrases and design.language == "en" else design.language,
        subtitle=design.subtitle,
        author=design.author,
        puzzles=[_listing(types, puzzle, design, say) for puzzle in puzzles],
        words={n.removeprefix(SITE): t for n, t in say.texts.items() if n.startswith(SITE)},
    )
    ahead = ["./", INDEX, *[*written][:-1][: len(_SCRIPTS) + 1 + _KEPT_AHEAD]]
    digest = zlib.crc32(b"".join(written.values()))
    written["offline.js"] = _filled("offline.js", files=ahead, digest=digest)
    earlier = filter(_PUZZLE_FILE.fullmatch, folder.ledger)
    work = folder.work_of(_SCRIPTS[-1], "site")  # any site can be made again, from its manifest
    folder.write(written, work, [name for name in earlier if name not in written])
    return folder.path / INDEX


def _site_folder(path: Path) -> OutputFolder:
    """The folder, unless it holds a page that is not a site of ours."""
    folder = OutputFolder(path)
    if _SCRIPTS[-1] not in folder.ledger and (path / INDEX).exists():
        raise InputError(f"{path} holds another page. Name another folder.")
    check_writable(path / INDEX)
    return folder


def _listing(
    types: TypeRegistry, puzzle: AnyPuzzle, design: Design, say: Phrases
) -> dict[str, Any]:
    return {
        "key": key_of(puzzle.id),
        "id": puzzle.id,
        "number": puzzle.number,
        "name": say("puzzle", number=puzzle.number),
        "type": say(types.of(puzzle)._title_phrase),
        "byline": byline(types.examined(puzzle), puzzle, say),
        "grade": "" if design.hide_grades else say(puzzle.difficulty),
    }


def _script(types: TypeRegistry, puzzle: AnyPuzzle, say: Phrases, has_answers: bool) -> bytes:
    """A puzzle's deflated data, as a script, since a page that is a file cannot fetch JSON."""
    one = types.examined(puzzle)
    data = {"key": key_of(puzzle.id), "rules": one.short_rules(say), **one.playable(say)}
    data = (
        data | {"title": types.answer_title(puzzle, say)} if has_answers else _without_answers(data)
    )
    packed = base64.b64encode(zlib.compress(json.dumps(data, separators=(",", ":")).encode(), 9))
    return b'receivePuzzle("%b");\n' % packed


def _without_answers(data: dict[str, Any]) -> dict[str, Any]:
    """Any exact cover finishes a puzzle of pieces, and a finished grid is told by its hash."""
    del data["steps"]
    answers = [part.pop("answer") for part in data["places" if "places" in data else "pieces"]]
    if "places" in data:
        state = 0xCBF29CE484222325  # FNV-1a, since a page that is not on HTTPS has no SHA-256
        for byte in json.dumps([data["key"], *answers], separators=(",", ":")).encode():
            state = (state ^ byte) * 0x100000001B3 % 2**64
        data["hash"] = str(state)
    return data


def _filled(template: str, **parts: Any) -> bytes:
    loader = PackageLoader(__name__)
    templates = Environment(loader=loader, autoescape=True, undefined=StrictUndefined)
    return templates.get_template(template).render(parts).encode()
