"""Makes a pack for any VGDL game, with a play-tested search for each level."""

import logging
from pathlib import Path
from typing import Any

from pcg._base.errors import InputError, PcgError
from pcg._base.progress import progress_bar
from pcg._base.registry import label_of
from pcg._experiments.fingerprints import fingerprinted
from pcg._experiments.folder import explaining_interrupts, locked
from pcg._experiments.sources import pcg_digest
from pcg._games.vgdl.files import level_paths, open_game
from pcg._games.vgdl.level_text import level_text_of
from pcg._levels.level_search import LevelRequest, TestedLevel, domain_with
from pcg._levels.misses import misses, unused_examples
from pcg._levels.order import PackOrder
from pcg._levels.pack_files import Pack, PackLevel
from pcg._levels.selection import planned_options, select_levels
from pcg._levels.unfinished import Unfinished
from pcg._search.loop import Loop, check_budget
from pcg._search.user_searcher import searcher_from

_warn = logging.getLogger("pcg").warning


def video_pack(order: PackOrder) -> Pack:
    path, folder, given = order.game, order.writer.folder, order.examples
    count, length, budget, workers = order.count, order.length, order.budget, order.workers
    width, height, border, sprites = order.width, order.height, order.border, order.sprites
    searcher, seed = order.searcher, order.seed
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
        order.writer.check_folder()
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
            tested = [_entry(entry.level) for entry in selected]
            pack = order.writer.write(domain._example.rules, tested, kept.seed)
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


def _entry(level: TestedLevel) -> PackLevel:
    figures = {name: getattr(level, name) for name in ("difficulty", "strong_wins", "random_wins")}
    return PackLevel(
        level.layout, level.actions, level.seed, figures, f"{len(level.actions)} moves"
    )
