"""The folders of packs and of exported levels, and which of their files pcg may replace."""

import os
import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path

from pcg._base.errors import InputError
from pcg._base.files import check_version, read_json
from pcg._base.inputs import own_files
from pcg._base.output_folder import OutputFolder
from pcg._base.outputs import PICTURES
from pcg._base.writing import check_writable
from pcg._levels.index import FORMAT, INDEX, read_index
from pcg._levels.views import FORMATS, SHEET, shared_names

COLLECTION = "levels.xsb"  # all the levels of a Sokoban pack


class LevelFolder(OutputFolder):
    """A folder for the levels of the game `name`, or for their pictures and maps alone."""

    def __init__(self, path: Path, name: str) -> None:
        super().__init__(path)
        self._name = name
        self._ours = {*self.ledger, *self._indexed()}

    def formats(self) -> set[str]:
        """The formats of the maps that pcg has written here."""
        named = (file for file in self.ledger if re.fullmatch(r"(?!.*_lvl\d).*\.tm[xj]", file))
        suffixes = {Path(file).suffix for file in (*self._views(), *named)}
        return {name for name, format in FORMATS.items() if format.suffix in suffixes}

    def level_files(self) -> list[str]:
        """The folder's files that have the name of a level, of its picture or of its map."""
        level = re.compile(rf"{re.escape(self._name)}_lvl\d+\.(txt|png|gif|tmx|tmj)")
        files = (file for file in self.path.glob("*") if level.fullmatch(file.name))
        return sorted(file.name for file in files if file.exists())

    def refuse_foreign(self, files: Iterable[str]) -> None:
        """Refuse these names if any is of the user's own file, which a project may depend on."""
        for file in sorted(files):
            if os.path.lexists(self.path / file) and file not in self._ours:
                raise InputError(
                    f"{self.path} holds {file}, which pcg did not write and would replace. Move "
                    f"it, or name another folder."
                )
            check_writable(self.path / file)

    def replace(self, files: Mapping[str, bytes], work: str) -> None:
        """Write a pack's files, and remove leftover ones, which would pass for this pack's."""
        self.refuse_foreign(files)
        old = self._ours & {*self.level_files(), *self._views(), COLLECTION}
        self.write(files, work, sorted(old - files.keys()))

    def redraw(self, files: Mapping[str, bytes]) -> None:
        """Write pictures and maps, and remove those that no longer show a level."""
        self.refuse_foreign(files)
        stale = [file for file in self._views() if file not in files]
        self.write(files, self.work_of(INDEX, PICTURES), stale)

    def _views(self) -> list[str]:
        """The pictures and maps of this game that pcg has written here."""
        names = [*self.level_files(), *sorted(shared_names(self._name, FORMATS, has_art=True))]
        return [name for name in names if name in self._ours and not name.endswith(".txt")]

    def _indexed(self) -> set[str]:
        """The files of the pack that is here, by its index, since a pack may have no ledger."""
        path, document = self.path / INDEX, None
        with own_files(), suppress(InputError):
            document = read_json(path)
        check_version(path, document, FORMAT)
        with suppress(InputError):
            files = read_index(path).files
            pictures = (f"{Path(file).stem}.{kind}" for file in files for kind in ("png", "gif"))
            return {INDEX, SHEET, *files, *pictures}
        return set()
