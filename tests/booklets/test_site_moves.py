"""No move on the site is lost or misread, and the aids that a reader may choose."""

import re
from pathlib import Path

import pytest
from browser import served
from playwright.sync_api import expect
from sites import PENCIL_TYPES, on_screen, press, tap

import pcg

pytestmark = pytest.mark.xdist_group("site")

FILLED = "game.state.entries.filter((value) => value !== null).length"
SOLVE = "game.change({ ...game.state, entries: game.way.puzzle.places.map((p) => p.answer) })"


@pytest.fixture
def play(visit, site_book):
    return lambda name: visit(site_book[0][name]["number"])


def swipe(page, *points):
    """A finger that is seen only at these points."""
    touch = page.context.new_cdp_session(page)
    spots = [[dict(zip("xy", on_screen(page, *point), strict=True))] for point in points]
    kinds = ["touchStart", *["touchMove"] * len(points[1:]), "touchEnd"]
    for kind, spot in zip(kinds, [*spots, []], strict=True):
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": spot})


def test_a_second_tab_loses_nothing(play):
    first, second = play("sudoku"), play("sudoku")
    first.keyboard.press("1")
    expect(second.get_by_role("button", name="Undo")).to_be_enabled()
    second.evaluate(SOLVE)
    first.wait_for_function("kept.read(game.key).status === 'solved'")  # which takes a moment
    first.keyboard.press("2")
    first.reload()
    expect(first.locator("#finish")).to_be_visible()


def test_a_tab_that_missed_the_news_catches_up_before_its_next_move(play):
    page = play("nonogram")
    page.evaluate(
        "kept.write(game.key, { states: [game.state, game.way.changed(game.state, [[7, 1]])] })"
    )
    tap(page, 0.5, 0.5)
    assert page.evaluate(FILLED) == 2 and page.evaluate("game.states.length") == 3


@pytest.mark.parametrize("start", [(1, 0), (1.1, 0.1), (0.85, -0.05), (1.2, 0.05), (1.05, 0.5)])
def test_a_drag_along_three_edges_draws_just_those(play, start):
    swipe(page := play("slitherlink"), start, (1.1, 3.1))
    drawn = page.evaluate("game.way.puzzle.places.filter((_, n) => game.state.entries[n])")
    assert [place["at"][:2] for place in drawn] == [[1, 0.5], [1, 1.5], [1, 2.5]]
    tap(page, 2.5, 2.5)
    assert page.evaluate(FILLED) == 3


def test_a_quick_swipe_skips_no_cell_and_the_page_has_nowhere_to_scroll(play):
    swipe(page := play("nonogram"), (2.5, 0.5), (2.5, 4.5))
    assert page.evaluate(FILLED) == 5
    assert page.evaluate("document.documentElement.scrollHeight <= innerHeight")


def test_pencil_marks_without_the_answer_are_a_mistake(play):
    page = play("sudoku")
    wrong = page.evaluate("game.way.puzzle.places[0].answer") % 4 + 1
    for key in f"n{wrong}c":
        page.keyboard.press(key)
    expect(page.locator("#message")).to_contain_text("Mistakes so far: 1")
    page.keyboard.press("a")
    assert page.evaluate("game.state.notes[0]") == []


def test_hint_never_changes_the_board_and_space_is_not_for_the_last_button(play):
    page = play("nonogram")
    page.get_by_role("button", name="Hint").dblclick()
    assert page.evaluate(FILLED) == 0
    page.evaluate("game.way.set(9, 1), game.way.set(8, 1)")
    press(page, "Undo")
    expect(page.get_by_role("application")).to_be_focused()
    page.keyboard.press("Space")
    assert page.evaluate(FILLED) == 2


def test_a_given_takes_no_digit_and_lights_its_equals(play):
    page = play("sudoku")
    givens = page.evaluate("game.way.puzzle.fixed")
    tap(page, *givens[0]["at"])
    page.locator("[data-value='1']").tap()
    assert page.evaluate(FILLED) == 0
    equals = [given for given in givens if given["value"] == givens[0]["value"]]
    expect(page.locator("rect.equal")).to_have_count(len(equals))
    expect(page.locator("#spoken")).to_have_text(
        f"{givens[0]['name']}: {givens[0]['value']}. fixed"
    )


