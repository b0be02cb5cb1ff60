"""The art for sprites: a few shapes on a 16 by 16 square, each with the words that suggest it."""

from typing import NamedTuple

from PIL import Image, ImageColor, ImageDraw

Colour = tuple[int, ...]

_SUPERSAMPLING = 4


class SpriteShape(NamedTuple):
    colour: str
    words: str
    strokes: str  # "figure ink coordinates", with commas between strokes
    is_ground: bool = False
    turns: bool = False  # whether it rotates with its sprite; the strokes face right


SHAPES = {
    "wall": SpriteShape(
        "#7b8496",
        "wall tree fence brick rocks",
        "box dark 0 0 16 16, box own 0.5 0.5 15.5 7.5, box own 0 8.5 7.5 15.5, "
        "box own 8.5 8.5 16 15.5",
    ),
    "water": SpriteShape(
        "#2d6fc2",
        "water river sea lake",
        "box own 0 0 16 16, box light 2 4 7 5, box light 9 11 14 12",
        is_ground=True,
    ),
    "soil": SpriteShape(
        "#8a5a34",
        "dirt soil earth mud",
        "box own 0 0 16 16, oval dark 3 3 5 5, oval dark 10 6 12 8, oval dark 5 11 7 13",
        is_ground=True,
    ),
    "furrows": SpriteShape(
        "#c9b27c",
        "raked walked",
        "box own 0 0 16 16, box dark 0 2 16 3, box dark 0 7.5 16 8.5, box dark 0 13 16 14",
        is_ground=True,
    ),
    "ground": SpriteShape(
        "#262b38", "floor ground background grass land street road sand", "box own 0 0 16 16", True
    ),
    "person": SpriteShape(
        "#4fc3f7",
        "",
        "oval own 3 7 13 15.5, oval light 4 0.5 12 8.5, oval black 5.8 3.5 7.3 5.5, "
        "oval black 8.7 3.5 10.2 5.5",
    ),
    "door": SpriteShape(
        "#3fb765",
        "door exit goal gate portal",
        "oval own 2 0.5 14 12, box own 2 6 14 16, oval dark 4 2.5 12 10, box dark 4 6 12 16",
    ),
    "key": SpriteShape(
        "#ffc933",
        "key",
        "oval own 1 4 8 11, oval black 3.2 6.2 5.8 8.8, box own 7 6.6 15 8.4, box own 12 8 14 11.5",
    ),
    "gem": SpriteShape(
        "#4de1d2", "gem diamond jewel crystal", "poly own 8 2 14 8 8 14 2 8, poly light 8 2 8 8 2 8"
    ),
    "coin": SpriteShape(
        "#ffd54a", "coin gold pellet", "oval own 4.5 4.5 11.5 11.5, oval light 6 6 8.5 8.5"
    ),
    "stone": SpriteShape(
        "#9aa0ab", "stone boulder rock ball", "oval own 1 1 15 15, oval light 4 3.5 8 7"
    ),
    "crate": SpriteShape(
        "#d09a4e",
        "crate box block",
        "box dark 1.5 1.5 14.5 14.5, box own 3 3 13 13, "
        "poly dark 3 3 4.5 3 13 11.5 13 13 11.5 13 3 4.5",
    ),
    "ring": SpriteShape(
        "#f06292", "ring hole target pad", "oval own 3 3 13 13, oval black 5.5 5.5 10.5 10.5"
    ),
    "frame": SpriteShape(  # it shows round whatever stands on it
        "#f06292",
        "frame",
        "box own 0.5 0.5 15.5 2, box own 0.5 14 15.5 15.5, box own 0.5 0.5 2 15.5, "
        "box own 14 0.5 15.5 15.5, oval own 6 6 10 10",
    ),
    "house": SpriteShape(
        "#81c784",
        "house city home",
        "poly own 8 1.5 15.5 8 13 8 13 15 3 15 3 8 0.5 8, box dark 6.5 10 9.5 15",
    ),
    "flower": SpriteShape(
        "#f48fb1",
        "flower cocoon bud",
        "oval own 5 1.5 11 14.5, oval own 1.5 5 14.5 11, oval white 6 6 10 10",
    ),
    "wings": SpriteShape(
        "#ffb74d",
        "butterfly moth bird",
        "poly own 8 8 1 2 1 14, poly own 8 8 15 2 15 14, oval white 7 3.5 9 12.5",
    ),
    "car": SpriteShape(
        "#ef5350",
        "car truck",
        "box black 2.5 2.5 5.5 13.5, box black 10 2.5 13 13.5, box own 0.5 4 15.5 12, "
        "box light 9 5 12 11",
        turns=True,
    ),
    "log": SpriteShape(
        "#a1703f", "log raft", "box own 0 2.5 16 13.5, box dark 2 6 11 7, box dark 6 10 15 11"
    ),
    "spark": SpriteShape(
        "#fff176",
        "spark sword explosion fire flame",
        "poly own 8 0.5 10 6 15.5 8 10 10 8 15.5 6 10 0.5 8 6 6, oval white 6.5 6.5 9.5 9.5",
    ),
    "dart": SpriteShape(
        "#ff7043", "dart shot missile bullet", "poly own 14 8 3 3.5 5.5 8 3 12.5", turns=True
    ),
    "monster": SpriteShape(
        "#e5534b",
        "monster enemy alien ghost",
        "oval own 2 1.5 14 13, poly own 2 8 14 8 14 15 11 12.5 8 15 5 12.5 2 15, "
        "oval white 4.3 5 7.3 8.5, oval white 8.7 5 11.7 8.5, oval black 5.3 6.3 6.8 8, "
        "oval black 9.3 6.3 10.8 8",
    ),
    "square": SpriteShape("#9575cd", "", "box own 2 2 14 14, box light 2 2 14 4"),
    "pointer": SpriteShape("#ffffff", "", "poly own 16 8 13.2 5.7 13.2 10.3", turns=True),
}


def tile(shape: SpriteShape, colour: Colour, size: int) -> Image.Image:
    inks = {
        "own": colour,
        "light": tuple(round(part + (255 - part) * 0.45) for part in colour),
        "dark": tuple(round(part * 0.7) for part in colour),
        **{name: ImageColor.getrgb(name) for name in ("white", "black")},
    }
    side = size * _SUPERSAMPLING
    picture = Image.new("RGBA", (side, side), (*colour, 0))
    pen = ImageDraw.Draw(picture)
    figures = {"box": pen.rectangle, "oval": pen.ellipse, "poly": pen.polygon}
    for stroke in shape.strokes.split(","):
        figure, ink, *numbers = stroke.split()
        figures[figure]([float(number) * side / 16 for number in numbers], inks[ink])
    return picture.reduce(_SUPERSAMPLING)
