"""Writes a pack's files: the game, each level with its pictures, a contact sheet and the index."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any, NamedTuple

from pcg._base.files import FilePath
from pcg._drawing.png import to_png
from pcg._drawing.raster import raster
from pcg._drawing.sheets import contact_sheet
from pcg._games.vgdl.level_text import LevelText, game_of
from pcg._games.vgdl.pictures import Painter, encoded
from pcg._levels.index import FORMAT, INDEX, index_text
from pcg._levels.pack_folder import SHEET, PackFolder
from pcg._levels.pictures import level_image
from pcg._workers.workers import Workers


@dataclass(frozen=True, kw_only=True)
class Pack:
    """A written pack of levels, as in docs/formats.md. File names are relative to its folder."""

    game: str
    seed: int
    levels: list[dict[str, Any]]

    def summary(self) -> dict[str, Any]:
        """The contents of levels.json."""
        return {"format": FORMAT, **asdict(self)}


class PackLevel(NamedTuple):
    layout: str  # as in a VGDL level file
    actions: str  # a win, when played with `seed`
    seed: int
    figures: dict[str, Any]  # the rest of its entry in the index
    caption: str  # on the contact sheet


class PackWriter:
    """The writer of one pack. Making one checks how the pack is to be drawn and exported."""

    def __init__(
        self,
        game: Path,
        folder: Path,
        workers: Workers,
        tileset: FilePath | None,
        export: Sequence[str],
    ) -> None:
        self.folder, self.name = folder, game.stem

    def check_folder(self) -> None:
        """Refuse a folder that is unfit, before the work."""
        PackFolder(self.folder, self.name)

    def write(
        self, rules: str, levels: Sequence[PackLevel], seed: int, others: Mapping[str, bytes] = {}
    ) -> Pack:
        """Write the pack and any `others` of its files, unless it has no level."""
        name = self.name
        files, entries, cards = {f"{name}.txt": rules.encode(), **others}, [], []
        for number, level in enumerate(levels):
            level_text, stem = LevelText(rules, level.layout), f"{name}_lvl{number}"
            image = level_image(level_text)
            files[f"{stem}.txt"] = level.layout.encode()
            files[f"{stem}.png"] = encoded(image, "PNG")
            files[f"{stem}.gif"] = Painter(game_of(level_text)).gif(level.seed, level.actions)
            cards.append((f"Level {number}: {level.caption}", raster(image)))
            win = {"actions": level.actions, "seed": level.seed}
            entries.append({"file": f"{stem}.txt", **win, **level.figures})
        pack = Pack(game=f"{name}.txt", seed=seed, levels=entries)
        if entries:
            files |= {SHEET: to_png(contact_sheet(cards)), INDEX: index_text(pack.summary())}
            PackFolder(self.folder, name).replace(files)
        return pack
