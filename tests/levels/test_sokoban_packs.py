"""The compiled Sokoban domain, and the packs that are made with it."""

import json
import shlex
from itertools import combinations
from pathlib import Path
from statistics import median

import naive_sokoban as naive
import pytest

import pcg
from pcg._base.progress import progress_to
from pcg._games.sokoban.level import distance
from pcg._games.sokoban.xsb import read_levels
from pcg._levels.sokoban import pack as sokoban_pack
from pcg.domains._sokoban import Sokoban

START = "  #####\n###   #\n#.$ $ #\n#  #. #\n# @   #\n#######\n"
TEMPLATE = ["########", "#???#??#", "#?.????#", "#?? $??#", "#??????#", "#@??????", "?#######"]


def make(folder, **options):
    pack = pcg.levels("sokoban", folder, **{"seed": 1, "jobs": 1, "budget": 600, **options})
    return pack.levels, read_levels(folder / "levels.xsb")


@pytest.mark.parametrize(
    "options",
    [{}, {"width": 10, "height": 10, "crates": 2}, {"width": 13, "height": 5, "rating": 12}],
)
def test_a_typical_level_is_rated_exactly_and_has_nothing_idle(options):
    domain, checked = Sokoban(**options), 0
    for genome in map(domain.space.sample, range(250)):
        typicality, quality = domain.evaluate(genome)
        assert 0 <= quality <= 1 and domain.canonical(genome)
        if typicality == 1:
            result, checked = pcg.solve(rows := domain.content(genome).split("\n")), checked + 1
            made = domain.describe(domain.space._pack(genome)[None])
            assert result.rating == pytest.approx(150 * made.table[0, 1])
            assert result.pushes == len(naive.fewest_pushes(rows))
            assert not naive.played(rows, result.solution)[1]
            assert domain.content(domain.genome_of(rows)) == domain.content(genome)
    assert checked > 10


def test_a_remembered_room_scores_as_a_new_one_does():
    domain = Sokoban(width=6, height=6, crates=2)
    run = pcg.search(domain, "ucg-plus", budget=3000, seed=1)
    for member in run.population[::20]:
        assert domain.evaluate(member.genome) == (member.typicality, member.quality)


def test_a_pack_climbs_and_each_win_is_the_best(cli, tmp_path):
    result = cli("levels", "sokoban", "--count", 4, "--budget", 1000, "--seed", 3, "--jobs", 1)
    folder = tmp_path / "sokoban-levels"
    assert result.exit_code == 0 and "Pushes" in result.stdout
    entries = json.loads((folder / "levels.json").read_text())["levels"]
    levels = read_levels(folder / "levels.xsb")
    assert [e["difficulty"] for e in entries] == sorted(e["difficulty"] for e in entries)
    assert all(distance(*pair) >= 1 for pair in combinations(levels, 2))
    for entry, level in zip(entries, levels, strict=True):
        assert entry["pushes"] == len(naive.fewest_pushes(level.rows)) >= 8
        used, idle = naive.played(level.rows, entry["solution"])
        assert used == naive.parts(level.rows)[0] and not idle
        assert pcg.solve(folder / entry["file"]).rating == entry["difficulty"]
        replay = pcg.replay(folder / "sokoban.txt", entry["actions"], level=folder / entry["file"])
        assert replay.winner == "win"


def test_size_crates_and_length_are_as_asked(tmp_path, caplog):
    entries, levels = make(tmp_path, count=2, width=11, height=8, sprites="crate=3", length=40)
    assert {(len(level.rows[0]), len(level.rows)) for level in levels} == {(11, 8)}
    assert all(e["crates"] == 3 and 28 <= len(e["actions"]) <= 52 for e in entries)
    assert "Warning" not in caplog.text


def test_an_example_gives_its_size_and_crates(tmp_path):
    [entry], [level] = make(tmp_path, count=1, level=2, difficulty="easy")
    assert (entry["crates"], entry["grade"], len(level.rows[0])) == (4, "easy", 10)


def test_a_difficulty_that_is_out_of_reach_is_reported(tmp_path, caplog):
    make(tmp_path, count=1, crates=1, difficulty="expert")
    assert "these levels are not expert: 0 (" in caplog.text


def test_the_strong_agents_wins_are_counted(tmp_path):
    [entry], _ = make(tmp_path, count=1, crates=1, width=5, height=5, length=2)
    assert entry["strong_wins"] == 1 and entry["random_wins"] > 0


