import json
import math
import re

import pytest
from browser import studio
from naive_games import NaiveConnect4
from places import STORED
from playwright.sync_api import expect

import pcg

PACK = STORED / "pack-1"


@pytest.fixture(scope="module")
def tab():
    with studio(str(PACK)) as open_tab:
        yield open_tab


def position_of(page):
    return page.input_value("#position input")


def await_discs(page, count):
    expect(page.locator("#board i[class*=player]")).to_have_count(count)


def set_field(page, card, name, value):
    with page.expect_response("**/api/*"):
        page.fill(f"#{card} [name={name}]", str(value))
        page.press(f"#{card} [name={name}]", "Tab")


def column_figures(page):
    visits = page.locator("#columns .visits").all_inner_texts()
    values = page.locator("#columns .value").all_inner_texts()
    return [int(text.replace(",", "")) for text in visits], list(map(float, values))


def engine_figures(agent, position, seed):
    candidates = sorted(pcg.move("connect4", agent, positions=position, seed=seed)[0].candidates)
    values = pytest.approx([candidate.value for candidate in candidates], abs=0.0051)
    return [candidate.visits for candidate in candidates], values


@pytest.mark.slow
def test_a_whole_game_by_mouse_with_the_engines_figures(tab):
    page = tab("play/")
    expect(page.locator("#status")).to_have_text("Your move, as Red")
    with page.expect_request("**/api/move") as asked:
        page.click("[data-column='1']")
    await_discs(page, 2)
    assert column_figures(page) == engine_figures("mcts", "1", asked.value.post_data_json["seed"])
    assert page.locator("#top .node").count() > 14
    while moves := NaiveConnect4().moves(position := position_of(page)):
        page.click(f"[data-column='{moves[len(position) // 2 % 2 * -1]}']")
        await_discs(page, len(position) + 2)
    expect(page.locator("#status")).to_have_text("Yellow wins")
    assert page.locator("#board .winning").count() >= 4


def test_keyboard_undo_and_two_tabs(tab):
    first, second = tab("play/"), tab("play/77")
    await_discs(second, 2)
    expect(first.locator("#status")).to_have_text("Your move, as Red")
    first.keyboard.press("3")
    await_discs(first, 2)
    for key in ("ArrowRight", "ArrowRight", "Enter"):
        first.keyboard.press(key)
    await_discs(first, 4)
    assert position_of(first)[::2] == "35"
    second.select_option("[name=agent]", "alphabeta")
    second.select_option("[name=side]", "1")
    await_discs(second, 3)
    first.keyboard.press("u")
    await_discs(first, 2)
    assert position_of(first)[0] == "3" and position_of(second)[:2] == "77"


def test_the_tutorial_steps_through_four_phases_with_the_engines_figures(tab):
    page = tab("tutorial/4453")
    card = page.locator("#mcts")
    expect(card.locator("[name=step]")).to_be_enabled()
    set_field(page, "mcts", "iterations", 21)
    set_field(page, "mcts", "c", 0.5)
    for _ in range(21):
        card.locator("[name=skip]").click()
    visits, values = engine_figures("mcts:iterations=20,c=0.5", "4453", 1)
    rows = [
        list(map(float, row.locator("td").all_inner_texts())) for row in card.locator("tr").all()
    ]
    assert rows[1] == visits and rows[2] == values
    assert rows[3] == pytest.approx(
        [0.5 * math.sqrt(2 * math.log(20) / n) for n in visits], abs=1e-3
    )
    assert float(card.locator("tr:last-child .chosen").inner_text()) == max(rows[4])

    boards = {}
    while phase := card.get_attribute("data-phase"):
        board = card.locator("[data-position]").get_attribute("data-position")
        boards.setdefault(phase, []).append(board)
        card.locator("[name=step]").click()
    assert list(boards) == ["Selection", "Expansion", "Rollout", "Backup"]
    [leaf], end = boards["Expansion"], boards["Rollout"][-1]
    assert boards["Rollout"] == [end[: i + 1] for i in range(len(leaf), len(end))]
    assert not NaiveConnect4().moves(end)
    assert boards["Backup"] == [leaf[:i] for i in range(len(leaf), 3, -1)]
    assert column_figures(page) == engine_figures("mcts:iterations=21,c=0.5", "4453", 1)