def test_a_full_wrong_grid_is_answered_and_a_solved_one_asks_before_a_restart(play):
    page = play("sudoku")
    page.evaluate(SOLVE.replace("p.answer", "1"))
    expect(page.locator("#message")).to_contain_text("something is wrong")
    page.evaluate(SOLVE)
    press(page, "Restart")  # whose question is dismissed
    expect(page.locator("#finish")).to_be_visible()
    page.once("dialog", lambda dialog: dialog.accept())
    press(page, "Restart")
    expect(page.locator("#finish")).to_be_hidden()


def test_a_placed_piece_goes_where_a_tap_sends_it(play):
    page = play("pentominoes")
    first, *_, last = page.evaluate("game.way.puzzle.cells")
    for cell in first, last:
        page.locator(".tray button").first.tap()
        tap(page, cell[0] + 0.5, cell[1] + 0.5)
        assert page.evaluate("game.state[0].at") == cell


def test_a_long_hint_leaves_the_board_and_its_conclusion_in_view(play):
    (page := play("kakuro")).set_viewport_size({"width": 375, "height": 553})
    page.evaluate("game.advise({ ...game.way.hint(game.state), text: 'Why. '.repeat(150) })")
    for part in "#table > svg", "#message b", "#hint":
        expect(page.locator(part)).to_be_in_viewport(ratio=0.99)


def test_two_digits_pencil_one_number_and_an_id_may_be_in_lower_case(visit, cli):
    book = pcg.booklet("b.pdf", type="hidoku:size=4", count=1, difficulty="easy", seed=1, jobs=1)
    page = visit(book.puzzles[0].id.lower(), pcg.site(book.manifest).parent.absolute())
    page.keyboard.type("n12")
    assert page.evaluate("game.state.notes[0]") == [12]


def test_the_list_keeps_its_place(visit):
    (last := (page := visit()).locator("[data-key]").last).click()
    page.get_by_role("link", name="All puzzles").click()
    expect(last).to_be_in_viewport()


@pytest.mark.slow_unless("killer|nonogram|slitherlink")
@pytest.mark.parametrize("name", PENCIL_TYPES)
def test_right_entries_never_clash_and_some_wrong_ones_do(play, name):
    (page := play(name)).get_by_label("Show clashes").check()
    counts = """() => {
        const { way } = game, answers = way.puzzle.places.map(({ answer }) => answer);
        const count = (entries) => way.clashes({ entries }).length;
        const parts = [1, 2, 3].map((n) => answers.map((v, place) => (place % n ? null : v)));
        const wrong = answers.flatMap((_, place) => way.choices.map((v) => answers.with(place, v)));
        return [Math.max(...parts.map(count)), Math.max(...wrong.map(count))];
    }"""
    right, wrong = page.evaluate(counts)
    assert right == 0 and (wrong > 0 or name in ("fillomino", "shikaku"))


@pytest.mark.parametrize(
    ("name", "clue"),
    [
        ("nonogram", r"left of r1c1: \d"),
        ("killer", r"cage at r1c1: r1c1, r"),
        ("tents", r"a tree at r\dc\d"),
        ("futoshiki", r"r\dc\d is less than r"),
        ("masyu", r"pearl at r\dc\d"),
        ("slitherlink", r"the \d at r\dc\d"),
    ],
)
def test_the_clues_are_in_words(play, name, clue):
    assert re.search(clue, "\n".join(play(name).locator("#clues li").all_text_contents()))


def test_the_timer_is_optional_and_survives_a_reload(play):
    page = play("sudoku")
    expect(timer := page.get_by_role("timer", include_hidden=True)).to_be_hidden()
    page.get_by_role("checkbox", name="Timer").check()
    page.evaluate("showTime(60)")
    page.reload()
    expect(timer).to_have_text(re.compile(r"1:\d\d"))


def test_a_puzzle_that_does_not_load_can_be_tried_again(visit, cli, site_book):
    site = pcg.site(site_book[1] / "b.json", "s").parent.absolute()
    page = visit(site=site)
    script = site / f"puzzle-{page.locator('[data-key]').first.get_attribute('data-key')}.js"
    script.rename("away")
    page.locator("[data-key]").first.click()
    expect(page.locator("#message")).to_contain_text("could not be loaded")
    Path("away").rename(script)
    press(page, "Try again")
    expect(page.get_by_role("application")).to_be_visible()


def test_once_opened_the_site_works_with_its_server_down(chromium, site_book):
    page = chromium.new_page()
    with served(site_book[1] / "b-site") as address:
        page.goto(address)
        page.wait_for_function("navigator.serviceWorker.controller")
    page.goto("about:blank")
    page.goto(f"{address}#7")
    expect(page.get_by_role("application")).to_be_visible()
    page.close()
