import random
from itertools import groupby, takewhile

import oracle
import pytest
from bitarray import bitarray
from samples import random_challenge

import pcg
from pcg._puzzles.forms.records import GRADES
from pcg._search.adapters.domain import domain_from
from pcg._search.adapters.searcher import searcher_from
from pcg._search.running.loop import run
from pcg.domains._pentominoes.challenge import Challenge
from pcg.domains._pentominoes.deduction import AGREEMENT, SHAVING, deduce
from pcg.domains._pentominoes.grading import solve_by_steps
from pcg.domains._pentominoes.grids import images
from pcg.domains._pentominoes.placements import placements_on


def domain_of(options=""):
    return domain_from(f"pentominoes:{options}")


def paper_genome(challenge):
    placements = placements_on(challenge.board)
    pieces = [(placements.piece[n], n) for n in placements.hints(challenge)]
    return bitarray("".join(f"{p:04b}{n - placements.first[p]:09b}" for p, n in pieces))


def random_genomes(domain, count):
    rng = random.Random(0)
    return [bitarray(rng.choices((0, 1), k=domain.space.bits)) for _ in range(count)]


def test_the_plain_domain_is_the_papers_39_bit_genome():
    domain = domain_of()
    assert domain.space.bits == 39
    challenge = random_challenge(1, 3, "6x10")
    assert domain.text(paper_genome(challenge)) == "\n".join(challenge.grid)
    assert domain.draw(paper_genome(challenge)).items
    # Piece 13 is piece 1, the I, whose 56 placements make 57 the same as 1.
    assert domain.space.decode(bitarray(f"{13:04b}{57:09b}" + "0" * 26))[:2] == [1, 1]


def test_a_repeat_an_overlap_or_a_contradiction_scores_nothing():
    one, two = domain_of("hints=1"), domain_of("hints=2")
    repeat, overlap = f"0001{0:09b}0001{29:09b}", f"0001{0:09b}0100{0:09b}"
    for genome in map(bitarray, (repeat, overlap)):
        assert two.challenge(genome) is None
        assert two.evaluate(genome) == (0, 0)
    x_in_the_corner = bitarray(f"1001{0:09b}")
    assert one.challenge(x_in_the_corner).grid[0] == ".X........"
    assert one.evaluate(x_in_the_corner) == (0, 0)
    assert domain_of("hints=1,difficulty=hard").evaluate(x_in_the_corner) == (0, 0)


def test_typicality_is_the_share_of_remaining_pieces_deduced():
    domain, seen = domain_of("hints=5"), set()
    for seed in range(25):
        challenge = random_challenge(seed, 5, "6x10")
        deduced = oracle.pieces_deduced(challenge.grid, shaving=True, agreement=True) or 0
        assert domain.evaluate(paper_genome(challenge))[0] == deduced / 7
        seen.add(deduced)
    assert {0, 7} < seen


@pytest.mark.parametrize("seed", range(12))
def test_quality_is_as_documented(seed):
    challenge = random_challenge(seed, 3, "6x10")
    steps = deduce(challenge).steps.tolist()
    levels = "".join(str(int(rule > 0)) for rule, *_ in steps)
    agreements = sum(rule == AGREEMENT for (rule, _), _ in groupby(steps, lambda step: step[:2]))
    cost = levels.count("0") + 4 * (sum(rule == SHAVING for rule, *_ in steps) + agreements)
    opening = len(levels) - len(levels.lstrip("0"))
    terms = levels.count("10") / 9 + cost / (cost + 300) + 1 / (1 + opening)
    typicality, quality = domain_of().evaluate(paper_genome(challenge))
    assert quality == pytest.approx(typicality * terms / 3)


@pytest.mark.parametrize("grade", GRADES)
@pytest.mark.parametrize("option", ["difficulty", "grade"])
@pytest.mark.slow_unless("easy")
def test_aiming_ranks_puzzles_of_the_grade_above_all_else(option, grade):
    domain, hits = domain_of(f"encoding=tiling,hints=4,{option}={grade}"), 0
    for genome in random_genomes(domain, 120):
        challenge, quality = domain.challenge(genome), domain.evaluate(genome)[1]
        result, rated = solve_by_steps(challenge), pcg.solve(challenge.grid).difficulty
        is_within_limits = result.grade in GRADES[: GRADES.index(grade) + 1]
        if is_within_limits and grade == (rated if option == "grade" else result.grade):
            techniques, ways = result.steps["technique"].tolist(), result.steps["ways"].tolist()
            opening = len(list(takewhile(lambda count: count == 1, ways)))
            terms = len(set(techniques)) / 5 + 1 / (1 + opening) + 15 / (15 + max(ways))
            assert quality == pytest.approx((1 + terms / 3) / 2)
            hits += 1
        else:
            assert 0 <= quality < 0.5
    assert hits


def test_only_one_kind_of_grade_can_be_aimed_at():
    with pytest.raises(pcg.InputError, match="not both"):
        domain_of("difficulty=easy,grade=easy")
    scopes = [domain_of(f"{option}=hard").census_scope() for option in ("difficulty", "grade")]
    assert scopes[0] != scopes[1] and "grade" not in scopes[0]


@pytest.mark.parametrize(
    "options", ["", "board=8x8-centre,hints=2", "board=3x20,hints=11", "board=5x7"]
)
@pytest.mark.slow_unless("5x7")
def test_every_state_of_the_tiling_encoding_has_a_solution(options):
    domain = domain_of(f"encoding=tiling,{options}")
    for genome in random_genomes(domain, 60):
        challenge = domain.challenge(genome)
        assert len(challenge.hints) == domain.hints
        assert pcg.solve(challenge.grid, pieces=challenge.pieces).solutions >= 1


def test_mirror_images_share_a_canonical_form():
    domain, challenge = domain_of(), random_challenge(2, 3, "6x10")
    mirrors = [Challenge(image) for image in images(challenge.grid) if len(image) == 6]
    assert len({domain.canonical(paper_genome(mirror)) for mirror in mirrors}) == 1
    other = paper_genome(random_challenge(3, 3, "6x10"))
    assert domain.canonical(other) != domain.canonical(paper_genome(challenge))


def test_ucg_finds_puzzles_on_the_papers_genome():
    domain = domain_of()
    population = run(domain, searcher_from("ucg"), budget=10_240, seed=0).population
    best = next(iter(population.elite()))
    assert best.typicality == 1
    assert len(oracle.solutions(domain.challenge(best.genome).grid)) == 1
