"""Procedural content generation with UCG. `__init__.pyi` lists the whole public API."""

import lazy_loader as _lazy_loader

from pcg._base.imports import when_imported as _when_imported
from pcg._games.vgdl.environment import register as _register

# Each name is imported on first use, so that `pcg --help` does not wait for Numba.
__getattr__, __dir__, __all__ = _lazy_loader.attach_stub(__name__, __file__)

_when_imported("gymnasium", _register)
