from typing import Any

import click

import pcg
from pcg.cli._shared import counted, json_option, print_json


@click.command()
@click.argument("source")
@click.option("--to", multiple=True, metavar="tiled|tiled-json|ldtk", help="Repeat it for more.")
@click.option("--tileset", metavar="PATH", help="A folder of pictures, or a Tiled tileset.")
@click.option(
    "--level",
    multiple=True,
    metavar="L",
    help="A game's level: a number or a file. Repeat it for more.  [default: each]",
)
@click.option("-o", "--output", metavar="DIR", help="[default: the pack, or GAME-export]")
@json_option
def export(as_json: bool, **options: Any) -> None:
    """Redraw existing levels, and write them as maps for Tiled or LDtk.

    SOURCE is a pack's folder, a built-in video game or a VGDL file. Levels are read as they are
    now, with your edits, and nothing is searched for.

    \b
    Example:
      pcg export pack --to tiled --to ldtk --tileset art
      pcg export mine.txt --level cave.txt --to tiled -o maps
    """
    files = pcg.export(**options)
    if as_json:
        print_json({"files": list(map(str, files))})
        return
    folder = files[0].parent
    click.echo(f"Wrote {counted(len(files), 'file')} to {folder}. See {folder / 'sheet.png'}.")
