"""The printing options and the report that pcg booklet and pcg layout share."""

from dataclasses import asdict
from typing import Any

import click

import pcg
from pcg.cli._shared import counted, print_json


def _switch(name: str, help: str) -> Any:
    return click.option(f"--{name}/--no-{name}", default=None, help=help)


_OPTIONS = (
    click.option("--title", help="For the cover.  [default: by type]"),
    click.option("--subtitle", help="Goes under the title."),
    click.option("--author", help="Goes at the foot of the cover."),
    click.option("--theme", metavar="NAME", help="modern, classic, playful or clear."),
    click.option(
        "--paper", metavar="SIZE", help="a4 (the default), letter, a5, or any such as 6x9."
    ),
    click.option("--per-page", metavar="N", help="1, 2, 4 or 6 puzzles.  [default: auto]"),
    click.option("--cell-size", metavar="LENGTH", help="To fit real pieces, as in 1in or 20mm."),
    click.option(
        "--colour/--black-and-white",
        "--color/--bw",
        "colour",
        default=None,
        help="[default: colour, except with --kdp]",
    ),
    _switch("large-print", "Set all text at 18 pt or more."),
    click.option("--answers", metavar="WHERE", help="back, separate or none.  [default: back]"),
    _switch("nudges", "Add a nudge for each puzzle, before the answers."),
    _switch("cut-outs", "Add pieces to cut out, at the boards' scale."),
    _switch("kdp", "Meet Amazon KDP's print rules."),
    _switch("cover", "With --kdp, also write the wrap-around cover."),
    click.option("--ink", metavar="INK", help="KDP's white, cream, standard or premium."),
    click.option("--cover-art", metavar="FILE", help="A picture for the cover, in place of ours."),
    click.option("--cover-picture", metavar="FILE", help="A finished front, or a whole wrap."),
    click.option(
        "--cover-colour",
        "--cover-color",
        "cover_colour",
        metavar="COLOUR",
        help="Such as teal or #008080.",
    ),
    click.option("--blurb", metavar="TEXT", help="For the back of the cover."),
    _switch("worksheet", "Only puzzle pages, with short rules and a line for a name."),
    click.option("--newsletter", metavar="SIZE", help="Each puzzle as a picture, as in 100x140mm."),
    _switch("previous-answer", "In a newsletter, show the answer to the puzzle before."),
    click.option("--hide-grades/--show-grades", default=None, help="Print no grades."),
    _switch("ids", "Print each pencil puzzle's id."),
    click.option("--first-number", type=int, metavar="N", help="Of the puzzles.  [default: 1]"),
    click.option(
        "--piece-colours",
        "--piece-colors",
        "piece_colours",
        metavar="LIST",
        help="As in F=red,I=#3366cc.",
    ),
    click.option(
        "--saddle-stitch",
        metavar="EDGE",
        help="Pair pages for folding, for a printer that flips on the short or long edge.",
    ),
    click.option("--url", metavar="BASE", help="Of the puzzles' site, for a QR code beside each."),
    click.option("--font", metavar="FILE", help="A TrueType font, for other scripts."),
    click.option("--language", metavar="CODE", help="en, de, fr or es.  [default: en]"),
    click.option("--phrases", metavar="FILE", help="Replaces the printed words; see pcg phrases."),
    click.option("--png", metavar="DIR", help="Also write each page there, at 300 dpi."),
    click.option("--svg", metavar="DIR", help="Also write each page there as SVG."),
)


def printing_options(command: Any) -> Any:
    for option in reversed(_OPTIONS):
        command = option(command)
    return command


def given_options(options: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in options.items() if value not in (None, ())}


def report_booklet(book: "pcg.Booklet", as_json: bool, ending: str = "") -> None:
    for note in book.notes:
        click.echo(f"Note: {note}", err=True)
    if as_json:
        print_json(asdict(book))
        return
    written = [
        f"{book.pdf} ({counted(len(book.puzzles), 'puzzle')} on {counted(book.pages, 'page')})"
    ]
    written += [str(path) for path in (book.cover, book.answers) if path]
    if book.pictures:
        written.append(f"{counted(len(book.pictures), 'picture')} in {book.pictures[0].parent}")
    click.echo(f"Wrote {', '.join(written)} and {book.manifest}{ending}.")
