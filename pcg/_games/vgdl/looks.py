"""Chooses a shape and a colour for each kind of sprite, from its name, image and class."""

import re
from collections import Counter
from typing import NamedTuple

from PIL import ImageColor

from pcg._games.vgdl.analysis import created_kinds
from pcg._games.vgdl.description import Description, Kind
from pcg._games.vgdl.level import Level
from pcg._games.vgdl.shapes import SHAPES, Colour, SpriteShape
from pcg._games.vgdl.vocabulary import Behaviour

_COLOURS = {
    **{"RED": "#e5534b", "BLUE": "#4a86e8", "GREEN": "#3fb765", "YELLOW": "#ffd54a"},
    **{"ORANGE": "#ff9540", "PINK": "#f48fb1", "PURPLE": "#ab7ae0", "WHITE": "#f2f2f2"},
    **{"BROWN": "#8a5a34", "GRAY": "#8b919c", "GOLD": "#e6b422", "LIGHTBLUE": "#8fd0ff"},
    **{"LIGHTGREEN": "#9be08f", "LIGHTGRAY": "#c9ced6", "DARKGRAY": "#4a505c"},
    **{"DARKGREEN": "#24472f", "DARKBLUE": "#151a33", "BEIGE": "#ecdcae"},
}
_GROUND_SHARE = 0.2  # a static kind that covers more of the level than this is drawn as ground


class Look(NamedTuple):
    shape: SpriteShape
    colour: Colour
    scale: float


def looks_of(game: Description, level: Level) -> list[Look | None]:
    """Each kind's look, or None if it is not drawn. No two are alike, unless colours run out."""
    counts, looks = Counter(name for name, _, _ in level.sprites), list[Look | None]()
    parents = {name for kind in game.kinds.values() for name in kind.ancestors}
    made = created_kinds(game)
    for kind in game.kinds.values():
        is_group = kind.name in parents and not counts[kind.name] and kind.name not in made
        if kind.values["invisible"] or is_group or not kind.class_name:
            looks.append(None)
            continue
        is_widespread = counts[kind.name] > _GROUND_SHARE * level.width * level.height
        shape = SHAPES[_shape_of(kind, is_widespread)]
        wanted = ImageColor.getrgb(_COLOURS.get(kind.values["color"], shape.colour))
        dimming = 0.4 if shape.is_ground else 1
        spare = [tuple(round(p * dimming) for p in ImageColor.getrgb(c)) for c in _COLOURS.values()]
        taken = {look.colour for look in looks if look and look.shape == shape}
        colour = next((colour for colour in [wanted, *spare] if colour not in taken), wanted)
        looks.append(Look(shape, colour, max(0.5, min(1.0, kind.values["shrinkfactor"]))))
    return looks


def _shape_of(kind: Kind, is_widespread: bool) -> str:
    sprite_class = kind.sprite_class
    if kind.values["img"] in SHAPES:
        return str(kind.values["img"])
    if kind.is_avatar:
        return "person"
    for hint in (kind.name, kind.values["img"].rpartition("/")[2]):
        words = [word.lower() for word in re.findall(r"[A-Za-z][a-z]*", hint)]
        for name, shape in SHAPES.items():
            fits = sprite_class.behaviour == Behaviour.BASIC or not shape.is_ground
            stems = tuple(shape.words.split())
            if fits and any(word.startswith(stems) or word.endswith(stems) for word in words):
                return name
    if sprite_class.behaviour >= Behaviour.WANDERER:
        return "monster"
    if sprite_class.behaviour in (Behaviour.FLICKER, Behaviour.SPREADER):
        return "spark"
    if sprite_class.is_static and (is_widespread or kind.values["hidden"]):
        return "ground"
    by_class = {"Door": "door", "Portal": "door", "Resource": "gem", "Passive": "crate"}
    return "dart" if sprite_class.is_oriented else by_class.get(kind.class_name, "square")
