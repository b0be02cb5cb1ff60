"""Descriptors, the figures that come from them, and MAP-Elites."""

from pathlib import Path
from typing import ClassVar

import pytest
from bitarray import bitarray
from numba import njit
from samples import plugin

import pcg
from pcg._search.adapters.domain import domain_from


def halves(values, sizes):
    shares = [value / max(1, size - 1) for value, size in zip(values, sizes, strict=True)]
    half = (len(shares) + 1) // 2
    return sum(shares[:half]) / half, sum(shares[-half:]) / half


def menu(genome):
    values = domain_from(plugin("Menu")).space.decode(genome)
    return halves(values, [3, 1, 40, [2, 9, 5][values[0]], 1000])


def middle_of_hints(genome):
    challenge = domain_from("pentominoes:encoding=tiling,hints=6").challenge(genome)
    cells = [cell for cells in challenge.hints.values() for cell in cells]
    return tuple(sum(cell[i] + 0.5 for cell in cells) / 30 / side for i, side in enumerate((6, 10)))


DESCRIPTORS = {
    "biominoes:size=9x11": lambda bits: (bits.count() / 99, bits[:44].count() / bits.count()),
    "pentominoes:encoding=tiling,hints=6": middle_of_hints,
    plugin("Stripes"): lambda bits: halves(bits, [2] * 24),
    plugin("Menu"): menu,
    plugin("Described"): lambda bits: (bits.count() / 24, bits[0]),
    plugin("FastDescribed"): lambda bits: (bits.count() / 24, bits[0]),
}


@pytest.mark.parametrize("spec", DESCRIPTORS, ids=lambda spec: spec[-20:])
@pytest.mark.slow_unless("biominoes|:Described")
def test_coverage_and_qd_score_equal_a_plain_count(spec, tmp_path):
    run = pcg.search(spec, "ga", budget=200, seed=1, output=tmp_path / "r")
    pairs = domain_from(spec).describer().of_each(run.population._rows)
    best = {}
    for member, pair in zip(run.population, pairs, strict=True):
        assert tuple(pair) == pytest.approx(DESCRIPTORS[spec](member.genome))
        cell = tuple(min(31, int(32 * share)) for share in pair)
        best[cell] = max(best.get(cell, 0), member.fitness)
    for summary in (run.summary(), pcg.load_run(tmp_path / "r").summary()):
        assert summary["coverage"] == len(best) / 1024 > 0
        assert summary["qd_score"] == pytest.approx(sum(best.values()))


def test_map_elites_breeds_only_from_the_holders_of_cells():
    class Logged:
        space, seen = pcg.Space.of_bits(40), list[bitarray]()

        def evaluate(self, genome):
            self.seen.append(genome)
            return 1.0, genome[20:].count() / 20

        def descriptors(self, genome):
            return genome[:4].count() / 4, genome[4:8].count() / 4

    domain = Logged()
    pcg.search(domain, "map-elites:initial=20,crossover=0,mutation=0,bins=5", budget=600, seed=1)
    holders = {}
    for number, genome in enumerate(domain.seen):
        assert number < 20 or any((genome ^ held).count() == 1 for held in holders.values())
        held = holders.setdefault(domain.descriptors(genome), genome)
        if genome[20:].count() >= held[20:].count():
            holders[domain.descriptors(genome)] = genome
    assert len(holders) > 20


def test_map_elites_fills_a_declared_grid():
    def coverage(searcher):
        return pcg.search(plugin("Described"), searcher, budget=5000, seed=1).summary()["coverage"]

    assert coverage("mc") < coverage("map-elites") == 48 / 1024  # all but two pairs can occur


def test_bad_descriptors_stop_map_elites_but_cost_others_only_two_figures(caplog):
    with pytest.raises(
        pcg.SearchError, match=r"descriptors method returned \(\d+.0, 0.5\)"
    ) as stop:
        pcg.search(plugin("OffTheMap"), "map-elites", budget=9, seed=1)
    assert len(stop.value.run.population) == 1
    assert pcg.search(plugin("OffTheMap"), "mc", budget=9).summary()["coverage"] is None
    assert "did not give two numbers" in caplog.text
    assert "descriptors" in pcg.check(plugin("OffTheMap"))[-1].problem


