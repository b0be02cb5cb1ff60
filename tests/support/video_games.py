"""Small games for tests, and random ones that use the whole language."""

import random
import sys

import numpy as np

from pcg import InputError
from pcg._games.vgdl import vocabulary as words
from pcg._games.vgdl.description import describe
from pcg._games.vgdl.game import VideoGame
from pcg._games.vgdl.level import read_level
from pcg._games.vgdl.tables import Tables

NAMES = ["wall", "avatar", "hero", *"abcdefgh"]
NAMING = ("stype", "estype", "notStype", "resource", "heldResource", "ammo", "spawnBehind")


def game_text(sprites="", rules="", endings="", header="", mapping=None):
    """Lines are separated by semicolons. Each one-letter sprite is its own level character."""
    names = [line.split()[0] for line in sprites.split(";") if line.strip()]
    mapping = mapping or ";".join(f"{name} > {name}" for name in names if len(name) == 1)
    sections = zip(
        ("SpriteSet", "LevelMapping", "InteractionSet", "TerminationSet"),
        (sprites, mapping, rules, endings),
        strict=True,
    )
    lines = [f"BasicGame {header}"]
    for name, body in sections:
        lines += [f"  {name}", *(f"    {line}" for line in body.split(";") if line)]
    return "\n".join(lines) + "\n"


def load(text, level):
    description = describe(text, "game.txt")
    return VideoGame(Tables(description), read_level(level, "level.txt", description))


def _settings(rng, keys, always, is_wild):
    def value(key):
        default = keys[key]
        if key.startswith(NAMING):
            many = key in ("stypes", "stypeMissile", "notStype", "ammo")
            return ",".join(rng.sample(NAMES, 2 if many else 1))
        if key == "ftype":
            return rng.choice([*words.NEED_NO_SPRITE, words.Effect.killSprite]).name
        if isinstance(default, bool):
            return rng.choice(["True", "False"])
        if isinstance(default, tuple):
            return rng.choice(list(words.DIRECTIONS))
        if is_wild and rng.random() < 0.3:
            return rng.choice([-1, -7, 0, 2**31 - 1, -(2**31) + 1, 40_000, "1e30", "-1e30", "x"])
        return rng.choice([0.3, 0.5, 1]) if isinstance(default, float) else rng.randint(0, 4)

    usable = [k for k in keys if k != "physicstype" and (is_wild or k != "repeat")]
    return " ".join(f"{key}={value(key)}" for key in [*always, *rng.sample(usable, 5)])


def random_game(rng, is_wild=False):
    """A game and a level."""
    avatars = [name for name, made_as in words.CLASSES.items() if made_as.actions]
    others = [name for name in words.CLASSES if name not in avatars] + ["Immovable", "Passive"] * 5
    sprites = []
    for name in NAMES[1:]:
        made_as = rng.choice(avatars if name in ("avatar", "hero") else others)
        always = ["stype", "stype1", "stypes", "stypeMissile"]
        settings = _settings(rng, words.SPRITE_KEYS, always, is_wild)
        sprites.append(
            f"{'  ' * (name in 'cd' and rng.random() < 0.5)}{name} > {made_as} {settings}"
        )
    rules = []
    for _ in range(rng.randint(3, 16)):
        effect = rng.choice([*words.Effect, *[words.Effect.stepBack] * 5]).name
        always = [
            "stype",
            "stypeTo",
            "stypeCount",
            "stype_other",
            "ftype",
            "resource",
            "scoreChange",
        ]
        pair = rng.choice(NAMES), rng.choice([*NAMES, "EOS", "TIME"])
        keys = words.EFFECT_KEYS
        rules.append(f"{' '.join(pair)} > {effect} {_settings(rng, keys, always, is_wild)}")
    header = f"obs=wall,a square_size={rng.choice([0, 1, 7, 20, 1000])}"
    width, height = rng.randint(1, 7), rng.randint(1, 6)
    cells = [rng.choice("w     abcdefgh") for _ in range(width * height)]
    cells[rng.randrange(len(cells))] = "A"
    level = "\n".join("".join(cells[y * width : (y + 1) * width]) for y in range(height))
    return game_text(";".join(sprites), ";".join(rules), "Timeout limit=39", header), level


def mangled(rng, text):
    pieces = text.split(" ")
    for _ in range(rng.randint(1, 4)):
        junk = ["", ">", "=", "\n", "\t", "#", "EOS", "é", ",", "a=", rng.choice(pieces)]
        pieces[rng.randrange(len(pieces))] = rng.choice(junk)
    return " ".join(pieces)


def fuzz(count):
    """Returns how many games were played, the rest having been refused."""
    played = 0
    for seed in range(count):
        rng = random.Random(seed)
        text, level = random_game(rng, is_wild=True)
        try:
            game = load(mangled(rng, text) if seed % 2 else text, level)
        except InputError:
            continue
        state = game._begin(seed)
        for _ in range(40):
            if game.moves(state):
                state = game._step(state, rng.choice(words.ACTIONS))
        assert len(game.sprites(state)) == game._live_count(state)
        assert np.isfinite(game.score(state))
        played += 1
    return played


if __name__ == "__main__":
    print(fuzz(int(sys.argv[1])))
