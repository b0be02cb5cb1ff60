from dataclasses import asdict
from typing import Any

import click

import pcg
from pcg.cli._output import counted, jobs_option, json_option, print_json, seed_option


@click.command()
@click.option("-o", "--output", metavar="FILE", help="The PDF to write.  [default: booklet.pdf]")
@click.option("--count", type=int, metavar="N", help="Puzzles, up to 10,000.  [default: 100]")
@click.option(
    "--difficulty", metavar="GRADE", help="easy, medium, hard, expert or mixed.  [default: mixed]"
)
@click.option("--board", metavar="BOARD", help="A size, a name or a file.  [default: 6x10]")
@click.option("--hints", type=int, metavar="N", help="Pieces already placed.  [default: 3]")
@click.option("--paper", metavar="SIZE", help="a4, letter, a5 or 6x9.  [default: a4]")
@click.option("--title", help="For the cover.  [default: Pentomino Puzzles]")
@click.option("--searcher", metavar="NAME[:key=value,...]", help="See pcg list.  [default: ucg]")
@click.option(
    "--budget",
    type=int,
    metavar="FFES",
    help="The most fitness evaluations to spend.  [default: 300 a puzzle, at least 30,000]",
)
@seed_option
@jobs_option
@json_option
def booklet(as_json: bool, **options: Any) -> None:
    """Write a PDF booklet of pentomino puzzles.

    Each puzzle has one solution, reached by deduction alone. A manifest that lists them goes
    beside the PDF, with the ending .json.

    \b
    Example:
      pcg booklet --count 24 --difficulty easy --hints 5 --title "Friday Puzzles" -o friday.pdf
    """
    book = pcg.booklet(**{name: value for name, value in options.items() if value is not None})
    for note in book.notes:
        click.echo(f"Note: {note}", err=True)
    if as_json:
        print_json(asdict(book))
    else:
        size = f"{counted(len(book.puzzles), 'puzzle')} on {book.pages:,} pages"
        click.echo(f"Wrote {book.pdf} ({size}) and {book.manifest}, with seed {book.seed}.")
