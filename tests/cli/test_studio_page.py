import json
import math
import re
import shlex

import pytest
from browser import studio
from naive_games import NaiveConnect4
from places import STORED
from playwright.sync_api import expect

import pcg

PACK = STORED / "pack-1"
COLLECTION = """; <b>Hall</b>

########
#@   $.#
########

; 2

#####
#@$.#
#####
"""
SOKOBAN = "video?game=set+(sokoban)"


@pytest.fixture(scope="module")
def served(tmp_path_factory):
    collection = tmp_path_factory.mktemp("studio") / "set.xsb"
    collection.write_text(COLLECTION)
    with studio(str(PACK), str(collection)) as open_tab:
        yield open_tab


@pytest.fixture
def tab(served):
    pages = []

    def open_tab(place, width=1366):
        pages.append(served(place, width))
        return pages[-1]

    yield open_tab
    for page in pages:
        page.close()


class Gate:
    """Holds back a page's requests to a route, until they are let through or made to fail."""

    def __init__(self, page, route):
        self.held, self.answer = [], None
        page.route(f"**/api/{route}", lambda request: (self.answer or self.held.append)(request))
        # The browser starts to intercept a moment later, and a request could slip through first.
        page.route("**/probe", lambda request: request.fulfill(status=204))
        while page.evaluate("fetch('/probe').then((response) => response.status)") != 204:
            pass

    def open(self):
        self.set(lambda request: request.continue_())

    def fail(self):
        self.set(lambda request: request.abort())

    def set(self, answer):
        self.answer = answer
        while self.held:
            answer(self.held.pop(0))


def visit(page, place):
    """Edit the address, which is quicker than opening a tab."""
    page.evaluate("place => { location.hash = place }", place)


def await_position(page, position):
    expect(page.locator("#position input")).to_have_value(position)


def await_address(page, text):
    expect(page).to_have_url(re.compile(text))


def await_lessons(page):
    for card in page.locator(".card:visible:has(.transport)").all():
        expect(card.locator(".node").first).to_be_visible()


def await_tick(page, tick):
    expect(page.locator("#figures")).to_contain_text(f"tick {tick} ")


def shown(page):
    """The words, settings and pictures on the screen, less the time that a search took."""
    fields = page.locator("main :is(input, select, img):visible")
    values = fields.evaluate_all("all => all.map((one) => [one.value, one.checked, one.src])")
    return re.sub(r"[\d.]+ s\b", "", page.inner_text("main")), values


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
    expect(page.locator("#status")).to_contain_text("Yellow wins")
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
    second.select_option("[name=side]", "yellow")
    await_discs(second, 3)
    first.keyboard.press("u")
    await_discs(first, 2)
    assert position_of(first)[0] == "3" and position_of(second)[:2] == "77"


def test_the_tutorial_steps_through_four_phases_with_the_engines_figures(tab):
    page = tab("tutorial/4453")
    card = page.locator("#mcts")
    await_lessons(page)
    set_field(page, "mcts", "iterations", 21)
    set_field(page, "mcts", "c", 0.5)
    await_lessons(page)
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
    for _ in range(3):
        card.locator("[name=skip]").click()
        expect(card).to_have_attribute("data-phase", "Cut-off")
        text = card.locator(".inspector").inner_text().replace("\N{MINUS SIGN}", "-")
        alpha, beta = (int(re.search(rf"{name} = ([-+]?\d+)", text)[1]) for name in "αβ")
        assert alpha >= beta and card.locator(".node.cut").count()
    card.locator("[name=end]").click()
    agent = "alphabeta:depth=3,deepening=no,killers=no,table=no"
    [choice] = pcg.move("connect4", agent, positions="4453", seed=1)
    text = card.locator(".inspector").inner_text()
    assert f"Column {choice.move} is best" in text and f"{choice.iterations} nodes" in text


