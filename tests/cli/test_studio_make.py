"""The Make screen: its routes, the jobs behind them, and the page in a browser."""

import io
import os
import shutil
import subprocess
import tempfile
import zipfile
from contextlib import suppress

import psutil
import pytest
from browser import studio
from hypothesis import given
from hypothesis import strategies as st
from manual import examples
from pdfs import texts
from PIL import Image
from playwright.sync_api import expect
from studio_jobs import finished

from pcg import InputError
from pcg._base import registry
from pcg.cli._web import jobs, make
from pcg.cli._web.app import create_app
from pcg.cli._web.make_command import command_for
from pcg.cli._web.make_recipe import choices_in, recipe_for
from pcg.cli._web.make_request import Selection, _board
from pcg.cli._web.scratch import Scratch
from pcg.domains._pentominoes.boards import board_from

SMALL = {"types": "sudoku:4", "grades": "easy", "count": 2}
LONG = {"types": "sudoku:16", "grades": "expert", "count": 200}
RECIPE_LINES = [
    *["[[section]]"] * 4,
    *(f"{key} = {value}" for key in ("type", "size", "puzzles", "seed") for value in ("[]", "4")),
    *('type = "sudoku:rules"', 'puzzles = "0 easy"', "section = 1", "needs = {}", "kdp = 'x'", "["),
]
AWKWARD_TITLE = """-<b>Zoë's</b> "$HOME" `quiz` & more; 100%"""


@pytest.fixture(scope="module")
def client():
    return create_app().test_client()


def made(client, **fields):
    answer = finished(client, "make/book", **fields).json
    assert "error" not in answer
    return answer["book"]


def file_of(client, address):
    with client.get(address) as response:
        assert response.status_code == 200
        return response.data


def under_way(client, fields):
    """Ask for a book until its search has begun, and return the job's name."""
    while (
        not client.post("/api/make/book", json=fields).json["working"]["doing"].startswith("Find")
    ):
        pass
    return client.post("/api/make/book", json=fields).json["working"]["job"]


@pytest.mark.skipif(not shutil.which("sh"), reason="the command is for a POSIX shell")
@pytest.mark.slow_unless("drawn")
@pytest.mark.parametrize(
    "fields",
    [
        {
            "types": "pentominoes:drawn,sudoku:4",
            "board": ".......-.xxxxx.-.xxxxx.-.xxxxx.-.xxxxx.-..xxxxx",
            "pattern": "xx..-..xx-x..x-.xx.",
            "title": AWKWARD_TITLE,
            "format": "kdp",
            "url": "https://example.org/p?a=1&b=2",
        },
        {"types": "pentominoes:ladder", "grades": "easy,medium,hard", "count": 12, "paper": "a5"},
        {"types": "akari:5,killer:4", "format": "worksheet", "black_and_white": True},
    ],
    ids=["drawn", "reordered", "worksheet"],
)
def test_the_command_makes_the_same_files(client, cli, tmp_path, fields):
    book = made(client, **{"grades": "easy", "count": 4, "seed": 5} | fields)
    # The shell reads the command, and hands its words to the pcg that is already loaded.
    script = f"""pcg() {{ printf '%s\\0' "$@"; }}\n{book["command"]["text"]}"""
    words = subprocess.run(["sh", "-c", script], capture_output=True, check=True).stdout
    assert cli(*map(os.fsdecode, words.split(b"\0")[:-1])).exit_code == 0
    for file in ["book.json", *(document["file"] for document in book["documents"].values())]:
        theirs = tmp_path / file.replace("book", book["stem"])
        assert theirs.read_bytes() == file_of(client, f"{book['files']}/{file}")


def test_a_saved_recipe_opens_as_it_was_and_makes_a_book(client, cli, tmp_path):
    fields = {"types": "sudoku:4,akari:5", "rules": "diagonal", "grades": "easy", "count": 3}
    fields |= {"title": AWKWARD_TITLE, "theme": "classic", "language": "de", "seed": 5}
    text = file_of(client, f"{made(client, **fields)['files']}/book.toml").decode()
    opened = client.post("/api/make/recipe", json={"text": text}).json
    assert opened["settings"].items() >= {(key, str(value)) for key, value in fields.items()}
    (tmp_path / "r.toml").write_text(text, "utf-8")
    assert not opened["notes"] and "3 puzzles" in cli("book", "r.toml").stdout


