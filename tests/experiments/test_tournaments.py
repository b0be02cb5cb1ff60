"""Tournaments, and the evolution of formulas."""

import csv
import json
import random
import shlex
import shutil
import signal
import sys
from pathlib import Path

import numpy as np
import pytest
from distributed import LocalCluster
from places import STORED
from video_games import game_text

import pcg
from pcg._base.statistics import score_test
from pcg._experiments.playing import episodes
from pcg._experiments.playing import evolve as _evolve  # noqa: F401  (before a test patches its imports)
from pcg._experiments.playing.formula_fitness import episode_seeds, squashed, unsquashed
from pcg._games.vgdl.files import built_in_games
from pcg._games.vgdl.level_text import level_text_of


def test_a_tournament_reports_resumes_and_grows(cli, monkeypatch):
    words = "tournament", "solarfox", "zengarden", "--agents", "random", "--agent", "best:ticks=200"
    words += "--levels", "0,2", "--jobs", 1, "-o", "out", "--json"
    first = json.loads(cli(*words, "--episodes", 2, "--seed", 1).stdout)
    with Path("out/episodes.csv").open() as file:
        rows = list(csv.DictReader(file))
    assert len(rows) == 16 and len({row["seed"] for row in rows}) == 8
    wins = [int(row["won"]) for row in rows if row["agent"] != "random"]
    assert (
        first["agents"]["best:ticks=200"]["win_rate"] == np.mean(wins) == -first["tests"][0]["gap"]
    )
    assert "best:ticks=200" in Path("out/report.html").read_text("utf-8")

    journal, played, play = Path("out/journal.jsonl"), [], episodes.play_episodes
    journal.write_bytes(journal.read_bytes()[:-9])  # killed in the middle of a line
    monkeypatch.setattr(episodes, "play_episodes", lambda *given: played.append(1) or play(*given))
    assert json.loads(cli(*words, "--episodes", 2).stdout) == first and len(played) == 1
    assert cli(*words, "--episodes", 3).exit_code == 0 and len(played) == 9
    assert "has seed 1" in cli(*words, "--seed", 2).stderr
    assert "not from pcg evolve" in cli("evolve", "zelda", "-o", "out").stderr


@pytest.mark.slow
def test_workers_and_a_cluster_give_the_same_episodes():
    def rows(**where):
        return pcg.tournament("solarfox", ["mcts:ticks=50"], episodes=2, seed=1, **where).rows

    with LocalCluster(
        n_workers=1, threads_per_worker=1, host="127.0.0.1", dashboard_address="127.0.0.1:0"
    ) as cluster:
        assert rows(jobs=1) == rows(jobs=2) == rows(scheduler=cluster.scheduler_address)


def test_a_stored_journal_is_still_used(tmp_path, monkeypatch):
    stored = STORED
    (tmp_path / "journal.jsonl").write_bytes((stored / "journal.jsonl").read_bytes())
    (tmp_path / "g.txt").write_text(game_text(endings="Timeout limit=3 win=True"))
    (tmp_path / "g_lvl0.txt").write_text("A")
    monkeypatch.delattr(episodes, "play_episodes")
    [row] = pcg.tournament(tmp_path, ["random"], episodes=1, jobs=1, output=tmp_path).rows
    assert (row.won, row.ticks) == (True, 4)


@pytest.mark.slow
def test_evolve_resumes_and_its_test_is_of_the_formula_that_it_prints(cli, monkeypatch):
    words = "evolve", "solarfox", "--population", 8, "--generations", 3, "--episodes", 2
    words += "--test-episodes", 12, "--iterations", 10, "--seed", 1, "--jobs", 1
    play, calls = episodes.play_episodes, []

    def interrupted(*given):
        if len(calls) == 20:
            raise KeyboardInterrupt
        return calls.append(1) or play(*given)

    with monkeypatch.context() as patch:
        patch.setattr(episodes, "play_episodes", interrupted)
        assert cli(*words).exit_code == 1
    assert len(Path("evolve-solarfox-1/journal.jsonl").read_text().splitlines()) == 21
    command = shlex.split(cli(*words).stdout.splitlines()[-1])
    assert cli(*command[1:]).exit_code == 0 and Path("evolve-solarfox-1/progress.png").exists()
    result = json.loads(Path("evolve-solarfox-1/summary.json").read_text())
    assert result == json.loads(cli(*words, "-o", "again", "--json").stdout)
    bests = [generation["best"] for generation in result["generations"]]
    assert len(bests) == 3 and bests == sorted(bests)
    seeds, stage = (
        episode_seeds(1, "test", 12),
        level_text_of(built_in_games()["solarfox"], 0),
    )
    assert not set(seeds) & {*episode_seeds(1, "search", 2), *episode_seeds(1, "final", 3)}
    ours, theirs = (
        [o.score for o in play(stage, a, seeds)] for a in (command[-1], "mcts:iterations=10")
    )
    assert result["evolved"]["score_mean"] == np.mean(ours)
    assert result["p_scores"] == score_test(ours, theirs)


@pytest.mark.slow
def test_any_searcher_searches_formulas_and_reports_raw_fitness():
    run = pcg.search("formulas:game=solarfox,episodes=2,iterations=10", "mc", budget=8, seed=1)
    formula = run._live_domain.text(run.population.best(1)[0].genome)
    stage = level_text_of(built_in_games()["solarfox"], 0)
    outcomes = episodes.play_episodes(
        stage, f"mcts:iterations=10,formula={formula}", episode_seeds(0, "search", 2)
    )
    raw = np.mean([1000 * outcome.won + outcome.score for outcome in outcomes])
    assert run.summary()["raw_elite"]["max"] == pytest.approx(raw)
    raws = [-1e6, -3.5, 0, 0.01, 1007.25, 1e6]
    assert [unsquashed(squashed(raw)) for raw in raws] == pytest.approx(raws)
    assert 0 < squashed(raws[0]) < squashed(raws[1]) < squashed(raws[-1]) < 1


