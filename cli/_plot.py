from typing import Any

import click

import pcg
from pcg.cli._compare import label_option
from pcg.cli._shared import json_option, print_json


@click.command()
@click.argument("runs", nargs=-1, required=True, metavar="RUN...")
@click.option("-o", "--output", required=True, metavar="FILE", help="A .png, .svg or .pdf file.")
@click.option("--kind", default="archive", show_default=True, metavar="archive|range|progress")
@click.option("--x", metavar="NAME", help="The descriptor across.  [default: the first]")
@click.option(
    "--y",
    metavar="NAME",
    help="The descriptor up.  [default: the second]  For progress: mean (the default), max, "
    "diversity, coverage or qd_score.",
)
@label_option
@json_option
def plot(as_json: bool, **options: Any) -> None:
    """Plot saved runs: archive heatmaps, expressive range, or progress.

    An archive shows the best fitness in each cell of two descriptors, and a range shows how many
    members each cell has. Progress has a curve for each searcher, with a 95% band across its runs.

    \b
    Examples:
      pcg plot creatures.run -o archive.svg
      pcg plot ga.run ucg.run --kind range --label ga=Genetic -o range.pdf
      pcg plot runs/*.run --kind progress --y coverage -o coverage.png
    """
    path = pcg.plot(**options)
    if as_json:
        print_json({"files": [path]})
    else:
        click.echo(f"Wrote {path}.")
