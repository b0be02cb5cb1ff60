"""The `pcg` command. Nothing heavy is imported until a command runs, so that help is instant."""

import atexit
import gc
import io
import os
import sys
from collections import Counter
from importlib import import_module
from typing import Any

import click

from pcg._base.errors import InputError, PcgError
from pcg.cli._shared import WHOLE_PROCESS

# Each command is the function NAME in the module _NAME.
_COMMAND_NAMES = """
    booklet book layout site phrases solve render generate search compare plot census paper check
    move play replay tournament evolve levels maps export studio list compile
"""


class _BadInput(click.ClickException):
    exit_code = 2


class _Commands(click.Group):
    def main(self, args: Any = None, *more: Any, **options: Any) -> Any:
        """With no `args`, the command is the whole process, so it may take over that process."""
        if args is not None or not options.get("standalone_mode", True):
            return super().main(args, *more, **options)
        for stream in (sys.stdin, sys.stdout):  # a terminal may lack some characters
            if isinstance(stream, io.TextIOWrapper):
                stream.reconfigure(errors="backslashreplace")
        if "--help" not in sys.argv:  # which must be instant
            from pcg.cli._supervisor import supervise

            supervise()
        try:
            return super().main(args, *more, obj=WHOLE_PROCESS, **options)
        except OSError as error:  # such as a full disk behind standard output
            os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # or Python would try again at exit
            sys.exit(f"Error: {error.filename or 'Cannot write the output'}: {error.strerror}.")

    def resolve_command(self, ctx: click.Context, args: list[str]) -> Any:
        """Find the command, and refuse any option that is repeated but takes only one value."""
        name, command, rest = super().resolve_command(ctx, args)
        if command:
            parser = command.make_parser(click.Context(command, resilient_parsing=True))
            for option, times in Counter(parser.parse_args(rest.copy())[2]).items():
                is_plain_flag = getattr(option, "is_flag", False) and not option.secondary_opts
                if times > 1 and not (option.multiple or is_plain_flag):
                    flag = " or ".join([max(option.opts, key=len), *option.secondary_opts[:1]])
                    raise _BadInput(f"{flag} was given {times} times, but takes one value.")
        return name, command, rest

    def invoke(self, ctx: click.Context) -> Any:
        """Run a command, and report pcg's own errors as messages without a traceback."""
        try:
            return super().invoke(ctx)
        except InputError as error:
            raise _BadInput(str(error)) from None
        except PcgError as error:
            raise click.ClickException(str(error)) from None
        except MemoryError:
            raise click.ClickException("Memory ran out. Ask for less, or free some.") from None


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
