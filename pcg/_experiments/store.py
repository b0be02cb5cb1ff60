"""A comparison's folder as a store of finished runs, so that it can resume or grow."""

import base64
import json
import logging
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from pcg._experiments.archives import Archive
from pcg._experiments.early_results import adopts, is_whole_run, own_digest, short_digest
from pcg._experiments.fingerprints import Plugin
from pcg._experiments.folder import FORMAT, RUNS, SETTINGS, Folder
from pcg._experiments.trials import Trial, TrialResult
from pcg._experiments.versions import CHANGED, EARLY, PRESENT

_WORDING = {"domain_code": "version of the domain's code or files", "census": "census, or none"}
_REPLACED = f"{RUNS}/replaced"


class Store:
    """A comparison's saved runs. It refuses a folder begun with other settings or plugin files.

    Each run records its settings and fingerprints, and is reused only where all of them match.
    """

    def __init__(
        self,
        folder: Folder,
        domain: Plugin,
        settings: dict[str, Any],
        searchers: Mapping[str, Plugin],
    ) -> None:
        self._folder, self._domain, self._searchers = folder, domain, searchers
        if not folder.path:
            return
        self._settings: dict[str, Any] = settings | {"domain_code": own_digest(domain)}
        self._own = {label: own_digest(searcher) for label, searcher in searchers.items()}
        self._known = dict(folder.header.get("searcher_code", {}))
        for name, value in self._settings.items():
            if (earlier := folder.header.get(name, value)) != value:
                plain = f"{name} {earlier}, not {value}"
                raise folder.refusal(f"another {_WORDING[name]}" if name in _WORDING else plain)
        for label, code in self._own.items():
            if self._known.get(label, code) != code:
                raise folder.refusal(f"another version of the code of {label}")
        self._early = set(folder.header.get("early_runs", []))
        if self._known and "early_runs" not in folder.header:  # so that none is added later
            runs = (folder.read(f"{RUNS}/{path.name}") for path in (folder.path / RUNS).glob("*"))
            self._early = {_checksum(run) for run in runs if run and "checksum" not in run}
        self._has_settings = False

    def load(self, trials: list[Trial]) -> dict[Trial, TrialResult]:
        """The stored results of these trials. It says why if any cannot be used."""
        if not self._folder.path:
            return {}
        done = {trial: result for trial in trials if (result := self._load(trial))}
        unused = [t for t in trials if t not in done and (self._folder.path / _file_of(t)).exists()]
        warn = logging.getLogger("pcg").warning
        if done:
            warn("%s already holds %d of the %d runs.", self._folder.path, len(done), len(trials))
        if unused:
            warn(
                "Doing %d stored runs again, of %s: they are damaged, or pcg cannot tell that they "
                "are from this very code and data. Their files move to %s.",
                len(unused),
                ", ".join(dict.fromkeys(trial.label for trial in unused)),
                self._folder.path / _REPLACED,
            )
        return done

    def origin_of(self, result: TrialResult) -> str:
        if result.codes is None:
            return EARLY
        return PRESENT if result.codes == self._codes(result.trial) else CHANGED

    def save(self, result: TrialResult) -> None:
        """Save a run. Settings are recorded only now, so that a failed start does not fix them."""
        if not self._folder.path:
            return
        label, number, seed = result.trial
        files = {}
        if label not in self._known or not self._has_settings:
            self._known[label], self._has_settings = self._own[label], True
            known = {"searcher_code": self._known, "early_runs": sorted(self._early)}
            header = {"format": FORMAT, **self._settings, **known}
            files[SETTINGS] = json.dumps(header, indent=2).encode()
        if old := self._folder.read_bytes(name := _file_of(result.trial)):
            suffix = f"-{short_digest(repr(old))}.json"
            files[name.replace(RUNS, _REPLACED).replace(".json", suffix)] = old
        stored = {"format": FORMAT, "searcher": label, "run": number, "seed": seed}
        stored |= {"settings": self._settings, **result._asdict()}
        del stored["trial"]
        files[name] = json.dumps(stored | {"checksum": _checksum(stored)}).encode()
        self._folder.write(files)

    def _codes(self, trial: Trial) -> list[str | None]:
        return [self._domain.code, self._searchers[trial.label].code]

    def _load(self, trial: Trial) -> TrialResult | None:
        stored = self._folder.read(_file_of(trial))
        with suppress(LookupError, TypeError, ValueError, OverflowError):
            is_it = [stored[name] for name in ("searcher", "run", "seed")] == list(trial)
            if is_it and self._is_reusable(stored, trial):
                gallery = [(float(fitness), _checked(svg)) for fitness, svg in stored["gallery"]]
                parts = stored["figures"], stored["milestones"], gallery
                archive = Archive(*stored["archive"]) if stored.get("archive") else None
                return TrialResult(trial, *parts, stored.get("codes"), stored.get("noise"), archive)
        return None

    def _is_reusable(self, stored: dict[str, Any], trial: Trial) -> bool:
        if "checksum" in stored:
            return (
                stored["checksum"] == _checksum(stored)
                and stored["settings"] == self._settings
                and stored["codes"] == self._codes(trial)
                and None not in stored["codes"]
            )
        return (
            stored["format"] == FORMAT
            and _checksum(stored) in self._early
            and is_whole_run(stored, self._settings["budget"], bool(self._settings["census"]))
            and all(adopts(self._folder, p) for p in (self._domain, self._searchers[trial.label]))
        )


def _file_of(trial: Trial) -> str:
    return f"{RUNS}/{short_digest(trial.label)}-{trial.number}.json"


def _checksum(stored: dict[str, Any]) -> str:
    rest = {name: value for name, value in stored.items() if name != "checksum"}
    return short_digest(json.dumps(rest, sort_keys=True))


def _checked(picture: str) -> str:
    """The picture, if it is valid base 64. It is checked because it goes into a page as it is."""
    base64.b64decode(picture, validate=True)
    return picture