class Named:
    space = pcg.Space.of_bits(24)
    descriptor_ranges: ClassVar = {"ones": (4, 20), "=lead": (-3, 3)}

    def evaluate(self, genome):
        return 1, genome[:8].count() / 8

    def descriptors(self, genome):
        return {"ones": genome.count(), "last": genome[-1], "=lead": genome[0] - genome[1]}


class FastNamed(Named):
    descriptor_ranges: ClassVar = {"ones": (4, 20), "last": (0, 1), "=lead": (-3, 3)}

    @staticmethod
    @njit
    def descriptors(genome):
        return genome.sum(), genome[-1] == 1, float(genome[0] - genome[1])


@pytest.mark.parametrize("domain", [Named, FastNamed])
@pytest.mark.slow_unless("^Named")
def test_named_descriptors_are_stored_and_their_first_two_make_the_grid(domain, tmp_path, caplog):
    class Scaled(Named):
        descriptor_ranges = None

        def descriptors(self, genome):
            return min(max((genome.count() - 4) / 16, 0), 1), genome[-1]

    live = pcg.search(domain, "map-elites", budget=2000, seed=1, output=tmp_path / "r")
    scaled = pcg.search(Scaled, "map-elites", budget=2000, seed=1)
    rows = [Named().descriptors(member.genome) for member in scaled.population]
    for run in (live, pcg.load_run(tmp_path / "r")):
        assert run.milestones() == scaled.milestones()
        assert run.descriptor_ranges == {"ones": (4, 20), "last": (0, 1), "=lead": (-3, 3)}
        assert list(run.descriptors) == list(rows[0])
        for name, values in run.descriptors.items():
            assert values.tolist() == [row[name] for row in rows]
    strays = sum(not 4 <= row["ones"] <= 20 for row in rows)
    assert f"'ones' lies outside its range, 4 to 20, for {strays} of" in caplog.text


def test_a_pair_has_names_and_an_early_file_has_no_descriptors():
    def names(spec):
        return list(pcg.search(spec, "mc", budget=9).descriptors)

    assert names("biominoes") == ["filled", "upper_share"]
    assert names(plugin("Stripes")) == ["first_half", "second_half"]
    assert names(plugin("Described")) == ["first", "second"]
    early = pcg.load_run(Path(__file__).parents[1] / "release/be5d275/files/creatures.run")
    assert early.descriptors == early.descriptor_ranges == {}
    assert early.milestones()[-1]["coverage"] is None


def test_descriptors_without_a_range_are_kept_though_they_make_no_grid():
    run = pcg.search(plugin("OffTheMap"), "mc", budget=9)
    counts = [member.genome.count() for member in run.population]
    assert run.descriptors["first"].tolist() == counts
    assert run.descriptor_ranges == {"first": (0, max(counts)), "second": (0, 1)}


@pytest.mark.parametrize("answer", [{}, {"onse": 5}, {"ones": "5", "=lead": 0}, (1, 2, 3), 7, None])
def test_a_wrong_answer_is_shown_with_the_names_that_it_needs(answer):
    domain = Named()
    domain.descriptors = lambda genome: answer
    with pytest.raises(pcg.SearchError, match=r"not a number for each of \(.*'ones'"):
        pcg.search(domain, "map-elites", budget=9)


@pytest.mark.parametrize("ranges", [[(0, 1)], {"a": (1, 1)}, {"a": 5}, {"a": "01"}, {1: (0, 1)}])
def test_bad_ranges_are_refused_before_the_search(ranges):
    domain = Named()
    domain.descriptor_ranges = ranges
    with pytest.raises(pcg.InputError, match="descriptor_ranges must give"):
        pcg.search(domain, "mc", budget=9)
