"""Procedural content generation with UCG. `__init__.pyi` lists the whole public API."""

import lazy_loader as _lazy_loader

# Each name is imported on first use, so that `pcg --help` does not wait for Numba.
__getattr__, __dir__, __all__ = _lazy_loader.attach_stub(__name__, __file__)
