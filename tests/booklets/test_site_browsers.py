"""Playing, saving and reloading in WebKit, which iPhones have, and in Firefox."""

import os
import shutil
import subprocess
from contextlib import contextmanager

import pytest
from browser import served
from selenium import webdriver
from selenium.webdriver.common.actions.action_builder import ActionBuilder
from selenium.webdriver.support.wait import WebDriverWait

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("site")]

FILLED = "game.state.entries.filter((value) => value !== null).length"


def program(*names):
    found = next(filter(None, map(shutil.which, names)), None)
    return found or pytest.skip(f"{names[0]} is not installed")


@contextmanager
def webkit():
    path, screen = program("WebKitWebDriver"), [program("Xvfb"), "-displayfd", "1"]
    with subprocess.Popen(screen, stdout=subprocess.PIPE, text=True) as display:
        try:
            settings = {"DISPLAY": f":{display.stdout.readline().strip()}"}
            service = webdriver.WebKitGTKService(path, env=os.environ | settings)
            with webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service) as driver:
                yield driver
        finally:
            display.terminate()


def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox", "firefox-esr")
    options.add_argument("-headless")
    return webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver")))


@pytest.fixture(scope="module", params=[webkit, firefox])
def browser(request, site_book):
    with served(site_book[1] / "b-site") as address, request.param() as driver:
        driver.set_window_size(500, 800)
        yield driver, address


@pytest.fixture
def play(browser, site_book):
    def opened(name):
        driver, address = browser
        driver.get("about:blank")
        driver.get(f"{address}#{site_book[0][name]['number']}")
        return loaded(driver)

    return opened


def loaded(driver):
    WebDriverWait(driver, 60).until(lambda _: driver.find_elements("css selector", "#table svg"))
    return driver


def value_of(driver, script):
    """Firefox runs a driver's script apart from the page's own."""
    return driver.execute_script("return window.eval(arguments[0])", script)


def stroke(driver, *points):
    matrix = "game.way.board.getScreenCTM()"
    actions = ActionBuilder(driver, duration=20)
    for n, (row, column) in enumerate(points):
        point = value_of(
            driver, f"new DOMPoint({column}, {row}).matrixTransform({matrix}).toJSON()"
        )
        actions.pointer_action.move_to_location(round(point["x"]), round(point["y"]))
        if not n:
            actions.pointer_action.pointer_down()
    actions.pointer_action.pointer_up()
    actions.perform()


def click(driver, selector):
    driver.find_element("css selector", selector).click()


def test_a_sudoku_is_begun_reloaded_and_finished(play):
    driver = play("sudoku")
    for n, place in enumerate(value_of(driver, "game.way.puzzle.places")):
        stroke(driver, place["at"])
        click(driver, f"[data-value='{place['answer']}']")
        if n == 1:
            driver.refresh()
            assert value_of(loaded(driver), FILLED) == 2
    click(driver, "header a")
    assert driver.find_elements("css selector", "a.solved")


@pytest.mark.parametrize(
    ("name", "points", "count"),
    [("nonogram", [(0.5, 0.5), (0.5, 4.5)], 5), ("slitherlink", [(1, 0), (1, 3)], 3)],
)
def test_a_drag_is_one_move_that_survives_a_reload(play, name, points, count):
    stroke(driver := play(name), *points)
    driver.refresh()
    assert value_of(loaded(driver), FILLED) == count
    webdriver.ActionChains(driver).send_keys("u").perform()
    assert value_of(driver, FILLED) == 0


def test_hints_place_every_piece(play):
    driver = play("pentominoes")
    for _ in value_of(driver, "game.state"):
        click(driver, "#hint")
        click(driver, "#apply")
    assert driver.find_element("id", "finish").is_displayed()
