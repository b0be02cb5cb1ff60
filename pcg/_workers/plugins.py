"""A plugin as it goes to workers, with digests of all that pcg can know its results to rest on."""

import hashlib
import inspect
from contextlib import suppress
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any, NamedTuple

from pcg._base import registry
from pcg._base.errors import PcgError
from pcg._base.ledger import digest_of, file_digest, text_digest
from pcg._workers.bundles import bundled, level_files, unbundled
from pcg._workers.workers import Workers


class Plugin(NamedTuple):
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


@cache
def pcg_digest() -> str:
    """A digest of pcg's code and data, as this process first saw them."""
    digests = set()
    for package in ("pcg", "pcg.domains", "pcg.searchers"):  # side by side in a checkout
        [folder] = map(Path, import_module(package).__path__)
        files = (f for ending in ("py", "txt", "npz") for f in folder.rglob(f"*.{ending}"))
        texts = (file.read_bytes() for file in files if folder / "cli" not in file.parents)
        digests |= {hashlib.sha256(text.replace(b"\r\n", b"\n")).hexdigest() for text in texts}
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
