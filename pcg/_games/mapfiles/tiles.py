"""Lays a tile's picture on a map's."""

from PIL import Image


def lay(image: Image.Image, tile: Image.Image, x: float, y: float, opacity: float = 1) -> None:
    if opacity < 1:
        tile = tile.copy()
        tile.putalpha(tile.getchannel("A").point(lambda alpha: round(alpha * opacity)))
    left, top = round(x), round(y)
    if -tile.width < left < image.width and -tile.height < top < image.height:
        image.alpha_composite(tile, (max(0, left), max(0, top)), (max(0, -left), max(0, -top)))


def flipped(tile: Image.Image, across: int, down: int, diagonally: int = 0) -> Image.Image:
    ways = (
        Image.Transpose.TRANSPOSE,
        Image.Transpose.FLIP_LEFT_RIGHT,
        Image.Transpose.FLIP_TOP_BOTTOM,
    )
    for way, is_wanted in zip(ways, (diagonally, across, down), strict=True):
        tile = tile.transpose(way) if is_wanted else tile
    return tile
