"""Short names for specs, for plots, where a spec such as `a/b.py::Name:c=1` would not fit."""

import re
from collections import Counter
from collections.abc import Collection, Mapping
from typing import NamedTuple

from pcg._base.errors import InputError
from pcg._experiments.reports.charts import printable

MAX_SHORT, MAX_CHOSEN = 28, 40  # characters


class _Spec(NamedTuple):
    file: str  # without its folders and suffix
    name: str
    options: list[str]


def short_names(specs: Collection[str], labels: Mapping[str, str] | None = None) -> dict[str, str]:
    """A different name for each spec. `labels` has the user's own, by spec or by short name."""
    names = _automatic(specs)
    known = {name: spec for spec, name in names.items()} | {spec: spec for spec in specs}
    if not isinstance(labels, Mapping | None):
        raise InputError("labels must be a dictionary, such as {'ga': 'Genetic algorithm'}.")
    for key, label in (labels or {}).items():
        if key not in known:
            raise InputError(f"There is no {key!r} to label. Choose from: {', '.join(specs)}.")
        if not (isinstance(label, str) and 0 < len(printable(label).strip()) <= MAX_CHOSEN):
            raise InputError(f"The label of {key} must be a text of 1 to {MAX_CHOSEN} characters.")
        names[known[key]] = printable(label).strip()
    for name, count in Counter(names.values()).items():
        if count > 1:
            raise InputError(f"The label {name!r} would name two things. Give each its own.")
    return names


def _automatic(specs: Collection[str]) -> dict[str, str]:
    parts = {spec: _parsed(spec) for spec in specs}
    names = {spec: _briefest(part, parts.values()) for spec, part in parts.items()}
    counts, taken = Counter(names.values()), set(names.values())
    for spec, name in names.items():
        if counts[name] > 1:
            numbered = (f"{_cut(name, MAX_SHORT - 4)} #{n}" for n in range(1, 2 * len(names) + 1))
            names[spec] = next(other for other in numbered if other not in taken)
            taken.add(names[spec])
    return names


def _parsed(spec: str) -> _Spec:
    path, _, rest = printable(spec).strip().rpartition("::")
    name, _, options = rest.partition(":")
    settings = [re.sub(r"=.*[/\\](?=.)", "=", each) for each in options.split(",") if each]
    return _Spec(re.split(r"[/\\]", path)[-1].removesuffix(".py"), name, settings)


def _briefest(spec: _Spec, company: Collection[_Spec]) -> str:
    """The name, with its file if a namesake has another, and the options that fit or differ."""
    namesakes = [other for other in company if other.name == spec.name]
    has_file = spec.file and any(other.file != spec.file for other in namesakes)
    name = f"{spec.file}.{spec.name}" if has_file else spec.name
    own = [each for each in spec.options if any(each not in other.options for other in namesakes)]
    for options in (spec.options, own):
        if len(text := ":".join(filter(None, [name, ",".join(options)]))) <= MAX_SHORT:
            return text
    initials = ",".join(re.sub(r"^(\w{4})\w{2,}=", r"\1.=", each) for each in own)
    return _cut(":".join(filter(None, [name, initials])), MAX_SHORT)


def _cut(text: str, most: int) -> str:
    """The text, less its middle if it is too long. Its end has the options that tell it apart."""
    head = most // 2 - 2
    return text if len(text) <= most else f"{text[:head]}…{text[head + 1 - most :]}"
