"""A comparison's folder as a store of finished runs, so that it can resume or grow."""

import base64
import hashlib
import inspect
import json
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from pcg._base.errors import InputError
from pcg._base.files import read_text, write_files
from pcg._experiments.trials import Result, Trial
from pcg._workers.bundles import packed

FORMAT = 1

_SETTINGS = "experiment.json"
_MAX_FILE = 200_000_000
_NAMES = {"domain_code": "version of the domain's code or files", "census": "census, or none"}


class Store:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        # A report that was written without a store still says what it was of.
        paths = (folder / name for name in (_SETTINGS, "summary.json"))
        self._earlier = next((_document(path) for path in paths if path.exists()), {})
        self._settings: dict[str, Any] = {}
        self._searchers: Mapping[str, str] = {}

    @property
    def seed(self) -> int | None:
        seed: int | None = self._earlier.get("seed")
        return seed

    def adopt(self, settings: Mapping[str, Any], searchers: Mapping[str, str]) -> None:
        """Refuse other settings than the folder's. `searchers` gives each one's fingerprint."""
        known = self._earlier.get("searcher_code", {})
        for name, value in settings.items():
            if (earlier := self._earlier.get(name, value)) != value:
                is_plain = name in ("domain", "budget", "seed")
                self._refuse(
                    f"{name} {earlier}, not {value}"
                    if is_plain
                    else f"another {_NAMES.get(name, name)}"
                )
        for label, code in searchers.items():
            if known.get(label, code) != code:
                self._refuse(f"another version of the code of {label}")
        self._settings = {"format": FORMAT, **settings, "searcher_code": known}
        self._searchers = searchers

    def load(self, trial: Trial) -> Result | None:
        """None where the run is yet to be done, or its file is damaged."""
        with suppress(InputError, LookupError, TypeError, ValueError):
            stored = _document(self._path(trial))
            gallery = [(float(fitness), _checked(svg)) for fitness, svg in stored["gallery"]]
            if [stored[name] for name in ("searcher", "run", "seed")] == list(trial):
                return Result(trial, dict(stored["figures"]), list(stored["milestones"]), gallery)
        return None

    def save(self, result: Result) -> None:
        """Settings are fixed by the first run that finishes, so a failed start binds nobody."""
        label, number, seed = result.trial
        known = self._settings["searcher_code"]
        if label not in known:
            known[label] = self._searchers[label]
            write_files({self._folder / _SETTINGS: json.dumps(self._settings, indent=2).encode()})
        _, *parts = result
        stored = {"format": FORMAT, "searcher": label, "run": number, "seed": seed}
        stored |= dict(zip(Result._fields[1:], parts, strict=True))
        write_files({self._path(result.trial): json.dumps(stored).encode()})

    def _path(self, trial: Trial) -> Path:
        return self._folder / "runs" / f"{_digest(trial.label)}-{trial.number}.json"

    def _refuse(self, difference: str) -> None:
        raise InputError(
            f"{self._folder} holds a comparison with {difference}. "
            f"Give the same settings to resume or extend it, or name another folder."
        )


def fingerprint(kind: str, source: Any) -> str:
    """Changes with a plugin's own code, files and plain attributes, as far as they can be read."""
    if isinstance(source, str):
        return packed(kind, source).digest
    is_code = inspect.isclass(source) or inspect.isfunction(source)
    attributes = {} if is_code else getattr(source, "__dict__", {})
    plain = {name: v for name, v in attributes.items() if isinstance(v, int | float | str)}
    code = ""
    with suppress(OSError, TypeError):
        code = inspect.getsource(source if is_code else type(source))
    return _digest(f"{code}{sorted(plain.items())}")


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:16]


def _checked(picture: str) -> str:
    """It goes into a page as it is."""
    base64.b64decode(picture, validate=True)
    return picture


def _document(path: Path) -> dict[str, Any]:
    try:
        document = json.loads(read_text(path, limit=_MAX_FILE))
    except (json.JSONDecodeError, RecursionError):
        document = None
    match document:
        case {"format": int(version), "seed": int()} if version <= FORMAT:
            return dict(document)
        case {"format": int(version)} if version > FORMAT:
            raise InputError(f"{path} has format {version}, from a later pcg. Upgrade pcg.")
    raise InputError(f"{path} is not from a comparison. Move it, or name another folder.")
