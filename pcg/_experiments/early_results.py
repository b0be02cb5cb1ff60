"""Results that the first release stored without a fingerprint, and when they are still used."""

import hashlib
import inspect
import math
import re
from contextlib import suppress
from functools import cache
from typing import Any

from pcg._base import registry
from pcg._base.files import read_text
from pcg._experiments.fingerprints import Plugin, is_built_in
from pcg._experiments.folder import Folder
from pcg._games.vgdl.files import MAX_BYTES, built_in_games
from pcg._games.vgdl.level_text import LevelText
from pcg._workers.bundles import bundled

_ELITE = {"min", "mean", "max", "diversity"}
_FIGURES = _ELITE | {"size", "population", "best_1000_mean", "spread", "evaluations", "seconds"}
_FIGURES |= {"coverage", "qd_score", "microseconds_per_ffe"}
_CENSUS = {"regret", "top_share", "deducible"}
_MAY_BE_NONE = _ELITE | {"best_1000_mean", "coverage", "qd_score", "regret"}


def own_digest(plugin: Plugin) -> str:
    """A digest of a plugin's own files or plain attributes. Stored folders depend on its value."""
    source = plugin.source
    if isinstance(source, str):
        return short_digest(repr(bundled(plugin.kind, source).files))
    is_code = inspect.isclass(source) or inspect.isfunction(source)
    attributes = {} if is_code else getattr(source, "__dict__", {})
    plain = {name: v for name, v in attributes.items() if isinstance(v, int | float | str)}
    code = ""
    with suppress(OSError, TypeError):
        code = inspect.getsource(source if is_code else type(source))
    return short_digest(f"{code}{sorted(plain.items())}")


def as_released(level_text: LevelText) -> LevelText:
    """A level with the text that its rules had in that release, where they play the same."""
    return level_text._replace(rules=_released_rules().get(level_text.rules, level_text.rules))


@cache
def _released_rules() -> dict[str, str]:
    sokoban = read_text(built_in_games()["sokoban"], limit=MAX_BYTES)
    added = re.compile(r" +[*+] > pad \w+\r?\n")
    return {sokoban: added.sub("", sokoban).replace("img=frame", "img=ring")}


def short_digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:16]


def adopts(folder: Folder, plugin: Plugin) -> bool:
    """Whether a plugin's early results count as its own.

    They do if `own_digest` covers all but pcg itself, and then only until its fingerprint changes.
    """
    kind, spec = plugin.kind, plugin.source
    if not (isinstance(spec, str) and plugin.code):
        return False
    bundle = bundled(kind, spec)
    if bundle.levels or not (registry.is_file_spec(spec) or is_built_in(kind, spec)):
        return False
    name = f"{kind} {bundle.script} {bundle.name} {own_digest(plugin)}"
    return folder.settled(name, plugin.code) == plugin.code


def is_whole_run(stored: dict[str, Any], budget: int, has_census: bool) -> bool:
    """Whether an early run, which has no checksum, has all that a run of this budget has."""
    figures, milestones = stored["figures"], stored["milestones"]
    return (
        _are_numbers(figures, _FIGURES | _CENSUS if has_census else _FIGURES)
        and all(_are_numbers(m, _ELITE | {"evaluations", "population", "size"}) for m in milestones)
        and [m["evaluations"] for m in milestones] == sorted({budget >> n or 1 for n in range(11)})
        and all(figures[name] == milestones[-1][name] for name in (*_ELITE, "population"))
    )


def _are_numbers(row: Any, names: set[str]) -> bool:
    return set(row) == names and all(
        name in _MAY_BE_NONE if row[name] is None else math.isfinite(row[name]) for name in names
    )
