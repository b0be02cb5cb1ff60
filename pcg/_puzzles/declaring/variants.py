"""A variant is a type with some of its optional rules added. It is a subclass of the same name."""

from collections.abc import Iterable, Mapping
from functools import cache
from typing import Any

from pcg._base.errors import InputError, one_of
from pcg._puzzles.forms import ids


def variant_of(kind_class: Any, names: Iterable[str]) -> Any:
    base, wanted = kind_class._base or kind_class, {n.strip() for n in names} - {""}
    wanted = {one_of(f"rule of {base.name}", name, base.variants) for name in wanted}
    return _derived(base, tuple(name for name in base.variants if name in wanted))


@cache
def _derived(base: Any, names: tuple[str, ...]) -> Any:
    members = {"name": base.name, "size": base.size, "_base": base, "_variants": names}
    members |= {"__module__": base.__module__, "__reduce__": _reduce, **base.for_variants}
    rules = [*base._rules, *(base.variants[name] for name in names)]
    return type(base.__name__, (base,), members, rules=rules) if names else base


def _reduce(kind: Any) -> tuple[Any, ...]:
    """Other processes have no such class until they make it."""
    return _blank, (kind._base, kind._variants), vars(kind)


def _blank(base: Any, names: tuple[str, ...]) -> Any:
    return object.__new__(_derived(base, names))


@cache
def _plain(kind_class: Any) -> Any:
    return kind_class(rules="+".join(kind_class._variants))


def for_source(kind: Any, source: Any) -> tuple[Any, Any]:
    """The variant that an id names or that some clues call for, and those clues in full."""
    if isinstance(source, str):
        kind = _as(kind, _named_in(kind, source)) if kind.variants else kind
        return kind, ids.clues_of(source, kind._id_name, kind.fields)
    if not (kind.variants and isinstance(source, Mapping)):
        return kind, source
    optional = {field for rule in kind.variants.values() for field in rule.fields}
    clues = {f: value for f, value in source.items() if f not in optional or value not in (None, 0)}
    kind = _as(kind, [name for name, rule in kind.variants.items() if clues.keys() & rule.fields])
    return kind, {f: [] for f in optional & kind.fields.keys() if kind.fields[f] == "lists"} | clues


def _as(kind: Any, names: list[str]) -> Any:
    return kind if (wanted := variant_of(type(kind), names)) is type(kind) else _plain(wanted)


def _named_in(kind: Any, text: str) -> list[str]:
    rest, names = f"{ids.type_in(text)}-".removeprefix(f"{kind.name}-"), []
    for name in kind.variants:
        names += [name] * rest.startswith(f"{name}-")
        rest = rest.removeprefix(f"{name}-")
    if rest:
        raise InputError(f"{text!r:.80} has a rule that {kind.name} lacks. Check it for a slip.")
    return names
