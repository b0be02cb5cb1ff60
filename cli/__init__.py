"""The `pcg` command. Nothing heavy is imported until a command runs, so that help is instant."""

from typing import Any

import click

from pcg._errors import InputError, PcgError
from pcg.cli import _booklet, _list, _render, _solve


class _Commands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except PcgError as error:
            failure = click.ClickException(str(error))
            failure.exit_code = 2 if isinstance(error, InputError) else 1
            raise failure from None


@click.group(
    cls=_Commands,
    commands=[_booklet.booklet, _solve.solve, _render.render, _list.list_plugins],
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.version_option(package_name="pcg-toolkit", prog_name="pcg")
def main() -> None:
    """Procedural content generation: search for puzzles, print them and solve them.

    \b
    Example:
      pcg booklet --count 24 -o booklet.pdf
    """
