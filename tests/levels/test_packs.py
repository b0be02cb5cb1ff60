"""A pack's folder, its resuming, and its reports of what was missed."""

import json
import subprocess
import sys
import time
from collections import Counter
from pathlib import Path

import pytest
from filelock import FileLock
from video_games import game_text, load

import pcg
from pcg._base.ledger import LEDGER
from pcg._levels import level_search, selection
from pcg._levels.roles import Roles

RULES = game_text(
    "g > Immovable;k > Immovable singleton=True",
    "avatar wall > stepBack;g avatar > killSprite",
    "SpriteCounter stype=g win=True;Timeout limit=12",
)
ROOM = "wwwwwwww\nwA     w\nw  ww kw\nw     gw\nwwwwwwww\n"
HALL = "wwwwwwwwww\nwA  w   gw\nw   w    w\nw        w\nwwwwwwwwww\n"
RAISES = """
class Raises:
    def __init__(self, space, rng): pass
    def ask(self): raise KeyError(7)
    def tell(self, genome, fitness): pass
"""


@pytest.fixture(autouse=True)
def game(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, text in {"z[1].txt": RULES, "z[1]_lvl0.txt": ROOM, "hall.txt": HALL}.items():
        Path(name).write_text(text)


@pytest.fixture
def searches(monkeypatch):
    """The searches that are run. Ctrl-C comes when there have been `stop_at` of them."""

    class Searches(list):
        stop_at = None

    def counted(request):
        if len(done) == done.stop_at:
            done.stop_at = None
            raise KeyboardInterrupt
        done.append(request)
        return level_search.best_level(request)

    done = Searches()
    monkeypatch.setattr(selection, "best_level", counted)
    return done


def make(output="pack", **options):
    usual = {"count": 2, "budget": 3, "seed": 1, "jobs": 1, "searcher": "mc"}
    return pcg.levels("z[1].txt", output, **usual | options)


def contents(folder="pack"):
    return {path.name: path.read_bytes() for path in Path(folder).glob("[!.]*.*")}


def test_every_example_is_used_at_its_own_size(cli):
    words = "--level", 0, "--level", "hall.txt", "--count", 2, "--budget", 6, "--searcher", "mc"
    assert cli("levels", "z[1].txt", *words, "--seed", 1, "--jobs", 1, "-o", "pack").exit_code == 0
    assert {path.read_text().index("\n") for path in Path("pack").glob("*_lvl*.txt")} == {8, 10}


@pytest.mark.slow_unless("length")
@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"length": 200}, "far from the length of 200: 0 ("),
        ({"sprites": "k=2 k=1"}, "do not have k=2: 0 (it has 1)"),
        ({"level": [0, "hall.txt"]}, "hall.txt was passed over, as the pack has too few levels"),
    ],
)
def test_a_missed_request_is_reported(caplog, options, message):
    make(count=1, **options)
    assert message in caplog.text


@pytest.mark.slow
def test_a_request_that_is_met_is_not_reported(caplog):
    make(count=1, sprites="g=1", length=8, budget=20)
    assert not caplog.text


@pytest.mark.slow
def test_emptier_and_smaller_levels_are_reported(monkeypatch, caplog):
    def only_small(request):
        return level_search.best_level(request) if request.options["width"] == 8 else None

    rows = "w" * 12, "wA g   g   w", "w g  g   g w", "w          w", "w" * 12
    Path("z[1]_lvl0.txt").write_text("\n".join(rows))
    monkeypatch.setattr(selection, "best_level", only_small)
    make(count=1)
    goals = Path("pack/z[1]_lvl0.txt").read_text().count("g")
    assert "0 (8 by 5, not 12 by 5)" in caplog.text
    assert f"fewer items than their example: 0 ({goals} of 5)" in caplog.text


@pytest.mark.slow
def test_a_broken_example_is_refused_if_named_and_else_reported(caplog):
    Path("z[1]_lvl1.txt").write_text("www\n")
    with pytest.raises(pcg.InputError, match="no avatar"):
        make(level=[0, 1])
    make()
    assert "the example 1 was passed over" in caplog.text


def test_a_games_warnings_are_given_once(tmp_path, caplog):
    (tmp_path / "z[1].txt").write_text(RULES.replace("singleton", "odd=1 singleton"))
    for _ in range(2):
        pcg.search(f"levels:game={tmp_path}/z[1].txt", searcher="mc", budget=1, jobs=1)
    assert caplog.text.count("odd") == 1
    make(count=1, level=[0, "hall.txt"])
    assert caplog.text.count("odd") == 2


@pytest.mark.slow
@pytest.mark.parametrize("has_ledger", [True, False])
def test_a_pack_is_replaced_whole_and_that_of_another_seed_is_kept(has_ledger):
    make()
    first = contents()
    if not has_ledger:
        Path("pack", LEDGER).unlink()
    make(count=1, seed=2)
    make("new", count=1, seed=2)
    assert contents() == contents("new") and contents("pack/kept-1") == first