@pytest.fixture
def tiny(cli, monkeypatch):
    """A game that is won in a few ticks, and a list that grows with each episode played."""
    Path("g.txt").write_text(game_text(endings="Timeout limit=3 win=True"))
    for number in range(3):
        Path(f"g_lvl{number}.txt").write_text("A" + "." * number)
    played, play = [], episodes.play_episodes
    monkeypatch.setattr(episodes, "play_episodes", lambda *given: played.append(1) or play(*given))
    monkeypatch.setattr("pcg._experiments.reports.plots.win_rates", lambda agents: b"")
    return played


def tiny_tournament(agents="random", **options):
    options = {"levels": [0], "episodes": 3, "jobs": 1, "output": "out"} | options
    return pcg.tournament("g.txt", agents, **options)


def test_lists_given_twice_add_up_and_too_few_episodes_are_said_to_be_so(cli, tiny, caplog):
    words = "tournament g.txt --agents random --agents mcts --levels 0 --level 2 --episodes 1"
    printed = cli(*words.split(), "--jobs", 1, "-o", "out").stdout
    page = Path("out/report.html").read_text("utf-8")
    assert len(tiny) == 4 and printed.startswith("random and mcts tie for the most wins")
    assert all("at least 6 episodes" in text for text in (printed, page, caplog.text))
    assert "too close to call" not in page


def test_an_early_journal_grows_with_a_note(tiny):
    Path("out").mkdir()
    shutil.copy(STORED / "journal.jsonl", "out")
    [caveat] = tiny_tournament(resume=True).summary()["caveats"]
    assert "old episodes of random" in caveat and len(tiny) == 2


def test_an_agent_whose_helper_was_edited_plays_again(tiny):
    Path("a.py").write_text("import side\nclass A:\n def choose(*_): return side.MOVE")
    for move in "NLL":
        Path("side.py").write_text(f"MOVE = {move!r}")
        tiny_tournament("a.py::A")
        assert move == sys.modules["side"].MOVE
    assert len(tiny) == 9


@pytest.mark.slow
def test_no_damage_to_a_journal_changes_a_result(tiny):
    rng, journal, rows = random.Random(1), Path("out/journal.jsonl"), tiny_tournament(seed=1).rows
    whole = journal.read_bytes()
    for _ in range(60):
        place = rng.choice([*range(whole.index(b"seed")), *range(whole.index(b"}"), len(whole))])
        damage = rng.choice([b"0", b"\0\0", b"\xff", b"", b"\n"])
        journal.write_bytes(whole[:place] + damage + whole[place + 1 :])
        assert tiny_tournament(seed=1).rows == rows
    played = len(tiny)
    for encoding in ("utf-16", "utf-8-sig"):
        journal.write_text(whole.decode(), encoding)
        assert tiny_tournament(episodes=4).rows[:3] == tiny_tournament(episodes=4).rows[:3] == rows
    assert len(tiny) == played + 2


def test_a_built_in_game_whose_name_is_taken_is_not_named_by_its_path(tiny):
    Path("pack").mkdir()
    shutil.copy("g.txt", "pack/sokoban.txt")
    shutil.copy("g_lvl0.txt", "pack/sokoban_lvl0.txt")
    path, options = built_in_games()["sokoban"], {"levels": [0], "episodes": 1, "jobs": 1}
    rows = pcg.tournament(["pack", "sokoban"], "random", **options).rows
    assert [row.game for row in rows] == ["sokoban", "sokoban (built-in)"]

    seed = random.Random(f"1 {path} 0 0").getrandbits(40)  # as an early journal has it
    task = episodes.EpisodeTask(level_text_of(path, 0), "random", seed)
    line = json.dumps([episodes._key_of(task, "2e38e77b22c314a4"), True, 77, 5])
    Path("pack/journal.jsonl").write_text(
        f'{{"format": 1, "kind": "tournament", "seed": 1}}\n{line}'
    )
    resumed = pcg.tournament(["pack", "sokoban"], "random", output="pack", resume=True, **options)
    assert resumed.rows[1].score == 77


@pytest.mark.slow
def test_ctrl_c_ends_a_generation_at_once_and_keeps_its_episodes(tiny, monkeypatch, caplog):
    play = episodes.play_episodes

    def interrupted(*given):
        if len(tiny) == 10:
            signal.raise_signal(signal.SIGINT)
        return play(*given)

    monkeypatch.setattr(episodes, "play_episodes", interrupted)
    with pytest.raises(KeyboardInterrupt):
        pcg.evolve("g.txt", population=20, episodes=3, test_episodes=3, jobs=1, output="out")
    assert len(Path("out/journal.jsonl").read_text().splitlines()) == 11
    assert "add --resume" in caplog.text and "at least 4 test episodes" in caplog.text


@pytest.mark.slow
def test_evolving_for_another_game_keeps_the_first_result(tmp_path):
    sizes = {"population": 2, "generations": 1, "episodes": 1, "test_episodes": 2, "iterations": 2}
    for game in ("solarfox", "solarfox", "frogs"):
        pcg.evolve(game, **sizes, seed=1, jobs=1, output=tmp_path)
    [kept] = tmp_path.glob("kept-*/summary.json")
    assert json.loads(kept.read_text())["game"] == "solarfox"
