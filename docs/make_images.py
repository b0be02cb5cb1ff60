"""Draws the docs' pictures of a booklet, the video games and their levels."""

import tempfile
from pathlib import Path

import pypdfium2
from PIL import Image, ImageOps

import pcg
from pcg._base import registry
from pcg._booklets.printing.themes import THEMES
from pcg._games.vgdl.files import built_in_games, open_game
from pcg._games.vgdl.pictures import Painter, states_of

GAP = 16
SPREAD = """
seed = 1
title = "The Weekend Puzzle Book"
paper = "7x10"
section = [
    {type = "sudoku:rules=thermo+arrow", puzzles = "2 medium"},
    {type = "masyu", puzzles = "2 hard"},
    {type = "slitherlink", puzzles = "6 hard"},
    {type = "nonogram", puzzles = "12 easy"},
]
"""


def booklet():
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "book.toml").write_text(SPREAD)
        book = pcg.book(Path(folder, "book.toml"))
        document = pypdfium2.PdfDocument(book.pdf.read_bytes())
    texts = {page: page.get_textpage().get_text_range() for page in document}
    marks = "The Weekend", "Diagonal threes", "Puzzles 1", "Puzzles 3", book.puzzles[-6].title
    shown = [next(page for page in texts if mark in texts[page]) for mark in marks]
    save_small(tiled(shown, 5, 0.8), "booklet.png")


def themes():
    covers, pages = [], []
    for theme, kind in zip(THEMES, ["sudoku", "kakuro", "nonogram", "sudoku"], strict=True):
        with tempfile.TemporaryDirectory() as folder:
            book = pcg.booklet(
                Path(folder, "a.pdf"), type=kind, count=8, seed=1, paper="6x9", theme=theme
            )
            document = pypdfium2.PdfDocument(book.pdf.read_bytes())
        covers.append(document[0])
        pages.append(document[len(document) - 3])
    save_small(tiled(covers + pages, 4, 0.7), "themes.png")


def tiled(pages, across, scale):
    pages = [ImageOps.expand(page.render(scale=scale).to_pil(), 1, "#b4bccb") for page in pages]
    width, height = (side + GAP for side in pages[0].size)
    size = across * width - GAP, len(pages) // across * height - GAP
    picture = Image.new("RGB", size, "white")
    for i, page in enumerate(pages):
        picture.paste(page, (i % across * width, i // across * height))
    return picture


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
        pcg.generate("biominoes:style=colour", folder, count=24, seed=2026)
        save_small(Image.open(Path(folder, "sheet.png")).convert("RGB"), "sprites.png")


def maps():
    example = Path(__file__).with_name("maps.md").read_text().split("```text\n")[1].split("```")[0]
    play = {"walk": ".", "start": "A", "exit": "E", "locks": {"k": "D"}, "items": {"c": (4, 8)}}
    style = {"width": 40, "height": 30, "symmetry": "turns", "length": 120}
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, "crypt.txt")).write_text(example)
        pcg.maps(path, folder, count=5, seed=2026, route=True, **play, **style)
        save_small(Image.open(Path(folder, "sheet.png")).convert("RGB"), "maps.png")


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
    themes()
    pencil()
    creatures()
    video_games()
    levels()
    maps()
