from typing import Any

import click

import pcg
from pcg.cli._shared import counted, episode_options, json_option, level_option, print_json


@click.command()
@click.argument("game")
@level_option
@click.option("--agent", default="human", show_default=True, metavar="A", help="See pcg list.")
@click.option("--opponent", metavar="B", help="[default: best for a human, else random]")
@click.option("--episodes", default=1, show_default=True, metavar="N", help="Games to play.")
@click.option("--opening", default=0, metavar="N", help="Random moves that start each game.")
@episode_options
@click.option("--tileset", metavar="PATH", help="Your own pictures of the sprites.")
@json_option
def play(as_json: bool, **options: Any) -> None:
    """Play a game yourself, or match two agents.

    The agent moves first in every other game. A game or agent is NAME or NAME:key=value,... and
    NAME may be file.py::name; a game may also be a VGDL file. Pictures are of the first episode.
    Ctrl-C reports the games that were finished.

    \b
    Example:
      pcg play connect4
      pcg play connect4 --agent mcts:ms=10 --opponent alphabeta:depth=6 --episodes 100
      pcg play zelda --level 1 --agent mcts --gif zelda.gif
    """
    match = pcg.play(**options)
    summary = match.summary()
    if as_json:
        print_json(summary)
    elif match.episodes:
        _report(summary)
    if match.interrupted:
        finished = len(match.episodes)
        raise pcg.PcgError(f"Stopped after {finished:,} of {options['episodes']:,} games.")


def _report(summary: dict[str, Any]) -> None:
    count, opponent = summary["episodes"], summary["opponent"]
    against = f" against {opponent}" if opponent else ""
    drawn = f"drew {summary['draws']:,}, " if opponent else ""
    click.echo(
        f"{summary['agent']}{against} at {summary['game']}, seed {summary['seed']}: "
        f"won {summary['wins']:,}, {drawn}lost {summary['losses']:,}."
    )
    if summary["cut_short"]:
        click.echo(
            f"Cut short by a limit on length or work, and so counted as "
            f"{'drawn' if opponent else 'lost'}: {counted(summary['cut_short'], 'game')}."
        )
    score = _with_interval(
        summary["score_mean"], summary["score_interval"], ".1%" if opponent else ",.2f"
    )
    if count > 1:
        click.echo(
            f"Wins: {_with_interval(summary['win_rate'], summary['win_rate_interval'], '.1%')}"
        )
    if count > 1 or not opponent:
        click.echo(f"{'Points' if opponent else 'Score'}: {score}")
        click.echo(f"Moves a game: {summary['ticks_mean']:,.1f}")
    if count == 1 and summary["replay"]:
        click.echo("To replay it: --seed {seed} --actions {actions}".format(**summary["replay"]))
    if opponent and summary["distinct_episodes"] < 0.8 * count:
        distinct = counted(summary["distinct_episodes"], "distinct game")
        click.echo(f"Only {distinct}, so the intervals are wide. Try --opening 4.")


def _with_interval(mean: float, interval: tuple[float, float] | None, style: str) -> str:
    if interval is None:
        return f"{mean:{style}}"
    return f"{mean:{style}} (95% interval: {interval[0]:{style}} to {interval[1]:{style}})"
