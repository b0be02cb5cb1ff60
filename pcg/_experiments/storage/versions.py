"""Which stored results an experiment may use again. docs/search.md states the rule.

Nothing can tell what a user's code reads, so each start of it is a version of its own.
"""

import json
import logging
import secrets
from collections.abc import Iterable

from pcg._base.errors import InputError
from pcg._base.ledger import digest_of
from pcg._experiments.storage.folder import FORMAT, VERSIONS, Folder
from pcg._workers.local import retire_workers
from pcg._workers.plugins import Plugin, pcg_digest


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
