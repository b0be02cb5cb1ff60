"""Fingerprints a plugin by all the code and data that its results depend on."""

from collections.abc import Iterable
from contextlib import suppress
from functools import lru_cache
from importlib.metadata import entry_points
from pathlib import Path
from typing import Any, NamedTuple

from pcg._base import registry
from pcg._base.options import options_of
from pcg._experiments.data_files import CannotTellError, file_digest, files_named, files_read_by
from pcg._experiments.live_objects import LiveDigest
from pcg._experiments.reloading import FreshModules, unload_edited
from pcg._experiments.sources import Reach, digest, pcg_digest, reach_of, version_of
from pcg._workers.bundles import PluginBundle, unbundled
from pcg._workers.workers import Workers

# The modules of pcg that run and measure a plugin of each kind.
_HARNESS = {
    "domain": {"pcg._search.search", "pcg._experiments.census"},
    "searcher": {"pcg._search.search"},
    "agent": {"pcg._agents.episode", "pcg._agents.user", "pcg._games.vgdl.level_text"},
}


class Plugin(NamedTuple):
    """A domain, searcher or agent in an experiment. Its `code` is None if pcg cannot tell."""

    modules: FreshModules | None  # first, so that a worker unpickles it before `source`
    kind: str
    source: Any
    code: str | None

    def sent_to(self, workers: Workers) -> "Plugin":
        return self._replace(source=workers.portable(self.kind, self.source))

    def opened(self) -> tuple[Any, str | None]:
        """In a worker: the source to load, and its fingerprint there and then."""
        source = unbundled(self.source)
        is_copy = isinstance(self.source, PluginBundle) and self.source.files
        if is_copy or not isinstance(source, str):
            return source, self.code
        return source, _fixed_code(self.kind, source) or fingerprinted(self.kind, source).code


def fingerprinted(kind: str, source: Any) -> Plugin:
    """The plugin with its fingerprint. A spec is loaded again if its files have been edited."""
    if isinstance(source, str):
        with suppress(CannotTellError, OSError):
            return Plugin(None, kind, source, _of_spec(kind, source))
        registry.resolve(kind, source)  # refuses a bad one
        return Plugin(None, kind, source, None)
    walk, own, code = LiveDigest(), None, None
    with suppress(Exception):  # the walk runs the user's code for pickling
        own = walk.of(source)
    helpers = walk.reach.files
    with suppress(CannotTellError, OSError):
        helpers = reach_of(helpers).files
        code = own and digest([own, _contents(helpers), _installed(kind, walk.reach)])
    return Plugin(FreshModules(helpers), kind, source, code)


def is_built_in(kind: str, spec: str) -> bool:
    return _module_of(kind, spec).startswith("pcg.")


@lru_cache(maxsize=256)
def _fixed_code(kind: str, spec: str) -> str | None:
    """A built-in agent's fingerprint, which is kept since an episode can take less time than it."""
    return fingerprinted(kind, spec).code if kind == "agent" and is_built_in(kind, spec) else None


def _of_spec(kind: str, spec: str) -> str:
    module, script = _module_of(kind, spec), None
    if is_ours := module.startswith("pcg."):
        reach = Reach(set(), set(), {module})
    elif module:
        reach = reach_of([], package := module.partition(".")[0])
        reach.libraries.add(package)
    elif registry.is_file_spec(spec):
        script = Path(spec.strip().rpartition("::")[0]).expanduser().absolute()
        reach = reach_of([script] if script.is_file() else [])
    else:
        raise CannotTellError
    unload_edited(reach.files, script)
    plugin, options = registry.resolve(kind, spec)
    if script:  # loading it may have put more folders on the path
        reach = reach_of([script])
        unload_edited(reach.files, script)
        plugin = registry.resolve(kind, spec)[0]
    defaults = {name: entry["default"] for name, entry in options_of(plugin).items()}
    texts = [value for value in (defaults | options).values() if isinstance(value, str)]
    data = [file for text in texts for file in files_named(text, has_folders=not is_ours)]
    data += (f for code in sorted(reach.files) if script for f in files_read_by(code))
    if is_ours and "game" in defaults:
        data += _built_in_game((defaults | options)["game"])
    named = [(file.name, file_digest(file)) for file in data]
    return digest([module, _contents(reach.files), named, _installed(kind, reach)])


def _module_of(kind: str, spec: str) -> str:
    """The module of the installed plugin that a spec names, or "" if it names none."""
    name = "" if registry.is_file_spec(spec) else spec.partition(":")[0].strip().lower()
    points = entry_points(group=f"pcg.{kind}s") if name else ()
    return {point.name.lower(): point.module for point in points}.get(name, "")


def _built_in_game(name: str) -> list[Path]:
    from pcg._games.vgdl.files import built_in_games

    return files_named(built_in_games().get(name.strip().lower(), ""))


def _contents(files: Iterable[Path]) -> list[tuple[str, str]]:
    return sorted((file.name, file_digest(file)) for file in files)


def _installed(kind: str, reach: Reach) -> list[str]:
    ours = pcg_digest(frozenset(reach.pcg | _HARNESS[kind]))
    return [ours, *map(version_of, sorted(reach.libraries))]
