import json
import re
import signal
import subprocess
import sys
import threading
from pathlib import Path

import plugins
import pytest
from manual import examples
from samples import plugin

import pcg


def test_a_spec_a_class_an_object_and_numba_all_give_the_same_run():
    domains = plugin("Stripes"), plugins.Stripes, plugins.Stripes(24), plugin("FastStripes")
    first, *others = (list(pcg.search(d, "ucg", budget=300, seed=1).population) for d in domains)
    assert others == [first] * 3


def test_options_take_the_types_of_their_defaults():
    run = pcg.search(plugin("Stripes:LENGTH=9, loud=yes"), plugin("Walker:flips=0"), budget=20)
    assert [len(member.genome) for member in run.population] == [9]


@pytest.mark.parametrize("fault", ["raise", *plugins.BAD_SCORES])
def test_a_bad_fitness_shows_its_genome_and_keeps_the_run(fault, tmp_path):
    domain = plugins.Faulty(fault)
    with pytest.raises(pcg.SearchError) as failure:
        pcg.search(domain, "ucg", budget=500, seed=1, output=tmp_path / "r")
    deed = "raised KeyError: 'missing tile' (plugins.py, line" if fault == "raise" else "returned "
    assert deed in str(failure.value) and f"genome {domain.culprit}," in str(failure.value)
    kept = pcg.load_run(tmp_path / "r")
    assert (kept.ending, kept.evaluations, domain.calls) == ("failed", 50, 50)
    assert list(kept.population) == list(failure.value.run.population)
    assert len(kept.population) == 49


def test_a_numba_fitness_that_raises_is_treated_the_same():
    with pytest.raises(pcg.SearchError, match=r"ValueError: six ones.* genome 111111") as failure:
        pcg.search(plugin("FastFaulty"), "mc", budget=5000, seed=1)
    assert len(failure.value.run.population) == failure.value.run.evaluations - 1 > 0
    assert pcg.search(plugin("FastOneNumber"), "mc", budget=5).population[0][1:3] == (1, 0.5)


@pytest.mark.parametrize(("fault", "ending"), [("nan", "failed"), ("ctrl-c", "interrupted")])
def test_the_command_keeps_an_unfinished_run_even_if_not_asked_to(cli, fault, ending):
    Path("unfinished-1.run").write_text("an earlier one")
    result = cli("search", plugin(f"Faulty:fault={fault}"), "--budget", 100_000, "--json")
    assert result.exit_code == 1 and "unfinished-2.run" in result.stderr
    kept = pcg.load_run("unfinished-2.run")
    assert kept.summary() == json.loads(result.stdout)
    # Ctrl-C waits for the end of a stride, which the clock lets grow up to eightfold. That usually
    # comes at 73 evaluations, but at 360 if an early stride stalls for 10 ms, and never past 400.
    assert kept.ending == ending and 49 <= len(kept.population) < 400


@pytest.mark.parametrize("command", ["search", "compare --searchers mc --runs 2 --jobs 2"])
@pytest.mark.slow_unless("^search$")
def test_what_a_plugin_prints_stays_out_of_the_json(command, tmp_path):
    words = [*command.split(), plugin("Chatty"), "--budget", "3", "--json"]
    launch = [sys.executable, "-c", "from pcg.cli import main; main()"]
    done = subprocess.run(
        [*launch, *words], cwd=tmp_path, capture_output=True, text=True, check=True
    )
    assert json.loads(done.stdout)["budget"] == 3 and "thinking" in done.stderr


def test_a_second_ctrl_c_breaks_into_the_fitness_and_still_keeps_the_run():
    class Stuck(plugins.Stripes):
        def evaluate(self, genome):
            if genome[:4].all():
                signal.raise_signal(signal.SIGINT)
                signal.raise_signal(signal.SIGINT)
                raise AssertionError("the second was not heard")
            return super().evaluate(genome)

    with pytest.raises(pcg.Interrupted) as stop:
        pcg.search(Stuck, "mc", budget=1000, seed=1)
    assert len(stop.value.run.population) == stop.value.run.evaluations - 1
    assert signal.getsignal(signal.SIGINT) is signal.default_int_handler


def test_a_searcher_that_goes_wrong_is_named_in_a_search_and_a_booklet(tmp_path):
    with pytest.raises(pcg.SearchError, match=r"searcher raised RuntimeError: no memory"):
        pcg.search("biominoes", plugin("Forgetful"), budget=1)
    with pytest.raises(pcg.PcgError, match=r"(?s)searcher returned .* zeros and ones"):
        pcg.booklet(tmp_path / "b.pdf", count=2, searcher=plugin("Short"))


