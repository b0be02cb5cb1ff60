"""Adapts a `PuzzleType` to what books, `solve` and `render` need."""

import logging
from collections.abc import Callable, Hashable, Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import count, islice
from random import Random
from typing import Any

from pcg._base.errors import InputError, PcgError, user_errors
from pcg._drawing.canvas import Drawing
from pcg._puzzles import ids
from pcg._puzzles.engine.moves import CHAIN, IMPLIED
from pcg._puzzles.family import (
    GRADES,
    Batch,
    Family,
    FrontMatter,
    Panel,
    PencilPuzzle,
    PencilSolved,
    Request,
)
from pcg._puzzles.grades import aim_at
from pcg._puzzles.pencil import Examined, rounded
from pcg._puzzles.pencil_batch import FFES_EACH, find_batch
from pcg._puzzles.phrases import Phrases, phrases_in
from pcg._puzzles.pictures import on_card, picture
from pcg._puzzles.puzzle_search import SEARCHER, Effort, find_puzzle
from pcg._puzzles.puzzle_type import PuzzleType
from pcg._puzzles.steps import Teller, Told
from pcg._puzzles.words import Words, own_phrases, phrases_of, shared_phrases
from pcg._search.user_searcher import searcher_from

_EXAMPLE_STEPS, _EXAMPLE_TRIES = 4, 20


