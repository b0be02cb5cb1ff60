"""What maps promise: the examples' style, and a way through."""

import json
from collections import Counter
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from manual import examples
from map_checks import CRYPT, PLAY, TEMPLATE, cells_of, length_of, patterns_in

import pcg
from pcg._maps import selection
from pcg._maps.brief import Brief, Thing
from pcg._maps.domain import MapDomain
from pcg._maps.style import FREE, Style
from pcg._search.adapters.domain import domain_from

SPEC = "maps:example=crypt.txt,walk=.,start=A,exit=E,locks=k=D,items=c=2,symmetry=turns"


@pytest.mark.parametrize(
    ("symmetry", "size"), [("none", 3), ("mirror", 2), ("turns", 3), ("turns", 4)]
)
@pytest.mark.slow_unless("turns-3")
def test_maps_keep_the_style_and_are_played_as_asked(make, caplog, symmetry, size):
    locks = {"k": "D", "j": "G"}
    shape = {"width": 36, "height": 26, "symmetry": symmetry, "pattern": size}
    made = make(**PLAY | {"locks": locks}, **shape, length=110, route=True)
    usual = Counter("".join(CRYPT.split()))
    for entry in made:
        rows = entry["rows"]
        assert rows == Path("out", entry["file"]).read_text().split()
        assert patterns_in(rows, size) <= patterns_in(CRYPT.split(), size, symmetry)
        assert length_of(rows, locks) == entry["length"] >= 110
        assert set(rows[0] + rows[-1] + "".join(row[0] + row[-1] for row in rows)) == {"w"}
        assert 2 <= len(cells_of(rows, "c")) <= 5
        wetness = len(cells_of(rows, "~")) / (36 * 26) / (usual["~"] / usual.total())
        assert 0.5 < wetness < 1.8 or (size == 4 and "share of: ~" in caplog.text)
    assert made[0]["rows"] != made[1]["rows"]
    assert json.loads(Path("out/maps.json").read_text())["maps"] == made


def test_a_templates_cells_and_things_stay(make):
    Path("t.txt").write_text(TEMPLATE)
    for entry in make(**PLAY, template="t.txt", symmetry="turns"):
        pairs = zip("".join(TEMPLATE.split()), "".join(entry["rows"]), strict=True)
        assert all(drawn in ("?", made) for drawn, made in pairs)
        assert length_of(entry["rows"], PLAY["locks"]) == entry["length"]


def test_a_users_fitness_steers_the_maps(make):
    Path("mine.py").write_text(examples("maps.md", "Your own fitness", "python")[0])

    def wet_in_the_north(**options):
        rows = [entry["rows"] for entry in make(**PLAY, symmetry="turns", **options)]
        return sum(r < len(one) / 2 for one in rows for r, _ in cells_of(one, "~"))

    assert wet_in_the_north(fitness="mine.py::wet_north", seed=2) > wet_in_the_north(seed=2)
    with pytest.raises(pcg.PcgError, match="returned 'good'"):
        make(**PLAY, fitness=lambda rows: "good")


@settings(max_examples=25)
@given(st.integers(0, 10**6), st.integers(2, 5), st.integers(2, 3))
def test_any_genome_is_mended_into_style_in_one_way(seed, kinds, size):
    rng = np.random.default_rng(seed)
    grid = rng.integers(kinds, size=(4, 4)).repeat(2, 0).repeat(2, 1)
    style, walked = Style([grid], kinds, size, "turns"), np.zeros(kinds, bool)
    domain = MapDomain(Brief(style, np.full((12, 14), FREE), False, walked, [Thing("")] * 2))
    genome = domain.space._pack(domain.space.sample(seed))[None]
    for _ in range(20):
        asked, fitness = genome.copy(), domain.fitness()
        scores = fitness.of_each(genome)
        seasoned = fitness._replace(data=domain._judge)  # which has seen the earlier genomes
        assert (seasoned.of_each(asked) == scores).all() and (asked == genome).all()
        if scores.any():
            rows = domain.layout(domain.space._unpack(genome[0])).grid.astype(str).tolist()
            assert patterns_in(rows, size) <= patterns_in(grid.astype(str).tolist(), size, "turns")
        genome[0, rng.integers(5)] ^= np.uint64(1 << int(rng.integers(64)))


@pytest.mark.parametrize("searcher", ["mc", "anneal", "ucg", "map-elites"])
@pytest.mark.slow_unless("anneal")
def test_any_searcher_runs_the_domain(make, searcher):
    run = pcg.search(SPEC, searcher, budget=600, seed=1)
    domain = domain_from(SPEC)
    assert len(run.population) or searcher != "anneal"
    for member in run.population.best(3):
        assert length_of(domain.content(member.genome), PLAY["locks"])


def test_ctrl_c_keeps_the_finished_maps_and_the_same_call_goes_on(make, monkeypatch):
    search, calls = selection.search, []

    def stopped_once(task):
        calls.append(task.seed)
        if len(calls) == 3:
            raise KeyboardInterrupt
        return search(task)

    monkeypatch.setattr(selection, "search", stopped_once)
    with pytest.raises(KeyboardInterrupt):
        make(count=3, symmetry="turns")
    assert len(json.loads(Path("out/maps.json").read_text())["maps"]) == 2
    assert len(make(count=3, symmetry="turns")) == 3 and calls[3] == calls[2] and len(calls) == 4


@pytest.mark.parametrize(
    ("flags", "code", "words"),
    [
        ("--start A", 2, "with --walk"),
        ("--walk x", 2, "No tile is called 'x'"),
        ("--walk . --lock k=D", 2, "name those too"),
        ("--walk . --start A --exit A", 2, "'A' has two"),
        ("--walk . --item c=5-2", 2, "as c=3 or c=4-8"),
        ("--walk . --length 5000", 2, "a shorter --length"),
        ("--width 400 --height 400", 2, "a map may have"),
        ("--template t.txt", 2, "cannot fill this map, near row"),
        ("--pattern 9", 2, "from 2 to 5"),
        ("--walk .AEkDc --length 170 --budget 500", 1, "No map met the request"),
    ],
)
def test_what_cannot_be_met_says_what_to_change(make, cli, flags, code, words):
    Path("t.txt").write_text("?????\n??~??\n??w??\n?????")
    result = cli("maps", "crypt.txt", "--jobs", 1, *flags.split())
    assert (result.exit_code, words in result.stderr) == (code, True), result.stderr
    assert not Path("crypt-maps/maps.json").exists()
