"""Draws the docs' pictures of a booklet, the video games and their levels."""

import tempfile
from pathlib import Path

import pypdfium2
from PIL import Image, ImageOps

import pcg
from pcg._base import registry
from pcg._games.vgdl.files import built_in_games, open_game
from pcg._games.vgdl.pictures import Painter, states_of

GAP = 16
SPREAD = """
seed = 1
title = "Four Kinds of Puzzle"
paper = "7x10"
per_page = 2
section = [
    {type = "pentominoes", size = "creatures", puzzles = 4},
    {type = "killer", puzzles = 4},
    {type = "slitherlink", puzzles = 4},
    {type = "nonogram", size = 10, puzzles = 4},
]
"""


def booklet():
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "book.toml").write_text(SPREAD)
        book = pcg.book(Path(folder, "book.toml"))
        document = pypdfium2.PdfDocument(book.pdf.read_bytes())
    shown = [
        next(page for page in document if mark in page.get_textpage().get_text_range())
        for mark in ("Four Kinds", "P1-", "Q1-KILLER", "Q1-SLITHERLINK", "Q1-NONOGRAM")
    ]
    pages = [page.render(scale=0.8).to_pil() for page in shown]
    pages = [ImageOps.expand(page, 1, "#b4bccb") for page in pages]
    width, height = pages[0].size
    picture = Image.new("RGB", (len(pages) * (width + GAP) - GAP, height), "white")
    for i, page in enumerate(pages):
        picture.paste(page, (i * (width + GAP), 0))
    save_small(picture, "booklet.png")


def pencil():
    names = [name for name in registry.names("puzzle") if name != "pentominoes"]
    with tempfile.TemporaryDirectory() as folder:
        book = pcg.booklet(
            Path(folder, "a.pdf"), type=names, count=len(names), difficulty="medium", seed=2026
        )
        picture = Image.new("RGB", (6 * 300, 4 * 300), "white")
        for i, file in enumerate(pcg.render(book.manifest, folder)):
            board = ImageOps.pad(Image.open(file).convert("RGB"), (300, 300), color="white")
            picture.paste(board, (i % 6 * 300, i // 6 * 300))
    save_small(picture, "pencil.png")


def creatures():
    with tempfile.TemporaryDirectory() as folder:
        pcg.generate("biominoes", folder, count=100, seed=2026)
        save_small(Image.open(Path(folder, "sheet.png")).convert("RGB"), "creatures.png")


def video_games():
    picture = Image.new("RGB", (4 * (320 + GAP) - GAP, 2 * (250 + GAP) - GAP), "white")
    for i, path in enumerate(built_in_games().values()):
        game = open_game(path, 1)
        *_, state = states_of(game, 1, "DRRD" + "N" * 12)
        board = ImageOps.pad(Painter(game).board(state), (320, 250), color="white")
        picture.paste(board, (i % 4 * (320 + GAP), i // 4 * (250 + GAP)))
    save_small(picture, "video-games.png")


def levels():
    picture = Image.new("RGB", (4 * (320 + GAP) - GAP, 3 * (230 + GAP) - GAP), "white")
    for row, game in enumerate(("sokoban", "zelda", "boulderdash")):
        asked, step = ({"count": 30}, 9) if game == "sokoban" else ({"length": 45}, 3)
        with tempfile.TemporaryDirectory() as folder:
            for column, level in enumerate(
                pcg.levels(game, folder, seed=2026, **asked).levels[::step]
            ):
                board = Image.open(Path(folder, level["file"]).with_suffix(".png"))
                place = column * (320 + GAP), row * (230 + GAP)
                picture.paste(ImageOps.pad(board, (320, 230), color="white"), place)
    save_small(picture, "levels.png")


def save_small(picture, name):
    path = Path(__file__).parent / "images" / name
    picture.quantize(255, Image.Quantize.MAXCOVERAGE).save(path, optimize=True)


if __name__ == "__main__":
    booklet()
    pencil()
    creatures()
    video_games()
    levels()
