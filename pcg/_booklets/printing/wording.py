"""The phrases of a book: ours, those of its types, and any that a user's file replaces."""

from collections.abc import Sequence
from importlib.resources import files
from pathlib import Path

from pcg._base.files import FilePath
from pcg._drawing.fonts import Fonts
from pcg._puzzles.forms.phrases import Phrases, phrases_in, read_phrases, without_slots
from pcg._puzzles.puzzle_type import PuzzleType
from pcg._puzzles.reading.type_registry import TypeRegistry

SITE = "site-"  # begins the names of the phrases that only the site shows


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
    kinds: Sequence[PuzzleType], file: FilePath | None, types: TypeRegistry, fonts: Fonts | None
) -> Phrases:
    """The phrases for these types. Those that are printed are checked against any `fonts`."""
    english = phrases_in(english_phrases(kinds))
    if not file:
        return Phrases(english)
    every = phrases_in(english_phrases(types.every()))  # one file may serve every type
    own = {name: text for name, text in read_phrases(Path(file), every).items() if name in english}
    for name, phrase in own.items():
        if fonts and not name.startswith(SITE):
            fonts.check(f"phrase {name}", without_slots(phrase))
    return Phrases(english, own)


def translation_notes(say: Phrases, file: FilePath | None) -> list[str]:
    if not (missing := [name for name in say.texts if name in say.untranslated]):
        return []
    names = ", ".join(missing[:5]) + f" and {len(missing) - 5} more" * (len(missing) > 5)
    return [f"{file} lacks some phrases, left in English: {names}."]
