"""`pcg.levels`: a pack of play-tested levels, with their pictures and their proofs."""

import logging
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from pcg._base.errors import InputError, PcgError, whole_number
from pcg._base.files import FilePath, check_writable, write_files
from pcg._base.progress import progress_bar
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
from pcg._levels.selection import MOST_ALIKE, fill, greatest_agreement
from pcg._search.loop import Loop, check_budget
from pcg._search.user_searcher import searcher_from
from pcg._workers.workers import Workers

MAX_LEVELS = 200
USUAL_SEARCHER = "ucg-plus:saltations=20"
SHEET = "sheet.png"

_warn = logging.getLogger("pcg").warning


@dataclass(frozen=True, kw_only=True)
class Pack:
    """docs/formats.md describes the fields. Files are named relative to the pack's folder."""

    game: str
    seed: int
    levels: list[dict[str, Any]]

    def summary(self) -> dict[str, Any]:
        """What levels.json holds."""
        return {"format": FORMAT, **asdict(self)}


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
    searcher: Any = USUAL_SEARCHER,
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
    options: dict[str, Any] = {
        "game": str(path),
        "level": examples[0],
        "width": width,
        "height": height,
    }
    options |= {"border": border, "sprites": sprites, "length": length, "crowd": 1.0}
    domain = domain_with(options)
    _check_folder(folder, path, level_path(path, examples[0]))
    check_budget(domain.space, searcher_from(searcher), 1 if budget is None else budget)
    if not domain._builder.roles.can_be_won:
        raise PcgError(f"No level of {path.stem} can be won: no termination has win=True.")
    Loop(domain, searcher_from(searcher), budget=1, seed=0)  # compiles here, not in every worker
    usual = LevelRequest(options | {"length": domain._judge.length}, searcher, budget)
    with progress_bar("Play-testing") as progress:
        finds = fill(count, usual, examples, seed, workers, progress)
    advice = "Try another example (--level), a smaller size, or a larger --budget."
    if not finds:
        raise PcgError(f"No level that was tried for {path.stem} could be won. {advice}")
    pack = _write(folder, path.stem, domain._example.rules, finds, seed)
    _warn_of_weak_levels(finds)
    if len(finds) < count:
        raise PcgError(
            f"Only {len(finds)} of {count} levels were won. They are in {folder}. {advice}"
        )
    return pack


def _check_folder(folder: Path, game: Path, example: Path) -> None:
    """A pack may replace an earlier pack, but never a game or levels that someone made."""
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


def _write(folder: Path, name: str, rules: str, finds: list[TestedLevel], seed: int) -> Pack:
    files, entries, cards = {f"{name}.txt": rules.encode()}, [], []
    for number, find in enumerate(finds):
        stage, stem = LevelText(rules, find.layout), f"{name}_lvl{number}"
        image = level_image(stage)
        files[f"{stem}.txt"], files[f"{stem}.png"] = find.layout.encode(), encoded(image, "PNG")
        files[f"{stem}.gif"] = Painter(game_of(stage)).gif(find.seed, find.actions)
        cards.append((f"Level {number}: {len(find.actions)} moves", raster(image)))
        entries.append(
            {
                "file": f"{stem}.txt",
                "actions": find.actions,
                "seed": find.seed,
                "difficulty": find.difficulty,
                "strong_wins": find.strong_wins,
                "random_wins": find.random_wins,
            }
        )
    pack = Pack(game=f"{name}.txt", seed=seed, levels=entries)
    files |= {SHEET: to_png(contact_sheet(cards)), INDEX: index_text(pack.summary())}
    earlier = read_index(folder) if (folder / INDEX).exists() else None
    write_files({folder / file: contents for file, contents in files.items()})
    if earlier and earlier.game == pack.game:  # the rest of a longer pack would pass for this one's
        for stale in (folder / entry.file for entry in earlier.entries if entry.file not in files):
            if stale.match(f"{name}_lvl*.txt"):
                for suffix in (".txt", ".png", ".gif"):
                    stale.with_suffix(suffix).unlink(missing_ok=True)
    return pack


def _warn_of_weak_levels(finds: list[TestedLevel]) -> None:
    if easy := [str(number) for number, find in enumerate(finds) if find.is_too_easy]:
        _warn("Warning: random or idle play can win these levels: %s.", ", ".join(easy))
    if (alike := greatest_agreement([find.layout for find in finds])) > MOST_ALIKE:
        _warn("Warning: the two most alike agree in %.0f%% of their cells.", 100 * alike)
