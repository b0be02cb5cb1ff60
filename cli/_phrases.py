from pathlib import Path

import click

from pcg._base.errors import InputError


@click.command()
@click.option("-o", "--output", metavar="FILE", help="A new file.  [default: print them]")
@click.option("--type", multiple=True, metavar="T", help="Only those of this type.  [default: all]")
@click.option("--language", metavar="CODE", help="Start from de, fr or es.  [default: en]")
def phrases(output: str | None, type: tuple[str, ...], language: str | None) -> None:
    """Give every phrase that a booklet prints, ready to translate.

    \b
    Example:
      pcg phrases -o dutch.txt
      pcg booklet --phrases dutch.txt
    """
    from pcg._base.writing import check_writable, write_files
    from pcg._booklets.printing.wording import english_phrases, language_of, phrases_for
    from pcg._puzzles.reading.type_registry import TypeRegistry

    types = TypeRegistry(type)
    kinds, code = types.named or types.every(), language_of(language)
    lines = (f"{name} = {words}\n" for name, words in phrases_for(kinds, types, code).texts.items())
    text = (english_phrases(kinds) if code == "en" else "".join(lines)).encode()
    if output is None:
        click.echo(text, nl=False)
        return
    check_writable(Path(output))
    if Path(output).exists():
        raise InputError(f"{output} exists, and may hold a translation. Name a new file.")
    write_files({Path(output): text})
    click.echo(f"Wrote {output}.")
