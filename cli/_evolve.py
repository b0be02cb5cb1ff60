from pathlib import Path
from typing import Any

import click

import pcg
from pcg._base.shell import pasteable
from pcg.cli._shared import (
    jobs_option,
    json_option,
    level_option,
    print_json,
    resume_option,
    scheduler_option,
    seed_option,
)


@click.command()
@click.argument("game")
@level_option
@click.option("--preset", default="quick", metavar="quick|paper", help="Sizes.  [default: quick]")
@click.option("--population", type=int, metavar="N")
@click.option("--generations", type=int, metavar="N")
@click.option("--episodes", type=int, metavar="N", help="That each candidate plays.")
@click.option("--test-episodes", type=int, metavar="N", help="For the winner, and for UCB1.")
@click.option("--iterations", default=50, show_default=True, metavar="N", help="A move.")
@click.option("--variables", default="all", metavar="all|tree", help="[default: all]")
@seed_option
@jobs_option
@click.option("-o", "--output", metavar="DIR", help="[default: evolve-GAME, with any seed]")
@scheduler_option
@resume_option
@json_option
def evolve(as_json: bool, level: str | None, output: str | None, **options: Any) -> None:
    """Evolve a selection formula for a video game, and test it against UCB1.

    The quick preset takes under 10 minutes on two cores. Episodes are kept as they finish, so the
    same command resumes.

    \b
    Example:
      pcg evolve missilecommand --seed 1
    """
    seed = "" if options["seed"] is None else f"-{options['seed']}"
    folder = Path(output or f"evolve-{Path(options['game']).stem}{seed}")
    result = pcg.evolve(level=level or 0, output=folder, **options)
    if as_json:
        print_json(result.summary())
        return
    from pcg._base.tables import aligned
    from pcg._experiments.playing.standings import score_text, wins_text

    sides = {"Evolved": result.evolved, "UCB1": result.ucb1}
    rows = [[name, wins_text(figures), score_text(figures)] for name, figures in sides.items()]
    tests = ["p", f"{result.p_wins:.2g}", f"{result.p_scores:.2g}"]
    summary = result.summary()
    click.echo("\n\n".join([summary["conclusion"], *summary["caveats"], ""]), nl=False)
    click.echo(
        f"{result.formula}\n\nOn {result.evolved['episodes']:,} fresh episodes (95% intervals):\n"
        f"{aligned([['', 'Wins', 'Score'], *rows, tests])}\n\n"
        f"Seed {result.seed}. The plot is {folder / 'progress.png'}. To play it:\n"
        + pasteable("pcg", "play", result.game, "--level", result.level, "--agent", result.agent)
    )
