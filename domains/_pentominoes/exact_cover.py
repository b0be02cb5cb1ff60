"""Finds every tiling by backtracking. It shares no logic with the deductive solver, and checks it.

The search always fills the first empty cell. The pieces have 63 forms in all, so those that fit
there are the bits of one word, found by a table lookup for each byte of the bitboard.
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from pcg._kernels.bits import ONE, Integers, Words, lowest_bit
from pcg._kernels.jit import inlined, kernel
from pcg.domains._pentominoes.challenge import Challenge
from pcg.domains._pentominoes.pieces import LETTERS
from pcg.domains._pentominoes.placements import Placements, placements_on

_FRAME = np.dtype(
    [("filled", np.int64), ("forms", np.uint64), ("untried", np.uint64), ("laid", np.int64)]
)
_CHOICE = np.dtype([("mask", np.int64), ("siblings", np.uint64), ("placement", np.int64)])


class _Tables(NamedTuple):
    fits: Words  # first empty cell, byte number, that byte of the bitboard -> forms left possible
    choices: np.ndarray  # first empty cell, form -> its placement, and all forms of its piece


def tilings(challenge: Challenge) -> Integers:
    """Every tiling, mirror images too. Each is a row of placement numbers in the pieces' order."""
    placements = placements_on(challenge.board)
    hints = placements.hints(challenge)
    wanted = challenge.size - len(hints)
    if not wanted:
        return hints[np.newaxis]
    filled = int(placements.masks[hints].sum())
    usable = np.flatnonzero(placements.masks & filled == 0)
    # Python lays the piece with the fewest places, so that Ctrl-C is noticed between kernel calls.
    places = [usable[placements.piece[usable] == LETTERS.index(p)] for p in challenge.remaining]
    places.sort(key=len)
    found = [np.empty((0, challenge.size), np.int64)]
    symmetries = [moved for moved in placements.symmetries if np.array_equal(moved[hints], hints)]
    for spares in range(len(places) - wanted + 1):  # the pieces before this one are left out
        others = np.concatenate([usable[:0], *places[spares + 1 :]])
        forms = np.bitwise_or.reduce(ONE << placements.form[others].astype(np.uint64))
        for opening in places[spares]:
            # Search one opening of each set of mirror images, and reflect the answers.
            reflections = {moved[opening]: moved for moved in symmetries}
            if opening == min(reflections):
                start = filled | placements.masks[opening]
                rest = _completions(placements, start, forms, wanted - 1)
                whole = np.hstack([np.tile([*hints, opening], (len(rest), 1)), rest])
                found += [moved[whole] for moved in reflections.values()]
    return np.sort(np.vstack(found), axis=1)


def _completions(placements: Placements, filled: int, forms: np.uint64, pieces: int) -> Integers:
    if pieces == 0:
        return np.empty((1, 0), np.int64)
    stack = np.zeros(pieces, _FRAME)
    stack[0]["filled"], stack[0]["forms"] = filled, forms
    found = np.empty((4096, pieces), np.int64)
    while (count := _search(_tables(placements), stack, found)) > len(found):
        found = np.empty((count, pieces), np.int64)
    return found[:count]


@lru_cache(maxsize=16)
def _tables(placements: Placements) -> _Tables:
    first_cell = placements.bits.min(axis=1)
    form_bit = ONE << placements.form.astype(np.uint64)
    forms_of_piece = np.zeros(len(LETTERS), np.uint64)
    np.bitwise_or.at(forms_of_piece, placements.piece, form_bit)
    choices = np.zeros((64, 64), _CHOICE)
    choices["mask"][first_cell, placements.form] = placements.masks
    choices["siblings"][first_cell, placements.form] = forms_of_piece[placements.piece]
    choices["placement"][first_cell, placements.form] = np.arange(len(placements))

    needs = np.zeros((64, 64), np.uint64)  # first empty cell, any cell -> forms that cover it
    np.bitwise_or.at(needs, (first_cell[:, None], placements.bits), form_bit[:, None])
    fits = np.zeros((64, 8, 256), np.uint64)
    fits[:, :, 0] = needs.diagonal()[:, None]
    for bit in range(8):
        fits[:, :, 1 << bit : 2 << bit] = fits[:, :, : 1 << bit] & ~needs[:, bit::8, None]
    return _Tables(fits, choices)


@kernel
def _search(tables: _Tables, stack: np.ndarray, found: Integers) -> int:
    """Count the ways to finish `stack[0]`, and store as many as `found` holds."""
    count = depth = 0
    stack[0]["untried"] = _fitting(tables, stack[0]["filled"]) & stack[0]["forms"]
    while depth >= 0:
        frame = stack[depth]
        if not frame["untried"]:
            depth -= 1
            continue
        choice = tables.choices[_first_empty(frame["filled"]), lowest_bit(frame["untried"])]
        frame["untried"] &= frame["untried"] - ONE
        frame["laid"] = choice["placement"]
        if depth + 1 == len(stack):
            if count < len(found):
                for level in range(len(stack)):
                    found[count, level] = stack[level]["laid"]
            count += 1
            continue
        above = stack[depth + 1]
        above["filled"] = frame["filled"] | choice["mask"]
        above["forms"] = frame["forms"] & ~choice["siblings"]
        above["untried"] = _fitting(tables, above["filled"]) & above["forms"]
        depth += above["untried"] != 0
    return count


@inlined
def _first_empty(filled: int) -> int:
    return lowest_bit(np.uint64(~filled))


@inlined
def _fitting(tables: _Tables, filled: int) -> np.uint64:
    cell = _first_empty(filled)
    forms: np.uint64 = tables.fits[cell, 0, filled & 255]
    for byte in range(1, 8):
        forms &= tables.fits[cell, byte, (filled >> 8 * byte) & 255]
    return forms
