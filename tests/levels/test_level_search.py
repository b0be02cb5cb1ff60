"""The encoding of levels, their planner, and a designer's starts and templates."""

import json
import random
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from places import STORED
from video_games import game_text, load

import pcg
from pcg._games.vgdl.vocabulary import ACTIONS
from pcg._levels.judge import FINAL
from pcg._levels.replays import Replayer
from pcg._levels.template import read_template
from pcg._search.adapters.domain import domain_from
from pcg._search.results.gallery import shown_elite

TEMPLATE = "wwwwwwwwww\nwA??w????w\nw???w????w\nw????????w\nw??????.dw\nwwwwwwwwww\n"
MINE = "wwwwwwwwww\nwA..w...kw\nw.w.w.ww.w\nw.w...s..w\nw.wwww.w.w\nw.....dw.w\nwwwwwwwwww\n"


@pytest.fixture(scope="module")
def zelda():
    return domain_from("levels:game=zelda")


def differences(first, second):
    return sum(a != b for a, b in zip("".join(first), "".join(second), strict=True))


def fewest_steps(rows):
    """The moves to fetch the key and reach the door, by a plain search that ignores monsters."""
    start = next((y, row.index("A"), False) for y, row in enumerate(rows) if "A" in row)
    steps, waiting = {start: 0}, [start]
    for y, x, has_key in waiting:
        if has_key and rows[y][x] == "d":
            return steps[y, x, has_key]
        for to_y, to_x in (y + 1, x), (y - 1, x), (y, x + 1), (y, x - 1):
            state = to_y, to_x, has_key or rows[to_y][to_x] == "k"
            if rows[to_y][to_x] != "w" and state not in steps:
                steps[state] = steps[y, x, has_key] + 1
                waiting.append(state)
    return 0


@given(st.integers(0, 10**6))
def test_the_planner_agrees_with_a_plain_search_and_its_win_replays(zelda, seed):
    draft, judge = zelda._draft(zelda.space.sample(seed)), zelda._judge
    assert len(judge.tester.route(draft.text, 0).win) == fewest_steps(draft.rows)
    game = load(zelda._example.rules, draft.text)
    state, win = game._begin(0), judge.verdict(draft).win
    for action in win:
        state = game._step(state, ACTIONS[action])
    assert not len(win) or (game.winner(state) == 0 and len(win) >= fewest_steps(draft.rows))


@pytest.mark.parametrize(
    ("game", "tester"), [("zelda", "quick"), ("zengarden", "patient"), ("sokoban", "wide")]
)
def test_the_cheapest_tester_that_wins_is_chosen(game, tester):
    assert domain_from(f"levels:game={game}")._judge.tester.name == tester


def test_a_win_is_straightened():
    rules = "g > Immovable", "avatar wall > stepBack;g avatar > killSprite"
    room = "wwwwwww\nwA    w\nw  w  w\nw    gw\nwwwwwww\n"
    game = load(game_text(*rules, "SpriteCounter stype=g win=True"), room)
    walk = np.array([ACTIONS.index(letter) for letter in "UDDRULURRRRLDDR"])
    assert len(Replayer(game).straightened(walk, 0)) == 6


def test_danger_is_the_levels_own(zelda):
    def danger(layout):
        tester = zelda._judge.tester
        test = tester.playtest(layout)
        return test.replayer.danger(tester.real_win(layout, test, FINAL.shortening), 0, 16)

    assert 0 == danger(MINE.replace("s", ".")) < danger(MINE)


def test_one_gene_changes_few_cells(zelda):
    rng, changes = random.Random(0), []
    for seed in range(400):
        genes = zelda.space.decode(genome := zelda.space.sample(seed))
        gene = rng.choice([n for n, size in enumerate(zelda.space.sizes) if n > 1 and size > 1])
        genes[gene] = int(genes[gene] != 1)
        changed = zelda.content(zelda.space.encode(genes))
        changes.append(differences(zelda.content(genome), changed))
    assert np.mean(np.array(changes) > 0) > 0.8 and np.percentile(changes, 90) <= 2


