"""A pencil type's rules, worked example and picture for the cover."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import islice
from random import Random
from typing import Any

from pcg._base.errors import PcgError
from pcg._drawing.sheets import on_card
from pcg._puzzles.books.lessons import lessons
from pcg._puzzles.books.pencil_batch import FFES_EACH
from pcg._puzzles.declaring.declaration import Declaration
from pcg._puzzles.examining.choice import pencil_of
from pcg._puzzles.examining.pencil import Pencil
from pcg._puzzles.forms.phrases import Phrases
from pcg._puzzles.forms.records import GRADES, FrontMatter, Panel
from pcg._puzzles.making.grades import aim_at
from pcg._puzzles.making.puzzle_search import SEARCHER, Effort, find_puzzle
from pcg._search.adapters.searcher import searcher_from

_EXAMPLE_STEPS, _EXAMPLE_TRIES = 4, 20


def front_matter(puzzles: Sequence[Pencil], seed: int, say: Phrases) -> FrontMatter:
    kind, words = puzzles[0].kind, puzzles[0].words(say)
    size, own = (
        words.listed(sorted({one.shape[0] for one in puzzles}), "or"),
        _phrase_names(puzzles),
    )
    rules = [words(name, size=size) for name in own if name.startswith("rule")]
    return FrontMatter(
        cover_art=on_card(puzzles[seed % len(puzzles)].board()),
        rules=[*rules, words("one-solution")],
        tips=[words(name, size=size) for name in own if name.startswith("tip")]
        + [*dict.fromkeys(filter(None, (one.credit(say) for one in puzzles)))],
        example=_worked_example(puzzles, say),
        lessons=(taught := lessons(puzzles, say)),
        lessons_heading=words("lessons") if taught else "",
        heading=say(kind._title_phrase),
    )


def _phrase_names(puzzles: Sequence[Pencil]) -> dict[str, None]:
    """Those of all the variants among the puzzles."""
    return dict.fromkeys(name for one in puzzles for name in one.kind._own_phrases)


def _worked_example(puzzles: Sequence[Pencil], say: Phrases) -> list[Panel]:
    """A small and easy puzzle, which is the same in every book that does not hold it."""
    kind_class: Any = type(puzzles[0].kind)
    shown = {one.identity for one in puzzles}
    examples = (_example(kind_class, seed) for seed in range(_EXAMPLE_TRIES))
    example = next((one for one in examples if one.identity not in shown), None)
    example = example or _example(kind_class, 0)
    words = example.words(say, point=True)
    panels = example.panels(islice(example.told(words), _EXAMPLE_STEPS), say)
    return [*panels, Panel("", example.labelled(example.values), words("end"))]


@lru_cache(256)
def _example(kind_class: type[Declaration], seed: int) -> Pencil:
    kind = kind_class(size=str(kind_class.example_size or kind_class.sizes[0]))
    searcher, rng = searcher_from(SEARCHER), Random(seed)
    for grade in (GRADES[0], "any"):
        found = find_puzzle(kind, aim_at(kind, grade), searcher, FFES_EACH // 10, rng, Effort())
        if found.typicality == 1:
            return pencil_of(kind, found.draft.encoding.clues(found.genes))
    raise PcgError(
        f"No {kind.name} of size {kind.size} was found for the worked example. Set example_size."
    )
