from contextlib import suppress
from textwrap import fill, indent

import click

from pcg.cli._shared import json_option, print_json


@click.command()
@json_option
def list(as_json: bool) -> None:
    """List the searchers, domains, agents, games, puzzle types and boards.

    Give options after a name, as NAME:key=value,key=value.

    \b
    Example:
      pcg list --json
    """
    from pcg._base import registry
    from pcg._base.errors import InputError
    from pcg._games.vgdl.files import built_in_games, summary_of

    kinds = ("searcher", "domain", "agent", "game")
    plugins = {f"{kind}s": registry.catalogue(kind) for kind in kinds}
    plugins["types"] = registry.catalogue("puzzle")
    for name, plugin in plugins["types"].items():
        with suppress(InputError):  # its summary says what is wrong with it
            plugin["techniques"] = registry.resolve("puzzle", name)[0]._technique_names()
    plugins["games"] |= {
        name: {"summary": summary_of(path), "options": {}}
        for name, path in built_in_games().items()
    }
    boards = [*registry.build("puzzle", "pentominoes").boards]
    if as_json:
        print_json({**plugins, "boards": boards})
        return
    for heading, catalogue in plugins.items():
        click.echo(heading.capitalize())
        for name, plugin in catalogue.items():
            click.echo(f"  {name}: {plugin['summary']}")
            if heading == "domains" and plugins["types"].get(name, {}).items() >= plugin.items():
                continue  # its options are under Types
            for key, option in plugin["options"].items():
                setting = f"{key}={'N' if option['default'] is None else option['default']}"
                click.echo(f"    {setting:<17} {option['help']}")
            if names := ", ".join(plugin.get("techniques", ())):
                text = fill(f"Techniques: {names}", 74, break_on_hyphens=False)
                click.echo(indent(text, "    "))
        click.echo()
    click.echo("Boards")
    listing = f"{', '.join(boards)}; any other rectangle of up to 60 cells; or one drawn in a file"
    click.echo(click.wrap_text(listing, initial_indent="  ", subsequent_indent="  "))
