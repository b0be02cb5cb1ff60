from pathlib import Path
from typing import Any

import click

import pcg
from pcg._base.shell import pasteable
from pcg.cli._printing import given_options, report_booklet
from pcg.cli._shared import jobs_option, json_option, own_type_option, print_json, resume_option


@click.command()
@click.argument("recipe", required=False)
@click.option("-o", "--output", metavar="FILE", help="The PDF.  [default: the recipe's name]")
@click.option("--new", metavar="FILE", help="Write a recipe to begin from, and make no book.")
@click.option("--seed", type=int, metavar="N", help="In place of the recipe's own.")
@click.option("--url", metavar="BASE", help="Of the puzzles' site, for a QR code beside each.")
@own_type_option
@jobs_option
@resume_option
@json_option
def book(new: str | None, as_json: bool, **options: Any) -> None:
    """Make a whole book, a class's worksheets or weekly pictures from a recipe.

    A recipe is a TOML file with the title, the paper and the sections of puzzles.

    \b
    Example:
      pcg book --new mine.toml
      pcg book mine.toml -o mine.pdf
    """
    options = given_options(options)
    if new is None and "recipe" in options:
        made = pcg.book(**options)
        report_booklet(made, as_json, f", with seed {made.seed}")
        return
    if new is None or any(value is not False for value in options.values()):
        raise pcg.InputError(
            "Name a recipe to make its book, or give only --new FILE to write one."
        )
    from pcg._booklets.book import new_recipe

    new_recipe(Path(new))
    if as_json:
        print_json({"recipe": new})
    else:
        click.echo(f"Wrote {new}. Make its book with: pcg book {pasteable(new)}")
