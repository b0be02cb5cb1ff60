"""The rules, the tips and the worked example, each as it is true of the book."""

from collections.abc import Iterable, Sequence

from pcg._puzzles.forms.phrases import Phrases
from pcg._puzzles.forms.records import GRADES, UNGRADED, FrontMatter, Puzzle
from pcg.domains._pentominoes import art
from pcg.domains._pentominoes.assessment import assess
from pcg.domains._pentominoes.challenge import Challenge
from pcg.domains._pentominoes.colours import Colours
from pcg.domains._pentominoes.cover_art import cover_art
from pcg.domains._pentominoes.creatures.eyes import eyes_of
from pcg.domains._pentominoes.grids import OPEN, WALL, Grid, canonical, cells_marked, with_only
from pcg.domains._pentominoes.ids import challenge_of
from pcg.domains._pentominoes.pieces import LETTERS, SIZE
from pcg.domains._pentominoes.walkthrough import walkthrough

# Each is short, and shows a dead pocket. The second of a pair is on a board with no name.
_EXAMPLES = {
    "plain": ("P1-5X6-9V4QW82849", "P1-4X7-A1MZM6404R9"),
    "split": ("P1-5X6-6KKFEW50C1", "P1-4X7-50TM3RR80J8"),
    "empty": ("P1-4X5-3XC00HC",),
}


def examples() -> list[Challenge]:
    return [challenge_of(text) for ids in _EXAMPLES.values() for text in ids]


def front_matter(
    puzzles: Sequence[Puzzle], seed: int, say: Phrases, colours: Colours
) -> FrontMatter:
    boards = {with_only(tuple(puzzle.grid), "") for puzzle in puzzles}
    grades = {puzzle.difficulty for puzzle in puzzles}
    used = set().union(*(puzzle.pieces for puzzle in puzzles))
    kind = (
        "empty" if all(map(_is_empty, puzzles)) else "plain" if grades == {GRADES[0]} else "split"
    )
    # A phrase file from before a phrase was added keeps to its own language.
    if not say.is_translated("some-pieces"):
        used = set(LETTERS)
    is_unhinted = kind == "empty" and say.is_translated("rule-turn-empty")
    rules = ["rule-pieces", "rule-fill", "rule-turn-empty" if is_unhinted else "rule-turn"]
    tips = {"empty": (), "plain": ("claim",), "split": ("claim", "split")}[kind]
    steps = walkthrough(assess(_example(kind, boards)), say, colours)
    return FrontMatter(
        cover_art=cover_art(boards, seed, colours),
        rules=[say(name) for name in rules + eye_rule(boards, say) + _promise(puzzles, say)],
        parts_heading=say("twelve-pieces" if len(used) == len(LETTERS) else "some-pieces"),
        parts=[art.boxed_piece(letter, colours) for letter in LETTERS if letter in used],
        tips=[say(f"tip-{name}") for name in ("corner", "pocket", *tips)],
        example=[panel for step in steps for panel in step],
        needs_trial=any(map(_is_empty, puzzles)),
    )


def eye_rule(boards: Iterable[Grid], say: Phrases) -> list[str]:
    has_eyes = any(eyes_of(cells_marked(board, OPEN + LETTERS)) for board in boards)
    return ["rule-eyes"] * (has_eyes and say.is_translated("rule-eyes"))


def _is_empty(puzzle: Puzzle) -> bool:
    marks = "".join(puzzle.grid).replace(WALL, "")
    return marks == OPEN * SIZE * len(puzzle.pieces)


def _promise(puzzles: Sequence[Puzzle], say: Phrases) -> list[str]:
    """The rule on how many solutions there are, or none if there are no true words for it."""
    if any(map(_is_empty, puzzles)):
        name = "rule-one-mirrored"
    elif any(puzzle.difficulty == UNGRADED for puzzle in puzzles):
        name = "rule-one-ungraded"
    else:
        return ["rule-one"]
    return [name] * say.is_translated(name)


def _example(kind: str, boards: set[Grid]) -> Challenge:
    used = set(map(canonical, boards))
    return min(map(challenge_of, _EXAMPLES[kind]), key=lambda one: canonical(one.board) in used)
