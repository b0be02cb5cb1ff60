"""`pcg.levels`: writes a pack of play-tested levels, with their pictures and winning moves."""

from pathlib import Path
from typing import Any

from pcg._base.errors import InputError, whole_number
from pcg._base.files import FilePath
from pcg._base.inputs import protects_inputs
from pcg._games.vgdl.files import built_in_games, find_game
from pcg._kernels.random import choose_seed
from pcg._levels.order import PackOrder
from pcg._levels.pack_files import Pack, PackWriter
from pcg._levels.sokoban.pack import sokoban_pack
from pcg._levels.video_pack import video_pack
from pcg._workers.workers import Workers

MAX_LEVELS = 200


@protects_inputs
def levels(
    game: Any,
    output: FilePath,
    *,
    count: int = 10,
    level: Any = None,
    width: int | None = None,
    height: int | None = None,
    border: str = "example",
    sprites: str = "",
    length: int | None = None,
    searcher: Any = None,
    budget: int | None = None,
    seed: int | None = None,
    jobs: int | None = None,
    start: Any = None,
    template: FilePath | None = None,
    tileset: FilePath | None = None,
    export: Any = None,
    crates: int | None = None,
    difficulty: str | None = None,
    resume: bool = False,
) -> Pack:
    """Write `count` levels for a video game to the folder `output`, from easy to hard.

    `level` is the example that gives whatever is not set, or a list of them, which take turns; by
    default the game's own levels do. `sprites` sets counts, as in "crate=3 wall=4-8", and `length`
    the ticks that a win should take. `budget` is in FFEs for each level. `start` is a level to
    search from, or a list of them, and `template` a level whose cells stay, but for each `?`.
    `tileset` has the sprites' pictures, and `export` is "tiled", "tiled-json", "ldtk" or a list.
    `crates` and `difficulty`, from "easy" to "expert", are for the built-in Sokoban alone.

    If fewer levels could be won, those are written, and then PcgError is raised. After an
    interruption, the same call resumes, with `resume` if the searcher is your own.
    """
    count, seed = whole_number("count", count, 1, MAX_LEVELS), seed and choose_seed(seed)
    path, workers = find_game(game), Workers(jobs)
    order = PackOrder(
        game=path,
        count=count,
        examples=_listed(level),
        starts=_listed(start),
        template=None if template is None else str(template),
        width=width,
        height=height,
        border=border,
        sprites=sprites,
        length=length,
        crates=crates,
        difficulty=difficulty,
        searcher=searcher,
        budget=budget,
        seed=seed,
        resume=resume,
        workers=workers,
        writer=PackWriter(path, Path(output), workers, tileset, _listed(export)),
    )
    if path == built_in_games()["sokoban"]:
        return sokoban_pack(order)
    if crates is not None or difficulty is not None:
        raise InputError(
            f"--crates and --difficulty are for the built-in game sokoban. For {path.stem}, use "
            f"--sprite and --length."
        )
    return video_pack(order)


def _listed(given: Any) -> list[str]:
    items = given if isinstance(given, list | tuple) else [given]
    return [str(item) for item in items if item is not None]
