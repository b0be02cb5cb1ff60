"""A comparison's folder as a store of finished runs, so that it can resume or grow."""

import base64
import json
import logging
import math
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from pcg._base.ledger import text_digest
from pcg._experiments.comparing.trials import Trial, TrialResult
from pcg._experiments.reports.binning import Binned
from pcg._experiments.storage.folder import FORMAT, RUNS, SETTINGS, Folder
from pcg._experiments.storage.versions import Versions, changed
from pcg._workers.plugins import Plugin

_ELITE = {"min", "mean", "max", "diversity"}
_FIGURES = _ELITE | {"size", "population", "best_1000_mean", "spread", "evaluations", "seconds"}
_FIGURES |= {"coverage", "qd_score", "microseconds_per_ffe"}
_CENSUS = {"regret", "top_share", "deducible"}
_MAY_BE_NONE = _ELITE | {"best_1000_mean", "coverage", "qd_score", "regret"}


class Store:
    """A comparison's saved runs. It refuses a folder that was begun with other settings."""

    def __init__(
        self,
        folder: Folder,
        domain: Plugin,
        settings: dict[str, Any],
        searchers: Mapping[str, Plugin],
        resume: bool,
    ) -> None:
        self._folder, self._settings = folder, settings
        self._domain, self._searchers = domain, searchers
        for name, value in settings.items():
            if (earlier := folder.header.get(name, value)) != value:
                plain = f"{name} {earlier}, not {value}"
                raise folder.refusal("another census, or none" if name == "census" else plain)
        self._versions = Versions(folder, [domain, *searchers.values()], resume)
        for plugin in (domain, *searchers.values()):
            is_in_doubt = resume and self._versions.takes_released(plugin)
            if is_in_doubt and self._released_files(plugin) not in (None, plugin.files):
                raise changed(folder, plugin)
        self.old: list[str] = []  # the searchers that have runs from another pcg
        self._has_settings = False

    def load(self, trials: list[Trial]) -> dict[Trial, TrialResult]:
        """The stored results of these trials. It says why if any cannot be used."""
        if not self._folder.path:
            return {}
        files = {t: self._folder.path / _file_of(t) for t in trials}
        stored = {t: self._folder.read(_file_of(t)) for t in trials if files[t].exists()}
        done = {t: result for t, run in stored.items() if (result := self._result(t, run))}
        old = [t for t in done if "versions" not in stored[t] or self._versions.is_old]
        if len(old) < len(trials) and not self._versions.resume:  # a table must not mix versions
            done, old = {t: done[t] for t in done.keys() - old}, []
        self.old = [trial.label for trial in old]
        if done:
            message = "%s already holds %d of the %d runs."
            logging.getLogger("pcg").warning(message, self._folder.path, len(done), len(trials))
        if len(done) < len(stored) and not self._versions.replaced:
            self._versions.replaced.append("other code or files, or damaged ones")
        self._versions.announce()
        return done

    def save(self, result: TrialResult) -> None:
        """Save a run. Settings are recorded only now, so that a failed start does not fix them."""
        if not self._folder.path:
            return
        self._versions.save()
        files, (label, number, seed) = {}, result.trial
        if not self._has_settings:
            header = self._folder.header | {"format": FORMAT, **self._settings}
            files[SETTINGS], self._has_settings = json.dumps(header, indent=2).encode(), True
        stored = {"format": FORMAT, "searcher": label, "run": number, "seed": seed}
        stored |= {"settings": self._settings, "versions": self._versions_of(result.trial)}
        stored |= {name: value for name, value in result._asdict().items() if name != "trial"}
        text = json.dumps(stored | {"checksum": _checksum(stored)})
        self._folder.write(files | {_file_of(result.trial): text.encode()})

    def _versions_of(self, trial: Trial) -> list[str]:
        return list(map(self._versions.of, (self._domain, self._searchers[trial.label])))

    def _result(self, trial: Trial, stored: dict[str, Any]) -> TrialResult | None:
        with suppress(LookupError, TypeError, ValueError, OverflowError, AttributeError):
            is_it = [stored[name] for name in ("searcher", "run", "seed")] == list(trial)
            if is_it and self._is_whole(stored) and self._is_current(trial, stored):
                gallery = [(float(fitness), _checked(svg)) for fitness, svg in stored["gallery"]]
                parts = stored["figures"], stored["milestones"], gallery, stored.get("noise")
                archive = Binned(*stored["archive"]) if stored.get("archive") else None
                return TrialResult(trial, *parts, archive)
        return None

    def _is_current(self, trial: Trial, stored: dict[str, Any]) -> bool:
        if "versions" in stored:
            return bool(stored["versions"] == self._versions_of(trial))
        return all(
            self._versions.takes_released(plugin) and self._released_files(plugin) == plugin.files
            for plugin in (self._domain, self._searchers[trial.label])
        )

    def _released_files(self, plugin: Plugin) -> object:
        """The digest of a plugin's files, if a release recorded one for its runs here."""
        if plugin is self._domain:
            return self._folder.header.get("domain_code")
        codes = self._folder.header.get("searcher_code")
        [label] = (label for label, searcher in self._searchers.items() if searcher is plugin)
        return codes.get(label) if isinstance(codes, dict) else None

    def _is_whole(self, stored: dict[str, Any]) -> bool:
        if "checksum" in stored or "versions" in stored:
            has_settings = self._settings.items() <= stored["settings"].items()
            return bool(has_settings and stored["checksum"] == _checksum(stored))
        # The first release wrote no checksum, so see that the run has all that it should.
        figures, milestones, budget = (
            stored["figures"],
            stored["milestones"],
            self._settings["budget"],
        )
        return (
            stored["format"] == FORMAT
            and _are_numbers(figures, _FIGURES | _CENSUS if self._settings["census"] else _FIGURES)
            and all(
                _are_numbers(m, _ELITE | {"evaluations", "population", "size"}) for m in milestones
            )
            and [m["evaluations"] for m in milestones]
            == sorted({budget >> n or 1 for n in range(11)})
            and all(figures[name] == milestones[-1][name] for name in (*_ELITE, "population"))
        )


def _are_numbers(row: Any, names: set[str]) -> bool:
    return set(row) == names and all(
        name in _MAY_BE_NONE if row[name] is None else math.isfinite(row[name]) for name in names
    )


def _file_of(trial: Trial) -> str:
    return f"{RUNS}/{text_digest(trial.label)}-{trial.number}.json"


def _checksum(stored: dict[str, Any]) -> str:
    rest = {name: value for name, value in stored.items() if name != "checksum"}
    return text_digest(json.dumps(rest, sort_keys=True))


def _checked(picture: str) -> str:
    """The picture, if it is valid base 64. It is checked because it goes into a page as it is."""
    base64.b64decode(picture, validate=True)
    return picture
