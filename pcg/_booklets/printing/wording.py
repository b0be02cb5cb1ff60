"""The phrases of a book: ours and its types', in any built-in language, and a user's own."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from pathlib import Path

from pcg._base.errors import one_of
from pcg._base.files import FilePath
from pcg._puzzles.forms.phrases import Phrases, phrases_in, read_phrases
from pcg._puzzles.puzzle_type import PuzzleType
from pcg._puzzles.reading.type_registry import TypeRegistry

SITE, SOLVE = "site-", "solve-"  # begin the names of phrases that are not printed
LANGUAGES = {"en": "english", "de": "german", "fr": "french", "es": "spanish"}


def language_of(name: object) -> str:
    codes = {code: code for code in LANGUAGES} | {full: code for code, full in LANGUAGES.items()}
    return codes[one_of("language", str(name or "en"), codes)]


def english_phrases(kinds: Sequence[PuzzleType]) -> str:
    """The text of a phrase file. What several types share is there once."""
    ours = files(__package__).joinpath("phrases.txt").read_text("utf-8")
    texts = (ours, *(kind._phrase_file for kind in kinds))
    parts = (part.strip() for text in texts for part in text.split("\n\n"))
    return "\n\n".join(dict.fromkeys(parts)) + "\n"


def title_phrase(kinds: Sequence[PuzzleType]) -> str:
    names = {kind._title_phrase for kind in kinds}
    return names.pop() if len(names) == 1 else "step-mixed-title"


def phrases_for(
    kinds: Sequence[PuzzleType], types: TypeRegistry, language: str, file: FilePath | None = None
) -> Phrases:
    english = phrases_in(english_phrases(kinds))
    if language == "en" and not file:
        return Phrases(english)
    every = phrases_in(english_phrases(types.every()))  # one file may serve every type
    own = {} if language == "en" else _translated(language, every)
    if file:
        known = defaultdict(str, every)  # with the slots that any language has
        for name, text in (pair for code in [*LANGUAGES][1:] for pair in _built_in(code).items()):
            known[name.partition(".")[0]] += text
        users = read_phrases(Path(file), known)
        own = {n: text for n, text in own.items() if n.partition(".")[0] not in users} | users
    unused = every.keys() - english.keys()
    return Phrases(
        english, {n: text for n, text in own.items() if n.partition(".")[0] not in unused}
    )


def _translated(language: str, english: dict[str, str]) -> dict[str, str]:
    """A phrase that is left out is that of another type, which has the same words in English."""
    given, forms = _built_in(language), defaultdict[str, dict[str, str]](dict)
    for name, text in given.items():
        base, dot, form = name.partition(".")
        forms[base][dot + form] = text
    keys = {name: (name.rpartition("-")[2], text) for name, text in english.items()}
    twins = {keys[name]: forms[name] for name in reversed(keys) if name in given}
    missing = (name for name in keys if name not in given)
    return given | {n + form: t for n in missing for form, t in twins.get(keys[n], {}).items()}


@cache
def _built_in(language: str) -> dict[str, str]:
    return phrases_in(files(__package__).joinpath(f"phrases_{language}.txt").read_text("utf-8"))


def translation_notes(say: Phrases, source: FilePath) -> list[str]:
    if not (missing := [name for name in say.texts if name in say.untranslated]):
        return []
    names = ", ".join(missing[:5]) + f" and {len(missing) - 5} more" * (len(missing) > 5)
    return [f"{source} lacks some phrases, left in English: {names}."]