@pytest.mark.parametrize("searcher", ["ga", "uct", plugin("Walker")])
@pytest.mark.slow_unless("Walker")
def test_any_searcher_makes_a_booklet(tmp_path, searcher):
    assert (
        len(pcg.booklet(tmp_path / "b.pdf", count=4, searcher=searcher, budget=400, seed=1).puzzles)
        == 4
    )


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("class Other: pass", "has no 'Mine'. It defines: Other"),
        ("class Mine(:", "SyntaxError"),
        ("\nimport no_such_thing", r"ModuleNotFoundError.*mine.py, line 2"),
        ("raise SystemExit", "cannot be loaded"),
        ("class Mine:\n  space = 32", "is not a domain"),
        ("class Mine:\n  def __init__(self, size): pass", "missing 1 required"),
        ("import pcg\nclass Mine:\n  space = pcg.Space(32)", "Space.of_bits"),
    ],
)
def test_a_plugin_that_cannot_load_gets_its_cause(tmp_path, source, cause):
    (tmp_path / "mine.py").write_text(source)
    with pytest.raises(pcg.InputError, match=cause):
        pcg.search(f"{tmp_path}/mine.py::Mine", budget=5)


def test_a_plugin_is_found_by_its_entry_point(cli, tmp_path, monkeypatch):
    (tmp_path / "theirs-1.dist-info").mkdir()
    (tmp_path / "theirs-1.dist-info/METADATA").write_text("Name: theirs\nVersion: 1\n")
    (tmp_path / "theirs-1.dist-info/entry_points.txt").write_text(
        "[pcg.domains]\nstripes = plugins:Stripes\nbroken = gone:Gone\n"
        "[pcg.searchers]\nwalker = plugins:Walker\n"
    )
    monkeypatch.syspath_prepend(tmp_path)
    assert re.search(r"(?s)walker:.*flips=1.*cannot be loaded.*length=24", cli("list").stdout)
    assert (
        pcg.search("stripes:length=8", "walker", budget=200, seed=1).population.fitness.max() > 0.8
    )


@pytest.mark.parametrize("name", ["Stripes", "FastStripes", "Sums", "Walker"])
@pytest.mark.slow_unless("Walker")
def test_check_passes_a_sound_plugin(cli, name):
    result = cli("check", plugin(name), "--json")
    assert result.exit_code == 0 and json.loads(result.stdout)["passed"]


@pytest.mark.parametrize(
    ("name", "check"),
    [
        ("Faulty", "always scores the same"),
        ("Noisy", "always scores the same"),
        ("Scribble", "draw"),
        ("Homesick", "in workers"),
        ("Unseeded", "a seed repeats"),
        ("Short", "budget of 1"),
        ("Forgetful", "budget of 1"),
    ],
)
def test_check_names_what_a_plugin_gets_wrong(cli, name, check):
    result = cli("check", plugin(name))
    assert result.exit_code == 1 and re.search(f"FAILED.*{check}", result.stdout)


@pytest.mark.slow
def test_the_examples_in_the_docs_keep_the_contract(tmp_path):
    source = "\n".join(examples("search.md", "Plugins"))
    (tmp_path / "examples.py").write_text(source)
    names = re.findall(r"(?m)^class (\w+)", source)
    assert names
    for name in names:
        assert not pcg.check(f"{tmp_path}/examples.py::{name}")[-1].problem


@pytest.mark.parametrize("searcher", ["mc", "map-elites"])
def test_rounding_past_0_or_1_is_forgiven(searcher, caplog):
    run = pcg.search(plugin("Rounded"), searcher, budget=200, seed=1)
    assert run.population.best(1)[0].quality == 1 and run.summary()["coverage"] > 0
    assert "repeat" not in caplog.text


def test_a_noisy_fitness_is_reported_and_a_steady_one_sees_only_its_budget(caplog):
    steady = plugins.Faulty()
    pcg.search(steady, budget=40, seed=1)
    assert steady.calls == 40 and "repeat" not in caplog.text
    noisy = plugins.Noisy()
    noisy.lock = threading.Lock()  # so that it cannot be copied
    pcg.search(noisy, budget=40, seed=1)
    assert "The fitness of Noisy does not repeat" in caplog.text


def test_a_plugin_in_a_folder_named_like_the_package_keeps_its_line():
    file = f"{Path(pcg.__file__).parent}_mine/d.py"
    exec(compile("def make():\n    1 / 0", file, "exec"), names := {})
    with pytest.raises(pcg.InputError, match=r"d\.py, line 2"):
        pcg.search(names["make"], budget=1)
