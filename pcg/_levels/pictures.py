"""Pictures of levels as they start."""

from PIL import Image

from pcg._drawing.canvas import Drawing
from pcg._drawing.raster import raster
from pcg._games.vgdl.level_text import LevelText, game_of
from pcg._games.vgdl.pictures import Painter


def level_image(stage: LevelText) -> Image.Image:
    game = game_of(stage)
    return Painter(game, longest_side=960).board(game._start)


def level_drawing(stage: LevelText) -> Drawing:
    return raster(level_image(stage))