@pytest.mark.slow_unless("lvl1.txt")
@pytest.mark.parametrize(
    ("name", "edit"),
    [
        ("z[1].txt", lambda text: text + "# mine\n"),
        ("z[1]_lvl0.txt", lambda text: text.replace("w", " ", 1)),
        ("z[1]_lvl1.txt", lambda text: text.replace("A", " ")),  # which the next pack has not
        ("levels.json", lambda text: text.replace('"seed"', '"title": "Mine",\n  "seed"', 1)),
        ("levels.json", lambda text: text.replace("_lvl1", "_lvl0")),
        ("levels.json", lambda text: text[:-9]),
    ],
)
def test_an_edited_file_is_kept_under_another_name(caplog, name, edit):
    make()
    (path := Path("pack", name)).write_text(edited := edit(path.read_text()))
    make(count=1, seed=2)
    kept = path.with_stem(f"{path.stem}-edited-1")
    assert kept.read_text() == edited and f"kept as {kept}" in caplog.text
    before = contents()
    assert "z[1]_lvl1.txt" not in before
    make(count=1, seed=2)
    assert contents() == before


@pytest.mark.parametrize("name", ["z[1]_lvl7.txt", "levels.json"])
def test_a_file_that_no_pack_wrote_is_refused(name):
    Path("pack").mkdir()
    Path("pack", name).write_text("[]")
    with pytest.raises(pcg.InputError, match=r"holds|not a pack's index"):
        make()


@pytest.mark.slow
def test_a_packs_own_level_is_not_replaced_while_it_is_the_example():
    make(count=1)
    with pytest.raises(pcg.InputError, match="inputs"):
        make(level=[0, "pack/z[1]_lvl0.txt"])


def test_one_process_at_a_time_owns_the_folder():
    with FileLock("pack/.lock"), pytest.raises(pcg.InputError, match="Another pcg"):
        make()


@pytest.mark.slow_unless("None")
@pytest.mark.parametrize("seed", [None, 1])
def test_an_interrupted_pack_resumes_to_the_same_one(searches, caplog, seed):
    searches.stop_at = 1
    with pytest.raises(KeyboardInterrupt):
        make()
    assert "same command again" in caplog.text
    assert make(seed=seed).seed == 1
    resumed = len(searches)
    make("whole")
    assert contents() == contents("whole") and len(searches) == 2 * resumed
    assert make(seed=None, count=1).seed != 1


@pytest.mark.slow
@pytest.mark.parametrize("change", ["example", "game", "budget", "searcher", "seed", "damage"])
def test_kept_work_serves_only_the_same_request(searches, change):
    searches.stop_at = 1
    with pytest.raises(KeyboardInterrupt):
        make()
    edits = {"example": ("z[1]_lvl0.txt", HALL), "game": ("z[1].txt", RULES.replace("12", "11"))}
    edits["damage"] = next(Path("pack").glob("unfinished*")), '{"format": 1, "searches": {"a": 1'
    if change in edits:
        Path(edits[change][0]).write_text(edits[change][1])
    options = {"budget": 4, "searcher": "ucg", "seed": 2}
    options = {change: options[change]} if change in options else {}
    make(**options)
    resumed = len(searches) - 1
    make("whole", **options)
    assert len(searches) == 1 + 2 * resumed and contents("whole").items() <= contents().items()


@pytest.mark.slow
def test_kept_work_does_not_serve_an_edited_searcher(searches):
    source = RAISES.replace("raise KeyError(7)", "return None")
    Path("mine.py").write_text(source)
    searches.stop_at = 1
    with pytest.raises(KeyboardInterrupt):
        make(searcher="mine.py::Raises")
    Path("mine.py").write_text(source + "EDITED = True\n")
    with pytest.raises(pcg.PcgError, match="No level"):
        make(searcher="mine.py::Raises")
    assert searches[1] == searches[0]


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="it needs POSIX signals")
def test_a_killed_command_resumes(cli):
    words = ["levels", "zelda", "--count", "5", "--budget", "6", "--jobs", "1", "--json"]
    command = [sys.executable, "-c", "from pcg.cli import main; main()", *words, "-o", "pack"]
    with subprocess.Popen(command) as process:
        while process.poll() is None and not (kept := list(Path().glob("pack/unfinished*"))):
            time.sleep(0.01)
        process.kill()
    seed = json.loads(cli(*words, "-o", "pack").stdout)["seed"]
    cli(*words, "-o", "whole", "--seed", seed)
    assert kept[0].stem.endswith(f"-{seed}") and contents() == contents("whole")


@pytest.mark.slow_unless("1")
@pytest.mark.parametrize("jobs", [1, 2])
def test_a_searcher_that_raises_is_named(jobs):
    Path("bad.py").write_text(RAISES)
    with pytest.raises(pcg.PcgError, match=r"searcher raised KeyError: 7 \(bad.py, line 4\)"):
        make(searcher="bad.py::Raises", jobs=jobs)


def test_a_counter_that_asks_for_nothing_sets_no_least_count():
    rules = RULES.replace("stype=g win", "stype=g limit=-1 win")
    assert Roles(load(rules, ROOM)._description).least_counts(Counter("A")) == {}


@pytest.mark.slow
def test_a_level_whose_play_tests_are_cut_short_is_not_taken(monkeypatch):
    monkeypatch.setattr("pcg._levels.replays.SPARE_WORK", -1)
    with pytest.raises(pcg.PcgError, match="No level that was tried"):
        make(count=1)
