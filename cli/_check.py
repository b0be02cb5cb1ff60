import click

import pcg
from pcg.cli._shared import json_option, print_json


@click.command()
@click.argument("plugin")
@json_option
def check(plugin: str, as_json: bool) -> None:
    """Test a domain, a searcher or a puzzle type against the contract, or a PDF for KDP.

    \b
    Examples:
      pcg check my_domain.py::Stripes
      pcg check my-book.pdf
    """
    findings = pcg.check(plugin)
    problems = [finding.problem for finding in findings if finding.problem]
    if as_json:
        print_json({"passed": not problems, "checks": [finding._asdict() for finding in findings]})
    else:
        for finding in findings:
            click.echo(f"{'FAILED' if finding.problem else 'ok':<7}{finding.check}")
            if finding.problem and problems[1:]:
                click.echo(f"{'':<7}{finding.problem}")
    if problems:
        raise pcg.PcgError(f"{len(problems)} checks failed." if problems[1:] else problems[0])
