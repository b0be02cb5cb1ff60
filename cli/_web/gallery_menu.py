"""The domains that the Gallery offers, and the few options of each that a request may set.

Other options may name files, so every option and every value has to be listed here.
"""

from functools import cache
from typing import Any

from pcg._base import registry
from pcg._base.errors import InputError, one_of
from pcg._games.vgdl.files import built_in_games
from pcg._puzzles.forms.records import GRADES
from pcg._puzzles.reading.type_registry import PENTOMINOES
from pcg.cli._web.make_menu import type_menu
from pcg.domains._pentominoes.named_boards import NAMED_BOARDS


@cache
def domain_menu() -> dict[str, dict[str, Any]]:
    """Each installed domain's `summary` and `options`, whose values begin with the default."""
    menu = {}
    for name, entry in registry.catalogue("domain").items():
        if name in ("benchmark", "maps"):  # which need another package, or a file
            continue
        options = {}
        for key, values in _choices(name).items():
            if key in entry["options"]:
                default = entry["options"][key]["default"]
                options[key] = list(dict.fromkeys(map(str, [default or values[0], *values])))
        menu[name.lower()] = {"summary": entry["summary"], "options": options}
    return menu


def checked_spec(spec: str) -> str:
    """The spec without its defaults, if the menu has its domain and each of its settings."""
    name, _, settings = spec.partition(":")
    options = domain_menu()[name := one_of("domain", name, domain_menu())]["options"]
    chosen = {}
    for key, _, value in (setting.partition("=") for setting in settings.split(",") if setting):
        if key not in options:
            raise InputError(f"The gallery cannot set {key!r:.40} for {name}.")
        chosen[key] = one_of(key, value, options[key])
    changed = [
        f"{k}={chosen[k]}" for k, (usual, *_) in options.items() if chosen.get(k, usual) != usual
    ]
    return f"{name}:{','.join(changed)}".rstrip(":")


def _choices(name: str) -> dict[str, list[Any]]:
    if name != PENTOMINOES and name in type_menu():
        return {"size": type_menu()[name]["sizes"], "difficulty": [*GRADES]}
    built_in: dict[str, dict[str, list[Any]]] = {
        "biominoes": {"size": ["6x6", "10x10", "12x12", "16x16"], "style": ["colour"]},
        "formulas": {"game": [*built_in_games()]},
        "levels": {"game": [*built_in_games()]},
        "sokoban": {"crates": [3, 2, 4], "difficulty": [*GRADES]},
        PENTOMINOES: {"board": [*NAMED_BOARDS], "hints": [2, 3, 4, 5, 6], "grade": [*GRADES]},
    }
    return built_in.get(name, {})
