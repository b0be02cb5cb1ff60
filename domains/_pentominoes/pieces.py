"""The twelve pentominoes, by Golomb's letters."""

from collections.abc import Iterable

from pcg.domains._pentominoes.grids import OPEN, Cell, Grid, cells_marked, images

Form = tuple[Cell, ...]  # one orientation of a piece: its cells, sorted and shifted to the origin

SIZE = 5

SHAPES: dict[str, Grid] = {
    "F": ("#..", "..#", "#.#"),
    "I": (".....",),
    "L": ("###.", "...."),
    "N": ("..##", "#..."),
    "P": ("..", "..", ".#"),
    "T": ("...", "#.#", "#.#"),
    "U": (".#.", "..."),
    "V": (".##", ".##", "..."),
    "W": (".##", "..#", "#.."),
    "X": ("#.#", "...", "#.#"),
    "Y": ("##.#", "...."),
    "Z": ("..#", "#.#", "#.."),
}
LETTERS = "".join(SHAPES)
CONWAY = {"O": "I", "Q": "L", "R": "F", "S": "N"}  # Conway's letter -> Golomb's, where they differ
ALL_PIECES = (1 << len(LETTERS)) - 1


def piece_set(letters: Iterable[str]) -> int:
    return sum(1 << LETTERS.index(letter) for letter in letters)


def letters_in(pieces: int) -> str:
    return "".join(letter for i, letter in enumerate(LETTERS) if pieces >> i & 1)


def form_of(cells: Iterable[Cell]) -> Form:
    ordered = sorted(cells)
    top, left = ordered[0][0], min(c for _, c in ordered)
    return tuple((r - top, c - left) for r, c in ordered)


# Ids store positions in these lists, so their order can never change.
FORMS: dict[str, list[Form]] = {
    letter: sorted({form_of(cells_marked(image, OPEN)) for image in images(shape)})
    for letter, shape in SHAPES.items()
}
