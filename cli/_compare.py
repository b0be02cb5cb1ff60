from typing import Any

import click

import pcg
from pcg.cli._shared import (
    archive_options,
    budget_option,
    jobs_option,
    json_option,
    print_json,
    resume_option,
    scheduler_option,
    seed_option,
)


def _labels(_: click.Context, __: click.Parameter, texts: tuple[str, ...]) -> dict[str, str]:
    labels: dict[str, str] = {}
    for text in texts:
        spec, _sign, name = text.rpartition("=")
        if not spec.strip():
            raise pcg.InputError(f"--label takes SPEC=NAME, such as ga=Genetic, not {text!r}.")
        if labels.setdefault(spec.strip(), name) != name:
            raise pcg.InputError(f"{spec} is given two labels. Give it one.")
    return labels


label_option = click.option(
    "--label",
    "labels",
    multiple=True,
    metavar="SPEC=NAME",
    callback=_labels,
    help="A name to show in the plots. May be repeated.",
)


@click.command()
@click.argument("domain")
@click.argument("others", nargs=-1, metavar="[DOMAIN]...")
@click.option(
    "--searchers",
    multiple=True,
    metavar="A,B,C",
    help="Bare names.  [default: eight built-in ones]",
)
@click.option("--searcher", multiple=True, metavar="S", help="One with options. May be repeated.")
@budget_option
@click.option("--runs", type=int, default=10, show_default=True, help="Runs of each searcher.")
@seed_option
@jobs_option
@click.option("-o", "--output", metavar="DIR", help="The folder for the report, plots and CSV.")
@click.option("--census", metavar="FILE", help="From pcg census: adds figures against the truth.")
@click.option(
    "--rank-by",
    default="mean",
    show_default=True,
    metavar="FIGURE",
    help="Or max, best_1000_mean, diversity, coverage or qd_score.",
)
@archive_options
@scheduler_option
@label_option
@resume_option
@json_option
def compare(
    domain: str,
    others: tuple[str, ...],
    searchers: tuple[str, ...],
    searcher: tuple[str, ...],
    as_json: bool,
    **options: Any,
) -> None:
    """Compare searchers on one domain or several, under one budget.

    With -o, finished runs are kept as they arrive. The same command resumes, and takes more runs
    or searchers. Runs of your own plugins need --resume for that. Several domains get a folder
    each, and a ranking across them.

    \b
    Examples:
      pcg compare biominoes --searchers mc,ga --searcher ucg:c=0.02 --budget 64000 -o results
      pcg compare biominoes pentominoes --searchers mc,ga --label ga=Genetic --budget 9000 -o both
    """
    if searchers or searcher:
        options["searchers"] = [*bare_names(searchers, "searcher"), *searcher]
    comparison = pcg.compare([domain, *others] if others else domain, **options)
    if as_json:
        print_json(comparison.summary())
    else:
        print_comparison(comparison)


def bare_names(lists: tuple[str, ...], kind: str) -> list[str]:
    """The names in lists such as "a,b". A later list adds those that are new."""
    names: list[str] = []
    for text in lists:
        if "=" in text:
            raise pcg.InputError(f"--{kind}s takes bare names. Give one with options as --{kind}.")
        names += [name for name in map(str.strip, text.split(",")) if name and name not in names]
    return names


def print_comparison(comparison: Any) -> None:
    click.echo(f"{comparison}\n")
    if comparison.report:
        click.echo(f"The report is {comparison.report}.\n")
