"""Errors and notes that keep their cause and remedies apart, for readers who type no flags."""

from collections.abc import Iterable, Mapping
from typing import Self


class Message(str):
    """The text of an error or a note, as the command line shows it and a manifest stores it.

    `remedies` has the words for each thing to try, under the option that it is about.
    `plain_cause` is the cause for a reader who sees no flags, files or figures of a search.
    These fields survive pickling, but not joining to other text.
    """

    remedies: Mapping[str, str]
    plain_cause: str

    def __new__(
        cls,
        cause: str,
        remedies: Mapping[str, str] | None = None,
        *,
        plain_cause: str | None = None,
        separator: str = ", ",
        last_separator: str = " or ",
    ) -> Self:
        remedies = remedies or {}
        advice = advice_to_try(remedies.values(), separator, last_separator)
        message = super().__new__(cls, f"{cause} {advice}" if advice else cause)
        message.remedies = remedies
        message.plain_cause = plain_cause or cause
        return message


def advice_to_try(
    remedies: Iterable[str], separator: str = ", ", last_separator: str = " or "
) -> str:
    """The sentence "Try this, that or the other.", or nothing if there is no remedy."""
    words = list(remedies)
    if len(words) > 1:
        return f"Try {separator.join(words[:-1])}{last_separator}{words[-1]}."
    return f"Try {words[0]}." if words else ""


def message_of(error: Exception) -> str:
    """An error's text, with any fields, which `str(error)` would lose."""
    return next((given for given in error.args if isinstance(given, Message)), str(error))
