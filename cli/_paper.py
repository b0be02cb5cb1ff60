from typing import Any

import click

import pcg
from pcg.cli._compare import print_comparison
from pcg.cli._shared import jobs_option, json_option, print_json, resume_option, seed_option


@click.command()
@click.option("-o", "--output", required=True, metavar="DIR", help="The folder to write.")
@click.option("--scale", default=1.0, show_default=True, help="Shrinks the budgets and the runs.")
@seed_option
@jobs_option
@resume_option
@json_option
def paper(as_json: bool, **options: Any) -> None:
    """Rerun the experiments of the paper "UCT for PCG".

    Writes its Table III and Figures 8, 9, 12, 13, 15 and 16, and a report for each domain. At full
    scale that takes several minutes.

    \b
    Example:
      pcg paper --seed 1 -o paper
    """
    comparisons = pcg.paper(**options)
    if as_json:
        print_json({domain: comparison.summary() for domain, comparison in comparisons.items()})
        return
    for comparison in comparisons.values():
        print_comparison(comparison)
    click.echo(f"The table and the figures are in {options['output']}.")
