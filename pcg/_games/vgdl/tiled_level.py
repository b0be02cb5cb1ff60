"""Reads a level from a Tiled map, whose tiles and objects have sprites' names as their classes."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from pathlib import Path

from pcg._base.errors import InputError
from pcg._games.mapfiles.reading import read_example


def layout_in(path: Path, mapping: Mapping[str, Sequence[str]]) -> str:
    """A cell gets the character that makes the most of its sprites, and among them its top one."""
    example, objects = read_example(path), defaultdict[tuple[int, int], list[str]](list)
    marks = {mark: {name.lower() for name in names} for mark, names in mapping.items()}
    known, (stacks, placed) = set[str]().union(*marks.values()), example.sheets[0]
    for one in placed:
        objects[one.cell] += sorted(one.names)

    def mark(row: int, column: int) -> str:
        tiles = [(layer, tile) for layer, tile in enumerate(stacks[row][column]) if tile]
        names = [name for pair in tiles for name in example.names_of(*pair)] + objects[row, column]
        if not (own := [name.lower() for name in names if name.lower() in known]):
            if not any(example.layers[layer] != "backdrop" for layer, _ in tiles):
                return " "
            raise InputError(
                f"{path}, row {row + 1}, column {column + 1}: no tile there has a sprite's name as "
                f"its class. The sprites are {', '.join(sorted(known))}."
            )
        fitting = (mark for mark in marks if own[-1] in marks[mark])
        return min(fitting, key=lambda mark: len(marks[mark] ^ set(own)))

    return "".join(
        "".join(mark(r, c) for c in range(len(row))) + "\n" for r, row in enumerate(stacks)
    )
