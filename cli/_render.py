import click

import pcg
from pcg.cli._output import counted, json_option, print_json


@click.command()
@click.argument("source", metavar="MANIFEST|ID|FILE")
@click.option(
    "-o",
    "--output",
    required=True,
    metavar="DIR|FILE",
    help="A folder gets a picture each; a .png or .svg file gets them all on one sheet.",
)
@click.option("--format", metavar="png|svg", help="For a folder.  [default: png]")
@click.option("--solved", is_flag=True, help="Draw the solutions.")
@json_option
def render(source: str, output: str, format: str | None, solved: bool, as_json: bool) -> None:
    """Draw puzzles as PNG or SVG pictures.

    \b
    Examples:
      pcg render booklet.json -o pictures
      pcg render P1-6X10-B6VCRR86E --solved -o answer.svg
    """
    files = pcg.render(source, output, format=format, solved=solved)
    if as_json:
        print_json({"files": files})
    elif len(files) == 1:
        click.echo(f"Wrote {files[0]}.")
    else:
        click.echo(f"Wrote {counted(len(files), 'picture')} in {output}.")