def test_ucg_grows_its_graph_beside_the_real_elite(tab):
    page = tab("ucg/")
    card, phases = page.locator("#ucg"), []
    await_lessons(page)
    for _ in range(8):
        phases.append(card.get_attribute("data-phase"))
        card.locator("[name=step]").click()
    assert set(phases) == {"Saltation", "Traversal", "Expansion", "Backup"}
    card.locator("[name=end]").click()
    elite = pcg.search("biominoes:size=6", "ucg", budget=200, seed=1).population.elite()
    shown = list(map(float, page.locator("#elite button").all_inner_texts()))
    assert shown == pytest.approx(elite.fitness, abs=6e-4)
    assert card.locator(".node").count() == 200


@pytest.mark.parametrize("mode", ["play", "tutorial", "ucg", "video"])
def test_nothing_overflows_a_phone_and_controls_have_names(tab, mode):
    page = tab(f"{mode}/445", width=360)
    expect(page.locator(".card:visible :is(.node, img[src])").first).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    roles = "button|link|combobox|slider|spinbutton|textbox|checkbox|img"
    assert not re.findall(rf'- (?:{roles})\b(?! ").*', page.locator("body").aria_snapshot())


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


def test_a_reload_keeps_the_side_the_agent_and_its_search(tab, cli):
    page = tab("play")
    page.select_option("#opponent [name=agent]", "best")
    page.fill("#opponent [name=iterations]", "3000")
    page.press("#opponent [name=iterations]", "Enter")
    page.select_option("#opponent [name=side]", "yellow")
    await_discs(page, 1)
    page.keyboard.press("4")
    await_discs(page, 3)
    page.click("#top [data-node='']")
    before = shown(page)
    page.reload()
    expect(page.locator("#move-command")).to_be_visible()
    assert shown(page) == before and "Your move, as Yellow" in before[0]

    command = shlex.split(page.inner_text("#move-command"))
    [move] = json.loads(cli(*command[1:], "--json").stdout)["moves"]
    visits = [entry["visits"] for entry in sorted(move["candidates"], key=lambda c: c["move"])]
    assert page.locator("#columns .visits").all_inner_texts() == [f"{n:,}" for n in visits]
    assert command[-1] == page.input_value("#opponent [name=seed]")
    page.go_back()
    await_discs(page, 1)
    page.go_forward()
    await_discs(page, 3)


def test_the_tutorial_keeps_its_place_through_a_look_at_play_back_and_a_reload(tab):
    page = tab("tutorial/445")
    page.check("#alphabeta [name=ordering]")
    page.click("#alphabeta [name=skip]")
    page.click("#mcts [name=end]")
    page.click("#mcts [data-node='2']")
    await_lessons(page)
    before = shown(page)
    for come_back in (page.go_back, lambda: page.click("nav [data-mode=tutorial]")):
        page.click("nav [data-mode=play]")
        expect(page.locator("#status")).to_have_text("Your move, as Red")
        come_back()
        await_position(page, "445")
        await_lessons(page)
        assert shown(page) == before
    page.reload()
    await_lessons(page)
    assert shown(page) == before


def test_ucg_keeps_its_place_labels_what_it_names_and_explains_an_empty_elite(tab):
    page = tab("ucg?evaluations=3&size=8")
    expect(page.locator("#elite")).to_contain_text("Raise Evaluations")
    expect(page.locator("#elite")).to_contain_text(re.compile("Typicality is.*Quality is", re.S))
    visit(page, "ucg?size=3&evaluations=60&frame=120")
    await_lessons(page)
    tables = 0
    for _ in range(8):
        page.press("#ucg [name=step]", "Enter")
        named = re.findall(r"[Vv]ertex (\d+)", page.inner_text("#ucg .inspector p"))
        compared = page.locator("#ucg tr:first-child td").all_inner_texts()
        tables += bool(compared)
        assert {*named, *compared} <= set(page.locator(".vertex-number").all_text_contents())
    before = shown(page)
    page.reload()
    await_lessons(page)
    assert tables and shown(page) == before


