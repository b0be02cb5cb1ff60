"""Makes a pack for any VGDL game, with a play-tested search for each level."""

import logging
from pathlib import Path
from typing import Any

from pcg._base.errors import InputError, PcgError
from pcg._base.files import read_text
from pcg._base.progress import progress_bar
from pcg._experiments.storage.folder import locked
from pcg._games.vgdl.files import MAX_BYTES, level_paths, open_game
from pcg._games.vgdl.level_text import level_text_of
from pcg._levels.level_search import (
    PLANNED_SEARCHER,
    PLAYED_SEARCHER,
    LevelRequest,
    TestedLevel,
    domain_with,
    finalists,
)
from pcg._levels.misses import misses, unused_examples
from pcg._levels.order import PackOrder
from pcg._levels.pack_files import Pack, PackLevel
from pcg._levels.selection import planned_options, select_levels
from pcg._search.adapters.searcher import searcher_from
from pcg._search.running.budget import check_budget
from pcg._workers.journal import unfinished
from pcg._workers.plugins import plugin_of

_FIGURES = "difficulty", "strong_wins", "random_wins", "danger", "quality"

_warn = logging.getLogger("pcg").warning


def video_pack(order: PackOrder) -> Pack:
    path, folder, given = order.game, order.writer.folder, order.examples or order.starts
    count, length = order.count, order.length
    searcher = PLAYED_SEARCHER if order.searcher is None else order.searcher
    if not (examples := given or [str(number) for number in level_paths(path)]):
        raise InputError(
            f"No level lies beside {path}. Name an example to learn from, with --level."
        )
    open_game(path, examples[0])  # for its warnings
    options = _domain_options(order) | {"level": examples[0]}
    for example in given[1:]:
        open_game(path, example, warns=False)  # for its errors
    domain = domain_with(options)
    check_budget(domain.space, searcher_from(searcher), 1 if order.budget is None else order.budget)
    with locked(folder):
        order.writer.check_folder()
        if not domain._builder.roles.can_be_won:
            raise PcgError(f"No level of {path.stem} can be won: no termination has win=True.")
        if order.searcher is None and domain._judge.tester.breadth:
            searcher = PLANNED_SEARCHER
        finalists(domain, LevelRequest(options, searcher, 1))  # compiles here, not in each worker
        learnt = {"length": domain._judge.length, "tester": domain._judge.tester.name}
        request = LevelRequest(options | learnt, searcher, order.budget)
        rows, columns = domain._builder.plan.frame.shape
        # The game's own levels all take the first one's size.
        base = request.options | ({} if given else {"width": columns, "height": rows})
        examples = [_usable(example, base) for example in examples]
        plans = planned_options(count, base, examples)
        asked, plugins = _identity(path, request, plans), [plugin_of("searcher", searcher)]
        with (
            unfinished(folder / "unfinished", asked, plugins, order.seed, order.resume) as journal,
            progress_bar("Play-testing") as progress,
        ):
            selected = select_levels(plans, request, journal, order.workers, progress)
            tested = [_entry(entry.level) for entry in selected]
            pack = order.writer.write(domain._example.rules, tested, journal.seed)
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


def _domain_options(order: PackOrder) -> dict[str, Any]:
    if order.starts and (order.examples or order.width or order.height):
        raise InputError(
            "A start sets the example and the size. Leave out --level, --width and --height."
        )
    options = {name: getattr(order, name) for name in ("width", "height", "border", "sprites")}
    options |= {"game": str(order.game), "length": order.length, "crowd": 1.0}
    options["encoding"] = "patterns"
    backdrop = "example" if order.starts else "random"
    return options | {"template": order.template or "", "backdrop": backdrop}


def _usable(example: str, options: dict[str, Any]) -> str:
    """The example, if levels with these options can be made from it; or else the first example."""
    try:
        domain_with(options | {"level": example})
    except InputError as error:
        _warn("Warning: the example %s was passed over. %s", example, error)
        return str(options["level"])
    return example


def _identity(game: Path, request: LevelRequest, plans: list[dict[str, Any]]) -> object:
    """All that decides a pack, besides its seed."""
    texts = {n: level_text_of(game, n, warns=False) for n in {plan["level"] for plan in plans}}
    template = request.options["template"]
    files = {"game": "", "template": template and read_text(Path(template), limit=MAX_BYTES)}
    searches = [o | files | {"level": texts[o["level"]]} for o in (request.options, *plans)]
    return searches, request.budget


def _entry(level: TestedLevel) -> PackLevel:
    figures = {name: getattr(level, name) for name in _FIGURES}
    return PackLevel(
        level.layout, level.actions, level.seed, figures, f"{len(level.actions)} moves"
    )