def test_a_recipe_keeps_its_drawings():
    board, pattern = ["#...."] * 5, ["xx..", "..xx", "x..x", ".xx."]
    types = ["pentominoes:size=pcg-board.txt", "sudoku:size=4,pattern=pcg-pattern.txt"]
    drawings = {"pcg-board.txt": board, "pcg-pattern.txt": pattern}
    settings = choices_in(recipe_for(Selection(types, ["easy"], 2, 1, drawings), {}))["settings"]
    assert settings["types"] == "pentominoes:drawn,sudoku:4"
    assert (settings["board"], settings["pattern"]) == ("-".join([".xxxx"] * 5), "-".join(pattern))


def test_what_the_screen_cannot_hold_of_a_recipe_is_named():
    notes = " ".join(choices_in(examples("puzzles.md", "Recipes", "toml")[0])["notes"])
    assert all(word in notes for word in ("introduction", "a section's title", "equally"))


@given(st.lists(st.sampled_from(RECIPE_LINES), max_size=6))
def test_any_recipe_is_opened_or_refused(lines):
    with suppress(InputError):
        assert choices_in("\n".join(lines))["settings"]["types"]


def test_sixty_gaps_in_a_drawing_are_not_taken_for_the_board():
    rows = ["xxxxx..........."] * 3 + ["." * 16, "...........xxxxx"]
    assert board_from(_board(rows)).size == 4


def test_a_title_stays_one_word_in_powershell():
    selection = Selection(["sudoku"], ["easy"], 1, 1, {"p.txt": ["x.", ".x"]})
    text = command_for(selection, {"title": "Jo's $x ’"}, is_powershell=True)["text"]
    assert text.startswith("Set-Content p.txt 'x.','.x'\n") and " 'Jo''s $x ’’' " in text


def test_a_change_of_design_needs_no_new_search(client):
    def searches():
        return {name for name, job in make.jobs._jobs.items() if job.task is make.find_puzzles}

    first, before = made(client, **SMALL), searches()
    second = made(client, **SMALL, title="Monday", paper="a5")
    assert searches() <= before and first["puzzles"] == second["puzzles"]
    page = Image.open(io.BytesIO(file_of(client, f"/api/make/pages/{second['job']}/book/1.png")))
    assert page.width / page.height == pytest.approx(148 / 210, abs=0.01)
    for missing in ("book/0.png", "book/99.png", "cover/1.png"):
        assert client.get(f"/api/make/pages/{second['job']}/{missing}").status_code == 404
    assert client.get(f"{second['files']}/../in-use.lock").status_code == 404


def test_every_installed_type_is_offered_with_a_picture(client):
    names = [entry["name"] for entry in client.get("/api/make/types").json["types"]]
    assert sorted(names) == registry.names("puzzle")
    assert all(b"<svg" in file_of(client, f"/api/make/types/{name}.svg") for name in names)


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"types": ""}, "at least one type"),
        ({"grades": ""}, "at least one grade"),
        ({"count": 201}, "Ask for 1 to 200 puzzles"),
        ({"types": "mine.py::Mine"}, "Unknown type"),
        ({"types": "sudoku:pattern=mine.txt"}, "Unknown size"),
        ({"types": "nonogram:5,picture=mine.png"}, "Unknown type"),
        ({"types": "pentominoes:mine.txt"}, "Unknown size"),
        ({"pattern": "mine.txt"}, "cannot be read"),
        ({"pattern": "xxxx-xxxx-....-...."}, "rows 3 and 4 are empty"),
        ({"pattern": "xxx.-xxx.-.xxx-x..x", "grades": "hard"}, "With 11 givens, your pattern"),
        ({"rules": "mine.py"}, "Unknown rule"),
        ({"font": "mine.ttf"}, "Unknown field"),
        ({"types": "pentominoes:drawn", "board": "xxx-xxx"}, "Yours has 6"),
        ({"types": "pentominoes:drawn", "board": "x" * 15}, "Your board: The pentominoes cannot"),
        ({"types": "pentominoes:5x5", "grades": "expert", "count": 20}, "Try fewer puzzles"),
        ({"paper": "a5", "large_print": True, "per_page": "6"}, "fewer puzzles on a page"),
        ({"title": "漢"}, "cannot print. Leave it out."),
        ({"url": "nowhere"}, "whole address"),
        ({"url": "https://example.org/" + "a" * 181}, "The web address must"),
        ({"types": "pentominoes:drawn", "board": "-".join(["x.x.x"] * 5)}, "squares that touch"),
        (
            {"types": "pentominoes:ladder", "count": 200},
            "no more. Try fewer puzzles, all the grades or another board.",
        ),
    ],
)
def test_what_cannot_be_made_is_refused_in_plain_words(client, fields, words):
    response = finished(client, "make/book", **SMALL | fields)
    assert response.status_code == 400
    assert words in response.json["error"] and "--" not in response.json["error"]