def test_a_video_game_survives_a_reload_and_back_undoes_a_change_of_level(tab):
    page = tab("video?game=zelda&level=1&clock=no&speed=9&agent=mcts")
    page.keyboard.type("sd.")
    await_tick(page, 3)
    before = shown(page)
    page.reload()
    await_tick(page, 3)
    assert shown(page) == before
    for wipe in (lambda: page.select_option("[name=level]", "0"), lambda: page.keyboard.press("r")):
        wipe()
        await_tick(page, 0)
        page.go_back()
        await_tick(page, 3)
        assert shown(page) == before


@pytest.mark.parametrize(("yes", "no"), [("yes", "no"), ("1", "")])
def test_a_bookmark_may_spell_a_check_box_in_either_way(tab, yes, no):
    page = tab(f"tutorial?alphabeta.ordering={yes}&alphabeta.pruning={no}")
    await_address(page, r"\?alphabeta.pruning=no&alphabeta.ordering=yes$")
    expect(page.get_by_label("Killers and table")).to_be_checked()
    expect(page.get_by_label("Pruning", exact=True)).not_to_be_checked()

    for clock, doing in [(yes, "Ready: move to begin"), (no, "Your move")]:
        visit(page, f"video?game=zelda&clock={clock}")
        expect(page.locator("#doing")).to_have_text(doing)
        expect(page.get_by_label("Time runs by itself")).to_be_checked(checked=clock == yes)

    visit(page, f"make?stopped={yes}&large_print={yes}&nudges={no}")
    expect(page.locator("#make-stopped")).to_be_visible()
    expect(page.get_by_label("Large print")).to_be_checked()
    expect(page.get_by_label("Add a tip for each")).not_to_be_checked()
    expect(page.get_by_label("Add a tip for each")).to_be_hidden()

    visit(page, f"gallery?stopped={yes}")
    expect(page.locator("#gallery-stopped")).to_be_visible()


def test_a_change_of_agent_or_game_drops_the_settings_of_the_last(tab):
    page = tab("play?agent=alphabeta&depth=2&seed=5")
    expect(page.locator("#opponent [name=depth]")).to_have_value("2")
    expect(page.locator("#status")).to_have_text("Your move, as Red")
    page.select_option("#opponent [name=agent]", "best")
    await_address(page, r"#play\?agent=best&seed=5$")

    visit(page, "video?game=zelda&level=1&clock=no&speed=9")
    await_tick(page, 0)
    page.select_option("[name=game]", "frogs")
    await_address(page, r"#video\?game=frogs&level=0&speed=9$")


def test_a_setting_that_is_blank_or_impossible_gets_its_default(tab):
    page = tab("ucg?evaluations=3&size=many")
    expect(page.locator("#ucg [name=size]")).to_have_value("6")
    await_lessons(page)
    set_field(page, "ucg", "evaluations", "")
    expect(page.locator("#ucg [name=evaluations]")).to_have_value("200")
    await_address(page, "#ucg$")


def test_any_bad_part_of_an_address_is_explained(tab):
    page = tab("play")
    for place, message in {
        "play?agent=<b>gone": "no agent <b>gone",
        "video?game=gone": "no game gone",
        "video?actions=X": "letters of",
        "tutorial?mcts.iterations=0&alphabeta.frame=x&alphabeta.node=99": "iterations must be",
    }.items():
        visit(page, place)
        expect(page.locator(".error:visible")).to_contain_text(message)


def test_keys_that_outrun_the_server_are_all_played(tab):
    page = tab("tutorial")
    gate = Gate(page, "position")
    page.keyboard.type("4457u3")
    gate.open()
    await_position(page, "4453")

    page.click("nav [data-mode=play]")
    gate = Gate(page, "move")
    page.keyboard.type("17")
    expect(page.locator("#status")).to_have_text("Yellow is thinking… Then you play 7.")
    gate.open()
    await_discs(page, 4)
    assert position_of(page)[::2] == "17"


