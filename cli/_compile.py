import click

import pcg
from pcg.cli._shared import jobs_option, json_option, print_json


@click.command()
@jobs_option
@json_option
def compile(jobs: int | None, as_json: bool) -> None:
    """Compile pcg's search code now, so that the usual commands need not wait for it.

    It suits a build machine, or a class's computers before a lesson.

    \b
    Example:
      pcg compile
    """
    folder = pcg.compile(jobs=jobs)
    if as_json:
        print_json({"folder": str(folder)})
    else:
        click.echo(f"The compiled code is in {folder}.")
