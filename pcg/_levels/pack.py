"""`pcg.levels`: writes a pack of play-tested levels, with their pictures and winning moves."""

import logging
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from pcg._base.errors import InputError, PcgError, whole_number
from pcg._base.files import FilePath
from pcg._base.inputs import protects_inputs
from pcg._base.progress import progress_bar
from pcg._base.writing import check_writable, write_files
from pcg._drawing.png import to_png
from pcg._drawing.raster import raster
from pcg._drawing.sheets import contact_sheet
from pcg._games.vgdl.files import find_game, level_path, level_paths, open_game
from pcg._games.vgdl.level_text import LevelText, game_of
from pcg._games.vgdl.pictures import Painter, encoded
from pcg._kernels.random import choose_seed
from pcg._levels.index import FORMAT, INDEX, index_text, read_index
from pcg._levels.level_search import LevelRequest, TestedLevel, domain_with
from pcg._levels.pictures import level_image
from pcg._levels.selection import MAX_AGREEMENT, greatest_agreement, select_levels
from pcg._search.loop import Loop, check_budget
from pcg._search.user_searcher import searcher_from
from pcg._workers.workers import Workers

MAX_LEVELS = 200
DEFAULT_SEARCHER = "ucg-plus:saltations=20"
SHEET = "sheet.png"

_warn = logging.getLogger("pcg").warning


@dataclass(frozen=True, kw_only=True)
class Pack:
    """A written pack of levels, as in docs/formats.md. File names are relative to its folder."""

    game: str
    seed: int
    levels: list[dict[str, Any]]

    def summary(self) -> dict[str, Any]:
        """The contents of levels.json."""
        return {"format": FORMAT, **asdict(self)}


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
    searcher: Any = DEFAULT_SEARCHER,
    budget: int | None = None,
    seed: int | None = None,
    jobs: int | None = None,
) -> Pack:
    """Write `count` levels for a video game to the folder `output`, from easy to hard.

    `level` is the example that gives whatever is not set; by default the game's own levels take
    turns. `sprites` sets counts, as in "crate=3 wall=4-8", and `length` the ticks that a win should
    take. `budget` is in FFEs for each level. If fewer could be won, those are written, and then
    PcgError is raised.
    """
    count, seed = whole_number("count", count, 1, MAX_LEVELS), choose_seed(seed)
    path, folder, workers = find_game(game), Path(output), Workers(jobs)
    examples = [str(n) for n in (level_paths(path) if level is None else [level])]
    if not examples:
        raise InputError(
            f"No level lies beside {path}. Name an example to learn from, with --level."
        )
    open_game(path, examples[0])  # for its warnings
    options: dict[str, Any] = {"game": str(path), "level": examples[0]}
    options |= {"width": width, "height": height}
    options |= {"border": border, "sprites": sprites, "length": length, "crowd": 1.0}
    domain = domain_with(options)
    _check_folder(folder, path, level_path(path, examples[0]))
    check_budget(domain.space, searcher_from(searcher), 1 if budget is None else budget)
    if not domain._builder.roles.can_be_won:
        raise PcgError(f"No level of {path.stem} can be won: no termination has win=True.")
    Loop(domain, searcher_from(searcher), budget=1, seed=0)  # compiles here, not in every worker
    request = LevelRequest(options | {"length": domain._judge.length}, searcher, budget)
    with progress_bar("Play-testing") as progress:
        tested = select_levels(count, request, examples, seed, workers, progress)
    advice = "Try another example (--level), a smaller size, or a larger --budget."
    if not tested:
        raise PcgError(f"No level that was tried for {path.stem} could be won. {advice}")
    pack = _write(folder, path.stem, domain._example.rules, tested, seed)
    _warn_of_weak_levels(tested)
    if len(tested) < count:
        raise PcgError(
            f"Only {len(tested)} of {count} levels were won. They are in {folder}. {advice}"
        )
    return pack


def _check_folder(folder: Path, game: Path, example: Path) -> None:
    """Refuse to replace the source files, or any game or level that no earlier pack wrote."""
    check_writable(folder / INDEX)
    ours = read_index(folder).files if (folder / INDEX).exists() else set()
    present = {path.name for path in folder.glob("*") if path.suffix == ".txt"}
    theirs = {
        n for n in present - ours if n == f"{game.stem}.txt" or n.startswith(f"{game.stem}_lvl")
    }
    if folder.resolve() in (game.resolve().parent, example.resolve().parent):
        theirs |= {game.name, example.name} & present
    if theirs:
        raise InputError(f"{folder} holds {min(theirs)}, which a pack would replace. Name another.")


def _write(folder: Path, name: str, rules: str, tested: list[TestedLevel], seed: int) -> Pack:
    files, entries, cards = {f"{name}.txt": rules.encode()}, [], []
    for number, level in enumerate(tested):
        level_text, stem = LevelText(rules, level.layout), f"{name}_lvl{number}"
        image = level_image(level_text)
        files[f"{stem}.txt"], files[f"{stem}.png"] = level.layout.encode(), encoded(image, "PNG")
        files[f"{stem}.gif"] = Painter(game_of(level_text)).gif(level.seed, level.actions)
        cards.append((f"Level {number}: {len(level.actions)} moves", raster(image)))
        entries.append(
            {
                "file": f"{stem}.txt",
                "actions": level.actions,
                "seed": level.seed,
                "difficulty": level.difficulty,
                "strong_wins": level.strong_wins,
                "random_wins": level.random_wins,
            }
        )
    pack = Pack(game=f"{name}.txt", seed=seed, levels=entries)
    files |= {SHEET: to_png(contact_sheet(cards)), INDEX: index_text(pack.summary())}
    earlier = read_index(folder) if (folder / INDEX).exists() else None
    write_files({folder / file: contents for file, contents in files.items()})
    if earlier and earlier.game == pack.game:  # its leftover levels would pass for this pack's
        for stale in (folder / entry.file for entry in earlier.entries if entry.file not in files):
            if stale.match(f"{name}_lvl*.txt"):
                for suffix in (".txt", ".png", ".gif"):
                    stale.with_suffix(suffix).unlink(missing_ok=True)
    return pack


def _warn_of_weak_levels(tested: list[TestedLevel]) -> None:
    if easy := [str(number) for number, level in enumerate(tested) if level.is_too_easy]:
        _warn("Warning: random or idle play can win these levels: %s.", ", ".join(easy))
    if (alike := greatest_agreement([level.layout for level in tested])) > MAX_AGREEMENT:
        _warn("Warning: the two most alike agree in %.0f%% of their cells.", 100 * alike)
