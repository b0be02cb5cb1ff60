"""Examines a pencil puzzle by its type's model, or else by its own solver."""

from typing import Any

from pcg._puzzles.declaring.declaration import Declaration
from pcg._puzzles.declaring.variants import for_source
from pcg._puzzles.examining.by_model import ByModel
from pcg._puzzles.examining.by_solver import BySolver
from pcg._puzzles.examining.pencil import Pencil


def pencil_of(kind: Declaration, source: Any) -> Pencil:
    """`source` is an id, or clues."""
    kind, clues = for_source(kind, source)
    return (ByModel if kind._has("model") else BySolver)(kind, clues)
