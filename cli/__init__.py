"""The `pcg` command. Nothing heavy is imported until a command runs, so that help is instant."""

import atexit
import gc
from typing import Any

import click

from pcg._base.errors import InputError, PcgError
from pcg.cli import (
    _booklet,
    _census,
    _check,
    _compare,
    _evolve,
    _layout,
    _levels,
    _list,
    _move,
    _paper,
    _phrases,
    _play,
    _render,
    _replay,
    _search,
    _solve,
    _studio,
    _tournament,
)


class _BadInput(click.ClickException):
    exit_code = 2


class _Commands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except InputError as error:
            raise _BadInput(str(error)) from None
        except PcgError as error:
            raise click.ClickException(str(error)) from None


@click.group(
    cls=_Commands,
    commands=[
        _booklet.booklet,
        _layout.layout,
        _phrases.phrases,
        _solve.solve,
        _render.render,
        _search.search,
        _compare.compare,
        _census.census,
        _paper.paper,
        _check.check,
        _move.move,
        _play.play,
        _replay.replay,
        _tournament.tournament,
        _evolve.evolve,
        _levels.levels,
        _studio.studio,
        _list.list_plugins,
    ],
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.version_option(package_name="pcg-toolkit", prog_name="pcg")
def main() -> None:
    """Procedural content generation: print puzzles, compare searchers and play games.

    \b
    Example:
      pcg booklet --count 24 -o booklet.pdf
    """
    # Numba makes millions of long-lived objects. Collecting rarely, and not at all on the way
    # out, saves a fifth of a short run.
    gc.set_threshold(200_000)
    atexit.register(gc.freeze)
