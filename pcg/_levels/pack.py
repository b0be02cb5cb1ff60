"""`pcg.levels`: writes a pack of play-tested levels, with their pictures and winning moves."""

import logging
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from pcg._base.errors import InputError, PcgError, whole_number
from pcg._base.files import FilePath
from pcg._base.inputs import protects_inputs
from pcg._base.progress import progress_bar
from pcg._base.registry import label_of
from pcg._drawing.png import to_png
from pcg._drawing.raster import raster
from pcg._drawing.sheets import contact_sheet
from pcg._experiments.fingerprints import fingerprinted
from pcg._experiments.folder import explaining_interrupts, locked
from pcg._experiments.sources import pcg_digest
from pcg._games.vgdl.files import find_game, level_paths, open_game
from pcg._games.vgdl.level_text import LevelText, game_of, level_text_of
from pcg._games.vgdl.pictures import Painter, encoded
from pcg._kernels.random import choose_seed
from pcg._levels.index import FORMAT, INDEX, index_text
from pcg._levels.level_search import LevelRequest, TestedLevel, domain_with
from pcg._levels.misses import misses, unused_examples
from pcg._levels.pack_folder import SHEET, PackFolder
from pcg._levels.pictures import level_image
from pcg._levels.selection import planned_options, select_levels
from pcg._levels.unfinished import Unfinished
from pcg._search.loop import Loop, check_budget
from pcg._search.user_searcher import searcher_from
from pcg._workers.workers import Workers

MAX_LEVELS = 200
DEFAULT_SEARCHER = "ucg-plus:saltations=20"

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

    `level` is the example that gives whatever is not set, or a list of them, which take turns; by
    default the game's own levels do. `sprites` sets counts, as in "crate=3 wall=4-8", and `length`
    the ticks that a win should take. `budget` is in FFEs for each level. If fewer could be won,
    those are written, and then PcgError is raised. After an interruption, the same call resumes.
    """
    count, seed = whole_number("count", count, 1, MAX_LEVELS), seed and choose_seed(seed)
    path, folder, workers = find_game(game), Path(output), Workers(jobs)
    given = [
        str(n) for n in (level if isinstance(level, list | tuple) else [level]) if n is not None
    ]
    if not (examples := given or [str(number) for number in level_paths(path)]):
        raise InputError(
            f"No level lies beside {path}. Name an example to learn from, with --level."
        )
    open_game(path, examples[0])  # for its warnings
    for example in given[1:]:
        open_game(path, example, warns=False)  # for its errors
    options: dict[str, Any] = {"game": str(path), "level": examples[0]}
    options |= {"width": width, "height": height}
    options |= {"border": border, "sprites": sprites, "length": length, "crowd": 1.0}
    domain = domain_with(options)
    check_budget(domain.space, searcher_from(searcher), 1 if budget is None else budget)
    with locked(folder):
        PackFolder(folder, path.stem)  # refuses an unfit folder before the work
        if not domain._builder.roles.can_be_won:
            raise PcgError(f"No level of {path.stem} can be won: no termination has win=True.")
        Loop(domain, searcher_from(searcher), budget=1, seed=0)  # compiles here, not in each worker
        request = LevelRequest(options | {"length": domain._judge.length}, searcher, budget)
        rows, columns = domain._builder.plan.frame.shape
        # The game's own levels all take the first one's size.
        base = request.options | ({} if given else {"width": columns, "height": rows})
        examples = [_usable(example, base) for example in examples]
        plans = planned_options(count, base, examples)
        kept = Unfinished(folder, _identity(path, request, plans), seed)
        if kept:
            _warn("Resuming with seed %s. Searches already finished: %s.", kept.seed, len(kept))
        with explaining_interrupts(folder), progress_bar("Play-testing") as progress:
            selected = select_levels(plans, request, kept, workers, progress)
            tested = [entry.level for entry in selected]
            pack = _write(folder, path.stem, domain._example.rules, tested, kept.seed)
        kept.discard()
    advice = "Try another example (--level), a smaller size, or a larger --budget."
    if not selected:
        raise PcgError(f"No level that was tried for {path.stem} could be won. {advice}")
    wanted = examples if given else [plan["level"] for plan in plans]
    for miss in (*misses(selected, length), *unused_examples(selected, wanted)):
        _warn("Warning: %s", miss)
    if len(selected) < count:
        raise PcgError(
            f"Only {len(selected)} of {count} levels were won. They are in {folder}. {advice}"
        )
    return pack


def _usable(example: str, options: dict[str, Any]) -> str:
    """The example, if levels with these options can be made from it; or else the first example."""
    try:
        domain_with(options | {"level": example})
    except InputError as error:
        _warn("Warning: the example %s was passed over. %s", example, error)
        return str(options["level"])
    return example


def _identity(game: Path, request: LevelRequest, plans: list[dict[str, Any]]) -> object:
    """All that decides a pack, besides its seed; or None if the searcher's code cannot be told."""
    if (searcher := fingerprinted("searcher", request.searcher).code) is None:
        _warn("Warning: pcg cannot identify this searcher's code, so this pack cannot resume.")
        return None
    texts = {n: level_text_of(game, n, warns=False) for n in {plan["level"] for plan in plans}}
    searches = [o | {"game": "", "level": texts[o["level"]]} for o in (request.options, *plans)]
    code = pcg_digest(frozenset({select_levels.__module__, "pcg.domains._levels"})), searcher
    return searches, label_of(request.searcher), request.budget, code


def _write(folder: Path, name: str, rules: str, tested: list[TestedLevel], seed: int) -> Pack:
    """Write the pack, unless it has no level."""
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
    if entries:
        files |= {SHEET: to_png(contact_sheet(cards)), INDEX: index_text(pack.summary())}
        PackFolder(folder, name).replace(files)
    return pack