def test_the_click_that_ends_an_edit_counts(tab):
    page = tab("ucg", width=375)
    for place, field, card, route in [
        ("ucg", "#ucg [name=evaluations]", "#ucg", "ucg"),
        ("tutorial", "#mcts [name=iterations]", "#mcts", "mcts"),
        ("tutorial", "#position input", "#alphabeta", "position"),
    ]:
        visit(page, place)
        await_lessons(page)
        gate = Gate(page, route)
        page.fill(field, "12")
        page.click(f"{card} [name=step]")
        gate.open()
        await_address(page, "=12&.*frame=1$")


def test_keys_go_to_the_game_after_a_list_or_slider_unless_tab_led_there(tab):
    page = tab(SOKOBAN)
    await_tick(page, 0)
    page.click("#arcade [name=speed]")
    speed = page.input_value("#arcade [name=speed]")
    page.keyboard.press("ArrowRight")
    page.focus("[name=level]")
    page.keyboard.press("ArrowRight")
    await_tick(page, 2)
    assert page.input_value("#arcade [name=speed]") == speed and "level=1" in page.url
    page.focus("[name=game]")
    for key in ("Tab", "ArrowDown", "Enter", "ArrowRight"):
        page.keyboard.press(key)
    await_address(page, "level=2.*actions=R$")

    page.click("nav [data-mode=tutorial]")
    await_lessons(page)
    page.click("#mcts [name=frame]")
    page.keyboard.press("4")
    await_position(page, "4")


def test_a_failed_move_says_so_and_leaves_nothing_behind(tab):
    page = tab("play")
    gate = Gate(page, "move")
    page.keyboard.type("45")
    expect(page.locator("#status")).to_contain_text("thinking")
    gate.fail()
    expect(page.locator("#status")).to_have_text("Yellow could not move")
    expect(page.locator("#game .error")).to_contain_text("does not answer")
    page.keyboard.press("6")
    gate.open()
    page.get_by_role("button", name="Retry").click()
    expect(page.locator("#status")).to_have_text("Your move, as Red")
    page.click("#hint")
    await_address(page, "search=hint")
    assert len(position_of(page)) == 2 and not page.inner_text("#game .error")


def test_moves_pressed_while_the_studio_is_away_are_never_played(tab):
    page = tab(SOKOBAN)
    await_tick(page, 0)
    gate = Gate(page, "frame")
    page.keyboard.type("ddd")
    gate.fail()
    expect(page.get_by_role("button", name="Retry")).to_be_visible()
    gate.open()
    page.keyboard.press(".")
    await_address(page, "actions=N$")
    expect(page.locator("#screen .error")).to_be_hidden()


def test_a_screen_that_fails_to_load_can_be_retried(tab):
    page = tab("tutorial")
    await_lessons(page)
    retry = page.get_by_role("button", name="Retry")
    for place, route, result in [
        ("play", "agents", "#board [aria-disabled=false]"),
        ("tutorial/4", "position", "#mcts .node"),
        ("tutorial/5", "alphabeta", "#alphabeta .node"),
        ("ucg?evaluations=5", "ucg", "#ucg .node"),
        ("video", "games", "#screen img[src]"),
        (SOKOBAN, "frame", "#screen img[src]"),
    ]:
        (gate := Gate(page, route)).fail()
        visit(page, place)
        expect(retry).to_be_visible()
        assert "Loading" not in page.inner_text("main") and not page.locator(result).count()
        gate.open()
        retry.click()
        expect(page.locator(result).first).to_be_visible()
        expect(retry).to_be_hidden()


def test_no_figures_stay_under_a_finished_game(tab):
    page = tab("play")
    for place in ("play?search=hint", "tutorial?mcts.frame=999"):
        visit(page, f"{place}&position=121212")
        expect(page.locator("#columns .visits").first).to_be_visible()
        page.keyboard.press("1")
        expect(page.locator("#status")).to_contain_text("Red wins")
        assert not page.locator("#columns .visits, .node").count()
        assert not page.inner_text("#columns-caption")


