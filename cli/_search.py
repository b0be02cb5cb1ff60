import os
from typing import Any

import click

import pcg
from pcg.cli._shared import (
    archive_options,
    batch_option,
    budget_option,
    jobs_option,
    json_option,
    print_json,
    seed_option,
    steering_options,
)


@click.command()
@click.argument("domain")
@click.option("--searcher", default="ucg", show_default=True, metavar="S", help="See pcg list.")
@budget_option
@seed_option
@click.option("-o", "--output", metavar="RUN", help="Save the run, for pcg render and Python.")
@click.option("--csv", metavar="FILE", help="Save the population as CSV.")
@click.option("--table", metavar="FILE", help="Save a fuller CSV, for pandas or a spreadsheet.")
@steering_options
@archive_options
@batch_option
@jobs_option
@json_option
def search(as_json: bool, **options: Any) -> None:
    """Run one searcher on a domain.

    A domain or searcher is NAME or NAME:key=value,... and NAME may be file.py::name. Ctrl-C keeps
    what was found.

    \b
    Example:
      pcg search biominoes:size=12 --searcher ga --budget 100000 -o creatures.run
    """
    from pcg._base.outputs import remove_outputs
    from pcg._base.writing import unused_path

    # Named by the process, so that searches in one folder never share a checkpoint.
    checkpoint = None if options["output"] else unused_path("unfinished", ".run", os.getpid())
    stop, kept = None, options["output"] or options["csv"] or options["table"]
    try:
        run = pcg.search(**options, checkpoint=checkpoint)
    except (pcg.SearchError, pcg.Interrupted) as error:
        run, stop = error.run, error
        if not kept:
            run.save(kept := unused_path("unfinished", ".run"))
    if checkpoint and checkpoint != kept and checkpoint.exists():
        remove_outputs([checkpoint])
    _report(run, as_json)
    if stop:
        raise pcg.PcgError(f"{str(stop) or 'Interrupted.'} The run so far is in {kept}.")


def _report(run: "pcg.Run", as_json: bool) -> None:
    summary = run.summary()
    if as_json:
        print_json(summary)
        return
    early = " The searcher had nothing left to try." * (run.ending == "exhausted")
    click.echo(
        f"{run.searcher} on {run.domain}, seed {run.seed}: "
        f"{run.evaluations:,} evaluations in {run.seconds:.2f} s.{early}"
    )
    if not run.population:
        valid = " valid" if run._live_domain and run._live_domain.is_constrained else ""
        click.echo(f"The population is empty: nothing{valid} reached a typicality of 0.75.")
        return
    click.echo(
        "Population {population:,}; the mean of its best 1,000 is {best_1000_mean:.3f}.\n"
        "Elite {size:,}: fitness min {min:.3f}, mean {mean:.3f}, max {max:.3f}; "
        "diversity {diversity:.3f}, spread {spread:,}.".format(**summary, **summary["elite"])
    )
    if raw := summary.get("raw_elite"):
        shown = (f"{name} {x:{',.1f' if abs(x) >= 100 else '.4g'}}" for name, x in raw.items())
        click.echo(f"Raw: {', '.join(shown)}.")
    if summary["coverage"] is not None:
        click.echo("Coverage {coverage:.1%}; QD-score {qd_score:,.1f}.".format(**summary))
    if run._live_domain and run.ending != "failed":
        click.echo(f"\nThe best:\n{run._live_domain.text(run.population.best(1)[0].genome)}")
