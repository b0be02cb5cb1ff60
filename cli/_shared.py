"""The options and output helpers that several commands share."""

import json
import os
import sys
from contextlib import redirect_stdout
from functools import wraps
from pathlib import Path
from typing import Any

import click

import pcg

WHOLE_PROCESS = object()  # a context's `obj`, unless a Python program is running the command


def _reserve_stdout(context: click.Context, _: click.Parameter, as_json: bool) -> bool:
    """With --json, send whatever a plugin prints to standard error, so the JSON stays valid."""
    if as_json:
        context.meta["pcg.stdout"] = sys.stdout
        if context.obj is WHOLE_PROCESS and sys.stdout is sys.__stdout__ is not None:
            context.meta["pcg.stdout"] = os.fdopen(os.dup(1), "w", closefd=False)
            os.dup2(2, 1)  # for C code and subprocesses, until the very end
        context.with_resource(redirect_stdout(sys.stderr))
    return as_json


json_option = click.option(
    "--json",
    "as_json",
    is_flag=True,
    callback=_reserve_stdout,
    help="Print one JSON document and nothing else.",
)
budget_option = click.option(
    "--budget", type=int, required=True, metavar="FFES", help="Fitness evaluations for a run."
)
seed_option = click.option(
    "--seed", type=int, metavar="N", help="Repeats an earlier result.  [default: random]"
)
jobs_option = click.option("--jobs", type=int, metavar="N", help="Workers.  [default: one a core]")
batch_option = click.option(
    "--batch",
    type=int,
    metavar="N",
    help="For a costly fitness: genomes to evaluate at once.  [default: 1, or 16 with --jobs]",
)
resume_option = click.option(
    "--resume", is_flag=True, help="Use stored results of your own plugins, or of another pcg."
)
own_type_option = click.option(
    "--type", multiple=True, metavar="FILE.py::NAME", help="A puzzle type of your own."
)
scheduler_option = click.option(
    "--scheduler", metavar="ADDRESS", help="Run on this Dask cluster, not locally."
)
level_option = click.option(
    "--level", metavar="L", help="A video game's level: a number or a file.  [default: 0]"
)


def episode_options(command: Any) -> Any:
    command = click.option("--gif", metavar="FILE", help="Save a video game's episode.")(command)
    return seed_option(click.option("--png", metavar="FILE", help="Save its last frame.")(command))


def steering_options(command: Any) -> Any:
    start = click.option(
        "--start",
        multiple=True,
        type=click.Path(path_type=Path),
        metavar="FILE",
        help="Genomes or content to begin from. Repeat it for more.",
    )
    lock = click.option(
        "--lock",
        multiple=True,
        metavar="GENES",
        help="Hold these, as in 0-7,12 or 20=3.",
        callback=lambda context, option, locks: ",".join(locks) or None,
    )
    return start(lock(command))


def archive_options(command: Any) -> Any:
    """Adds --cells and --descriptors, which reach the command as one `archive`."""

    @wraps(command)
    def with_archive(cells: str | None, descriptors: int | None, **options: Any) -> Any:
        if cells is None and descriptors is None:
            return command(**options)
        sizes = [click.INT(size) for size in (cells or "1024").lower().split("x")]
        archive = pcg.Archive(sizes if sizes[1:] else sizes[0], descriptors=descriptors)
        return command(**options, archive=archive)

    cells = click.option(
        "--cells", metavar="N", help="Of the archive: a number, or a grid.  [default: 32x32]"
    )
    descriptors = click.option(
        "--descriptors", type=int, metavar="N", help="How many the archive uses.  [default: 2]"
    )
    return cells(descriptors(with_archive))


def print_json(document: Any) -> None:
    click.echo(json.dumps(document, default=str), click.get_current_context().meta["pcg.stdout"])


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"
