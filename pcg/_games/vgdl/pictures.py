"""Draws a video game's states: a frame as PNG, and an episode as GIF."""

import io
import math
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import Any

from PIL import Image, ImageDraw, ImageFont

from pcg._base.writing import write_files
from pcg._games.vgdl.game import VideoGame, status_of
from pcg._games.vgdl.looks import looks_of
from pcg._games.vgdl.shapes import SHAPES, tile

_BACKGROUND = "#262b38"
_BAR = 22  # pixels, for the score
_MOST_FRAMES = 400
_TICK_MS, _LAST_FRAME_MS = 80, 1500
_ENDINGS = {0: "   Won", 1: "   Lost"}


class Painter:
    def __init__(self, game: VideoGame, *, longest_side: int = 720) -> None:
        self._game, level = game, game._level
        self._looks = looks_of(game._description, level)
        self._cell = max(3, min(48, longest_side // max(level.width, level.height)))
        self._tiles: dict[tuple[int, int], Image.Image] = {}
        self._font = ImageFont.load_default(14)

    def board(self, state: bytes) -> Image.Image:
        game, cell = self._game, self._cell
        size = game._level.width * cell, game._level.height * cell
        picture = Image.new("RGB", size, _BACKGROUND)
        sprites = game._live_sprites(state)[["kind", "x", "y", "facing_x", "facing_y"]].tolist()
        drawn = [(look, *sprite) for sprite in sprites if (look := self._looks[sprite[0]])]
        ground_first = sorted(drawn, key=lambda d: not d[0].shape.is_ground)
        for _, kind, x, y, facing_x, facing_y in ground_first:
            angle = round(math.degrees(math.atan2(-facing_y, facing_x)))
            art = self._tile(kind, angle if facing_x or facing_y else -1)
            margin = (cell - art.width) // 2
            left, top = x * cell // game._block + margin, y * cell // game._block + margin
            if -cell < left < picture.width and -cell < top < picture.height:
                picture.paste(art, (left, top), art)
        return picture

    def frame(self, state: bytes) -> Image.Image:
        """A picture of the board, with the score, tick and outcome below it."""
        board, status = self.board(state), status_of(state)
        picture = Image.new("RGB", (max(board.width, 200), board.height + _BAR), _BACKGROUND)
        picture.paste(board)
        ending = _ENDINGS.get(status["outcome"], "")
        text = f"Score {status['score']}   Tick {status['tick']}{ending}"
        ImageDraw.Draw(picture).text((6, board.height + 3), text, "white", self._font)
        return picture

    def gif(self, seed: int, actions: Sequence[str]) -> bytes:
        """The episode as an animated GIF. A long episode skips ticks, and so plays faster."""
        stride = math.ceil((len(actions) + 1) / _MOST_FRAMES)
        shown = islice(states_of(self._game, seed, actions), len(actions) % stride, None, stride)
        palette = self._palette()
        frames = [self.frame(s).quantize(palette=palette, dither=Image.Dither.NONE) for s in shown]
        durations = [_TICK_MS] * (len(frames) - 1) + [_LAST_FRAME_MS]
        return encoded(
            frames[0], "GIF", save_all=True, append_images=frames[1:], duration=durations, loop=0
        )

    def _tile(self, kind: int, angle: int) -> Image.Image:
        """The picture of a kind that faces `angle` degrees, or that has no facing if it is -1."""
        if (kind, angle) not in self._tiles:
            look = self._looks[kind]
            assert look is not None
            art = tile(look.shape, look.colour, max(2, round(self._cell * look.scale)))
            if look.shape.turns and angle != -1:
                art = art.rotate(angle)
            elif angle != -1 and self._game._kinds[kind].is_avatar:
                pointer = tile(SHAPES["pointer"], (255, 255, 255), art.width)
                art.alpha_composite(pointer.rotate(angle))
            self._tiles[kind, angle] = art
        return self._tiles[kind, angle]

    def _palette(self) -> Image.Image:
        """One palette for all frames, so that none flickers: from the start and every kind."""
        first = self.frame(self._game._start)
        kinds = [number for number, look in enumerate(self._looks) if look]
        size = max(first.width, self._cell * len(kinds)), first.height + self._cell
        sheet = Image.new("RGB", size, _BACKGROUND)
        sheet.paste(first)
        for i, kind in enumerate(kinds):
            sheet.paste(self._tile(kind, 0), (i * self._cell, first.height), self._tile(kind, 0))
        return sheet.quantize(255, Image.Quantize.MAXCOVERAGE)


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


def write_pictures(game: VideoGame, seed: int, actions: Sequence[str], png: Any, gif: Any) -> None:
    """Write the last frame to `png` and the whole episode to `gif`, unless the path is None."""
    painter, files = Painter(game), {}
    if png is not None:
        *_, last = states_of(game, seed, actions)
        files[Path(png)] = encoded(painter.frame(last), "PNG")
    if gif is not None:
        files[Path(gif)] = painter.gif(seed, actions)
    write_files(files)
