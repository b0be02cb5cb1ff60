from pathlib import Path
from typing import Any

import click

import pcg
from pcg._base.shell import pasteable
from pcg.cli._shared import (
    counted,
    jobs_option,
    json_option,
    print_json,
    resume_option,
    seed_option,
)

_COLUMNS = {
    "Strong agent wins again": "{strong_wins:.0%}",
    "Random agent wins": "{random_wins:.1%}",
}
_SOKOBAN_COLUMNS = {
    name.capitalize(): f"{{{name}}}" for name in ("crates", "pushes", "runs", "switches", "grade")
}


@click.command()
@click.argument("game")
@click.option("--count", default=10, show_default=True, metavar="N")
@click.option("-o", "--output", metavar="DIR", help="[default: GAME-levels]")
@click.option(
    "--level",
    multiple=True,
    metavar="L",
    help="An example: a number or a file. Repeat it for more.  [default: each]",
)
@click.option("--width", type=int, metavar="N", help="With the border.  [default: the example's]")
@click.option("--height", type=int, metavar="N")
@click.option("--border", metavar="example|wall|none", help="[default: example]")
@click.option("--sprite", multiple=True, metavar="NAME=N", help="A count, or a range such as 2-4.")
@click.option("--length", type=int, metavar="TICKS", help="That a win should take.")
@click.option("--crates", type=int, metavar="N", help="For sokoban.  [default: more as it climbs]")
@click.option(
    "--difficulty", metavar="easy|medium|hard|expert", help="For sokoban.  [default: all in turn]"
)
@click.option("--start", multiple=True, metavar="L", help="A level to search from. Repeatable.")
@click.option("--template", metavar="FILE", help="A level whose cells stay, but for each ?.")
@click.option("--tileset", metavar="PATH", help="Your own pictures of the sprites.")
@click.option(
    "--export", multiple=True, metavar="FORMAT", help="tiled, tiled-json or ldtk maps too."
)
@click.option("--searcher", metavar="S", help="[default: ucg-plus, set to suit the game]")
@click.option("--budget", type=int, metavar="FFES", help="For each level.  [default: 1 to 10 s]")
@seed_option
@jobs_option
@resume_option
@json_option
def levels(as_json: bool, output: str | None, sprite: tuple[str, ...], **options: Any) -> None:
    """Make a pack of levels for a video game, each with the proof that it can be won.

    GAME is a built-in name or a VGDL file. The pack runs from easy to hard, and has a picture of
    each level and a GIF of its win. After Ctrl-C, the same command resumes.

    \b
    Example:
      pcg levels sokoban --count 10 --crates 3 -o pack
    """
    folder = Path(output or f"{Path(options['game']).stem}-levels")
    given = {name: value for name, value in options.items() if value is not None}
    pack = pcg.levels(output=folder, sprites=" ".join(sprite), **given)
    if as_json:
        print_json(pack.summary())
        return
    from pcg._base.tables import aligned

    columns = _SOKOBAN_COLUMNS if "pushes" in pack.levels[0] else _COLUMNS
    rows = [
        [e["file"], str(len(e["actions"])), *(form.format(**e) for form in columns.values())]
        for e in pack.levels
    ]
    click.echo(
        f"{aligned([['', 'Moves', *columns], *rows])}\n\n"
        f"Wrote {counted(len(rows), 'level')} to {folder}, with seed {pack.seed}. "
        f"See {folder / 'sheet.png'}, or play them:\npcg studio {pasteable(folder)}"
    )