def test_a_compile_is_announced_while_it_holds_up_a_request(tab):
    page = tab("tutorial")
    page.route("**/api/compiling", lambda request: request.fulfill(json={"is_compiling": True}))
    gate = Gate(page, "ucg")
    page.click("nav [data-mode=ucg]")
    expect(page.locator("#compiling")).to_contain_text("only the first time")
    gate.open()
    expect(page.locator("#compiling")).to_be_empty()


def test_a_held_pad_wins_a_collections_level_and_the_next_follows(tab):
    page = tab(SOKOBAN, width=375)
    await_tick(page, 0)
    assert page.locator("[name=level] option").all_inner_texts() == ["1: <b>Hall</b>", "2"]
    expect(page.locator("#figures")).to_contain_text("time limit 2,001")
    box = page.locator(".pad [value=R]").bounding_box()
    finger = {"x": box["x"] + 9, "y": box["y"] + 9}
    touch = page.context.new_cdp_session(page)
    touch.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": [finger]})
    expect(page.locator("#ending")).to_contain_text("Won. Every crate is on a pad.")
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    page.get_by_role("button", name="Next level").click()
    await_tick(page, 0)
    page.keyboard.press("d")
    expect(page.locator("#ending")).to_contain_text("That was the last level")
    await_address(page, "level=2&actions=R$")


def test_a_real_time_game_is_paused_from_the_pad_with_the_board_in_view(tab):
    page = tab("video?game=missilecommand&speed=6", width=375)
    page.set_viewport_size({"width": 375, "height": 560})
    await_tick(page, 0)
    page.click("#arcade [name=restart]")
    for part in ("#screen img", ".pad [value=D]", ".pad [name=pause]"):
        expect(page.locator(part)).to_be_in_viewport(ratio=0.99)
    page.hover(".pad [value=L]")
    page.mouse.down()
    await_address(page, "actions=LN*LL")
    page.mouse.up()
    await_address(page, "LN+$")
    page.get_by_role("button", name="Pause").click()
    expect(page.locator("#doing")).to_have_text("Paused")
    page.get_by_role("button", name="Resume").click()
    expect(page.locator("#doing")).to_have_text("Playing")


def test_another_agent_takes_over_at_once(tab):
    page = tab("video?game=zelda&agent=random&speed=2")
    page.get_by_role("button", name="Watch").click()
    expect(page.locator("#doing")).to_have_text("Watching")
    with page.expect_request(lambda r: r.url.endswith("watch") and "best" in r.post_data) as asked:
        page.locator("#arcade [name=agent]").select_option("best")
    assert len(asked.value.post_data_json["actions"]) < 10


def test_a_reload_keeps_a_move_that_the_server_has_not_answered(tab):
    page = tab(SOKOBAN)
    expect(page.locator("#doing")).to_have_text("Your move")
    gate = Gate(page, "frame")
    page.keyboard.press("ArrowRight")
    gate.answer = lambda request: request.continue_()
    page.reload()
    expect(page.locator("#figures")).to_contain_text("tick 1 ")


def test_a_typed_seed_and_the_opponent_outlast_the_tutorial_a_reload_and_a_new_game(tab):
    page = tab("play?agent=best")
    expect(page.locator("#status")).to_contain_text("Your move")
    (seed := page.locator("#opponent [name=seed]")).fill("77")
    seed.press("Enter")
    page.get_by_role("link", name="Study in the Tutorial").click()
    page.wait_for_function("() => document.querySelector('#play-on').href.includes('seed=77')")
    page.get_by_role("link", name="Play from here").click()
    page.reload()
    expect(page.locator("#status")).to_contain_text("Your move")
    page.get_by_role("button", name="New game").click()
    expect(seed).to_have_value("77")
    expect(page.locator("#opponent [name=agent]")).to_have_value("best")
