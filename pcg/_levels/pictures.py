"""Pictures of levels in their starting state."""

from PIL import Image

from pcg._drawing.canvas import Drawing
from pcg._drawing.raster import raster
from pcg._games.vgdl.art import NO_ART, Art
from pcg._games.vgdl.game import VideoGame
from pcg._games.vgdl.level_text import LevelText, game_of
from pcg._games.vgdl.pictures import Painter


def painter_for(game: VideoGame, art: Art = NO_ART) -> Painter:
    """The painter of a level's still picture, which is larger than its GIF."""
    return Painter(game, art, longest_side=960)


def level_image(level: LevelText, art: Art = NO_ART) -> Image.Image:
    game = game_of(level)
    return painter_for(game, art).board(game._start)


def level_drawing(level: LevelText, art: Art = NO_ART) -> Drawing:
    return raster(level_image(level, art))
