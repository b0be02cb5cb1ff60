"""What users stored with any release opens whole. README.md says how the samples were made."""

import csv
import json
import re
import shutil
from dataclasses import asdict
from pathlib import Path

import pytest
from browser import FLAGS, browser_path
from playwright.sync_api import expect, sync_playwright
from pypdf import PdfReader

import pcg

HERE = Path(__file__).parent
FIRST, SECOND = RELEASES = "be5d275", "702d64a"
FIRST_FIGURES = json.loads((HERE / FIRST / "figures.json").read_bytes())

# The commands that made each folder, less their seed and output, and so the ones that open it.
COMPARE = "--searchers mc,ucg --budget 40 --runs 2"
TOURNAMENT = "--agents random --agent best:ticks=100 --levels 0 --episodes 2"
EVOLVE = "missilecommand --population 4 --generations 2 --episodes 1 --test-episodes 2"
SMALL_BOARD = "pentominoes:board=3x20,hints=2,encoding=tiling --census small.census"
EXPERIMENTS = {
    (FIRST, "comparison"): f"compare {SMALL_BOARD} {COMPARE}",
    (FIRST, "tournament"): f"tournament zelda {TOURNAMENT}",
    (FIRST, "evolution"): f"evolve {EVOLVE} --iterations 5",
    (SECOND, "comparison"): f"compare biominoes {COMPARE}",
    (
        SECOND,
        "own-comparison",
    ): "compare flat.py::Ones --searchers mc --budget 40 --runs 2 --resume",
    (SECOND, "tournament"): f"tournament zelda sokoban {TOURNAMENT}",
    (SECOND, "evolution"): f"evolve {EVOLVE} --iterations 5",
}


@pytest.fixture
def release():
    """The release whose files a test gets, unless it has `release` as a parameter."""
    return SECOND


@pytest.fixture(autouse=True)
def files(release, tmp_path, monkeypatch):
    shutil.copytree(HERE / release / "files", tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)


def read(path):
    return json.loads(Path(path).read_bytes())


def contents(folder, *patterns):
    return {path: path.read_bytes() for glob in patterns for path in Path(folder).glob(glob)}


def text_of(pdf):
    return "\n".join(page.extract_text() for page in PdfReader(pdf).pages)


def assert_holds(current, stored, path=""):
    """Every stored value is still there. Fields may have been added."""
    if isinstance(stored, dict):
        for name in stored:
            assert name in current, f"{path}/{name}"
            assert_holds(current[name], stored[name], f"{path}/{name}")
    elif isinstance(stored, list):
        assert len(current) == len(stored), path
        for number, pair in enumerate(zip(current, stored, strict=True)):
            assert_holds(*pair, f"{path}/{number}")
    else:
        assert current == (pytest.approx(stored) if isinstance(stored, float) else stored), path


MANIFESTS = [(FIRST, "book.json"), (SECOND, "book.json"), (SECOND, "class.json")]


@pytest.mark.parametrize(("release", "manifest"), MANIFESTS)
def test_an_id_gives_the_same_clues_and_solution(manifest):
    for entry in read(manifest)["puzzles"]:
        stored = {name: entry[name] for name in entry.keys() & {"id", "grid", "clues", "solution"}}
        assert len(stored) == 3
        assert_holds(asdict(pcg.solve(entry["id"])), stored)


@pytest.mark.parametrize(("release", "manifest"), MANIFESTS)
def test_a_manifest_is_laid_out_again_with_all_that_it_held(manifest):
    # The ledger has replaced `checksum`, and a book that is laid out again is no longer a recipe's.
    stored = {k: v for k, v in read(manifest).items() if k not in ("checksum", "recipe")}
    book = pcg.layout(manifest, "new.pdf", ids=True)
    assert_holds(read(book.manifest), stored)
    printed = re.sub(r"\s", "", text_of(book.pdf))
    assert all(entry["id"] in printed for entry in stored["puzzles"])


@pytest.mark.parametrize("release", RELEASES)
def test_a_phrase_file_is_used():
    text = Path("phrases.txt").read_text("utf-8")
    Path("phrases.txt").write_text(re.sub(r"\w+ Puzzles", "Our Tiles", text), "utf-8")
    book = pcg.booklet("new.pdf", count=1, seed=1, jobs=1, phrases="phrases.txt")
    assert not book.notes and "Our Tiles" in text_of(book.pdf)