def test_a_note_of_the_search_is_plain_on_the_screen_and_whole_in_the_manifest(client):
    book = made(client, types="pentominoes:5x5", grades="easy,medium,hard", count=2)
    assert book["notes"][0].endswith("so ask for at least 3.")
    assert b"so give a --count of at least 3." in file_of(client, f"{book['files']}/book.json")


def test_old_jobs_and_their_files_are_dropped(client, monkeypatch):
    monkeypatch.setattr(jobs, "MAX_JOBS", 3)
    books = [made(client, **SMALL, title=f"Volume {number}") for number in range(4)]
    assert sum(path.is_dir() for path in make.jobs._folder().iterdir()) == 3
    assert client.get(f"{books[0]['files']}/book.pdf").status_code == 404


def test_a_cancel_ends_the_process(client):
    job = under_way(client, LONG)
    process, folder = make.jobs._process._process.pid, make.jobs._jobs[job].folder
    client.post("/api/make/cancel", json={"job": job})
    assert not psutil.pid_exists(process) and not folder.exists()


@pytest.mark.parametrize(("limit", "words"), [("MAX_SECONDS", "minutes"), ("MAX_BYTES", "memory")])
def test_a_job_past_a_limit_is_stopped(client, monkeypatch, limit, words):
    monkeypatch.setattr(jobs, limit, 0)
    response = finished(client, "make/book", **LONG)
    assert response.status_code == 500 and words in response.json["error"]


@pytest.mark.slow
def test_a_job_that_nobody_asks_for_gives_way(client):
    job = under_way(client, LONG)
    assert made(client, **SMALL, seed=77) and job not in make.jobs._jobs


