import json
import re
from itertools import combinations
from pathlib import Path

import numpy as np
import pytest
from manual import examples
from PIL import Image
from samples import plugin
from scipy import ndimage

import pcg

pytestmark = pytest.mark.usefixtures("cli")

CREATURES = "generate", "biominoes", "--seed", 1, "-o", "out", "--count"


def stored(folder="out"):
    return json.loads(Path(folder, "results.json").read_text())


def test_creatures_are_whole_far_apart_and_drawn_as_they_are(cli):
    result = cli(*CREATURES, 30, "--scale", 2, "--json")
    document = stored()
    assert result.exit_code == 0 and json.loads(result.stdout) == document
    assert document["format"] == 1 and document["evaluations"] == document["budget"]
    grids = [np.array(entry["content"]) for entry in document["results"]]
    qualities = [entry["quality"] for entry in document["results"]]
    assert len(grids) == 30 and qualities == sorted(qualities, reverse=True) and qualities[-1] > 0.7
    for a, b in combinations(grids, 2):
        assert min((a != c).sum() for c in (b, b[::-1], b[:, ::-1], b[::-1, ::-1])) >= 13
    for grid, entry in zip(grids, document["results"], strict=True):
        assert ndimage.label(grid)[1] == 1 and entry["genome"] == "".join(map(str, grid.flat))
        alpha = np.array(Image.open(Path("out", entry["picture"])).convert("RGBA"))[..., 3]
        assert (alpha == 255 * grid.repeat(2, 0).repeat(2, 1)).all()
    assert pcg.generate("biominoes", count=30, seed=1).summary() == document


def test_a_new_set_replaces_the_old_one_and_keeps_what_was_edited(cli):
    cli(*CREATURES, 4)
    Path("out/004.png").write_bytes(b"retouched")
    Path("out/notes.txt").write_text("mine")
    assert cli(*CREATURES, 2).exit_code == 0
    assert {path.name for path in Path("out").glob("[0-9n]*")} == {
        "001.png",
        "002.png",
        "004-edited-1.png",
        "notes.txt",
    }
    refused = cli(*CREATURES, 2, "--start", "out/results.json")
    assert refused.exit_code == 2 and "one of this command's inputs" in refused.stderr


@pytest.mark.parametrize(
    ("flags", "found", "said"),
    [
        (
            ("--min-quality", 0.95),
            0,
            r"best quality was 0\.\d+\. Try a larger --budget, or a --min",
        ),
        (("--min-distance", 5), 1, "too like those.*lower --min-distance"),
    ],
)
def test_too_few_are_written_and_explained(cli, flags, found, said):
    result = cli(*CREATURES, 3, "--budget", 2000, *flags)
    assert result.exit_code == 1 and f"Found {found} of 3" in result.stderr
    assert re.search(said, result.stderr) and len(stored()["results"]) == found


@pytest.mark.parametrize(
    "flags", [(0,), (10_001,), (2, "--min-quality", 80), (2, "--min-distance", 0), (2, "--lock", 3)]
)
def test_a_bad_request_is_refused_before_any_work(cli, flags):
    assert cli(*CREATURES, *flags).exit_code == 2 and not Path("out").exists()


@pytest.mark.slow
def test_variations_on_a_typed_creature_keep_its_locked_head(cli):
    face = examples("levels.md", "Steering", "text")[0]
    Path("face.txt").write_text(face)
    assert cli(*CREATURES, 10, "--start", "face.txt", "--lock", "0-23").exit_code == 0
    head = [[int(cell == "#") for cell in row] for row in face.split()[:3]]
    assert [entry["content"][:3] for entry in stored()["results"]] == [head] * 10
    assert stored()["starts"] == 1 and stored()["lock"]


class Words:
    """Words of eight letters, which are good if they rise and fall by turns."""

    space = pcg.Space([6] * 8)

    def __init__(self):
        self.evaluations = self.distances = 0

    def evaluate(self, genes):
        self.evaluations += 1
        return float(np.mean(np.diff(genes) * np.resize([1, -1], 7) > 0))

    def content(self, genes):
        return "".join("abcdef"[gene] for gene in genes)

    def distance(self, a, b):
        self.distances += 1
        return sum(map(str.__ne__, a, b)) / 5


@pytest.mark.slow
def test_a_users_distance_decides_and_every_call_is_counted():
    found = pcg.generate(words := Words(), count=25, budget=8000, min_quality=1, seed=1)
    assert (found.evaluations, found.distance_calls) == (words.evaluations, words.distances)
    assert found.evaluations < 8000  # it stops once nothing can be bettered
    assert all(words.distance(a.content, b.content) >= 1 for a, b in combinations(found.results, 2))


