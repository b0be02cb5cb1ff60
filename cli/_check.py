import click

import pcg
from pcg.cli._shared import json_option, print_json


@click.command()
@click.argument("plugin")
@json_option
def check(plugin: str, as_json: bool) -> None:
    """Test a domain, a searcher or a puzzle type against the contract.

    \b
    Example:
      pcg check my_domain.py::Stripes
    """
    findings = pcg.check(plugin)
    problem = findings[-1].problem
    if as_json:
        print_json({"passed": not problem, "checks": [finding._asdict() for finding in findings]})
    else:
        for finding in findings:
            click.echo(f"{'FAILED' if finding.problem else 'ok':<7}{finding.check}")
    if problem:
        raise pcg.PcgError(problem)
