"""Draws the docs' pictures of a booklet and of the video games."""

import tempfile
from pathlib import Path

import pypdfium2
from PIL import Image, ImageOps

import pcg
from pcg._vgdl.files import built_in_games, open_game
from pcg._vgdl.pictures import Painter, states_of

GAP = 16


def booklet():
    with tempfile.TemporaryDirectory() as folder:
        book = pcg.booklet(Path(folder, "booklet.pdf"), seed=1)
        document = pypdfium2.PdfDocument(book.pdf.read_bytes())
    pages = [document[number].render(scale=0.8).to_pil() for number in (0, 2, 11)]
    pages = [ImageOps.expand(page, 1, "#b4bccb") for page in pages]
    width, height = pages[0].size
    picture = Image.new("RGB", (len(pages) * (width + GAP) - GAP, height), "white")
    for i, page in enumerate(pages):
        picture.paste(page, (i * (width + GAP), 0))
    picture.save(Path(__file__).parent / "images" / "booklet.png", optimize=True)


def video_games():
    picture = Image.new("RGB", (4 * (320 + GAP) - GAP, 2 * (250 + GAP) - GAP), "white")
    for i, path in enumerate(built_in_games().values()):
        game = open_game(path, 1)
        *_, state = states_of(game, 1, "DRRD" + "N" * 12)
        board = ImageOps.pad(Painter(game).board(state), (320, 250), color="white")
        picture.paste(board, (i % 4 * (320 + GAP), i // 4 * (250 + GAP)))
    picture.quantize(255, Image.Quantize.MAXCOVERAGE).save(
        Path(__file__).parent / "images" / "video-games.png", optimize=True
    )


if __name__ == "__main__":
    booklet()
    video_games()
