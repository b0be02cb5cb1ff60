"""A site with a small puzzle of each type, and a phone that plays it."""

from dataclasses import asdict

import pytest
from browser import FLAGS, browser_path
from playwright.sync_api import expect, sync_playwright

import pcg
from pcg._base import registry
from pcg._puzzles.reading.type_registry import TypeRegistry

TYPES = registry.names("puzzle")
PENCIL_TYPES = sorted(set(TYPES) - {"pentominoes"})
DRAGGED = "hashi", "masyu", "shikaku"
TITLE = "<b>Tom</b> & </script><img src=x>"
URL = "https://example.org/puzzles/"


@pytest.fixture(scope="session")
def site_book(tmp_path_factory):
    """A small puzzle of each type, by type, and the folder that has their book and their site."""
    folder, types = tmp_path_factory.mktemp("site"), TypeRegistry()
    specs = [n if n == "pentominoes" else f"{n}:size={types[n].sizes[0]}" for n in TYPES]
    options = {"count": len(TYPES), "difficulty": "easy", "seed": 1, "jobs": 1}
    made = pcg.booklet(folder / "b.pdf", type=specs, title=TITLE, url=URL, **options)
    pcg.site(made.manifest)
    return {types.of(puzzle).name: asdict(puzzle) for puzzle in made.puzzles}, folder


@pytest.fixture(scope="module")
def chromium():
    path = browser_path()
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=FLAGS)


@pytest.fixture
def visit(chromium, site_book):
    """Opens the site on a phone, and fails if it raises or asks for anything outside its folder."""
    context, faults = (
        chromium.new_context(viewport={"width": 375, "height": 740}, has_touch=True),
        [],
    )
    context.on("weberror", lambda error: faults.append(error.error))
    context.on("request", lambda r: r.url.startswith("file:") or faults.append(r.url))

    def opened(place="", site=site_book[1] / "b-site"):
        page = context.new_page()
        page.goto(f"{(site / 'index.html').as_uri()}#{place}")
        if place:
            expect(page.get_by_role("application")).to_be_visible()
        return page

    yield opened
    context.close()
    assert not faults


def on_screen(page, row, column):
    where = "([y, x]) => new DOMPoint(x, y).matrixTransform(game.way.board.getScreenCTM()).toJSON()"
    point = page.evaluate(where, [row, column])
    return point["x"], point["y"]


def tap(page, row, column):
    page.touchscreen.tap(*on_screen(page, row, column))


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def drag(page, *cells):
    page.mouse.move(*on_screen(page, cells[0][0] + 0.5, cells[0][1] + 0.5))
    page.mouse.down()
    for row, column in cells[1:]:
        page.mouse.move(*on_screen(page, row + 0.5, column + 0.5), steps=2)
    page.mouse.up()
