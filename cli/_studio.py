import click


@click.command()
@click.argument("packs", nargs=-1, metavar="[PACK]...")
@click.option("--port", type=click.IntRange(0, 65535), help="[default: 8765, or any that is free]")
@click.option(
    "--agent", "agents", multiple=True, metavar="A", help="Add an opponent, such as my.py::Mine."
)
@click.option("--open/--no-open", "opens", default=True, help="Open the page in a browser.")
def studio(packs: tuple[str, ...], port: int | None, agents: tuple[str, ...], opens: bool) -> None:
    """Make puzzle books, play games and watch the searches think, in a web page.

    A PACK is a folder from pcg levels, or a file of Sokoban levels in XSB. Only this computer can
    reach the page, and it needs no network.

    \b
    Example:
      pcg studio --agent mcts:rollout=tactical
    """
    from pcg.cli._web.server import serve

    serve(port, agents, packs, opens)