@pytest.mark.parametrize("game", ["zelda", "boulderdash", "frogs", "butterflies"])
def test_a_level_is_turned_back_into_a_genome(game):
    domain = domain_from(f"levels:game={game}")
    for seed in range(20):
        if (draft := domain._draft(domain.space.sample(seed))).soundness == 1:
            assert domain.content(domain.genome_of(draft.text)) == draft.rows
    assert domain.text(domain.genome_of(domain._example.layout)) + "\n" == domain._example.layout


def test_a_level_that_the_domain_cannot_make_is_refused(zelda):
    layout = zelda._example.layout
    for content, message in [(MINE, "10 by 7"), (layout.replace("s", "k"), "counts"), (7, "rows")]:
        with pytest.raises(pcg.InputError, match=message):
            zelda.genome_of(content)


def test_a_run_saved_with_the_first_encoding_still_shows_its_levels():
    domain, [best] = shown_elite(pcg.load_run(STORED / "levels-1.run"), 1)
    assert domain.text(best.genome) + "\n" == (STORED / "levels-1.txt").read_text()


@pytest.mark.parametrize("encoding", ["items", "cells"])
def test_a_templates_cells_stay_and_its_items_count(tmp_path, encoding):
    (path := tmp_path / "t.txt").write_text(TEMPLATE)
    domain = domain_from(f"levels:game=zelda,template={path},encoding={encoding}")
    for seed in range(30):
        text = (draft := domain._draft(domain.space.sample(seed))).text
        assert all(locked in ("?", mark) for locked, mark in zip(TEMPLATE, text, strict=True))
        assert draft.soundness < 1 or [text.count(mark) for mark in "Adk"] == [1, 1, 1]


@pytest.mark.parametrize(
    ("text", "words", "message"),
    [
        (TEMPLATE.replace("?", "."), [], "no free cell"),
        (TEMPLATE.replace("d", "Z"), [], "line 5: 'Z'"),
        (TEMPLATE.replace("dw", "d"), [], "line 5: this row has 9"),
        (TEMPLATE.replace("d", "A"), [], "more than one avatar"),
        ("\n", [], "is empty"),
        (TEMPLATE, ["--width", 12], "sets the level's size"),
        (TEMPLATE, ["--sprite", "door=0"], "has 1 of 'd'"),
        (TEMPLATE, ["--start", 0], "those wanted are 10 by 6"),
        (TEMPLATE, ["--start", 0, "--level", 1], "A start sets the example"),
    ],
)
def test_a_faulty_template_or_start_is_named(cli, text, words, message):
    Path("t.txt").write_text(text)
    result = cli("levels", "zelda", "--template", "t.txt", *words)
    assert result.exit_code == 2 and message in result.stderr


@given(st.text("w?.Ad \t\r\n\0é", max_size=40))
def test_any_text_is_a_template_or_is_refused(zelda, tmp_path_factory, text):
    (path := tmp_path_factory.getbasetemp() / "fuzz.txt").write_text(text, "utf-8")
    try:
        assert read_template(path, zelda._builder.roles).ndim == 2
    except pcg.InputError as error:
        assert "fuzz.txt" in str(error)


@pytest.mark.slow
def test_a_pack_from_a_start_is_like_it_and_not_it(cli):
    Path("mine.txt").write_text(MINE)
    words = "--start", "mine.txt", "--count", 2, "--budget", 600, "--seed", 1, "--jobs", 1
    assert cli("levels", "zelda", *words, "-o", "pack").exit_code == 0
    for entry in json.loads(Path("pack/levels.json").read_text())["levels"]:
        assert 0 < differences(Path("pack", entry["file"]).read_text(), MINE) <= 16


@pytest.mark.slow
def test_the_default_searcher_beats_random_sampling(tmp_path):
    def qualities(**options):
        usual = {"count": 1, "length": 50, "budget": 4000, "seed": 1, "jobs": 1}
        return [e["quality"] for e in pcg.levels("zelda", tmp_path, **usual, **options).levels]

    assert min(qualities()) > max(qualities(searcher="mc"))
