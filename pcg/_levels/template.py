"""Reads a template: a level in which `?` marks the cells that a search may fill."""

from pathlib import Path

import numpy as np

from pcg._base.errors import InputError
from pcg._base.files import read_text
from pcg._base.foreign_formats import refuse_foreign
from pcg._games.sokoban.xsb import LEVEL_AS_TEXT
from pcg._games.vgdl.files import MAX_BYTES
from pcg._games.vgdl.syntax import lines_of
from pcg._levels.roles import Roles

FREE = "?"


def read_template(path: Path, roles: Roles) -> np.ndarray:
    """The template's characters, with "" in each free cell."""
    if FREE in roles.sprites:
        raise InputError(f"This game uses {FREE} for a sprite, so it cannot have a template.")
    refuse_foreign(text := read_text(path, limit=MAX_BYTES), path, LEVEL_AS_TEXT)
    lines = lines_of(text)
    rows = [(number, line.rstrip()) for number, line in enumerate(lines, 1) if line.strip()]
    if not rows:
        raise InputError(f"{path} is empty. A template is a level with {FREE} in its free cells.")
    for number, row in rows:
        if unknown := [mark for mark in row if mark not in (*roles.sprites, FREE, " ")]:
            raise InputError(
                f"{path}, line {number}: {unknown[0]!r} is neither {FREE} nor one of the game's "
                f"characters, which are: {' '.join(roles.sprites)}"
            )
        if len(row) != len(rows[0][1]):
            raise InputError(
                f"{path}, line {number}: this row has {len(row)} cells, but the first has "
                f"{len(rows[0][1])}."
            )
    grid = np.array([list(row) for _, row in rows])
    if np.isin(grid, list(roles.avatars)).sum() > 1:
        raise InputError(f"{path} has more than one avatar.")
    return np.where(grid == FREE, "", grid)
