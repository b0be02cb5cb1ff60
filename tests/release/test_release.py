"""What the release be5d275 offered still works, and what it stored still opens.

record.py wrote the folder `be5d275` with that commit installed. Never edit that folder.
"""

import json
import re
import shutil
from pathlib import Path

import pytest
from pypdf import PdfReader
from record import COMMANDS, interface, json_of

import pcg

RELEASE = Path(__file__).parent / "be5d275"
INTERFACE = json.loads((RELEASE / "interface.json").read_text("utf-8"))
PRINTED = json.loads((RELEASE / "printed.json").read_text("utf-8"))
NOT_PROMISED = ("seconds", "microseconds_per_ffe", "help", "summary")
# Values that the release got wrong, by command. Their fields must still be there.
CORRECTED = {
    # Random draws favoured the first options of a choice whose size is no power of two.
    "booklet": r"/(puzzles|pages|evaluations|notes)",
    "compare": r"/(searchers|tests)",
    "paper": r"/pentominoes/(searchers|tests)|/biominoes/tests/\d+/p",
    "search-formulas": r"/(coverage|qd_score)",
    # A grade went by the hardest step alone, so a hard puzzle could be the quickest.
    "solve": r"/difficulty",
    # A level's length and difficulty were those of an agent's wandering and its losses.
    "levels": r"/levels/\d+/",
    # With ties, a p-value was only approximate.
    "compare-all": r"/tests/\d+/p",
}


def differences(released, current, path=""):
    """Whatever `current` has lost or changed. It may add fields, unless they are required."""
    if isinstance(released, dict) and isinstance(current, dict):
        for name in released.keys() - current.keys() - {"required"}:
            yield f"{path}/{name} is gone"
        for name in current.keys() - released.keys():
            is_required = isinstance(current[name], dict) and "required" in current[name]
            if name == "required" or is_required:
                yield f"{path}/{name} is newly required"
        for name in (released.keys() & current.keys()).difference(NOT_PROMISED):
            yield from differences(released[name], current[name], f"{path}/{name}")
    elif isinstance(released, list) and isinstance(current, list):
        if len(released) != len(current):
            yield f"{path} was {len(released)} long, and is {len(current)}"
        for number, pair in enumerate(zip(released, current, strict=False)):
            yield from differences(*pair, f"{path}/{number}")
    elif current != (pytest.approx(released) if isinstance(released, float) else released):
        yield f"{path} was {released!r:.80}, and is {current!r:.80}"


@pytest.fixture
def empty(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def samples(empty):
    shutil.copytree(RELEASE / "files", ".", dirs_exist_ok=True)


def test_the_comparison_of_documents_sees_each_kind_of_break():
    released = {"f": {"a": {"place": 0, "required": True}, "b": {"default": "1"}}, "g": {}}
    broken = {"f": {"a": {"place": 1}, "b": {"required": True}, "c": {"required": True}}, "h": {}}
    assert sorted(differences(released, broken)) == [
        "/f/a/place was 0, and is 1",
        "/f/b/default is gone",
        "/f/b/required is newly required",
        "/f/c is newly required",
        "/g is gone",
    ]


def test_every_public_name_argument_and_flag_remains():
    assert not list(differences(INTERFACE, json.loads(json.dumps(interface()))))


@pytest.mark.parametrize("name", COMMANDS)
@pytest.mark.slow_unless("^(?!paper)")
def test_a_command_prints_the_same_fields_and_values(empty, name):
    for file in ("book.json", "small.census"):
        shutil.copy(RELEASE / "files" / file, file)
    changes = differences(PRINTED[name], json_of(name))
    corrected = rf"({CORRECTED.get(name, 'nothing')})\S* was "
    assert not [change for change in changes if not re.match(corrected, change)]


def test_a_new_manifest_has_the_same_fields(empty):
    json_of("booklet")
    old, new = (json.loads((f / "book.json").read_bytes()) for f in (RELEASE / "files", Path()))
    assert all(re.match(rf"{CORRECTED['booklet']}\S* was ", d) for d in differences(old, new))


def test_a_manifest_and_its_ids_open(samples):
    stored = json.loads(Path("book.json").read_text("utf-8"))
    again = json.loads(pcg.layout("book.json", "new.pdf").manifest.read_text("utf-8"))
    assert not list(differences(stored, again))
    for entry in stored["puzzles"]:
        assert pcg.solve(entry["id"]).solution == entry["solution"]


def test_a_phrase_file_opens(samples):
    text = Path("phrases.txt").read_text("utf-8")
    Path("phrases.txt").write_text(text.replace("Pentomino Puzzles", "Our Tiles"), "utf-8")
    book = pcg.layout("book.json", phrases="phrases.txt")
    assert not book.notes and "Our Tiles" in PdfReader(book.pdf).pages[0].extract_text()


def test_a_run_opens(samples):
    run = pcg.load_run("creatures.run")
    assert run.summary() == PRINTED["search"]
    assert list(run.population) == list(pcg.search("biominoes", budget=300, seed=1).population)


def test_a_comparison_and_its_census_resume_without_a_new_run(samples):
    resumed = json_of("compare")["searchers"]
    assert not list(differences(PRINTED["compare"]["searchers"], resumed))
    for name, figures in PRINTED["compare"]["searchers"].items():  # no new run has the same time
        assert resumed[name]["microseconds_per_ffe"] == figures["microseconds_per_ffe"]


@pytest.mark.parametrize(("name", "folder"), [("tournament",) * 2, ("evolve", "evolution")])
def test_a_journal_resumes_without_a_new_episode(samples, name, folder):
    journal = Path(folder, "journal.jsonl")
    before = journal.read_bytes()
    assert not list(differences(PRINTED[name], json_of(name)))
    assert journal.read_bytes() == before


def test_a_pack_opens_and_is_known_as_unedited(samples):
    for level in PRINTED["levels"]["levels"]:
        file, actions, seed = f"pack/{level['file']}", level["actions"], level["seed"]
        assert pcg.replay("pack/zelda.txt", actions, level=file, seed=seed).winner == "win"
    json_of("levels")  # reads the stored index, to learn which files it may replace
    assert not list(Path("pack").glob("*edited*"))


def test_the_records_inside_public_results_keep_their_fields():
    [episode] = pcg.play("connect4", "random", seed=1).episodes
    [row] = pcg.tournament("zelda", "random", levels=[0], episodes=1, jobs=1).rows
    [choice] = pcg.move("connect4", "mcts:iterations=9")
    assert episode._fields == ("result", "score", "moves", "seat", "seed")
    assert row._fields == ("agent", "game", "level", "seed", "won", "score", "ticks")
    assert choice.candidates[0]._fields == ("move", "visits", "value", "proof", "is_bound")
