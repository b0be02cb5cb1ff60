"""Draws a video game's states: a frame as PNG, and an episode as GIF."""

import io
import math
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from itertools import islice, product
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFont

from pcg._base.errors import InputError
from pcg._base.outputs import PICTURES, write_outputs
from pcg._drawing.gif import COLOURS, Patch, gif_of
from pcg._games.vgdl.art import NO_ART, Art, art_of, side_of
from pcg._games.vgdl.game import VideoGame, status_of
from pcg._games.vgdl.tiles import BACKGROUND, Sprite, Tiles

_BAR, _LEAST_WIDTH = 22, 200  # pixels, for the score
_MOST_FRAMES = 400
_TICK_MS, _LAST_FRAME_MS = 80, 1500
_ENDINGS = {0: "   Won", 1: "   Lost"}
_PALETTE_CELLS, _KEPT_CELLS = 200, 4096

_Cell = tuple[int, int]  # a column and a row
_Stack = tuple[bool, tuple[Sprite, ...]]  # whether a cell has a floor, and the sprites on it


class Painter:
    def __init__(self, game: VideoGame, art: Art = NO_ART, *, longest_side: int = 720) -> None:
        self._game, level = game, game._level
        self.cell = cell = _cell_size(max(level.width, level.height), side_of(art), longest_side)
        self._tiles = Tiles(game, art, cell)
        self._cells = list(product(range(level.width), range(level.height)))
        self._size = level.width * cell, level.height * cell
        self._framed_size = max(self._size[0], _LEAST_WIDTH), self._size[1] + _BAR

    def board(self, state: bytes) -> Image.Image:
        picture, tiles, cell = Image.new("RGB", self._size, BACKGROUND), self._tiles, self.cell
        for column, row in tiles.floored:
            picture.paste(tiles.backdrop(True), (column * cell, row * cell))
        self._paste(picture, tiles.sprites(state))
        return picture

    def frame(self, state: bytes) -> Image.Image:
        """A picture of the board, with the score, tick and outcome below it."""
        picture = Image.new("RGB", self._framed_size, BACKGROUND)
        picture.paste(self.board(state))
        picture.paste("white", (0, self._size[1]), _lettering(_status(state)))
        return picture

    def gif(self, seed: int, actions: Sequence[str]) -> bytes:
        """The episode as an animated GIF. A long episode skips ticks, and so plays faster."""
        stride = math.ceil((len(actions) + 1) / _MOST_FRAMES)
        states = states_of(self._game, seed, actions)
        changes = list(self._changes(islice(states, len(actions) % stride, None, stride)))
        # Few cells differ, so each is drawn once, and one palette keeps the frames from flickering.
        shades = Image.new("RGB", (256, 1), BACKGROUND)
        shades.paste("white", (0, 0), Image.frombytes("L", shades.size, bytes(range(256))))
        palette = self._palette([stack for cells, _ in changes for stack in cells.values()], shades)
        inks, (width, height) = _indexed(shades, palette)[0], self._framed_size
        pixels = lru_cache(_KEPT_CELLS)(lambda stack: _indexed(self._stacked(stack), palette))

        def patches(cells: dict[_Cell, _Stack], status: str) -> list[Patch]:
            bar = np.full((_BAR, width), inks[0])
            text = np.asarray(_lettering(status))[:, :width]
            bar[:, : text.shape[1]] = inks.take(text)
            board = ((x * self.cell, y * self.cell, pixels(s)) for (x, y), s in cells.items())
            return [*board, (0, height - _BAR, bar)]

        def frames() -> Iterator[tuple[list[Patch], int]]:
            margin = np.full((height - _BAR, width - self._size[0]), inks[0])
            for number, change in enumerate(changes, 1):
                beside = [(self._size[0], 0, margin)] * (number == 1)
                duration = _TICK_MS if number < len(changes) else _LAST_FRAME_MS
                yield patches(*change) + beside, duration

        return gif_of(self._framed_size, palette.getpalette() or [], frames())

    def _paste(self, picture: Image.Image, sprites: Sequence[Sprite]) -> None:
        for kind, facing_x, facing_y, left, top in sprites:
            is_near = -self.cell < left < picture.width and -self.cell < top < picture.height
            if is_near and (art := self._tiles.picture(kind, facing_x, facing_y)):
                picture.paste(art, (left, top), art)

    def _changes(self, states: Iterator[bytes]) -> Iterator[tuple[dict[_Cell, _Stack], str]]:
        """Yield, for each state, the cells that may have changed and the line below the board."""
        before: set[Sprite] | None = None
        parts = lru_cache(4 * _KEPT_CELLS)(self._parts)
        for state in states:
            now = set(sprites := self._tiles.sprites(state))
            moved = (cell for sprite in now ^ (before or set()) for cell, _ in parts(sprite))
            stacks = {cell: list[Sprite]() for cell in (self._cells if before is None else moved)}
            for sprite in sprites:
                for cell, part in parts(sprite):
                    if cell in stacks:
                        stacks[cell].append(part)
            floored, before = self._tiles.floored, now
            yield {c: (c in floored, tuple(stack)) for c, stack in stacks.items()}, _status(state)

    def _parts(self, sprite: Sprite) -> list[tuple[_Cell, Sprite]]:
        """Each cell of the board that a sprite touches, with the sprite's place within it."""
        (kind, facing_x, facing_y, left, top), cell, level = sprite, self.cell, self._game._level
        columns = range(max(0, left // cell), min(level.width, -(-left // cell) + 1))
        rows = range(max(0, top // cell), min(level.height, -(-top // cell) + 1))
        return [
            ((x, y), (kind, facing_x, facing_y, left - x * cell, top - y * cell))
            for x, y in product(columns, rows)
        ]

    def _stacked(self, stack: _Stack) -> Image.Image:
        picture = self._tiles.backdrop(stack[0]).copy()
        self._paste(picture, stack[1])
        return picture

    def _palette(self, stacks: list[_Stack], shades: Image.Image) -> Image.Image:
        """A palette for the lettering's shades, each kind of sprite and a sample of these cells."""
        distinct = list(dict.fromkeys(stacks))
        kinds = dict.fromkeys(sprite[:3] for _, sprites in distinct for sprite in sprites)
        sample = distinct[:: math.ceil(len(distinct) / _PALETTE_CELLS)]
        sample += [(False, ((*kind, 0, 0),)) for kind in kinds]
        colours = b"".join(self._stacked(stack).tobytes() for stack in sample)
        colours += shades.resize((16, 1), Image.Resampling.NEAREST).tobytes()
        colours += shades.crop((0, 0, 1, 1)).tobytes() + b"\xff" * 3
        strip = Image.frombytes("RGB", (len(colours) // 3, 1), colours)
        count = len(strip.getcolors(COLOURS) or range(COLOURS))
        return strip.quantize(count, Image.Quantize.MAXCOVERAGE)


def _cell_size(cells: int, art_side: int, longest_side: int) -> int:
    """A cell's side in pixels. It is a multiple of the art's, unless the art is far too large."""
    usual = max(3, min(48, longest_side // cells))
    fits = 0 < art_side * cells <= 2 * longest_side
    return art_side * max(1, usual // art_side) if fits else usual


def _status(state: bytes) -> str:
    status = status_of(state)
    return f"Score {status['score']}   Tick {status['tick']}{_ENDINGS.get(status['outcome'], '')}"


@lru_cache(maxsize=4096)  # the levels of a pack show much the same lines
def _lettering(text: str) -> Image.Image:
    """The mask of the line below the board."""
    mask = Image.new("L", (12 + 10 * len(text), _BAR))
    ImageDraw.Draw(mask).text((6, 3), text, 255, _font())
    return mask


@cache
def _font() -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    return ImageFont.load_default(14)


def _indexed(picture: Image.Image, palette: Image.Image) -> NDArray[np.uint8]:
    return np.asarray(picture.quantize(palette=palette, dither=Image.Dither.NONE))


def states_of(game: VideoGame, seed: int, actions: Sequence[str]) -> Iterator[bytes]:
    """Yield each state of an episode, from the start until the actions or the game end."""
    yield (state := game._begin(seed))
    for action in actions:
        if not game.moves(state):
            return
        yield (state := game._step(state, action))


def encoded(picture: Image.Image, format: str, **options: Any) -> bytes:
    file = io.BytesIO()
    picture.save(file, format, **options)
    return file.getvalue()


def art_for_pictures(path: Path, game: VideoGame, tileset: Any, png: Any, gif: Any) -> Art:
    """The art for the pictures that are asked for, so that a fault in it is found before play."""
    if png is not None or gif is not None:
        return art_of(path, game._description, tileset)
    if tileset is not None:
        raise InputError("A tileset is only for pictures. Ask for one, with --png or --gif.")
    return {}


def write_pictures(
    game: VideoGame, seed: int, actions: Sequence[str], png: Any, gif: Any, art: Art = NO_ART
) -> None:
    """Write the last frame to `png` and the whole episode to `gif`, unless the path is None."""
    painter, files = Painter(game, art), {}
    if png is not None:
        *_, last = states_of(game, seed, actions)
        files[Path(png)] = encoded(painter.frame(last), "PNG")
    if gif is not None:
        files[Path(gif)] = painter.gif(seed, actions)
    write_outputs(files, PICTURES)
