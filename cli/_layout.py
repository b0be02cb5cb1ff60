from typing import Any

import click

import pcg
from pcg.cli._printing import given_options, printing_options, report_booklet
from pcg.cli._shared import json_option, own_type_option


@click.command()
@click.argument("manifest")
@click.option("-o", "--output", metavar="FILE", help="The PDF.  [default: the manifest's own]")
@printing_options
@own_type_option
@json_option
def layout(as_json: bool, **options: Any) -> None:
    """Lay a manifest's puzzles out again, without a search.

    Reorder or cut its entries first if you like: they are numbered afresh. Options that you leave
    out stay as the manifest has them.

    \b
    Example:
      pcg layout booklet.json --paper a5 --saddle-stitch short -o folded.pdf
    """
    report_booklet(pcg.layout(**given_options(options)), as_json)
