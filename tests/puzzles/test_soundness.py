"""Every technique is proved: against the model from its premises alone, or by brute force."""

from itertools import combinations, permutations, product
from random import Random

import numpy as np
import pytest
from scipy import ndimage

import pcg
from pcg._puzzles.engine.deduction import count
from pcg._puzzles.engine.ladder import ladder_for
from pcg._puzzles.forms.patterns import CLUE, GIVES, KNOWN, MARKED
from pcg._puzzles.making.drafts import draft_of
from pcg._puzzles.making.grades import aim_at
from pcg._puzzles.making.puzzle_search import SEARCHER, Effort, search_draft
from pcg._puzzles.reading.type_registry import TypeRegistry, type_from
from pcg._puzzles.telling.stepper import Stepper
from pcg._puzzles.telling.steps import told_steps
from pcg._search.adapters.searcher import searcher_from
from pcg.domains._pencil.nonogram_lines import LINE_TECHNIQUES
from pcg.domains._pencil.rules.sums import sum_techniques
from pcg.domains._pencil.slitherlink_patterns import PATTERNS

REGISTRY = TypeRegistry()
SHARED = set(REGISTRY["sudoku"]._technique_names())  # which the Sudokus prove for all
# A size and a number of puzzles, and the techniques that are too rare to turn up in those.
# test_techniques.py sets those up, or else the engine's own tests cover them.
SAMPLES = {
    "sudoku": (9, 1500, {"naked-quad", "hidden-quad", "jellyfish"}),
    "jigsaw": (7, 60, SHARED),
    "killer": (9, 150, SHARED),
    "calcudoku": (6, 50, SHARED),
    "futoshiki": (6, 200, SHARED),
    "skyscrapers": (6, 200, SHARED),
    "kakuro": (8, 40, SHARED),
    "binary": (8, 400, set()),
    "akari": (10, 500, {"lit-by-a-number"}),
    "star-battle": (9, 100, {"chain"}),
    "slitherlink": (7, 200, set()),
    "nonogram": (15, 150, {"ways-of-a-line"}),
    "hashi": (9, 150, {"chain"}),
    "masyu": (8, 150, {"same-side"}),
    "hitori": (7, 150, {"linked-pairs"}),
    "heyawake": (7, 60, {"chain"}),
    "nurikabe": (7, 60, set()),
    "norinori": (7, 60, {"chain"}),
    "tents": (9, 100, {"chain", "ways-of-a-tree"}),
    "shikaku": (9, 100, {"chain"}),
    "fillomino": (5, 60, set()),
    "suguru": (7, 200, SHARED),
    "hidoku": (6, 40, {"chain"}),
    "samurai": (8, 10, SHARED),
}
_PROOFS = 4  # of each technique


def hard_clues(kind, rng):
    """Clues that leave a few solutions, or one that is hard to reach."""
    draft = draft_of(kind, rng)
    aim = aim_at(kind, "expert" if rng.random() < 0.5 else "any")
    genes = list(search_draft(draft, aim, searcher_from(SEARCHER), 60, rng, Effort(0)).genes)
    for _ in range(rng.randint(0, 3)):
        gene = rng.randrange(len(genes))
        genes[gene] = rng.randrange(draft.encoding.sizes[gene])
    if isinstance(draft.encoding, pcg.Hiding):
        genes[rng.choice([gene for gene, is_shown in enumerate(genes) if is_shown])] = 0
    return draft.encoding.clues(genes)


def is_proved(one, told, before):
    """Whether the model, with no givens but the step's premises, has no solution against it.

    A step with helpers or silent findings behind it rests on the whole board.
    """
    engine, numbers = one.model._engine(), one.model._variables.numbers
    domains = before[:-1].copy() if told.premises is None else engine.whole.copy()
    for variable, values in (told.premises or {}).items():
        domains[numbers[variable]] &= ~sum(1 << value for value in values)
    lost = {v: ~(1 << value) for v, value in told.placed.items()}
    lost |= {v: sum(1 << value for value in values) for v, values in told.struck.items()}
    if one.model._variables.choices:
        lost = dict.fromkeys(told.placed.items(), 1)
        lost |= {(v, value): 2 for v, values in told.struck.items() for value in values}
    for variable, values in lost.items():
        engine.domains[:-1] = domains
        engine.domains[numbers[variable]] &= values & before[numbers[variable]]
        if engine.domains[numbers[variable]] and count(engine, 1, 3000) == 1:
            return False
    return True


