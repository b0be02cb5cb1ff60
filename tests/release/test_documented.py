"""A program that follows the latest release's user docs keeps working."""

import ast
import inspect
import json
import re
import shutil
import subprocess
import sys
import tomllib
from importlib.util import find_spec
from pathlib import Path

import click
import pytest
from pages import PAGES, PROSE, commands, why_not_run, write_inputs

import pcg
from pcg._experiments.reports.charts import Chart
from pcg.cli import main

# The most that each function is asked for, whether an example calls it or a command does. These
# functions also get a seed where the example leaves it to chance. All else runs as it is written.
CAPS = {
    "booklet": {"count": 3, "jobs": 1},
    "compare": {"budget": 100, "runs": 2, "jobs": 1},
    "evolve": {"population": 4, "generations": 2, "episodes": 1, "test_episodes": 2, "jobs": 1},
    "generate": {"count": 2, "budget": 2000},
    "levels": {"count": 2, "budget": 30, "jobs": 1},
    "play": {"episodes": 2},
    "search": {"budget": 2000},
    "tournament": {"games": ["zelda"], "levels": [0], "episodes": 1, "jobs": 1},
}
PAGE_CAPS = {
    "agents": {"search": {"budget": 2}},  # each evaluation plays whole games
    "levels": {"search": {"budget": 10}},  # likewise
    # It starts from the fourth level of its pack.
    "guides/levels-and-pictures": {"levels": {"count": 4, "budget": 30, "jobs": 1}},
}
# A recipe's sizes are in its text.
RECIPE_CAPS = {r"\d+(?= (easy|medium|hard|expert|mixed))": 2, r"(?<=\npages = )\d+": 48}
OUTPUT_FLAGS = ("-o", "--csv", "--gif", "--new", "--png")
NAMED_FILE = re.compile(r"[\w/-]+\.(?:csv|html|json|pdf|png|run|svg|xsb)\b")
RUNNABLE = [page for page, blocks in PAGES.items() if {b.language for b in blocks} != {"text"}]
COMMANDS = [
    words
    for blocks in PAGES.values()
    for block in blocks
    if block.language == "sh"
    for words in commands(block.text)
]
SIGNATURES = [block.text for block in PAGES["python"] if block.language == "text"]


def capped(function, caps):
    def call(*arguments, **options):
        for name, cap in caps.items():
            default = inspect.signature(function).parameters[name].default
            size = options.get(name, default)  # if empty, pcg would choose
            options[name] = min(size, cap) if size else cap
        if options.get("seed") is None:
            options["seed"] = 1
        return function(*arguments, **options)

    return call


def encoded_once(chart, *formats, draw=Chart.encoded, known={}):  # noqa: B006
    """A report takes ten seconds to draw, so each kind of chart is drawn for one example alone."""
    if (chart.title, formats) not in known:
        known[chart.title, formats] = draw(chart, *formats)
    return known[chart.title, formats]


def cap_recipe(path):
    text = path.read_text("utf-8")
    for size, cap in RECIPE_CAPS.items():
        text = re.sub(size, lambda found, cap=cap: str(min(int(found[0]), cap)), text)
    path.write_text(text, "utf-8")


def times_of(name):
    """When each file was written that has this name, or is in a folder of this name."""
    paths = [Path(name), *Path(name).glob("**/*")]
    return {(path, path.stat().st_mtime_ns) for path in paths if path.is_file()}


def run_command(cli, words):
    for word, manifest in PROSE["ids"].items():
        if word in words:
            words[words.index(word)] = json.loads(Path(manifest).read_bytes())["puzzles"][0]["id"]
    if words[1] == "book" and Path(words[2]).is_file():
        cap_recipe(Path(words[2]))
    before = {
        words[n + 1]: times_of(words[n + 1]) for n, w in enumerate(words) if w in OUTPUT_FLAGS
    }
    result = cli(*words[1:])
    assert result.exit_code == 0, f"{' '.join(words)}\n{result.output}"
    assert result.output, f"{' '.join(words)} said nothing"
    for name, times in before.items():
        assert times_of(name) - times, f"{' '.join(words)} did not write {name}"


