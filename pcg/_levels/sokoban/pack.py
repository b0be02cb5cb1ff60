"""Makes a pack for the built-in Sokoban, and says where it falls short of the order."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from pcg._base.errors import InputError, PcgError
from pcg._base.outputs import discard, write_outputs
from pcg._base.progress import progress_bar
from pcg._experiments.storage.folder import locked
from pcg._games.sokoban.frame import UnfitError
from pcg._games.sokoban.level import CRATES, Level
from pcg._games.sokoban.xsb import xsb_text
from pcg._games.vgdl.files import sokoban_rules
from pcg._kernels.ahead import compiling_ahead
from pcg._levels.order import PackOrder
from pcg._levels.pack_files import Pack, PackLevel
from pcg._levels.pack_folder import COLLECTION
from pcg._levels.sokoban.plans import plans_for
from pcg._levels.sokoban.playtest import win_rates
from pcg._levels.sokoban.selection import (
    Chosen,
    alike_levels,
    misses_of,
    searcher_of,
    select_levels,
)
from pcg._levels.video_pack import video_pack
from pcg._workers.journal import Journal, unfinished
from pcg._workers.plugins import plugin_of

_UNFINISHED = "unfinished.xsb"

_warn = logging.getLogger("pcg").warning


def sokoban_pack(order: PackOrder) -> Pack:
    try:
        plans = plans_for(order)
    except UnfitError as reason:
        return video_pack(_for_any_game(order, reason))
    folder, plugins = order.writer.folder, [plugin_of("searcher", searcher_of(order))]
    with (
        locked(folder),
        compiling_ahead("play-testing"),
        unfinished(folder / "unfinished", plans, plugins, order.seed, order.resume) as journal,
    ):
        order.writer.check_folder()
        with progress_bar("Searching") as progress, _keeping_levels(journal, folder / _UNFINISHED):
            chosen = select_levels(order, plans, journal, progress)
        entries = list(map(_entry, chosen))
        titled = [e.level._replace(title=f"sokoban_lvl{n}") for n, e in enumerate(chosen)]
        collection = {COLLECTION: xsb_text(titled).encode()}
        pack = order.writer.write(sokoban_rules(), entries, journal.seed, others=collection)
        discard(folder / _UNFINISHED, f"unfinished {journal.seed}")
    for miss in _misses(chosen, order):
        _warn("Warning: %s", miss)
    if len(chosen) < order.count:
        found = f"Only {len(chosen)} of {order.count} levels were found. They are in {folder}."
        raise PcgError(
            f"{found if chosen else 'No solvable level was found.'} Try a larger --budget, more "
            f"free cells, or fewer crates."
        )
    return pack


@contextmanager
def _keeping_levels(journal: Journal, path: Path) -> Iterator[None]:
    """At Ctrl-C, write the best level of each finished search."""
    try:
        yield
    except KeyboardInterrupt:
        if levels := [Level(tuple(found[0])) for found in journal.values() if found]:
            write_outputs({path: xsb_text(levels).encode()}, f"unfinished {journal.seed}")
            _warn("The levels so far are in %s.", path)
        raise


def _for_any_game(order: PackOrder, reason: UnfitError) -> PackOrder:
    """The order as the maker of packs for any video game takes it."""
    if order.difficulty is not None or order.template:
        flag = "--template" if order.template else "--difficulty"
        raise InputError(f"{flag} needs the exact search for Sokoban, which has limits. {reason}")
    _warn(
        "Warning: this is beyond the exact search for Sokoban. %s The levels are play-tested as "
        "for any other game, so they take longer and are easier, and there is no %s.",
        reason,
        COLLECTION,
    )
    crates = "" if order.crates is None else f" crate={order.crates}"
    return replace(order, sprites=order.sprites + crates, crates=None)


def _entry(chosen: Chosen) -> PackLevel:
    result, layout = chosen.solved, chosen.level.layout()
    figures = {
        "difficulty": result.rating,
        **win_rates(chosen.level),
        "grade": result.difficulty,
        "crates": len(chosen.level.cells(CRATES)),
        **{n: getattr(result, n) for n in ("pushes", "runs", "switches", "detours", "solution")},
    }
    caption = f"{result.pushes} pushes"
    return PackLevel(layout, (result.solution or "").upper(), 0, figures, caption)


def _misses(chosen: list[Chosen], order: PackOrder) -> Iterator[str]:
    """Yield a sentence for each kind of miss."""
    found = dict[str, list[str]]()
    for number, entry in enumerate(chosen):
        for kind, figure in misses_of(entry, order):
            found.setdefault(kind, []).append(f"{number} ({figure})")
    yield from (f"{kind}: {', '.join(numbers)}." for kind, numbers in found.items())
    if alike := alike_levels(chosen):
        yield f"these levels are much like a later one: {', '.join(map(str, alike))}."
