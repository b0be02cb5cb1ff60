from typing import Any

import click

import pcg
from pcg.cli._shared import (
    budget_option,
    jobs_option,
    json_option,
    print_json,
    scheduler_option,
    seed_option,
)


@click.command()
@click.argument("domain")
@click.option("--searchers", metavar="A,B,C", help="Bare names.  [default: the eight built in]")
@click.option("--searcher", multiple=True, metavar="S", help="One with options. May be repeated.")
@budget_option
@click.option("--runs", type=int, default=10, show_default=True, help="Runs of each searcher.")
@seed_option
@jobs_option
@click.option("-o", "--output", metavar="DIR", help="The folder for the report, plots and CSV.")
@click.option("--census", metavar="FILE", help="From pcg census: adds figures against the truth.")
@scheduler_option
@json_option
def compare(
    searchers: str | None, searcher: tuple[str, ...], as_json: bool, **options: Any
) -> None:
    """Compare searchers on a domain, under one budget.

    With -o, finished runs are kept as they arrive. The same command resumes, and takes more runs
    or searchers.

    \b
    Example:
      pcg compare biominoes --searchers mc,ga --searcher ucg:c=0.02 --budget 64000 -o results
    """
    names = [name.strip() for name in (searchers or "").split(",") if name.strip()]
    if any("=" in name for name in names):
        raise pcg.InputError("--searchers takes bare names. Give one with options as --searcher.")
    if searchers is not None or searcher:
        options["searchers"] = [*names, *searcher]
    comparison = pcg.compare(**options)
    if as_json:
        print_json(comparison.summary())
    else:
        print_comparison(comparison)


def print_comparison(comparison: "pcg.Comparison") -> None:
    click.echo(
        f"{comparison.domain}, seed {comparison.seed}: {comparison.runs:,} x "
        f"{comparison.budget:,} evaluations. Means with 95% intervals.\n\n{comparison}\n"
    )
    if comparison.report:
        click.echo(f"The report is {comparison.report}.\n")
