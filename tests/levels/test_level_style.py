"""Levels that keep their example's terrain and locks, and Sokoban packs that begin gently."""

from pathlib import Path

import pytest
from map_checks import CRYPT, length_of, patterns_in

import pcg
from pcg._search.adapters.domain import domain_from

GAME = """BasicGame
    SpriteSet
        floor > Immovable
        water > Immovable
        stairs > Door
        gate > Immovable
        key > Resource limit=1
        bat > RandomNPC
        avatar > MovingAvatar
        wall > Immovable
    LevelMapping
        . > floor
        w > wall
        ~ > water
        E > floor stairs
        D > floor gate
        k > floor key
        c > floor bat
        A > floor avatar
    InteractionSet
        avatar wall water > stepBack
        bat wall water > stepBack
        key avatar > collectResource
        gate avatar > killIfOtherHasMore resource=key limit=1
        avatar gate > stepBack
        stairs avatar > killSprite
    TerminationSet
        SpriteCounter stype=stairs limit=0 win=True
"""


@pytest.fixture
def crypt(cli):
    Path("game.txt").write_text(GAME)
    Path("crypt.txt").write_text(CRYPT)


def test_a_pack_has_its_examples_patterns_and_a_key_that_matters(crypt):
    pack = pcg.levels(
        "game.txt", "p", level="crypt.txt", count=1, length=60, budget=60, seed=1, jobs=1
    )
    rows = Path("p", pack.levels[0]["file"]).read_text().split()
    assert patterns_in(rows) <= patterns_in(CRYPT.split(), symmetry="mirror")
    assert 54 <= length_of(rows, {"k": "D"}) <= 66


def test_a_level_with_a_walled_in_creature_is_unsound(crypt):
    rows = CRYPT.split()
    rows[1] = rows[1][:-3] + ".ww"  # a sealed room, so that none is dug open
    Path("crypt.txt").write_text("\n".join(rows))
    builder = domain_from("levels:game=game.txt,level=crypt.txt")._builder
    assert builder.draft(builder.plan.grid_of(rows)).soundness == 1
    rows = [row.replace("c", ".", 1) if n == 12 else row for n, row in enumerate(rows)]
    rows[1] = rows[1][:-3] + "cww"
    assert builder.draft(builder.plan.grid_of(rows)).soundness < 1


@pytest.mark.slow
def test_a_sokoban_pack_opens_with_one_crate_and_seldom_stows_any(cli):
    levels = pcg.levels("sokoban", "p", count=6, seed=1).levels
    assert levels[0]["crates"] == 1 and levels[0]["pushes"] < 10
    assert sum("*" not in Path("p", level["file"]).read_text() for level in levels) >= 3