def run_shell(cli, text):
    for words in commands(text):
        if not why_not_run(words):
            run_command(cli, words)
    for name in NAMED_FILE.findall(" ".join(re.findall("#.*", text))):
        assert times_of(name), f"{name}, which a comment promises, is missing"


def run_python(names, text):
    if all(find_spec(package) for mark, package in PROSE["optional"].items() if mark in text):
        exec(text, names)
        folders = re.findall(r'(?:output=|render\(\w+, )"(\w+)"', text)
        for name in [*NAMED_FILE.findall(" ".join(re.findall(r'"(\S+)"', text))), *folders]:
            assert times_of(name), f"{name} was not written"


def run_recipe(cli, name, text):
    Path(f"{name}.toml").write_text(text, "utf-8")
    run_command(cli, ["pcg", "book", f"{name}.toml"])
    assert times_of(f"{name}.pdf") and times_of(f"{name}.json")


def run_entry_points(text):
    """Lay out the package as pip would, and name its plugins in a new process."""
    groups = tomllib.loads(text)["project"]["entry-points"]
    lines = [f"[{group}]\n{n} = {to}\n" for group in groups for n, to in groups[group].items()]
    (metadata := Path("my_package-1.dist-info")).mkdir()
    (metadata / "METADATA").write_text("Name: my_package\nVersion: 1\n")
    (metadata / "entry_points.txt").write_text("".join(lines))
    Path("my_package.py").write_text("from anneal import *\nfrom rhythm import *\n")
    program = "import pcg; pcg.search('rhythm', 'annealer', budget=9, output='named.run')"
    subprocess.run([sys.executable, "-c", program], check=True)
    assert pcg.load_run("named.run").evaluations == 9


@pytest.mark.parametrize("page", RUNNABLE)
@pytest.mark.slow_unless("^(spaces|sprites|steering)$")
def test_the_examples_of_a_page_run_in_order(cli, monkeypatch, page):
    for name, caps in (CAPS | PAGE_CAPS.get(page, {})).items():
        monkeypatch.setattr(pcg, name, capped(getattr(pcg, name), caps))
    monkeypatch.setattr(Chart, "encoded", encoded_once)
    write_inputs(page)
    names = {"__name__": "__main__", "pcg": pcg}
    for number, (language, text) in enumerate(PAGES[page]):
        for mark, folder in PROSE["afresh"].items():
            if mark in text:
                shutil.rmtree(folder)
        if language == "sh":
            run_shell(cli, text)
        elif language == "python":
            run_python(names, text)
        elif language == "toml" and "entry-points" in text:
            run_entry_points(text)
        elif language == "toml":
            run_recipe(cli, f"recipe-{number}", text)
    exec(PROSE["uses"].get(page, ""), names)


def test_every_command_is_parsed_even_if_it_cannot_be_run():
    assert all(words[0] == "pcg" or why_not_run(words) for words in COMMANDS)
    for words in (words for words in COMMANDS if words[0] == "pcg"):
        context = click.Context(main)
        name, command, rest = main.resolve_command(context, words[1:])
        assert not command.make_context(name, rest, context).args


@pytest.mark.parametrize("text", SIGNATURES, ids=lambda text: text.partition("(")[0])
def test_a_function_takes_its_documented_parameters(text):
    [shown] = ast.parse(f"def {text.strip().removeprefix('pcg.')}: ...").body
    signature = inspect.signature(getattr(pcg, shown.name))
    placed = [argument.arg for argument in shown.args.args]
    named = [argument.arg for argument in shown.args.kwonlyargs]
    assert list(signature.parameters)[: len(placed)] == placed
    assert set(named) <= set(signature.parameters)
    assert not shown.args.kwarg or any(
        p.kind == p.VAR_KEYWORD for p in signature.parameters.values()
    )
    # Each raises TypeError if such a call no longer fits.
    signature.bind(*placed, **dict.fromkeys(named))
    signature.bind(**dict.fromkeys(placed + named))
    required = placed[: len(placed) - len(shown.args.defaults)]
    required += [n for n, default in zip(named, shown.args.kw_defaults, strict=True) if not default]
    signature.bind(**dict.fromkeys(required))