def test_a_templates_cells_stay(tmp_path):
    (template := tmp_path / "template.xsb").write_text("\n".join(TEMPLATE))
    for level in make(tmp_path / "pack", count=2, template=template, crates=3)[1]:
        pairs = zip("".join(TEMPLATE), "".join(level.rows), strict=True)
        assert all(wanted in ("?", made) for wanted, made in pairs)
        assert len(level.cells("$*")) == 3


def test_a_cramped_template_gives_what_it_can(tmp_path):
    (template := tmp_path / "template.xsb").write_text("######\n#@$??#\n######\n######\n######")
    with pytest.raises(pcg.PcgError, match="Only 2 of 3 levels"):
        make(tmp_path / "pack", count=3, template=template)


@pytest.mark.slow
def test_starts_take_turns_with_their_own_crates_and_room(tmp_path):
    (start := tmp_path / "start.xsb").write_text(START)
    entries, levels = make(tmp_path / "pack", count=2, start=[start, 2])
    by_crates = {entry["crates"]: level for entry, level in zip(entries, levels, strict=True)}
    assert by_crates.keys() == {2, 4} and len(by_crates[2].rows) <= 6


@pytest.mark.parametrize(
    ("options", "sprites"),
    [
        ({"width": 20, "height": 12, "crates": 2}, "crate=2"),
        ({"sprites": "wall=4-8"}, "wall=4-8"),
        ({"border": "none"}, ""),
    ],
)
def test_other_requests_are_made_as_for_any_game(tmp_path, monkeypatch, caplog, options, sprites):
    monkeypatch.setattr(sokoban_pack, "video_pack", lambda order: order)
    assert pcg.levels("sokoban", tmp_path, **options).sprites.strip() == sprites
    assert "beyond the exact search" in caplog.text


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("zelda --crates 2", "for the built-in game sokoban"),
        ("sokoban --difficulty hrad", "Did you mean 'hard'"),
        ("sokoban --difficulty hard --width 20 --height 20", "up to 64 cells"),
        ("sokoban --crates 0", "crates must be"),
        ("sokoban --crates 8 --width 5 --height 5", "too few free cells"),
        ("sokoban --crates 2 --sprite crate=3", "Keep one"),
        ("sokoban --start start.xsb --crates 3", "A start has 2 crates"),
        ("sokoban --start start.xsb --width 5", "does not fit"),
        ("sokoban --template start.xsb", "no free cell"),
        ("sokoban --template open.xsb", "open at its edge"),
    ],
)
def test_a_bad_request_is_refused(cli, tmp_path, words, message):
    (tmp_path / "start.xsb").write_text(START)
    (tmp_path / "open.xsb").write_text("\n".join(TEMPLATE).replace("#@", " @"))
    result = cli("levels", *words.split())
    assert result.exit_code == 2 and message in result.stderr


@pytest.mark.slow
def test_a_seed_gives_the_same_pack_on_any_number_of_cores(tmp_path):
    assert make(tmp_path / "one", count=3) == make(tmp_path / "two", count=3, jobs=2)


@pytest.mark.slow
def test_generate_draws_levels_that_differ(tmp_path):
    results = pcg.generate(
        "sokoban:difficulty=medium", tmp_path, count=3, searcher="ucg-plus", seed=1
    )
    assert {pcg.solve(result.content).difficulty for result in results.results} == {"medium"}


@pytest.mark.slow
def test_the_search_finds_better_levels_than_random_sampling():
    def best(searcher, seed):
        return pcg.search("sokoban", searcher, budget=4000, seed=seed).population.best(1)[0].quality

    assert median(best("ucg-plus", s) for s in range(5)) > max(best("mc", s) for s in range(5))


def test_a_stopped_pack_keeps_its_levels_and_resumes(cli, caplog):
    def stop(share):
        raise KeyboardInterrupt

    options = {"count": 2, "difficulty": "easy", "jobs": 1}
    with progress_to(stop), pytest.raises(KeyboardInterrupt):
        pcg.levels("sokoban", "pack $5", **options)
    assert pcg.solve("pack $5/unfinished.xsb").solvable
    result = cli("levels", "sokoban", *(f"--{k}={v}" for k, v in options.items()), "-o", "pack $5")
    assert "Searches already finished: 1" in caplog.text
    assert not list(Path("pack $5").glob("unfinished*"))
    assert shlex.split(result.stdout.splitlines()[-1]) == ["pcg", "studio", "pack $5"]
    assert '"' not in result.stdout.splitlines()[-1]  # in which a shell would expand $5
