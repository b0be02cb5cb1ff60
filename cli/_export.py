from typing import Any

import click

import pcg
from pcg.cli._shared import counted, json_option, print_json


@click.command()
@click.argument("source")
@click.option("--to", multiple=True, metavar="FORMAT", help="For levels, repeat it for more.")
@click.option("--type", multiple=True, metavar="T", help="That of a typed puzzle, or your own.")
@click.option("--tileset", metavar="PATH", help="A folder of pictures, or a Tiled tileset.")
@click.option(
    "--level",
    multiple=True,
    metavar="L",
    help="A game's level: a number or a file. Repeat it for more.  [default: each]",
)
@click.option(
    "-o", "--output", metavar="PATH", help="[default: puzzles.*, the pack, or GAME-export]"
)
@json_option
def export(as_json: bool, **options: Any) -> None:
    """Write puzzles or levels in another program's format.

    Puzzles go to puzzlink, tatham, sudokupad, sdm, sdk, non, ipuz, fpuzzles or json. SOURCE is then
    anything that `pcg solve` takes.

    Levels are redrawn, and go to tiled, tiled-json or ldtk. SOURCE is then a pack's folder, a
    built-in video game or a VGDL file. They are read as they are now, with your edits.

    \b
    Example:
      pcg export book.json --to puzzlink -o links.txt
      pcg export pack --to tiled --to ldtk --tileset art
      pcg export mine.txt --level cave.txt --to tiled -o maps
    """
    files = pcg.export(**options)
    if as_json:
        print_json({"files": list(map(str, files))})
        return
    folder = files[0].parent
    if not any(file.name == "sheet.png" for file in files):
        click.echo(f"Wrote {files[0]}" + f" and {len(files) - 1:,} more" * bool(files[1:]) + ".")
        return
    click.echo(f"Wrote {counted(len(files), 'file')} to {folder}. See {folder / 'sheet.png'}.")
