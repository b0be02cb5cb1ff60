"""A comparison's folder as a store of finished runs, so that it can resume or grow."""

import base64
import hashlib
import inspect
import json
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from pcg._base.errors import InputError
from pcg._base.files import check_version, read_text
from pcg._base.inputs import own_files
from pcg._experiments.folder import FORMAT, MAX_BYTES, SETTINGS, Folder, parsed
from pcg._experiments.trials import Trial, TrialResult
from pcg._workers.bundles import bundled

_WORDING = {"domain_code": "version of the domain's code or files", "census": "census, or none"}


class Store:
    """A comparison's saved runs. It refuses a folder begun with other settings or plugin code."""

    def __init__(
        self, folder: Folder, domain: Any, settings: dict[str, Any], searchers: Mapping[str, Any]
    ) -> None:
        if folder.path:
            settings = settings | {"domain_code": fingerprint("domain", domain)}
            searchers = {label: fingerprint("searcher", s) for label, s in searchers.items()}
        known = folder.header.get("searcher_code", {})
        for name, value in settings.items():
            if (earlier := folder.header.get(name, value)) != value:
                plain = f"{name} {earlier}, not {value}"
                raise folder.refusal(f"another {_WORDING[name]}" if name in _WORDING else plain)
        for label, code in searchers.items():
            if known.get(label, code) != code:
                raise folder.refusal(f"another version of the code of {label}")
        self._folder, self._searchers = folder, searchers
        self._settings = {"format": FORMAT, **settings, "searcher_code": known}

    def load(self, trial: Trial) -> TrialResult | None:
        """The trial's stored result. It is None if the run is yet to be done, or is damaged."""
        if self._folder.path:
            with own_files(), suppress(InputError, LookupError, TypeError, ValueError):
                path = self._folder.path / _file_of(trial)
                check_version(path, stored := parsed(read_text(path, limit=MAX_BYTES)), FORMAT)
                gallery = [(float(fitness), _checked(svg)) for fitness, svg in stored["gallery"]]
                if [stored[name] for name in ("searcher", "run", "seed")] == list(trial):
                    figures, milestones = dict(stored["figures"]), [*stored["milestones"]]
                    return TrialResult(trial, figures, milestones, gallery)
        return None

    def save(self, result: TrialResult) -> None:
        """Save a run. Settings are recorded only now, so that a failed start does not fix them."""
        label, number, seed = result.trial
        known = self._settings["searcher_code"]
        if label not in known:
            known[label] = self._searchers[label]
            self._folder.write({SETTINGS: json.dumps(self._settings, indent=2).encode()})
        stored = {"format": FORMAT, "searcher": label, "run": number, "seed": seed}
        stored |= dict(zip(TrialResult._fields[1:], result[1:], strict=True))
        self._folder.write({_file_of(result.trial): json.dumps(stored).encode()})


def fingerprint(kind: str, source: Any) -> str:
    """A digest of a plugin's own code, files and plain attributes, as far as they can be read."""
    if isinstance(source, str):
        return bundled(kind, source).digest
    is_code = inspect.isclass(source) or inspect.isfunction(source)
    attributes = {} if is_code else getattr(source, "__dict__", {})
    plain = {name: v for name, v in attributes.items() if isinstance(v, int | float | str)}
    code = ""
    with suppress(OSError, TypeError):
        code = inspect.getsource(source if is_code else type(source))
    return _digest(f"{code}{sorted(plain.items())}")


def _file_of(trial: Trial) -> str:
    return f"runs/{_digest(trial.label)}-{trial.number}.json"


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:16]


def _checked(picture: str) -> str:
    """The picture, if it is valid base 64. It is checked because it goes into a page as it is."""
    base64.b64decode(picture, validate=True)
    return picture
