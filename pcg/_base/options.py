"""A plugin's options: the keyword arguments of its class that have a plain default."""

import dataclasses
import inspect
from collections.abc import Callable
from typing import Any, TypeVar

from pcg._base.errors import InputError, one_of

_T = TypeVar("_T")
_BOOLEANS = {"true": True, "false": False, "yes": True, "no": False, "1": True, "0": False}


def option(default: _T, help: str) -> _T:
    """A dataclass field for a plugin option, with the help that `pcg list` prints."""
    return dataclasses.field(default=default, metadata={"help": help})


def limit(help: str) -> Any:
    """A dataclass field for a numeric plugin option whose default is None."""
    return dataclasses.field(default=None, metadata={"help": help})


def options_of(plugin: Any) -> dict[str, dict[str, Any]]:
    """Each option's `default` and `help`, by its name."""
    if not (inspect.isclass(plugin) or inspect.isfunction(plugin)):
        return {}
    fields = dataclasses.fields(plugin) if dataclasses.is_dataclass(plugin) else ()
    helps = {field.name: field.metadata.get("help", "") for field in fields}
    return {
        name: {"default": parameter.default, "help": helps.get(name, "")}
        for name, parameter in inspect.signature(plugin).parameters.items()
        if isinstance(parameter.default, int | float | str)
        or (parameter.default is None and helps.get(name))
    }


def parse_options(name: str, plugin: Callable[..., Any], text: str) -> dict[str, Any]:
    """Read `key=value,...`, giving each value the type of its default."""
    known = {key.lower(): (key, entry["default"]) for key, entry in options_of(plugin).items()}
    chosen: dict[str, Any] = {}
    for setting in filter(str.strip, text.split(",")):
        if not known:
            raise InputError(f"{name} takes no options, but was given {text!r}.")
        spelling, equals, value = setting.partition("=")
        key, default = known[one_of(f"{name} option", spelling, known)]
        if not equals or key in chosen:
            example = f"{name}:{key}={100 if default is None else default}"
            raise InputError(f"In {name}:{text}, give {key} once, as in {example}.")
        chosen[key] = _parse_value(default, key, value.strip())
    return chosen


def _parse_value(default: Any, key: str, text: str) -> Any:
    if isinstance(default, bool):
        return _BOOLEANS[one_of(f"value of {key}", text, _BOOLEANS)]
    try:
        if default is None:
            return int(text) if text.isdigit() else float(text)
        return type(default)(text)
    except ValueError:
        wanted = "a whole number" if isinstance(default, int) else "a number"
        raise InputError(f"{key} must be {wanted}, not {text!r}.") from None