@pytest.mark.slow
def test_working_toward_the_set_beats_picking_from_another_searcher():
    def size(searcher, seed):
        with pytest.raises(pcg.ShortfallError) as shortfall:
            pcg.generate(Words, count=500, budget=2500, min_quality=1, searcher=searcher, seed=seed)
        return len(shortfall.value.generated.results)

    for other in ("mc", "ucg-plus"):
        assert all(size("ucg-set", seed) > size(other, seed) for seed in range(3))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("fault", "raised", "said"),
    [
        (lambda: 1 / 0, pcg.ShortfallError, "distance raised ZeroDivisionError"),
        (lambda: -1, pcg.ShortfallError, "distance returned -1"),
        (lambda: float("nan"), pcg.ShortfallError, "distance returned nan"),
        (lambda: exec("raise KeyboardInterrupt"), KeyboardInterrupt, "They are in out"),
    ],
)
def test_a_fault_or_ctrl_c_keeps_what_was_found(fault, raised, said):
    class Fragile(Words):
        def distance(self, a, b):
            return super().distance(a, b) if self.distances < 100 else fault()

    with pytest.raises(raised, match=said):
        pcg.generate(Fragile, "out", count=50, seed=1)
    assert 1 < len(stored()["results"]) < 50


@pytest.mark.slow
def test_equal_content_counts_once_and_raw_figures_are_kept():
    class Totals:
        space, raw = pcg.Space([3] * 4), pcg.Raw(worst=0, best=7)
        evaluate = canonical = staticmethod(sum)

    with pytest.raises(pcg.ShortfallError, match="nothing left to try") as shortfall:
        pcg.generate(Totals, count=10, seed=1)
    results = shortfall.value.generated.results
    assert sorted(result.raw for result in results) == list(range(9))
    assert all(result.raw == sum(result.content) for result in results)


@pytest.mark.slow
def test_each_pentomino_result_is_a_different_puzzle():
    found = pcg.generate("pentominoes:encoding=tiling", "out", count=6, budget=2000, seed=1)
    solved = [pcg.solve(result.content) for result in found.results]
    assert all(each.solutions == 1 and each.level is not None for each in solved)
    grids = [np.array([list(row) for row in each.grid]) for each in solved]
    for a, b in combinations(grids, 2):
        assert sum(((a == p) & (b == p)).sum() == 5 for p in "FILNPTUVWXYZ") <= 1
    assert len({each.id for each in solved}) == 6 and Path("out/006.png").exists()


class Recorded:
    def __init__(self, space):
        self.space, self.seen = space, []

    def evaluate(self, genes):
        self.seen.append(list(genes))
        return float(np.mean(genes)) / 5


@pytest.mark.slow
@pytest.mark.parametrize("batch", [1, 4])
@pytest.mark.parametrize("searcher", ["ucg-set", "ga", "cma", plugin("Walker")])
def test_a_searcher_begins_with_the_starts_and_keeps_the_lock(searcher, batch):
    domain = Recorded(pcg.Space([pcg.Real(0, 5) if searcher == "cma" else 5] * 30))
    starts = [[1] * 30, [1, 1, *[3] * 27, 1]]
    steering = {"start": starts, "lock": "0-1,29", "batch": batch, "jobs": 1}
    run = pcg.search(domain, searcher, budget=200, seed=1, **steering)
    seen = np.array(domain.seen[:200])
    assert np.allclose(seen[:2], starts) and np.allclose(seen[:, [0, 1, 29]], 1)
    assert len(np.unique(seen, axis=0)) > 20
    for member in run.population[:20]:
        assert member.quality == domain.evaluate(domain.space.decode(member.genome))


@pytest.mark.slow
def test_a_users_searcher_may_hear_of_starts_apart_and_a_users_loop_is_steered():
    heard = []

    class Listener:
        def __init__(self, space, rng):
            self.bits = space.bits

        def ask(self):
            return [0] * self.bits

        def tell_start(self, genome, fitness):
            heard.append(f"start {genome.to01()}")

        def tell(self, genome, fitness):
            heard.append(genome.to01())

    search = pcg.AskTell(pcg.Space.of_bits(4), Listener, budget=2, start="1011", lock=[0])
    for expected in ("1011", "1000"):
        genome = search.ask()
        assert genome.to01() == expected
        search.tell(genome, 0.5)
    assert heard == ["start 011", "000"]


@pytest.mark.slow
@pytest.mark.parametrize("heading", ["`pcg generate`", "Steering"])
def test_the_manuals_examples_run(heading):
    exec("\n".join(examples("levels.md", heading)), names := {})
    assert len(names["found"].results if "found" in names else names["bodies"].population) >= 12


@pytest.mark.slow
def test_check_finds_a_distance_that_is_wrong():
    class Lopsided(Words):
        def distance(self, a, b):
            return float(a > b)

    class Restless(Words):
        def distance(self, a, b):
            return 1.0

    assert "same both ways" in pcg.check(Lopsided)[-1].problem
    assert "from itself" in pcg.check(Restless)[-1].problem