class PencilFamily(Family[PencilPuzzle]):
    """A source here is an id, or the clues."""

    searcher = SEARCHER

    def __init__(self, kind: PuzzleType) -> None:
        self.kind, self.name, self.title_phrase = kind, kind.name, f"{kind.name}-title"
        self.phrases = f"{shared_phrases()}\n{own_phrases(kind)}"
        if self.title_phrase not in self._english.texts:
            raise InputError(
                f"The phrases of {kind.name} need a line such as 'title = My Puzzles'."
            )
        self.is_written_in = kind.blank is None
        self._by_id = lru_cache(1024)(self._examine_id)

    def generate(self, request: Request, progress: Callable[[float], None]) -> Batch:
        used = {self._by_id(earlier).identity for earlier in request.exclude}
        return find_batch(self.kind, request, {*used}, progress)

    def puzzle(self, puzzle_id: str, number: int) -> PencilPuzzle:
        return self._by_id(puzzle_id).puzzle(number)

    def solve(self, source: Any, pieces: str | None = None, *, tells: bool = True) -> PencilSolved:
        if pieces is not None:
            raise InputError(f"--pieces is for pentominoes, and this is {self.name}.")
        one, steps, contradiction = self._examined(source), [], None
        if tells or not one.solutions:
            teller = Teller(one.model, self._words(one, self._english))
            steps = [told.step for told in teller.steps()]
            contradiction = teller.contradiction()
        with user_errors(f"The address of {self.name}"):
            address = self.kind.address(one.clues)
        return PencilSolved(
            id=one.id,
            type=self.name,
            clues=one.clues,
            solutions=one.solutions,
            solution=one.solution,
            difficulty=one.difficulty,
            rating=rounded(one.rating),
            address=address,
            contradiction=contradiction,
            steps=steps if tells else [],
        )

    def picture(self, source: Any, *, solved: bool = False) -> tuple[str, Drawing]:
        one = self._examined(source)
        if solved and not one.solutions:
            raise InputError(f"{one.id} has no solution to draw. Leave out --solved.")
        if solved and one.solutions > 1:
            logging.getLogger("pcg").warning("%s has several solutions, and one is drawn.", one.id)
        return one.id[:100], picture(self.kind, one.clues, one.model, one.values if solved else {})

    def identity(self, puzzle: PencilPuzzle) -> Hashable:
        return self._by_id(puzzle.id).identity

    def check_id(self, text: str) -> str:
        return ids.id_of(self.name, self.kind.fields, self._clues_of(text))

    def stated(self, puzzle_id: str) -> tuple[str, Any]:
        return "clues", self._clues_of(puzzle_id)

    def draw(self, puzzle: PencilPuzzle) -> Drawing:
        return self.picture(puzzle.id)[1]

    def draw_answer(self, puzzle: PencilPuzzle) -> Drawing:
        one = self._by_id(puzzle.id)
        return picture(self.kind, one.clues, one.model, one.values, is_answer=True)

    def draw_blank(self, puzzle: PencilPuzzle) -> Drawing:
        return self.draw(puzzle)

    def walkthrough(self, source: Any, say: Phrases) -> list[list[Panel]]:
        one = self._examined(source)
        if not one.solutions:
            raise InputError(f"{one.id} has no solution, so no steps to draw.")
        steps = list(Teller(one.model, self._words(one, say)).steps())
        if one.rating is None:
            logging.getLogger("pcg").warning("Reasoning does not finish, so the steps stop short.")
        return [[panel] for panel in self._panels(one, steps, say, is_whole=True)]

    def nudge(self, puzzle: PencilPuzzle, say: Phrases) -> str:
        """Where to start, and where the first step that takes more than one rule lies."""
        one = self._by_id(puzzle.id)
        steps = Teller(one.model, words := self._words(one, say)).steps()
        if (first := next(steps, None)) is None:
            return words("one-solution")
        is_plain = puzzle.difficulty == GRADES[0] or first.technique >= IMPLIED
        crux = (
            None if is_plain else next((told for told in steps if told.technique >= IMPLIED), None)
        )

        def tip(told: Told, phrase: str) -> str:
            phrase = "nudge-chain" if told.technique >= CHAIN else phrase
            return words(phrase, name=told.nudge, finding=told.nudge)

        return " ".join([tip(first, "nudge-start"), *([tip(crux, "nudge-stuck")] if crux else [])])

    def front_matter(self, puzzles: Sequence[PencilPuzzle], seed: int, say: Phrases) -> FrontMatter:
        sizes = sorted({self._by_id(puzzle.id).shape[0] for puzzle in puzzles})
        words, own = self._words(self._by_id(puzzles[0].id), say), phrases_of(self.kind)
        size = words.listed(sizes, "or")
        shown = {self.identity(puzzle) for puzzle in puzzles}
        examples = islice(self._examples(), _EXAMPLE_TRIES)
        example = next((one for one in examples if one.identity not in shown), None) or next(
            self._examples()
        )
        steps = list(
            islice(Teller(example.model, self._words(example, say)).steps(), _EXAMPLE_STEPS)
        )
        cover = self._by_id(puzzles[seed % len(puzzles)].id)
        return FrontMatter(
            cover_art=on_card(picture(self.kind, cover.clues, cover.model)),
            rules=[
                *(words(n, size=size) for n in own if n.startswith("rule")),
                words("one-solution"),
            ],
            tips=[words(name, size=size) for name in own if name.startswith("tip")],
            example=self._panels(example, steps, say, is_whole=False),
            heading=say(self.title_phrase),
        )

    def _examples(self) -> Iterator[Examined]:
        """Small and easy puzzles, which are the same in every book."""
        kind_class: Any = type(self.kind)
        return (_example(kind_class, seed) for seed in count())

    def _panels(
        self, one: Examined, steps: list[Told], say: Phrases, *, is_whole: bool
    ) -> list[Panel]:
        kind, words = self.kind, self._words(one, say)
        panels = [Panel("", picture(kind, one.clues, one.model), words("start"))]
        written: dict[Any, int] = {}
        for number, told in enumerate(steps, 1):
            # A number that is the last one left is not written in until a step says so.
            written |= one.model._decided(told.domains) if kind.blank is not None else told.placed
            drawing = picture(kind, one.clues, one.model, written, told=told)
            panels.append(
                Panel(str(number), drawing, " ".join([told.step.text, *told.step.reasons[:8]]))
            )
        if not is_whole:
            panels.append(Panel("", picture(kind, one.clues, one.model, one.values), words("end")))
        return panels

    @cached_property
    def _english(self) -> Phrases:
        return Phrases(phrases_in(self.phrases))

    def _words(self, one: Examined, say: Phrases) -> Words:
        return Words(self.kind, say, one.shape)

    def _clues_of(self, text: str) -> Any:
        return ids.clues_of(text, self.name, self.kind.fields)

    def _examine_id(self, text: str) -> Examined:
        return Examined(self.kind, self._clues_of(text))

    def _examined(self, source: Any) -> Examined:
        return self._by_id(source) if isinstance(source, str) else Examined(self.kind, source)


@lru_cache(256)
def _example(kind_class: type[PuzzleType], seed: int) -> Examined:
    kind = kind_class(size=str(kind_class.example_size or kind_class.sizes[0]))
    searcher, rng = searcher_from(SEARCHER), Random(seed)
    for grade in (GRADES[0], "any"):
        found = find_puzzle(kind, aim_at(kind, grade), searcher, FFES_EACH // 10, rng, Effort())
        if found.typicality == 1:
            return Examined(kind, found.draft.encoding.clues(found.genes))
    raise PcgError(
        f"No {kind.name} of size {kind.size} was found for the worked example. Set example_size."
    )