def test_play_pause_zoom_pan_and_a_nodes_board(tab):
    page = tab("tutorial/44")
    card = page.locator("#mcts")
    card.locator("[name=speed]").fill("5")
    card.locator("[name=play]").click()
    expect(card.locator("[data-node='7']")).to_be_visible()
    card.locator("[name=end]").click()
    expect(card.locator("[name=play]")).to_have_text("Play")
    node = card.locator("[data-node='2']")
    node.click()
    assert card.locator("[data-position]").get_attribute("data-position") == "442"
    before = node.bounding_box()
    card.get_by_label("Zoom in").click()
    zoomed = node.bounding_box()
    assert zoomed["width"] == pytest.approx(1.4 * before["width"], rel=0.05)
    card.locator(".viewport").hover()
    page.mouse.down()
    page.mouse.move(0, 0)
    page.mouse.up()
    assert node.bounding_box()["x"] < zoomed["x"] - 100


def test_alphabeta_shows_its_cut_offs_and_the_engines_count(tab):
    card = tab("tutorial/4453").locator("#alphabeta")
    card.locator("[name=skip]").click()
    assert card.get_attribute("data-phase") == "Cut-off" and card.locator(".node.cut").count()
    card.locator("[name=end]").click()
    agent = "alphabeta:depth=3,deepening=no,killers=no,table=no"
    [choice] = pcg.move("connect4", agent, positions="4453", seed=1)
    text = card.locator(".inspector").inner_text()
    assert f"Column {choice.move} is best" in text and f"{choice.iterations} nodes" in text


def test_ucg_grows_its_graph_beside_the_real_elite(tab):
    page = tab("ucg/")
    card, phases = page.locator("#ucg"), []
    expect(card.locator("[name=step]")).to_be_enabled()
    for _ in range(8):
        phases.append(card.get_attribute("data-phase"))
        card.locator("[name=step]").click()
    assert set(phases) == {"Saltation", "Traversal", "Expansion", "Backup"}
    card.locator("[name=end]").click()
    elite = pcg.search("biominoes:size=6", "ucg", budget=200, seed=1).population.elite()
    shown = list(map(float, page.locator(".gallery button").all_inner_texts()))
    assert shown == pytest.approx(elite.fitness, abs=6e-4)
    assert card.locator(".node").count() == 200


@pytest.mark.parametrize("mode", ["play", "tutorial", "ucg"])
def test_nothing_overflows_a_phone(tab, mode):
    page = tab(f"{mode}/445", width=360)
    expect(page.locator(".card:visible .node").first).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth") <= 360


def test_a_bad_address_is_explained(tab):
    page = tab("play/4444444")
    expect(page.locator("#status")).to_have_text("Your move, as Red")
    expect(page.locator("#game .error")).to_contain_text("column 4 is full")


def test_a_person_wins_a_packs_level_with_the_keyboard_and_can_watch_the_win(tab):
    page, keys = tab("video"), {"U": "ArrowUp", "L": "a", "D": "ArrowDown", "R": "d", "S": "Space"}
    win = json.loads((PACK / "levels.json").read_text())["levels"][0]["actions"]
    status = page.locator("#screen h2")
    expect(page.locator("[name=clock]")).to_be_checked()  # as monsters move
    page.uncheck("[name=clock]")
    for action in win:
        page.keyboard.press(keys[action])
    expect(status).to_contain_text("Won")
    page.keyboard.press("u")
    expect(status).to_contain_text(f"tick {len(win) - 1}")
    page.fill("#arcade [name=speed]", "25")
    page.click("[name=solution]")
    expect(status).to_contain_text("Watching")
    expect(status).to_contain_text("Won")


@pytest.mark.slow
def test_time_runs_by_itself_and_an_agent_takes_over(tab):
    page = tab("video", width=390)
    status = page.locator("#screen h2")
    page.select_option("[name=game]", label="missilecommand")
    page.fill("#arcade [name=speed]", "25")
    expect(page.locator("[name=clock]")).to_be_checked()
    page.click("#screen [value=L]")
    expect(status).to_contain_text(re.compile(r"Playing.*tick [3-9]"))
    page.click("[name=watch]")
    expect(status).to_contain_text(re.compile("Won|Lost"))
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
