"""The pages of words and pictures that a recipe asks for."""

import re

from pcg._base.errors import InputError, one_of
from pcg._base.files import read_text
from pcg._booklets.printing.design import checked_line
from pcg._booklets.printing.outline import BACK, FRONT, Outline, OwnPages
from pcg._booklets.recipe import Recipe
from pcg._booklets.recipe_file import MAX_BYTES, Table
from pcg._drawing.fonts import Fonts
from pcg._drawing.raster import read_picture
from pcg._puzzles.forms.phrases import printable


def outline_of(recipe: Recipe, fonts: Fonts) -> Outline:
    """The pages of words, whose characters are checked against the fonts."""
    top, own = recipe.top, []
    for table in (top, *(chapter.table for chapter in recipe.chapters), *top.tables("page")):
        for key in ("title", "heading", "text", "introduction", "copyright", "also_by"):
            with table.reading(key):
                fonts.check(key, printable(" ".join(table.texts(key))))
    with top.reading("class_list"):
        for pupil in recipe.pupils:
            fonts.check(f"name {pupil.name!r}", pupil.name + pupil.group)
    if text := top.get("introduction", "").strip():
        own.append(OwnPages(FRONT, text=text, phrase="introduction"))
    own += [_own_pages(recipe, table, fonts) for table in top.tables("page")]
    if titles := [f"- {printable(title)}" for title in top.texts("also_by")]:
        phrase = "also-by" if recipe.design.author else "also-available"
        own.append(OwnPages(BACK, text="\n".join(titles), phrase=phrase))
    with top.reading("isbn"):
        isbn = _checked_isbn(str(top.get("isbn", "")))
    has_titles = recipe.design.is_bound and any(chapter.title for chapter in recipe.chapters)
    has_contents = top.get("contents", has_titles)
    return Outline((), own, top.get("copyright", "").strip(), isbn, has_contents, recipe.pages)


def _own_pages(recipe: Recipe, table: Table, fonts: Fonts) -> OwnPages:
    places = {c.title.lower(): i for i, c in reversed([*enumerate(recipe.chapters)]) if c.title}
    places |= {"front": FRONT, "back": BACK}
    with table.reading("place"):
        own = OwnPages(places[one_of("place", printable(table.get("place", "front")), places)])
    with table.reading("heading"):
        own = own._replace(heading=checked_line("heading", table.get("heading", "")))
    texts = [table.get("text", "")]
    with table.reading("text_file"):
        if name := table.get("text_file"):
            texts.append(read_text(table.file(name), limit=MAX_BYTES))
            fonts.check("text_file", printable(texts[-1]))
    with table.reading("picture"):
        if name := table.get("picture"):
            own = own._replace(picture=read_picture(table.file(name)))
    with table.reading("pdf"):
        if name := table.get("pdf"):
            from pcg._drawing.pdf_pages import read_pages  # here, since it brings pypdf

            own = own._replace(pdf=read_pages(table.file(name)))
    if not ((text := "\n\n".join(texts).strip()) or own.picture or own.pdf):
        raise table.error("", "This page needs a text, a text_file, a picture or a pdf.")
    return own._replace(text=text)


def _checked_isbn(text: str) -> str:
    text = re.sub(r"(?i)^isbn(-?1[03])?:?\s*", "", printable(text))
    digits = re.sub(r"[\s\u2010-\u2015-]", "", text).upper()
    values = [10 if digit == "X" else ord(digit) - ord("0") for digit in digits]
    if re.fullmatch("[0-9]{13}", digits):
        is_valid = (sum(values[::2]) + 3 * sum(values[1::2])) % 10 == 0
    elif re.fullmatch("[0-9]{9}[0-9X]", digits):
        is_valid = sum((10 - i) * value for i, value in enumerate(values)) % 11 == 0
    elif text:
        raise InputError(f"An ISBN has 13 digits, or 10, unlike {text!r:.40}.")
    if text and not is_valid:
        raise InputError(f"The last digit of the ISBN {text} does not match. Check it for a slip.")
    return text
