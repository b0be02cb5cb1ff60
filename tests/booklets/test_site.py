"""The site, played in a browser from its files, and the QR codes that lead to it."""

import json
import re
from dataclasses import asdict
from pathlib import Path

import pypdfium2
import pytest
import zxingcpp
from playwright.sync_api import expect
from sites import DRAGGED, PENCIL_TYPES, TITLE, TYPES, URL, drag, on_screen, press, tap

import pcg
from pcg._puzzles.reading.type_registry import TypeRegistry

pytestmark = pytest.mark.xdist_group("site")


def marks_of(puzzle):
    """The middle of each place that the manifest's solution fills, and its value."""
    grid = puzzle["solution"]
    if puzzle["type"] != "slitherlink":
        return {(r + 0.5, c + 0.5): v for r, row in enumerate(grid) for c, v in enumerate(row)}
    inside = {(r, c) for r, row in enumerate(grid) for c, v in enumerate(row) if v}
    return {
        (r + 0.5 + down / 2, c + 0.5 + right / 2): 1
        for r, c in inside
        for down, right in ((0, 1), (1, 0), (0, -1), (-1, 0))
        if (r + down, c + right) not in inside
    }


def drags_of(puzzle):
    """The cells at the ends of each rectangle, or of each line that the solution has."""
    grid = {(r, c): v for r, row in enumerate(puzzle["solution"]) for c, v in enumerate(row)}
    if puzzle["type"] == "shikaku":
        rectangles = ([cell for cell in grid if grid[cell] == n] for n in set(grid.values()))
        return [(max(cells), min(cells)) for cells in rectangles]
    numbers = puzzle["clues"].get("numbers")
    ends = [(r, c) for r, c in grid if not numbers or numbers[r][c]]
    drags = []
    for first in ends:
        for side, lines in enumerate([grid[first] % 3, grid[first] // 3]):
            beyond = (cell for cell in ends if cell > first and cell[side] == first[side])
            drags += [(first, min(beyond, default=None))] * lines
    return drags


def solve_by_taps(page, puzzle):
    data, wanted = page.evaluate("game.way.puzzle"), marks_of(puzzle)
    for at in (tuple(place["at"][:2]) for place in data["places"]):
        if (value := wanted.get(at, data["blank"])) != data["blank"]:
            expect(page.locator("#finish")).to_be_hidden()
            for _ in range(1 if len(data["values"]) > 2 else 1 + data["values"].index(value)):
                tap(page, *at)
            if len(data["values"]) > 2:
                page.locator(f"[data-value='{value}']").tap()


def cells_of(puzzle, letter):
    rows = enumerate(puzzle["solution"])
    return {(r, c) for r, row in rows for c, mark in enumerate(row) if mark == letter}


def orient(page, cells, turn, flip):
    """Turn and flip the chosen piece until it can cover these cells. Returns where it must go."""
    for tried in range(1, 9):
        form = page.evaluate("game.state[game.way.chosen].form")
        for r, c in cells:
            if {(r + down, c + right) for down, right in form} == cells:
                return r, c
        flip() if tried == 4 else turn()
    raise AssertionError("no form of the piece fits")


@pytest.mark.parametrize("name", DRAGGED)
def test_bridges_loops_and_rectangles_are_dragged(visit, site_book, name):
    page = visit(site_book[0][name]["number"])
    for ends in drags_of(site_book[0][name]):
        expect(page.locator("#finish")).to_be_hidden()
        drag(page, *ends)
    expect(page.get_by_text("Solved!")).to_be_visible()


def test_a_loop_is_drawn_round_corners_in_one_move_and_rubbed_out_the_same_way(visit, site_book):
    page, lines = (
        visit(site_book[0]["masyu"]["number"]),
        "game.state.entries.filter(Boolean).length",
    )
    drag(page, (0, 0), (0, 3), (2, 3))
    assert (page.evaluate(lines), page.evaluate("game.states.length")) == (5, 2)
    drag(page, (2, 3), (0, 3))
    assert page.evaluate(lines) == 3


def test_rectangles_are_drawn_by_keyboard_alone(visit, site_book):
    page = visit(site_book[0]["shikaku"]["number"])
    for corner in (corner for ends in drags_of(site_book[0]["shikaku"]) for corner in ends):
        at = page.evaluate("game.way.point")
        for side, names in enumerate([("ArrowUp", "ArrowDown"), ("ArrowLeft", "ArrowRight")]):
            for _ in range(abs(corner[side] - int(at[side]))):
                page.keyboard.press(names[corner[side] > at[side]])
        page.keyboard.press("Space")
    expect(page.get_by_text("Solved!")).to_be_visible()


@pytest.mark.slow_unless("slitherlink|sudoku|akari")
@pytest.mark.parametrize(
    "name", ["sudoku", "slitherlink", "akari", "kakuro", "nonogram", "hidoku", "tents", "fillomino"]
)
def test_a_pencil_puzzle_is_solved_by_touch(visit, site_book, name):
    page = visit(site_book[0][name]["number"])
    solve_by_taps(page, site_book[0][name])
    expect(page.get_by_text("Solved!")).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth") <= 375


def test_pieces_are_dragged_turned_and_flipped_to_the_finish(visit, site_book):
    page = visit((puzzle := site_book[0]["pentominoes"])["number"])
    for letter in set(puzzle["pieces"]) - set("".join(puzzle["grid"])):
        (piece := page.get_by_role("button", name=f"Piece {letter}")).tap()
        moves = (lambda: press(page, "Turn")), (lambda: press(page, "Flip"))
        row, column = orient(page, cells_of(puzzle, letter), *moves)
        piece.hover()
        page.mouse.down()
        page.mouse.move(*on_screen(page, row + 0.5, column + 0.5), steps=3)
        page.mouse.up()
    expect(page.get_by_text("Solved!")).to_be_visible()


def test_pieces_are_placed_by_keyboard_alone(visit, site_book):
    page = visit((puzzle := site_book[0]["pentominoes"])["number"])
    key = page.keyboard.press
    for piece in page.evaluate("game.way.puzzle.pieces"):
        goal = orient(page, cells_of(puzzle, piece["name"]), lambda: key("r"), lambda: key("f"))
        key("ArrowDown")
        at = page.evaluate("game.state[game.way.chosen].at")
        for axis, names in enumerate([("ArrowUp", "ArrowDown"), ("ArrowLeft", "ArrowRight")]):
            for _ in range(abs(goal[axis] - at[axis])):
                key(names[goal[axis] > at[axis]])
        key("Space")
    expect(page.get_by_text("Solved!")).to_be_visible()


@pytest.mark.slow_unless("pentominoes|hashi|sudoku")
@pytest.mark.parametrize("name", TYPES)
def test_the_arrows_reach_every_place_and_hints_alone_finish_with_reasons(visit, site_book, name):
    page = visit(site_book[0][name]["number"])
    reach = """() => {
        const way = game.way, seen = new Set([0]);
        for (const from of seen) for (const key in ARROWS) {
            way.cursor = from; way.key(key); seen.add(way.cursor);
        }
        return way.puzzle.places.every((_, place) => seen.has(place));
    }"""
    assert name in ("pentominoes", "shikaku") or page.evaluate(reach)
    hints = """() => {
        const said = [];
        while (!game.isSolved && said.length < 999) {
            $("#hint").click(); said.push($("#message").textContent); $("#apply").click();
        }
        return said;
    }"""
    said = page.evaluate(hints)
    expect(page.get_by_text("Solved!")).to_be_visible()
    assert all(text and "gift" not in text for text in said)


HINTS_ON_RANDOM_BOARDS = """() => {
    const { places, blank } = game.way.puzzle, found = [];
    let seed = 1;
    const chance = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
    for (let share = 0.02; share < 1; share += 0.04) {
        const marksBlanks = chance() < 0.5;
        const isMade = (answer) => chance() < share && (marksBlanks || answer !== blank);
        const state = {
            entries: places.map(({ answer }) => (isMade(answer) ? answer : null)),
            notes: places.map(({ answer }) => (blank === null && chance() < 0.2 ? [answer] : [])),
        };
        if (!game.way.isSolved(state)) found.push([state, game.way.hint(state)]);
    }
    return [places, found];
}"""


@pytest.fixture(scope="module")
def hard_site(tmp_path_factory):
    folder, types = tmp_path_factory.mktemp("hard"), TypeRegistry()
    sizes = {n: min(types[n].usual_size, 9 - 3 * (n == "binary")) for n in PENCIL_TYPES}
    specs = [f"{name}:size={size}" for name, size in (sizes | {"samurai": 21}).items()]
    options = {"count": len(specs), "difficulty": "expert", "seed": 1, "jobs": 1}
    made = pcg.booklet(folder / "b.pdf", type=specs, **options)
    return pcg.site(made.manifest).parent, {p.type: p.number for p in made.puzzles}


@pytest.mark.slow
@pytest.mark.parametrize("name", PENCIL_TYPES)
def test_no_hint_contradicts_or_repeats_a_half_solved_board(visit, hard_site, name):
    places, found = visit(hard_site[1][name], hard_site[0]).evaluate(HINTS_ON_RANDOM_BOARDS)
    assert len(found) > 15
    for state, hint in found:
        assert (
            not re.search(r"gift|undefined|\{[a-z]", hint["text"] + hint["conclusion"])
            and hint["view"]["targets"]
        )
        assert all(state["entries"][place] is None for place in hint["view"]["targets"])
        assert hint["next"] != state
        rows = zip(places, *state.values(), *hint["next"].values(), strict=True)
        for place, entry, notes, new_entry, new_notes in rows:
            assert new_entry == place["answer"] or new_entry is entry is None
            assert not new_notes or place["answer"] in new_notes
            assert set(new_notes) <= set(notes or new_notes)


@pytest.mark.slow
@pytest.mark.parametrize("name", PENCIL_TYPES[::3])
def test_the_hint_for_the_last_entry_is_about_it_alone(visit, hard_site, name):
    last_ones = """() => game.way.puzzle.places.flatMap(({ answer }, last, places) => {
        const entries = places.map((place, n) => (n === last ? null : place.answer));
        const state = { entries, notes: places.map(() => []) };
        return answer === game.way.puzzle.blank ? [] : [[last, places[last], game.way.hint(state)]];
    })"""
    for number, place, hint in visit(hard_site[1][name], hard_site[0]).evaluate(last_ones):
        assert hint["view"]["targets"] == [number] and "That gives" not in hint["text"]
        assert place["name"] in hint["conclusion"]


def test_a_hole_in_the_shape_of_a_piece_gets_a_plain_hint(visit, cli):
    pcg.site(pcg.booklet("p.pdf", count=1, difficulty="expert", seed=1, jobs=1).manifest)
    every_board = """() => [...Array(2 ** 9 - 1).keys()].map((mask) => {
        const { pieces } = game.way.puzzle;
        const state = game.way.start().map((p, n) => (mask >> n & 1 ? lying(pieces[n].answer) : p));
        const { text, next } = game.way.hint(state);
        const placed = pieces.filter((_, n) => state[n].at).map(({ name }) => name);
        return [placed, text, next.filter(({ at }) => at).length, game.way.mistakes(next).length];
    })"""
    for placed, text, count, mistakes in visit("1", Path("p-site").absolute()).evaluate(
        every_board
    ):
        assert (count, mistakes) == (len(placed) + 1, 0) and "gift" not in text
        assert not set(placed) & set(re.findall(r"\b[A-Z]\b", text))
        assert len(placed) < 8 or text.startswith("Only one piece")


def test_the_last_cell_of_a_run_gets_its_digit_and_no_pencil_marks(visit, cli):
    clues = {
        "open": [[0, 0, 0], [0, 1, 1], [0, 1, 1]],
        "across": [[None] * 3, [4, None, None], [3, None, None]],
        "down": [[None, 4, 3], [None] * 3, [None] * 3],
    }
    entry = {"id": pcg.solve({"type": "kakuro", "clues": clues}).id}
    Path("k.json").write_text(json.dumps({"format": 1, "puzzles": [entry]}))
    page = visit("1", pcg.site("k.json").parent.absolute())
    page.keyboard.press("3")
    page.keyboard.press("h")
    expect(page.locator("#message")).to_have_text(
        re.compile(r"still open\. That gives 1 in r.c.\.$")
    )


def test_check_hint_undo_and_pencil_marks_survive_a_reload(visit, site_book):
    page = visit((puzzle := site_book[0]["sudoku"])["number"])
    key, message, spoken = page.keyboard.press, page.locator("#message"), page.locator("#spoken")
    first = page.evaluate("game.way.puzzle.places[0]")
    key(str(first["answer"] % 4 + 1))
    key("h")
    expect(message).to_contain_text("Mistakes so far: 1")
    page.reload()
    expect(page.get_by_role("application")).to_be_focused()
    expect(page.get_by_role("button", name="Undo")).to_be_enabled()
    for name in "un1234":
        key(name)
    expect(spoken).to_have_text(f"{first['name']}: Pencil marks 1 2 3 4")
    key("c")
    expect(message).to_have_text("All is right so far.")
    key("n")
    key("h")
    expect(message).to_contain_text("Hidden single: In box")
    page.get_by_role("link", name="All puzzles").click()
    expect(page.locator(".begun b")).to_have_text(str(puzzle["number"]))


def test_a_drag_shades_several_cells_and_is_undone_at_once(visit, site_book):
    page = visit(site_book[0]["nonogram"]["number"])
    page.mouse.move(*on_screen(page, 0.5, 0.5))
    page.mouse.down()
    page.mouse.move(*on_screen(page, 0.5, 2.5), steps=6)
    page.mouse.up()
    assert page.evaluate("game.state.entries")[:4] == [1, 1, 1, None]
    press(page, "Undo")
    assert set(page.evaluate("game.state.entries")) == {None}


def test_a_title_stays_text_and_every_control_has_a_name(visit, site_book):
    page = visit()
    expect(page.get_by_role("heading", level=1)).to_have_text(TITLE)
    assert page.title() == TITLE and not page.locator("img").count()
    for name in ("pentominoes", "sudoku"):
        tree = visit(site_book[0][name]["id"]).locator("#play").aria_snapshot().splitlines()
        controls = [line for line in tree if line.split()[1:2] in (["button"], ["button:"])]
        assert len(controls) > 6 and all('"' in line for line in controls)


def test_each_printed_code_opens_its_own_puzzle(visit, site_book):
    found = []
    for sheet in pypdfium2.PdfDocument(site_book[1] / "b.pdf"):
        text = "".join(sheet.get_textpage().get_text_range().split())
        for code in zxingcpp.read_barcodes(sheet.render(scale=150 / 72).to_pil()):
            address, _, place = code.text.partition("#")
            listed = (page := visit(place)).evaluate("wantedPuzzle()")
            assert address == URL and f"Puzzle{listed['number']}" in text
            found.append(listed["number"])
            page.close()
    assert sorted(found) == list(range(1, len(TYPES) + 1))


def test_a_users_own_type_with_its_own_solver_is_played(visit, cli):
    trail = f"{Path(__file__).parents[1] / 'puzzles/test_own_solver.py'}::Trail"
    made = pcg.booklet("t.pdf", type=trail, count=1, difficulty="easy", seed=1, jobs=1)
    assert cli("site", "t.json", "--type", trail).exit_code == 0
    solve_by_taps(page := visit("1", Path("t-site").absolute()), asdict(made.puzzles[0]))
    expect(page.get_by_text("Solved!")).to_be_visible()


def test_a_new_site_replaces_only_a_site(cli, site_book):
    stored = json.loads((site_book[1] / "b.json").read_text("utf-8"))
    Path("one.json").write_text(json.dumps(stored | {"puzzles": stored["puzzles"][:1]}))
    for manifest in site_book[1] / "b.json", "one.json":
        assert cli("site", manifest, "-o", "site").exit_code == 0
    assert len(list(Path("site").glob("puzzle-*"))) == 1
    Path("index.html").write_text("Mine")
    assert "another page" in cli("site", "one.json", "-o", ".").stderr
    assert Path("index.html").read_text() == "Mine"


@pytest.mark.parametrize("url", ["example.org", "https://a.org/#top", "javascript:x", "http://a b"])
def test_an_address_that_a_phone_cannot_open_is_refused(cli, url):
    result = cli("booklet", "--url", url)
    assert result.exit_code == 2 and "whole address" in result.stderr


@pytest.mark.parametrize("answers", ["none", "separate"])
def test_answers_that_a_book_withholds_are_not_published(visit, site_book, tmp_path, answers):
    puzzles, folder = site_book
    manifest = pcg.layout(folder / "b.json", tmp_path / "c.pdf", answers=answers).manifest
    site = pcg.site(manifest).parent
    for name in ("pentominoes", "sudoku", "akari"):
        page = visit(puzzles[name]["number"], site)
        assert not re.search("answer|steps", json.dumps(page.evaluate("game.way.puzzle")))
        page.keyboard.press("h")
        expect(page.locator("#hint")).to_be_hidden()
        if name != "pentominoes":
            solve_by_taps(page, puzzles[name])
            expect(page.locator("#finish")).to_be_visible()
    pcg.site(manifest, answers=True)
    expect(visit(1, site).locator("#hint")).to_be_visible()
