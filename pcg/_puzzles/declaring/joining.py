"""Joins the encodings of a type's rules in one."""

from collections.abc import Sequence
from copy import copy
from itertools import accumulate, chain, pairwise
from statistics import fmean

from pcg._base.errors import InputError
from pcg._puzzles.declaring.encoding import Encoding, Genes, Hiding
from pcg._puzzles.declaring.packing import Packing
from pcg._puzzles.forms.clues import Clues


def joined(parts: Sequence[Encoding | Clues]) -> Encoding:
    """One encoding for those of several rules, and their fixed clues."""
    encodings = [part for part in parts if isinstance(part, Encoding)]
    fixed = {k: v for part in parts if not isinstance(part, Encoding) for k, v in part.items()}
    if packings := [one for one in encodings if isinstance(one, Packing)]:
        others = [one for one in encodings if one not in packings]
        if not all(isinstance(one, Hiding) for one in others):
            raise InputError("Beside a rule that places its clues, others must hide or fix theirs.")
        turns = [(n / len(p._items), item) for p in packings for n, item in enumerate(p._items)]
        (packing := copy(packings[0]))._pack(
            [item for _, item in sorted(turns, key=lambda turn: turn[0])],
            {field: cost for one in packings for field, cost in one._costs.items()},
            {field: room / len(packings) for p in packings for field, room in p._rooms.items()},
            joined([fixed, *others]) if others else fixed,
        )
        return packing
    if len(hidings := [one for one in encodings if isinstance(one, Hiding)]) == len(encodings):
        (whole := object.__new__(Hiding))._hide(
            fixed | {field: value for one in hidings for field, value in one._full.items()},
            [group for one in hidings for group in one._groups],
            {field: cost for one in hidings for field, cost in one._costs.items()},
        )
        return whole
    if len(encodings) == 1:
        own, alone = encodings[0], copy(encodings[0])
        alone.clues = lambda genes: fixed | own.clues(genes)
        if then := own.then:
            alone.then = lambda genes: (after := then(genes)) and joined([fixed, after])
        return alone
    ends = accumulate((len(one.sizes) for one in encodings), initial=0)
    spans = [(one, slice(*span)) for one, span in zip(encodings, pairwise(ends), strict=True)]

    def clues(genes: Genes) -> Clues:
        made = dict(fixed)
        for one, span in spans:
            made |= one.clues(genes[span])
        return made

    def merit(genes: Genes, clues: Clues) -> float:
        return fmean([one.merit(genes[span], clues) for one, span in spans])

    starts = [one.start or [n - 1 for n in one.sizes] for one in encodings]
    start = [*chain(*starts)] if any(one.start for one in encodings) else None
    return Encoding([n for one in encodings for n in one.sizes], clues, merit=merit, start=start)
