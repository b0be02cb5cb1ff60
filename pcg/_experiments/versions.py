"""Which stored results an experiment may use again. docs/clusters.md states the rule.

Nothing can tell what a user's code reads, so each start of it is a version of its own.
"""

import inspect
import json
import logging
import secrets
from collections.abc import Iterable
from contextlib import suppress
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any, NamedTuple

from pcg._base import registry
from pcg._base.errors import InputError, PcgError
from pcg._base.ledger import digest_of, file_digest, text_digest
from pcg._experiments.folder import FORMAT, VERSIONS, Folder
from pcg._workers.bundles import bundled, level_files, unbundled
from pcg._workers.local import retire_workers
from pcg._workers.workers import Workers


class Plugin(NamedTuple):
    """A domain, searcher or agent, with digests of all that pcg can know it to rest on."""

    kind: str
    source: Any
    is_built_in: bool
    files: str  # its own and those in its options, or an object's code and plain attributes
    more_files: str  # the levels and folders that its options lead to, or ""
    pcg: str
    fixed_files: str = ""  # those that it never writes, as it may a file in its options

    @property
    def name(self) -> str:
        return f"{self.kind} {registry.label_of(self.source)}"

    def sent_to(self, workers: Workers) -> "Plugin":
        return self._replace(source=workers.portable(self.kind, self.source))

    def opened(self) -> Any:
        """In a worker: the source to load, if it is still what the experiment began with."""
        if pcg_digest() != self.pcg:
            raise PcgError("A worker has another version of pcg. Install the same one everywhere.")
        if isinstance(self.source, str) and _fixed_files(self) != self.fixed_files:
            raise PcgError(f"A file of the {self.name} changed while it was running. Start again.")
        return unbundled(self.source)


def plugin_of(kind: str, source: Any) -> Plugin:
    if not isinstance(source, str):
        return Plugin(kind, source, False, _object_digest(source), "", pcg_digest())
    plugin, options = registry.resolve(kind, source)
    is_built_in = not registry.is_file_spec(source) and plugin.__module__.startswith("pcg.")
    is_built_in = is_built_in and not getattr(plugin, "wraps_other_code", False)
    more = [file for text in options.values() if isinstance(text, str) for file in _behind(text)]
    more_files = digest_of([(file.name, file_digest(file)) for file in more]) if more else ""
    files = text_digest(repr(bundled(kind, source).files))
    found = Plugin(kind, source, is_built_in, files, more_files, pcg_digest())
    return found._replace(fixed_files=_fixed_files(found))


class Versions:
    """The version that each plugin's results must carry in a folder, to be used again."""

    def __init__(self, folder: Folder, plugins: Iterable[Plugin], resume: bool) -> None:
        self._folder, stored, self.resume = folder, folder.read(VERSIONS), resume
        earlier = stored.get("pcg", pcg_digest())
        self._pcg = earlier if resume else pcg_digest()
        self.is_old = self._pcg != pcg_digest()
        # For each plugin of a user's, its files and a random name for its latest start.
        starts = found if isinstance(found := stored.get("starts"), dict) else {}
        self._starts = {name: start for name, start in starts.items() if isinstance(start, list)}
        self.replaced = ["another version of pcg"] * (earlier != self._pcg)
        for plugin in (plugin for plugin in plugins if not plugin.is_built_in):
            files = plugin.files + plugin.more_files
            retire_workers()
            if not resume:
                self.replaced += [f"the {plugin.name}"] * (plugin.name in self._starts)
                self._starts[plugin.name] = [files, secrets.token_hex(8)]
            elif self._starts.setdefault(plugin.name, [files, ""])[:1] != [files]:
                raise changed(folder, plugin)
        self._is_saved = False

    def of(self, plugin: Plugin) -> str:
        start = None if plugin.is_built_in else self._starts[plugin.name]
        return digest_of([self._pcg, plugin.files, plugin.more_files, start])

    def takes_released(self, plugin: Plugin) -> bool:
        """Whether results with no version, as releases stored them, may count as this plugin's."""
        if plugin.is_built_in:
            return self.resume or not plugin.more_files
        return self._starts[plugin.name][1:] == [""]

    def announce(self) -> None:
        if self.replaced:
            logging.getLogger("pcg").warning(
                "%s holds results of %s. They are done again, since pcg cannot tell that nothing "
                "has changed. To use them instead, stop and add --resume.",
                self._folder.path,
                " and ".join(self.replaced),
            )

    def save(self) -> None:
        """Call it before a result is stored, so that a start that fails changes nothing."""
        if not self._is_saved:
            if self.replaced:
                self._folder.keep_copy()
            record = {"format": FORMAT, "pcg": self._pcg, "starts": self._starts}
            self._folder.write({VERSIONS: json.dumps(record, indent=2).encode()})
            self._is_saved = True


def changed(folder: Folder, plugin: Plugin) -> InputError:
    return InputError(
        f"{folder.path} cannot resume: the code or the files of the {plugin.name} have changed. "
        f"Leave out --resume to start again."
    )


def old_caveats(labels: Iterable[str], things: str) -> list[str]:
    """What a report says if any results are from another pcg, given the label of each."""
    names = ", ".join(dict.fromkeys(labels))
    advice = "To have them all done by this one, name a new folder."
    return [f"An earlier pcg stored old {things} of {names}. {advice}"] if names else []


@cache
def pcg_digest() -> str:
    """A digest of pcg's code and data, as this process first saw them."""
    digests = set()
    for package in ("pcg", "pcg.domains", "pcg.searchers"):  # side by side in a checkout
        [folder] = map(Path, import_module(package).__path__)
        files = (f for ending in ("py", "txt", "npz") for f in folder.rglob(f"*.{ending}"))
        texts = (file.read_bytes() for file in files if folder / "cli" not in file.parents)
        digests |= {digest_of(text.replace(b"\r\n", b"\n")) for text in texts}
    return digest_of(sorted(digests))


def _fixed_files(plugin: Plugin) -> str:
    files = bundled(plugin.kind, plugin.source).files
    return digest_of([data for name, data in files if plugin.is_built_in or name.endswith(".py")])


def _behind(option: str) -> list[Path]:
    """The files that an option leads to, other than one that it spells out."""
    with suppress(OSError, ValueError, RuntimeError):
        if option and (path := Path(option).expanduser()).is_dir():
            return sorted(filter(Path.is_file, path.iterdir()))
        if option and path.is_file():
            return [path] * option.startswith("~") + level_files(path)
    return []


def _object_digest(source: Any) -> str:
    is_code = inspect.isclass(source) or inspect.isfunction(source)
    attributes = {} if is_code else getattr(source, "__dict__", {})
    plain = {name: v for name, v in attributes.items() if isinstance(v, int | float | str)}
    code = ""
    with suppress(OSError, TypeError):
        code = inspect.getsource(source if is_code else type(source))
    return text_digest(f"{code}{sorted(plain.items())}")
