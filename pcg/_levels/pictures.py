"""Pictures of levels in their starting state."""

from PIL import Image

from pcg._drawing.canvas import Drawing
from pcg._drawing.raster import raster
from pcg._games.vgdl.level_text import LevelText, game_of
from pcg._games.vgdl.pictures import Painter


def level_image(level: LevelText) -> Image.Image:
    game = game_of(level)
    return Painter(game, longest_side=960).board(game._start)


def level_drawing(level: LevelText) -> Drawing:
    return raster(level_image(level))
