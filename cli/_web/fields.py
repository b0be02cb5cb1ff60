"""Reads the JSON fields of a request, and checks the name, type and range of each."""

from typing import Any

from flask import request

from pcg._base.errors import InputError, number_within, whole_number


class Fields:
    def __init__(self, *known: str) -> None:
        try:
            self._given: dict[str, Any] = request.get_json()
        except RecursionError:
            raise InputError("The request is nested too deeply.") from None
        if not isinstance(self._given, dict):
            raise InputError("The request must be a JSON object.")
        if unknown := sorted(self._given.keys() - known):
            raise InputError(f"Unknown field {unknown[0]!r:.40}. Choose from: {', '.join(known)}.")

    def text(self, name: str, default: str) -> str:
        return str(self._typed(name, default, str, "text"))

    def choice(self, name: str, default: str, menu: list[str]) -> str:
        if (value := self.text(name, default)) not in menu:
            raise InputError(f"Unknown {name} {value!r:.60}. Choose from: {', '.join(menu)}.")
        return value

    def flag(self, name: str, default: bool) -> bool:
        return bool(self._typed(name, default, bool, "true or false"))

    def whole(self, name: str, default: int, least: int, most: int) -> int:
        return whole_number(name, self._given.get(name, default), least, most)

    def number(self, name: str, default: float, least: float, most: float) -> float:
        value = self._typed(name, default, int | float, "a number")
        number_within(name, value, least, most)
        return float(value)

    def seed(self) -> int:
        return self.whole("seed", 1, 0, 10**9)

    def _typed(self, name: str, default: Any, kind: Any, wanted: str) -> Any:
        value = self._given.get(name, default)
        if not isinstance(value, kind):
            raise InputError(f"{name} must be {wanted}, not {value!r:.40}.")
        return value
