"""Finds searchers and domains by name. Built-in ones use the same entry points as any other.

A spec is `NAME` or `NAME:key=value,...`. Its options are the dataclass fields that have help.
"""

import dataclasses
import inspect
from importlib.metadata import entry_points
from typing import Any

from pcg._errors import InputError, one_of
from pcg._puzzles import Family


def names(kind: str) -> list[str]:
    return sorted(entry_points(group=f"pcg.{kind}s").names)


def load(kind: str, name: str) -> Any:
    return entry_points(group=f"pcg.{kind}s")[one_of(kind, name, names(kind))].load()


def catalogue(kind: str) -> dict[str, dict[str, Any]]:
    """Every plugin of this kind, by name, with its summary and options."""
    plugins = {name: load(kind, name) for name in names(kind)}
    return {
        name: {
            "summary": (inspect.getdoc(plugin) or "").partition("\n")[0],
            "options": _options(plugin),
        }
        for name, plugin in plugins.items()
    }


def build(kind: str, spec: str) -> Any:
    name, _, settings = str(spec).partition(":")
    plugin = load(kind, name)
    defaults = {key: option["default"] for key, option in _options(plugin).items()}
    chosen = {}
    for setting in filter(str.strip, settings.split(",")):
        key, equals, value = setting.partition("=")
        key = one_of(f"{name} option", key, defaults)
        if not equals or key in chosen:
            raise InputError(f"In {spec!r}, give {key} once, as in {name}:{key}={defaults[key]}.")
        chosen[key] = _like(defaults[key], key, value.strip())
    return plugin(**chosen)


def puzzle_family() -> Family:
    family: Family = load("puzzle", "pentominoes")()
    return family


def _options(plugin: Any) -> dict[str, dict[str, Any]]:
    fields = dataclasses.fields(plugin) if dataclasses.is_dataclass(plugin) else ()
    return {f.name: {"default": f.default, **f.metadata} for f in fields if "help" in f.metadata}


def _like(default: Any, key: str, text: str) -> Any:
    try:
        return type(default)(text)
    except ValueError:
        wanted = "a whole number" if isinstance(default, int) else "a number"
        raise InputError(f"{key} must be {wanted}, not {text!r}.") from None
