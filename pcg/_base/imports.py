"""Runs a function once another package is imported, without importing that package itself."""

import sys
from collections.abc import Callable, Sequence
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from types import ModuleType


def when_imported(name: str, action: Callable[[ModuleType], None]) -> None:
    class Loader(SourceFileLoader):
        def exec_module(self, module: ModuleType) -> None:
            super().exec_module(module)
            action(module)

    class Finder:
        def find_spec(
            self, fullname: str, path: Sequence[str] | None, target: ModuleType | None = None
        ) -> ModuleSpec | None:
            spec = PathFinder.find_spec(fullname, path) if fullname == name else None
            if not spec or not isinstance(spec.loader, SourceFileLoader):
                return None
            spec.loader = Loader(name, spec.loader.path)
            return spec

    if module := sys.modules.get(name):
        action(module)
    else:
        sys.meta_path.insert(0, Finder())