def test_only_the_folder_of_a_dead_studio_is_swept(tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    (dead := tmp_path / "pcg-studio-dead").mkdir()
    (dead / "in-use.lock").touch()
    first, second = Scratch(), Scratch()
    assert set(tmp_path.iterdir()) == {first.path, second.path}


@pytest.fixture(scope="module")
def open_tab(tmp_path_factory):
    folder = tmp_path_factory.mktemp("temporary")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TMPDIR", str(folder))
        with studio() as open_tab:
            yield open_tab
    assert not list(folder.glob("pcg-studio-*"))


def downloaded(page, name):
    with page.expect_download() as download:
        page.get_by_role("button", name=name).click()
    return download.value


def test_a_teacher_makes_downloads_and_plays_a_book(open_tab):
    page = open_tab("make?types=sudoku:4&grades=easy", width=375)
    page.get_by_label("Number of puzzles").fill("3")
    page.get_by_label("Title", exact=True).press_sequentially(AWKWARD_TITLE)
    page.get_by_label("KDP book").check()
    summary = page.locator("#make-summary")
    expect(summary).to_have_text(f"{AWKWARD_TITLE}: 3 puzzles on 24 pages")
    assert page.evaluate("document.documentElement.scrollWidth") == 375
    pdf = downloaded(page, "Download PDF")
    assert pdf.suggested_filename.startswith("b-zoë-s") and "$HOME" in texts(pdf.path())[0]
    assert len(texts(downloaded(page, "Download cover").path())) == 1
    assert "index.html" in zipfile.ZipFile(downloaded(page, "Download website").path()).namelist()

    page.go_back()
    expect(page.get_by_label("Booklet")).to_be_checked()
    expect(page.get_by_role("button", name="Download cover")).to_be_hidden()
    page.get_by_role("button", name="Try the puzzles").click()
    site = page.frame_locator("#make-site iframe")
    site.locator("[data-key]").nth(1).click()
    page.wait_for_function("() => location.hash.includes('puzzle=')")
    page.reload()
    expect(site.locator("#play h1")).to_contain_text("2")
    expect(page.get_by_label("Title", exact=True)).to_have_value(AWKWARD_TITLE)
    page.get_by_role("button", name="Command", exact=True).click()
    page.get_by_role("button", name="Copy the command").click()
    assert "--count 3" in page.evaluate("getSelection().toString()")


def test_pictures_that_wait_for_a_compile_leave_connections_for_the_job(open_tab):
    page, held = open_tab("gallery?stopped=1"), []
    page.route("**/make/types/*.svg", lambda route: held.append(route))
    page.evaluate("location.hash = 'make?types=sudoku:4&grades=easy&count=1'")
    expect(page.locator("#make-summary")).to_contain_text("1 puzzle on")
    page.unroute_all(behavior="ignoreErrors")
    assert len(held) == 1


def test_a_recipe_is_saved_and_opened_on_a_phone_with_big_text(open_tab):
    page = open_tab("make?types=sudoku:4&grades=easy&count=1&theme=playful", width=375)
    recipe = downloaded(page, "Save as a recipe").path()
    page = open_tab("make?stopped=yes", width=375)
    page.locator("#make-file").set_input_files(recipe)
    expect(page.locator("#make-summary")).to_contain_text("1 puzzle on")
    expect(page.get_by_label("Theme")).to_have_value("playful")
    page.evaluate("document.body.style.fontSize = '28px'")
    assert page.evaluate("document.documentElement.scrollWidth") == 375


def test_a_board_is_drawn_by_dragging_and_by_keys(open_tab):
    page = open_tab(
        "make?types=pentominoes:drawn&grades=easy&count=1&board=xxxxx-xxxxx-xxxxx-xxxxx"
    )
    board = page.get_by_role("group", name="Pentomino board")
    board.get_by_label("Row 5, column 1", exact=True).hover()
    page.mouse.down()
    board.get_by_label("Row 5, column 4", exact=True).hover()
    page.mouse.up()
    expect(page.locator("#make-error")).to_contain_text("Yours has 24")
    board.get_by_label("Row 5, column 4", exact=True).press("ArrowRight")
    page.keyboard.press("Space")
    expect(page.locator("#make-summary")).to_contain_text("1 puzzle on")
    for squares in ("24 squares", "20 squares"):  # a drag is one step
        page.go_back()
        expect(page.locator("#make-board output")).to_have_text(squares)


def test_a_search_is_cancelled_and_a_failure_is_retried(open_tab):
    page = open_tab("make?types=sudoku:16&grades=expert&count=200")
    with page.expect_response("**/make/cancel"):
        page.get_by_role("button", name="Cancel").click()
    expect(page.get_by_role("button", name="Start again")).to_be_visible()
    page.reload()
    expect(page.get_by_role("button", name="Start again")).to_be_visible()
    page.route("**/make/book", lambda route: route.abort())
    page.get_by_label("Number of puzzles").fill("1")
    page.get_by_role("combobox", name="Sudoku size").select_option("4")
    expect(page.locator("#make-error")).to_contain_text("does not answer")
    expect(page.get_by_role("button", name="Download PDF")).to_be_disabled()
    page.unroute("**/make/book")
    page.get_by_role("button", name="Retry").click()
    expect(page.locator("#make-summary")).to_contain_text("1 puzzle on")
