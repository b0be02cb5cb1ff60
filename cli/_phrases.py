from pathlib import Path

import click

from pcg._base.errors import InputError


@click.command()
@click.option("-o", "--output", metavar="FILE", help="A new file.  [default: print them]")
@click.option("--type", multiple=True, metavar="T", help="Only those of this type.  [default: all]")
def phrases(output: str | None, type: tuple[str, ...]) -> None:
    """Give every phrase that a booklet prints, ready to translate.

    \b
    Example:
      pcg phrases -o german.txt
      pcg booklet --phrases german.txt
    """
    from pcg._base.writing import check_writable, write_files
    from pcg._booklets.printing.wording import english_phrases
    from pcg._puzzles.reading.type_registry import TypeRegistry

    types = TypeRegistry(type)
    text = english_phrases(types.named or types.every()).encode()
    if output is None:
        click.echo(text, nl=False)
        return
    check_writable(Path(output))
    if Path(output).exists():
        raise InputError(f"{output} exists, and may hold a translation. Name a new file.")
    write_files({Path(output): text})
    click.echo(f"Wrote {output}.")
