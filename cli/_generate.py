from pathlib import Path
from typing import Any

import click

import pcg
from pcg.cli._shared import (
    batch_option,
    counted,
    jobs_option,
    json_option,
    print_json,
    seed_option,
    steering_options,
)


@click.command()
@click.argument("domain")
@click.option("--count", type=int, required=True, metavar="N", help="Results to find.")
@click.option("-o", "--output", required=True, metavar="DIR", help="For results and pictures.")
@click.option(
    "--budget", type=int, metavar="FFES", help="Fitness evaluations.  [default: by the count]"
)
@click.option("--searcher", default="ucg-set", show_default=True, metavar="S", help="See pcg list.")
@click.option(
    "--min-quality", type=float, metavar="Q", help="Keep nothing below this, from 0 to 1."
)
@click.option(
    "--min-distance",
    default=1.0,
    show_default=True,
    metavar="D",
    help="How far apart results must be. Less allows closer ones.",
)
@steering_options
@click.option("--scale", type=int, metavar="N", help="Pixels for each of a sprite's.")
@seed_option
@batch_option
@jobs_option
@json_option
def generate(as_json: bool, **options: Any) -> None:
    """Find good results that differ, and draw them.

    DOMAIN is NAME or NAME:key=value,... and NAME may be file.py::name. The folder gets a picture
    of each result, a contact sheet and results.json. Ctrl-C keeps what was found.

    \b
    Example:
      pcg generate biominoes --count 100 -o creatures
    """
    try:
        generated = pcg.generate(**options)
    except pcg.ShortfallError as error:
        if as_json:
            print_json(error.generated.summary())
        raise pcg.PcgError(f"{error} The seed was {error.generated.seed}.") from None
    except KeyboardInterrupt as interrupt:
        raise pcg.PcgError(f"Interrupted. {interrupt}".strip()) from None
    if as_json:
        print_json(generated.summary())
        return
    qualities = [result.quality for result in generated.results]
    click.echo(
        f"Found {counted(len(qualities), 'result')} with seed {generated.seed}, in "
        f"{counted(generated.evaluations, 'evaluation')} and "
        f"{counted(generated.distance_calls, 'distance')}.\n"
        f"Quality: min {min(qualities):.3f}, mean {sum(qualities) / len(qualities):.3f}, "
        f"max {max(qualities):.3f}. See {Path(options['output'], 'sheet.png')}."
    )
