import csv
import json
from itertools import combinations
from pathlib import Path

import oracle
import pytest
from bitarray import bitarray
from places import STORED

import pcg
from pcg._search.adapters.domain import domain_from
from pcg.domains._pentominoes.challenge import Challenge
from pcg.domains._pentominoes.exact_cover import tilings
from pcg.domains._pentominoes.grids import with_only
from pcg.domains._pentominoes.placements import placements_on

DOMAIN = "pentominoes:board=8x8-centre,hints=3"


def rows_of(path):
    return list(csv.DictReader(Path(path).read_text().splitlines()))


def test_it_counts_the_known_number_of_challenges(cli):
    assert json.loads(cli("census", "--hints", 1, "--json").stdout)["challenges"] == 15
    assert "0 challenges" in cli("census", "--hints", 0).stdout


@pytest.mark.parametrize(("board", "hints"), [("3x20", 2), ("5x4", 1)])
@pytest.mark.slow_unless("5x4")
def test_it_lists_each_unique_challenge_once_at_its_best(tmp_path, board, hints):
    spec = f"pentominoes:board={board},hints={hints},encoding=tiling"
    pcg.census(spec, csv=tmp_path / "c.csv")
    empty, owners = Challenge(tuple(pcg.solve(board).grid)), {}
    for tiling in tilings(empty):
        grid = placements_on(empty.grid).grid(tiling)
        pieces = "".join(sorted(set("".join(grid))))
        for shown in combinations(pieces, hints):
            owners.setdefault((with_only(grid, "".join(shown)), pieces), []).append(tiling)
    best = {}
    for (grid, pieces), (tiling, *others) in owners.items():
        if not others:
            domain = type(domain_from(spec))(
                board=board, hints=hints, encoding="tiling", tilings=tiling[None]
            )
            genomes = (bitarray(f"{n:0{domain.space.bits}b}") for n in range(2**domain.space.bits))
            genome = next(g for g in genomes if domain.challenge(g).grid == grid)
            key = oracle.up_to_symmetry(grid), pieces
            best[key] = max(best.get(key, 0), sum(domain.evaluate(genome)) / 2)
    listed = []
    for row in rows_of(tmp_path / "c.csv"):
        grid, _, pieces = row["challenge"].partition("/Pieces: ")
        key = oracle.up_to_symmetry(grid.split("/")), pieces or oracle.ALL
        listed.append((key, float(row["fitness"])))
    assert sorted(listed) == sorted(best.items())
    assert [fitness for _, fitness in listed] == sorted(best.values(), reverse=True)


@pytest.mark.parametrize("encoding", ["paper", "tiling"])
@pytest.mark.slow_unless("paper")
def test_compare_judges_runs_by_it(cli, no_plots, encoding):
    cli("census", "--board", "8x8-centre", "-o", "c.census", "--csv", "c.csv")
    spec, rows = f"{DOMAIN},encoding={encoding}", rows_of("c.csv")
    words = f"compare {spec} --searchers ucg-plus --budget 9000 --runs 2 --seed 1 --jobs 1 -o out"
    assert "Share of top 1%" in cli(*words.split(), "--census", "c.census").stdout
    cut = float(rows[(len(rows) - 1) // 100]["fitness"])
    top = {
        oracle.up_to_symmetry(r["challenge"].split("/")) for r in rows if float(r["fitness"]) >= cut
    }
    domain, hits = domain_from(spec), 0
    for figures in rows_of("out/runs.csv"):
        found = pcg.search(spec, "ucg-plus", budget=9000, seed=int(figures["seed"])).population
        solved = {
            oracle.up_to_symmetry(domain.challenge(m.genome).grid)
            for m in found
            if m.typicality == 1
        }
        assert int(figures["deducible"]) == len(solved)
        assert float(figures["top_share"]) == len(top & solved) / len(top)
        assert float(figures["regret"]) == float(rows[0]["fitness"]) - found.fitness.max() >= 0
        hits += len(top & solved)
    assert hits or encoding == "paper"


def test_a_census_of_something_else_is_refused(tmp_path):
    census = pcg.census("pentominoes:board=3x20", output=tmp_path / "c")
    pcg.search("biominoes", budget=1, output=tmp_path / "run")
    for domain, given, message in [
        ("pentominoes:hints=4", census, "another board and hints"),
        ("pentominoes:board=3x20,difficulty=easy", tmp_path / "c", "another difficulty"),
        ("biominoes", census, "has no census"),
        ("pentominoes", tmp_path / "run", "not a whole census"),
    ]:
        with pytest.raises(pcg.InputError, match=message):
            pcg.compare(domain, ["mc"], budget=9, census=given)


def test_a_stored_format_1_census_judges_a_run():
    stored = STORED / "census-1.census"
    spec = "pentominoes:board=3x20,hints=2,encoding=tiling"
    comparison = pcg.compare(spec, ["ucg-plus"], budget=999, runs=1, jobs=1, census=stored)
    assert comparison.summary()["searchers"]["ucg-plus"]["top_share"] == 1
