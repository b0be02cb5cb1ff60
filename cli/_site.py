from typing import Any

import click

import pcg
from pcg.cli._printing import given_options
from pcg.cli._shared import json_option, own_type_option, print_json


@click.command()
@click.argument("manifest")
@click.option("-o", "--output", metavar="DIR", help="[default: NAME-site]")
@click.option("--answers", is_flag=True, help="Publish answers that the book withholds.")
@own_type_option
@json_option
def site(as_json: bool, **options: Any) -> None:
    """Write a web site in which a manifest's puzzles are played.

    It works from a file or from any host. To print a QR code beside each puzzle, give the site's
    address to booklet, layout or book as --url.

    \b
    Example:
      pcg site booklet.json -o puzzles
    """
    index = pcg.site(**given_options(options))
    if as_json:
        print_json({"index": str(index)})
    else:
        click.echo(f"Wrote the site to {index.parent}. Open {index}, or upload the whole folder.")
