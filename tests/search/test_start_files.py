import json
import random
import re
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest
from bitarray import bitarray

import pcg
from pcg import Permutation, Real, Space
from pcg._search.adapters.domain import domain_from
from pcg._search.starts.files import read_starts


def domain_of(space):
    return domain_from(SimpleNamespace(space=space, evaluate=lambda genome: (1, sum(genome) / 99)))


BITS, TILES = domain_of(Space.of_bits(6)), domain_of(Space([3, 3, 3, 12]))
A, B = "011010", "100001"
RESULTS = {"format": 1, "results": [{"content": [*map(int, g)], "genome": g} for g in (A, B)]}
FILES = {
    "results": json.dumps(RESULTS, indent=1),
    "contents": "[[0,1,1,0,1,0], [1,0,0,0,0,1]]",
    "genomes": f'["{A}", "{B}", "{A}"]',
    "lines": f'[0,1,1,0,1,0]\n\n{{"genome": "{B}"}}\n',
    "table": f'Best so far\nquality;Genome\n0,5;011_010\n;\n0,4;"\'{B}"\n',
    "column": f"genome\r\n{A}\r\n{B}",
    "plain": f"{A}\n 100_001 \n",
    "pictures": ".##\n.#.\n \n\n#..\n..#\n",
    "digits": "```\n011\n010\n\n100\n001\n```",
    "numbers": "0, 1, 1\n0, 1, 0\n,,\n1\t0\t0\n0\t0\t1",
    "rows": "0 1 1 0 1 0\n1 0 0 0 0 1",
}


@pytest.fixture
def read(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def read_text(text, domain=BITS, encoding="utf-8"):
        Path("start").write_text(text, encoding)
        return read_starts(domain, "start")

    return read_text


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
@pytest.mark.parametrize("kind", FILES)
def test_each_kind_of_file_gives_its_genomes(read, kind, encoding, caplog):
    assert read(FILES[kind], encoding=encoding) == [bitarray(A), bitarray(B)] and not caplog.text


@pytest.mark.parametrize(
    ("space", "text", "contents"),
    [
        (TILES.space, "0 1\n2 11\n\n21\n09", [[0, 1, 2, 11], [2, 1, 0, 9]]),
        (TILES.space, "0\n1\n2\n11", [[0, 1, 2, 11]]),
        (TILES.space, "Elite 3\n\nThe best:\n1 1 0 10\n", [[1, 1, 0, 10]]),
        (TILES.space, "Elite 3\n\nThe best:\n[1, 1, 0, 10]\n", [[1, 1, 0, 10]]),
        (Space([Real(-1, 1)] * 2), "-1.0 1e0", [[-1, 1]]),
        (Space([Permutation(3)]), "[[2, 0, 1]]", [[[2, 0, 1]]]),
        (Space([Permutation(3)]), "2 0 1", [[[2, 0, 1]]]),
        (Space.of_trees({"x": 0, "-": 1}, max_nodes=3), '["-", "x"]', [("-", "x")]),
        (Space.of_trees({"x": 0, "-": 1}, max_nodes=3), '["x", ["-", "x"]]', ["x", ("-", "x")]),
    ],
)
def test_content_is_read_in_the_shape_of_its_space(read, space, text, contents):
    assert [*map(space.decode, read(text, domain_of(space)))] == contents


def test_edited_content_wins_over_its_genome(read, caplog):
    edited = {"results": [{"content": [1] * 6, "genome": A}]}
    assert read(json.dumps(edited)) == [bitarray("111111")]
    assert "start, result 1: the content and the genome disagree" in caplog.text


def test_python_values_are_starts(read):
    a, b = bitarray(A), bitarray(B)
    for one in [a, A, [A], a.tolist(), np.array(a.tolist()), ".##\n.#.", {"genome": A}]:
        assert read_starts(BITS, one) == [a]
    read(A)
    for two in [np.array([a.tolist(), b.tolist()]), iter([a, B]), ("start", b), [Path("start"), B]]:
        assert read_starts(BITS, two) == [a, b]
    assert read_starts(BITS, None) == read_starts(BITS, ()) == []


@pytest.mark.slow
def test_a_run_gives_its_best_whether_saved_or_not(read, monkeypatch, caplog):
    run = pcg.search(BITS, budget=64, seed=1, output="a.run", csv="a.csv")
    elite = [member.genome for member in run.population.elite()]
    for start in [run, "a.run", run.population.elite(), list(run.population.elite())]:
        assert read_starts(BITS, start) == elite
    assert read_starts(BITS, run.population[3]) == [run.population[3].genome]
    assert read_starts(BITS, "a.csv") == [member.genome for member in run.population]
    monkeypatch.setattr("pcg._search.starts.files.MAX_STARTS", 20)
    monkeypatch.setattr("pcg._search.starts.files.BEST_OF_A_RUN", len(elite))
    assert read_starts(BITS, "a.csv") == elite and "only the fittest 7" in caplog.text
    with pytest.raises(pcg.InputError, match=r"a.run: The genome has 6 bits, but .* have 10"):
        read_starts(TILES, "a.run")
    with pytest.raises(pcg.InputError, match=r"Cannot read b.run"):
        read_starts(BITS, ["a.run", "b.run"])


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("", "start holds no genome"),
        ("[]", "start holds no genome"),
        ("genome,quality\n", "start holds no genome"),
        (f"01101\n{B}", "start, line 1: The genome has 5 bits"),
        (f"{A}\n\n.#.\n.x.", "start, lines 3 to 4: Choice 4"),
        (".#..\n.#", "start, lines 1 to 2: The rows must be of one length"),
        ("0110101\n1000011", "Nor is each line a genome of 6 bits"),
        ("genome\n1.1E+04", "line 2: A spreadsheet has rounded"),
        (f"a,genome\n1,{A}\n2", "line 3: A genome is a string of 0s and 1s"),
        ("[0, 1]", "start: The content must be a list of length 6"),
        (f'["{A}", [2,0,0,0,0,0]]', "start, item 2: Choice 0"),
        ('{"results": [{"quality": 1}]}', "start, result 1"),
        ('{"format": 2, "results": 0}', "Upgrade"),
        ("[0,1,1,0,1,0]\n[0,", "line 2, is not valid JSON"),
        ("[" * 100_000, "nested too deeply"),
        (f"{A}\n" * 10_001, "more than 10,000"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_file_gets_its_place_and_cause(read, text, said):
    with pytest.raises(pcg.InputError, match=re.escape(said)):
        read(text)


@pytest.mark.parametrize("rounds", [200, pytest.param(2000, marks=pytest.mark.slow)])
def test_a_damaged_file_is_read_or_refused(read, rounds):
    rng, accepted = random.Random(rounds), 0
    scraps = [*'01[]{}",;:\n #.-é_', "", "null", "NaN", "genome", "9" * 5000, "[]", "{}", "true"]
    for _ in range(rounds):
        text = rng.choice([*FILES.values()])
        for _ in range(rng.randint(1, 3)):
            at = rng.randrange(len(text) + 1)
            text = text[:at] + rng.choice(scraps) + text[at + rng.choice([0, 1, 1, 8]) :]
        try:
            assert {len(genome) for genome in read(text)} == {6}
            accepted += 1
        except pcg.InputError as error:
            assert "start" in str(error) and "failed with" not in str(error)
    assert accepted > rounds / 50
