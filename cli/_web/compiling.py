"""The route that tells the page whether a slow request may be waiting for Numba to compile."""

from typing import Any

from flask import Blueprint
from numba.core import event

from pcg._kernels.cache import is_compiling

blueprint = Blueprint("compiling", __name__)


class _Compilations(event.Listener):  # type: ignore[misc]
    """Counts the compilations under way. Numba holds one lock over them all."""

    count = 0

    def on_start(self, started: Any) -> None:
        self.count += 1

    def on_end(self, ended: Any) -> None:
        self.count -= 1


_compilations = _Compilations()
event.register("numba:compile", _compilations)


@blueprint.get("/compiling")
def compiling() -> dict[str, bool]:
    return {"is_compiling": _compilations.count > 0 or is_compiling()}
