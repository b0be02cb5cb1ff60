"""The adapter, on a small problem of our own with the PCG Benchmark's interface."""

import sys
from itertools import permutations
from types import SimpleNamespace

import pytest
from PIL import Image

import pcg

RANGES = [(0, 3)] * 6 + [(2, 7), (-1.0, 1.0)]  # each top is left out


class Contents:
    def restructure(self, values):
        pairs = zip(values, RANGES, strict=True)
        flat = [min(max(type(low)(value), low), top) for value, (low, top) in pairs]
        return {"tiles": [flat[:3], flat[3:6]], "door": flat[6], "tilt": flat[7]}

    def sampleFlat(self):  # noqa: N802
        return [float(low) for low, _ in RANGES]

    def sample(self):
        return self.restructure(self.sampleFlat())

    def isSampled(self, content):  # noqa: N802
        flat = [*content["tiles"][0], *content["tiles"][1], content["door"], content["tilt"]]
        return all(low <= value < top for value, (low, top) in zip(flat, RANGES, strict=True))


class Garden:
    content_space = Contents()
    control_space = SimpleNamespace(range=lambda: {"door": {"min": 2, "max": 7}})

    def __init__(self):
        self.seen, self._problem = [], self

    def seed(self, seed):
        pass

    def quality(self, content):
        assert self.content_space.isSampled(content)
        self.seen.append(content)
        quality = sum(map(sum, content["tiles"])) / 12
        return float(quality >= 1), quality, content

    def diversity(self, first, second):
        """Lopsided, as some of the benchmark's are."""
        rise = second["tilt"] - first["tilt"]
        return min(1, rise / 0.1 if rise > 0 else -rise / 0.3)

    def controlability(self, info, control):
        return 1 - abs(info["door"] - control["door"]) / 5

    def render(self, content):
        picture = Image.new("RGB", (3, 2), "red")
        picture.putpixel((0, 0), (0, 0, 255))
        return picture


@pytest.fixture
def garden(monkeypatch):
    problem = Garden()
    package = SimpleNamespace(list=lambda: ["garden-v0"], make=lambda name: problem)
    monkeypatch.setitem(sys.modules, "pcg_benchmark", package)
    return problem


def test_a_problem_is_a_domain_with_its_own_quality_and_ranges(garden):
    run = pcg.search("benchmark:problem=Garden", "mc", budget=3000, seed=1)
    assert {member.typicality for member in run.population} == {1}
    assert run.population[0].quality == sum(map(sum, garden.seen[0]["tiles"])) / 12
    assert {content["door"] for content in garden.seen} == {2, 3, 4, 5, 6}
    assert {content["tiles"][1][2] for content in garden.seen} == {0, 1, 2}
    tilts = {content["tilt"] for content in garden.seen}
    assert len(tilts) == 256 and min(tilts) == -1 and max(tilts) > 0.99


def test_it_is_drawn_by_its_own_render_the_right_way_up(garden, tmp_path):
    options = {"budget": 300, "seed": 1}
    pcg.search("benchmark:problem=garden-v0", "ucg-plus", output=tmp_path / "r", **options)
    [file] = pcg.render(tmp_path / "r", tmp_path / "a.png", count=1)
    picture = Image.open(file).convert("RGB")
    left, top, bottom = picture.width // 5, picture.height // 3, 2 * picture.height // 3
    assert (picture.getpixel((left, top)), picture.getpixel((left, bottom))) == (
        (0, 0, 255),
        (255, 0, 0),
    )
    [file] = pcg.render(tmp_path / "r", tmp_path / "a.svg", count=1)
    assert b'<image href="data:image/png;base64,' in file.read_bytes()


@pytest.mark.slow
def test_a_set_is_feasible_controlled_and_diverse_both_ways_round(garden, tmp_path):
    found = pcg.generate("benchmark:problem=garden,control=door=5", tmp_path, count=4, seed=1)
    contents = [result.content for result in found.results]
    assert all(c["tiles"] == [[2] * 3] * 2 and c["door"] == 5 for c in contents)
    assert all(garden.diversity(a, b) == 1 for a, b in permutations(contents, 2))
    again = pcg.search("benchmark:problem=garden", "mc", budget=4, start=contents)
    assert [m.genome for m in again.population] == [result.genome for result in found.results]


@pytest.mark.parametrize("control", ["door=7", "door", "door=2 door=3", "door=nan"])
def test_a_bad_control_gets_the_ranges(garden, control):
    with pytest.raises(pcg.InputError, match="door from 2 to below 7"):
        pcg.search(f"benchmark:problem=garden,control={control}", budget=1)


def test_an_unknown_problem_or_a_missing_package_is_explained(garden, monkeypatch):
    with pytest.raises(pcg.InputError, match="Did you mean 'garden-v0'"):
        pcg.search("benchmark:problem=gardn", budget=1)
    monkeypatch.setitem(sys.modules, "pcg_benchmark", None)
    with pytest.raises(pcg.InputError, match="not installed"):
        pcg.search("benchmark", budget=1)


@pytest.mark.parametrize("problem", ["binary", "zelda", "sokoban", "isaac"])
def test_the_real_package_gives_the_same_quality(problem):
    package = pytest.importorskip("pcg_benchmark", reason="the PCG Benchmark is not installed")
    run = pcg.search(f"benchmark:problem={problem}", "mc", budget=20, seed=1)
    env = package.make(f"{problem}-v0")
    for member in run.population:
        content = env.content_space.restructure(run.population._space.decode(member.genome))
        assert env.quality(content)[1] == member.quality
