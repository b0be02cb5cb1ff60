"""Examines a pencil puzzle by its type's model, or else by its own solver."""

from typing import Any

from pcg._puzzles.declaring.declaration import Declaration
from pcg._puzzles.examining.by_model import ByModel
from pcg._puzzles.examining.by_solver import BySolver
from pcg._puzzles.examining.pencil import Pencil
from pcg._puzzles.forms import ids


def pencil_of(kind: Declaration, source: Any) -> Pencil:
    """`source` is an id, or clues."""
    clues = ids.clues_of(source, kind.name, kind.fields) if isinstance(source, str) else source
    return (ByModel if kind._has("model") else BySolver)(kind, clues)
