"""What the commands share."""

import json
from typing import Any

import click

json_option = click.option(
    "--json", "as_json", is_flag=True, help="Print one JSON document and nothing else."
)
budget_option = click.option(
    "--budget", type=int, required=True, metavar="FFES", help="Fitness evaluations for a run."
)
seed_option = click.option(
    "--seed", type=int, metavar="N", help="Repeats an earlier result.  [default: random]"
)
jobs_option = click.option("--jobs", type=int, metavar="N", help="Workers.  [default: one a core]")


def print_json(document: Any) -> None:
    click.echo(json.dumps(document, default=str))


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"
