"""The `pcg` command. Nothing heavy is imported until a command runs, so that help is instant."""

import atexit
import gc
from importlib import import_module
from typing import Any

import click

from pcg._base.errors import InputError, PcgError

# Each command is the function NAME in the module _NAME.
_COMMAND_NAMES = """
    booklet layout phrases solve render search compare census paper check
    move play replay tournament evolve levels studio list
"""


class _BadInput(click.ClickException):
    exit_code = 2


class _Commands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        """Run a command, and report pcg's own errors as messages without a traceback."""
        try:
            return super().invoke(ctx)
        except InputError as error:
            raise _BadInput(str(error)) from None
        except PcgError as error:
            raise click.ClickException(str(error)) from None


@click.group(
    cls=_Commands,
    commands=[getattr(import_module(f"pcg.cli._{name}"), name) for name in _COMMAND_NAMES.split()],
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