def test_a_recipe_gives_each_pupil_of_its_class_list_a_sheet():
    book = pcg.book("class.toml", "new.pdf", jobs=1)
    sheets = [(p["name"], p["type"], p["difficulty"]) for p in read(book.manifest)["puzzles"]]
    assert sheets == [("Pupil 1", "sudoku", "easy"), ("Pupil 2", "akari", "medium")]


def keys_of(site):
    page = Path(site, "index.html").read_text("utf-8")
    listed = json.loads(re.search(r'<script id="book"[^>]*>(.*?)</script>', page, re.DOTALL)[1])
    return {puzzle["id"]: puzzle["key"] for puzzle in listed["puzzles"]}


def test_a_site_keeps_the_keys_that_printed_qr_codes_lead_to():
    pcg.site("book.json", "new-site")
    assert len(keys_of("book-site")) == 13 and keys_of("new-site") == keys_of("book-site")


@pytest.mark.slow
def test_a_site_opens_the_progress_that_a_reader_saved():
    pcg.site("book.json", "new-site")
    address, progress = Path("new-site/index.html").absolute().as_uri(), read("progress.json")
    path = browser_path()
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=path, args=FLAGS).new_page()
        page.goto(address)
        page.evaluate("saved => { Object.assign(localStorage, saved) }", progress)
        page.reload()
        expect(page.locator("#tally")).to_have_text("1 of 13 solved")
        for key in keys_of("book-site").values():
            page.goto(f"{address}#{key}")
            page.wait_for_function("key => game?.key === key", arg=key)
            assert page.evaluate("game.states") == json.loads(progress[f"pcg-{key}"])["states"]


@pytest.mark.parametrize("release", RELEASES)
def test_an_empty_run_has_the_same_figures(release):
    stored = FIRST_FIGURES["search"] if release == FIRST else read("search.json")
    assert_holds(pcg.load_run("creatures.run").summary(), stored)


def test_a_run_has_the_same_figures_and_members():
    run = pcg.load_run("ga.run")
    assert_holds(run.summary(), read("ga.json"))
    _, *rows = csv.reader(Path("ga.csv").read_text().splitlines())
    members = [[m.genome.to01(), m.typicality, m.quality, m.fitness] for m in run.population]
    assert_holds(members, [[genome, *map(float, scores)] for genome, *scores in rows])


def test_generated_results_serve_as_starts(cli):
    result = cli("search", "biominoes", "--start", "results/results.json", "--budget", 2, "-o", "r")
    assert result.exit_code == 0, result.output
    found = {member.genome.to01(): member.quality for member in pcg.load_run("r").population}
    assert found == {r["genome"]: r["quality"] for r in read("results/results.json")["results"]}


@pytest.mark.parametrize(("release", "folder"), EXPERIMENTS)
@pytest.mark.slow_unless("702d64a-comparison")
def test_an_experiment_reports_its_figures_and_does_no_new_work(cli, release, folder):
    words = EXPERIMENTS[release, folder].split()
    stored = FIRST_FIGURES[words[0]] if release == FIRST else read(f"{folder}/summary.json")
    work = contents(folder, "runs/*", "journal.jsonl")
    result = cli(*words, "--seed", 1, "--jobs", 1, "-o", folder, "--json")
    assert result.exit_code == 0, result.output
    # What pcg infers from the figures, and the words for it, may improve.
    inferred = ("tests", "conclusion", "caveats")
    assert_holds(json.loads(result.stdout), {k: v for k, v in stored.items() if k not in inferred})
    assert work and contents(folder, "runs/*", "journal.jsonl") == work


@pytest.mark.parametrize("release", RELEASES)
@pytest.mark.slow
def test_a_pack_replays_its_wins_and_is_exported_unchanged():
    index, before = read("pack/levels.json"), contents("pack", "*.txt", "levels.*")
    for level in index["levels"]:
        file, seed = f"pack/{level['file']}", level["seed"]
        won = pcg.replay(f"pack/{index['game']}", level["actions"], level=file, seed=seed)
        assert won.winner == "win"
    pcg.export("pack", to="tiled")
    assert len(list(Path("pack").glob("*.tmx"))) == len(list(Path("pack").glob("*.gif"))) == 2
    assert contents("pack", "*.txt", "levels.*") == before


@pytest.mark.slow
def test_a_sokoban_collection_has_the_same_pushes():
    stored = [level["pushes"] for level in read("pack/levels.json")["levels"]]
    assert [level.pushes for level in pcg.solve("pack/levels.xsb")] == stored
