"""Records what a release promises: its interface, its JSON, and a sample of each stored format.

Run it with the release installed, and commit the folder that it writes:

    python tests/release/record.py tests/release/NAME
"""

import dataclasses
import inspect
import json
import shutil
import sys
import tempfile
from contextlib import chdir
from pathlib import Path

import click
from click.testing import CliRunner

import pcg
from pcg.cli import main

SMALL_DOMAIN = "pentominoes:board=3x20,hints=2,encoding=tiling"

# A command may read the stored samples, which earlier commands wrote.
COMMANDS = {
    "booklet": "booklet --count 8 --board 5x6,6x10 --nudges --author Me --seed 1 -o book.pdf",
    "layout": "layout book.json --paper a5 -o small.pdf",
    "solve": "solve P1-6X10-B6VCRR86E",
    "render": "render book.json -o sheet.svg",
    "search": "search biominoes --budget 300 --seed 1 -o creatures.run",
    "search-batches": "search biominoes --searcher ucg --budget 99 --batch 8 --jobs 1 --seed 1",
    "census": "census --board 3x20 --hints 2 -o small.census",
    "compare": f"compare {SMALL_DOMAIN} --searchers mc,ucg --budget 40 --runs 2 --seed 1 --jobs 1"
    " --census small.census -o comparison",
    "compare-all": "compare biominoes --budget 3000 --runs 2 --seed 1 --jobs 1",
    "paper": "paper --scale 0.001 --seed 1 --jobs 1 -o paper",
    "check": "check mc",
    "list": "list",
    "move": "move connect4 --agent mcts:iterations=200 --position 4453 --seed 1",
    "play": "play connect4 --agent mcts:iterations=20 --episodes 4 --seed 1",
    "play-video": "play zelda --agent best:ticks=100 --episodes 2 --seed 1",
    "replay": "replay zelda --level 1 --actions RRDDSNNLU --seed 7",
    "tournament": "tournament zelda --agents random --agent best:ticks=100 --levels 0 --episodes 2"
    " --seed 1 --jobs 1 -o tournament",
    "evolve": "evolve missilecommand --population 4 --generations 2 --episodes 1 --test-episodes 2"
    " --iterations 5 --seed 1 --jobs 1 -o evolution",
    "search-formulas": "search formulas:episodes=1,iterations=5 --budget 4 --jobs 1 --seed 1",
    "levels": "levels zelda --count 2 --budget 6 --seed 1 --jobs 1 -o pack",
}
SAMPLES = (
    "book.json",
    "creatures.run",
    "small.census",
    "phrases.txt",
    "comparison/experiment.json",
    "comparison/runs/*.json",
    "tournament/journal.jsonl",
    "evolution/journal.jsonl",
    "pack/levels.json",
    "pack/*.txt",
    "pack/*_lvl*.png",
)


def json_of(name):
    """What one of COMMANDS prints with --json, in the current folder."""
    result = CliRunner().invoke(main, [*COMMANDS[name].split(), "--json"], catch_exceptions=False)
    assert result.exit_code == 0, result.stderr
    return json.loads(result.stdout)


def interface():
    """Every public name with its arguments or members, and every command with its flags."""
    return {
        "python": {name: _public(getattr(pcg, name)) for name in pcg.__all__},
        "commands": {name: _flags(command) for name, command in main.commands.items()},
    }


def _public(value):
    if not inspect.isclass(value):
        return _arguments(value)
    ours = [base for base in value.__mro__ if base.__module__.startswith("pcg")]
    names = {name for base in ours for name in [*vars(base), *inspect.get_annotations(base)]}
    members = {
        name: _arguments(member) if inspect.isroutine(member := getattr(value, name, 0)) else {}
        for name in sorted(names)
        if not name.startswith("_") or name in ("__init__", "__len__", "__iter__", "__getitem__")
    }
    fields = [f.name for f in dataclasses.fields(value)] if dataclasses.is_dataclass(value) else []
    order = [name for name in getattr(value, "_fields", fields) if not name.startswith("_")]
    return {
        "bases": {base.__name__: {} for base in value.__mro__[1:]},
        "members": members,
        "tuple": order if issubclass(value, tuple) else None,
    }


def _arguments(function):
    arguments = {}
    for place, argument in enumerate(inspect.signature(function).parameters.values()):
        if not argument.name.startswith("_"):
            is_placed = argument.kind <= argument.POSITIONAL_OR_KEYWORD
            has_default = argument.default is not argument.empty
            is_required = not has_default and argument.kind != argument.VAR_KEYWORD
            arguments[argument.name] = {
                **({"place": place} if is_placed else {}),
                **({"default": repr(argument.default)} if has_default else {}),
                **({"required": True} if is_required else {}),
            }
    return arguments


def _flags(command):
    flags = {}
    for option in command.params:
        facts = option.to_info_dict()
        is_argument = isinstance(option, click.Argument)
        for flag in [*option.opts, *option.secondary_opts]:
            flags[f"argument {len(flags)}" if is_argument else flag] = {
                "type": facts["type"]["param_type"],
                "nargs": option.nargs,
                **({"multiple": True} if option.multiple else {}),
                **({"required": True} if option.required else {}),
                **({} if facts["default"] is None else {"default": facts["default"]}),
            }
    return flags


def record(folder):
    with tempfile.TemporaryDirectory() as scratch, chdir(scratch):
        printed = {name: json_of(name) for name in COMMANDS}
        CliRunner().invoke(main, ["phrases", "-o", "phrases.txt"])
        for path in (path for pattern in SAMPLES for path in Path().glob(pattern)):
            (folder / "files" / path).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(path, folder / "files" / path)
    for name, document in (("interface", interface()), ("printed", printed)):
        lines = [f"{json.dumps(key)}: {json.dumps(value)}" for key, value in document.items()]
        (folder / f"{name}.json").write_text("{\n" + ",\n".join(lines) + "\n}\n", "utf-8")


if __name__ == "__main__":
    record(Path(sys.argv[1]).absolute())
