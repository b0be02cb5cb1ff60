from typing import Any

import click

import pcg
from pcg.cli._printing import given_options, printing_options, report_booklet
from pcg.cli._shared import jobs_option, json_option, resume_option, seed_option


@click.command()
@click.option("-o", "--output", metavar="FILE", help="The PDF to write.  [default: booklet.pdf]")
@click.option(
    "--type",
    metavar="T",
    multiple=True,
    help="Such as sudoku or killer:size=6. Repeat it for several.  [default: pentominoes]",
)
@click.option("--count", type=int, metavar="N", help="Puzzles, up to 10,000.  [default: 100]")
@click.option(
    "--difficulty",
    metavar="GRADE",
    multiple=True,
    help="easy, medium, hard, expert or mixed. Repeat it for several.  [default: mixed]",
)
@click.option(
    "--board",
    metavar="BOARD",
    multiple=True,
    help="A size, a name (see pcg list), a file, creatures or ladder. Repeat it for several."
    "  [default: 6x10]",
)
@click.option("--hints", type=int, metavar="N", help="Pieces already placed.  [default: by grade]")
@click.option(
    "--exclude",
    metavar="MANIFEST",
    multiple=True,
    help="Avoid an earlier volume's puzzles and solutions. Repeat it for several.",
)
@printing_options
@click.option(
    "--searcher",
    metavar="NAME[:key=value,...]",
    help="Pencil puzzles default to ucg-plus.  [default: ucg]",
)
@click.option(
    "--budget",
    type=int,
    metavar="FFES",
    help="The most fitness evaluations to spend.  [default: by --count and type]",
)
@seed_option
@jobs_option
@resume_option
@json_option
def booklet(as_json: bool, **options: Any) -> None:
    """Write a PDF booklet of puzzles.

    Each puzzle has one solution, reached by reasoning alone. A manifest that lists them goes
    beside the PDF, with the ending .json.

    \b
    Examples:
      pcg booklet --count 24 --difficulty easy --title "Friday Puzzles" -o friday.pdf
      pcg booklet --type sudoku --type kakuro --type slitherlink --count 60 -o mixed.pdf
      pcg booklet --board 5x5 --board 5x6 --count 12 --cell-size 1in --cut-outs -o class.pdf
      pcg booklet --kdp --cover --paper 6x9 --exclude volume-1.json -o volume-2.pdf
      pcg booklet --type sudoku:size=4 --count 4 --worksheet --hide-grades -o sheet.pdf
      pcg booklet --type akari --count 1 --newsletter 100x140mm --png . -o week.pdf
    """
    if len(options["board"]) == 1:
        [options["board"]] = options["board"]
    book = pcg.booklet(**given_options(options))
    report_booklet(book, as_json, f", with seed {book.seed}")