@pytest.mark.parametrize("name", SAMPLES)
@pytest.mark.slow_unless("slitherlink|jigsaw")
def test_each_step_follows_from_its_premises(name):
    size, puzzles, rare = SAMPLES[name]
    stars = ",stars=2" * (name == "star-battle")
    kind, rng, proofs = type_from(f"{name}:size={size}{stars}"), Random(name), {}
    names = ladder_for(kind._ladder()).names
    for _ in range(puzzles):
        wanted = [t for t in kind._technique_names()[:-1] if proofs.get(t, 0) < _PROOFS]
        if proofs and rare.issuperset(wanted):
            break
        one = kind._examine(hard_clues(kind, rng))
        stepper = Stepper(one.model, engine := one.model._engine(ladder_for(kind._ladder())))
        engine.most_chains = int(one.solutions == 1) * 9
        steps = told_steps(stepper, one.words(kind._english), lambda m: names[m.rung] in wanted)  # noqa: B023
        for told in steps if one.solutions else ():
            if proofs.get(technique := told.step.technique, 0) < _PROOFS:
                proofs[technique] = proofs.get(technique, 0) + 1
                assert is_proved(one, told, engine.domains), f"{one.id}: {told.step.text}"
    assert [t for t in kind._technique_names()[:-1] if t not in {*proofs, *rare}] == []


def loops_in(size):
    """Each loop of a grid as its edges and numbers, on a board that has a spot for each."""
    bits = np.arange(1, 1 << size * size)[:, None] >> np.arange(size * size) & 1
    insides = np.pad(bits.reshape(-1, size, size), ((0, 0), (1, 1), (1, 1)))
    insides = np.array([g for g in insides if ndimage.label(g)[1] == ndimage.label(1 - g)[1] == 1])
    board = np.zeros((len(insides), 2 * size + 1, 2 * size + 1), int)
    board[:, ::2, 1::2] = np.diff(insides, axis=1)[:, :, 1:-1] != 0
    board[:, 1::2, ::2] = np.diff(insides, axis=2)[:, 1:-1] != 0
    sides = (
        board[:, :-1:2, 1::2] + board[:, 2::2, 1::2] + board[:, 1::2, :-1:2] + board[:, 1::2, 2::2]
    )
    lengths, numbers = board.sum(axis=(1, 2)), np.full_like(board, -1)
    numbers[:, 1::2, 1::2] = sides
    margin = (0, 0), (8, 8), (8, 8)
    return np.pad(board, margin), np.pad(numbers, margin, constant_values=-1), lengths


def test_each_slitherlink_pattern_holds_in_all_loops_of_four_by_four():
    edges, numbers, lengths = loops_in(4)
    assert len(edges) == 9349  # OEIS A140517
    for pattern, y, x in product(PATTERNS, range(9, 17, 2), range(9, 17, 2)):
        for form in pattern.forms:
            holds, follows = np.ones((2, len(edges)), bool)
            for role, number, down, across in form:
                found = (numbers if role == CLUE else edges)[:, y + down, x + across] == number
                holds &= lengths >= number if role == MARKED else found | (role == GIVES)
                follows &= found | (role in (CLUE, KNOWN, MARKED))
            assert follows[holds].all(), pattern.title


def check_readings(techniques, name, cells, fillings):
    """Returns the readings that rule anything out. None may rule out one of the fillings."""
    fitting, useful = [f for f in fillings if all(map(tuple.__contains__, cells, f))], set()
    for technique in (technique for technique in techniques if technique.read and fitting):
        for allowed, _ in technique.read(name, cells):
            assert all(f[i] in kept for f in fitting for i, kept in allowed.items()), (
                technique.title
            )
            useful |= {technique.name for i, kept in allowed.items() if set(cells[i]) - set(kept)}
    return useful


def test_each_reading_of_a_nonogram_line_is_true():
    rng, lines, useful = Random(0), {}, set()
    for line in product((0, 1), repeat=10):
        runs = tuple(map(len, "".join(map(str, line)).replace("0", " ").split()))
        lines.setdefault(runs, []).append(line)
    for runs, fillings in [*lines.items()] * 12:
        cells = tuple((v,) if rng.random() < 0.3 else (0, 1) for v in rng.choice(fillings))
        useful |= check_readings(LINE_TECHNIQUES, ("row", 1, None, runs), cells, fillings)
    assert len(useful) == len(LINE_TECHNIQUES) - 1


def test_each_reading_of_a_sum_is_true():
    rng, techniques, useful = Random(0), sum_techniques("cage"), set()
    for _ in range(400):
        digits = rng.sample(range(1, 10), rng.randint(2, 4))
        sets = (s for s in combinations(range(1, 10), len(digits)) if sum(s) == sum(digits))
        cells = tuple(
            tuple(sorted({d, *rng.sample(range(1, 10), rng.choice([0, 2, 6]))})) for d in digits
        )
        fillings = [order for own in sets for order in permutations(own)]
        useful |= check_readings(techniques, ("cage", sum(digits), None, 9), cells, fillings)
    assert len(useful) == len(techniques) - 1
