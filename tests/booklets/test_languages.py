"""Users' words: titles, phrase files and fonts."""

import csv
import io
import re
from importlib.util import find_spec
from itertools import cycle
from pathlib import Path

import pytest
from pdfs import ink_margins, open_pdf, texts
from pypdf import PdfReader

import pcg
from pcg._base import registry
from pcg._drawing.direction import directional_runs
from pcg._drawing.fonts import Fonts
from pcg._puzzles.forms.phrases import Phrases, phrases_in, read_phrases, without_slots

FONTS = Path(find_spec("matplotlib").origin).parent / "mpl-data" / "fonts" / "ttf"
GERMAN = {"title": "Rätsel; groß, klein", "puzzle": 'Nr. {number}: "neu"', "how-to-play": "A = B"}
ENGLISH = {"title": "", "puzzle": "{number}", "how-to-play": ""}


@pytest.fixture
def make(tmp_path):
    def made(phrases=None, **options):
        if phrases is not None:
            options["phrases"] = tmp_path / "words.txt"
            options["phrases"].write_text(phrases, "utf-8")
        return pcg.booklet(tmp_path / "b.pdf", **{"count": 1, "seed": 1, "budget": 3000} | options)

    return made


@pytest.mark.parametrize("words", ["Ελληνικά Задачи", "<b>Tom & (Jerry)</b> \\ {n}%", "Cafe\u0301"])
def test_users_words_stay_text(make, words):
    book, printed = make(title=words, subtitle=words, author=words), words.replace("e\u0301", "é")
    cover, *inside = texts(book.pdf)
    assert cover.count(printed) == 3 and all(printed in page for page in inside)
    assert PdfReader(book.pdf).metadata.title == PdfReader(book.pdf).metadata.author == printed


def test_a_whole_translation_leaves_no_english(cli, make):
    english = phrases_in(cli("phrases").stdout)
    lines = [
        f"{name} = Слово {' '.join(re.findall('{.*?}', text))}" for name, text in english.items()
    ]
    book = make("\n".join(lines), count=9, nudges=True, cut_outs=True, kdp=True)
    assert not book.notes
    assert not re.findall("[a-z]", " ".join(texts(book.pdf)))


def test_a_partial_translation_says_what_is_left(make):
    book = make("title = Rätsel")
    assert texts(book.pdf)[0].startswith("Rätsel") and "left in English: easy," in book.notes[0]


@pytest.mark.parametrize("language", ["de", "fr", "es"])
def test_a_built_in_language_is_whole_and_can_be_given_back_as_a_file(cli, make, language):
    english, own = (
        phrases_in(cli("phrases", "--language", code).stdout) for code in ("en", language)
    )
    same = [name for name, text in english.items() if own[name] == text]
    assert not [name for name in same if len(without_slots(own[name]).split()) > 2]
    built_in = texts(make(language=language, nudges=True).pdf)
    text = cli("phrases", "--language", language).stdout
    assert texts(make(text, nudges=True).pdf) == built_in


@pytest.mark.parametrize(
    ("kind", "language"), list(zip(registry.names("puzzle"), cycle(["de", "fr", "es"])))
)
@pytest.mark.slow_unless("killer|jigsaw|kakuro")
def test_every_type_is_taught_and_explained_in_another_language(make, kind, language):
    book = make(
        type=kind, count=2, difficulty=["easy", "hard"], budget=None, nudges=True, language=language
    )
    steps = pcg.solve(book.puzzles[-1].id, language=language).steps
    words = " ".join([*texts(book.pdf), *(step.text for step in steps)])
    assert not re.findall(r"\b(?:the|cell|row|which|and)\b|\{[a-z]", words)


def test_a_phrase_takes_the_form_and_the_number_that_its_sentence_asks_for():
    own = {"box": "der Block", "box.in": "im Block", "all": "{place.in} {n} {n|Feld|Felder}"}
    say = Phrases({}, own)
    assert [say("all", place=say("box"), n=n) for n in (1, 2)] == [
        "im Block 1 Feld",
        "im Block 2 Felder",
    ]


def as_sheet(separator, **options):
    file = io.StringIO()
    rows = [("Name", "Text", ""), *((*row, "checked") for row in GERMAN.items()), ("", "", "")]
    csv.writer(file, delimiter=separator, **options).writerows(rows)
    return file.getvalue()


def as_lines(form):
    return "".join(
        form.format(name, text, name.upper().replace("-", " ")) for name, text in GERMAN.items()
    )


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    "text",
    [
        as_lines("{0} = {1}\n"),
        "Mein Heft\r\n\r\n" + as_lines("  {2}:{1}  \r\n# Kommentar\r\n"),
        *map(as_sheet, ",;\t"),
        as_sheet(",", quoting=csv.QUOTE_ALL),
    ],
)
def test_a_phrase_file_reads_the_same_however_it_was_saved(tmp_path, text, encoding):
    (tmp_path / "w.txt").write_bytes(text.encode(encoding))
    assert read_phrases(tmp_path / "w.txt", ENGLISH) == GERMAN


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("titel = X", "line 1, names no phrase. Did you mean 'title'"),
        ("easy = X\nand so on", "line 2, names no phrase"),
        ("easy = X\neasy = Y", "line 2: easy is given twice"),
        ("easy =", "easy must have 1 to"),
        ("puzzle = Nr. {zahl}", r"no slot \{zahl\}.* \{number\}"),
        ("puzzle = {number.__class__}", "no slot"),
        ("Hello", "has no phrases"),
        ("hard = 難", "phrase hard has '難'.* --font"),
        ("easy = " + "sehr " * 40, "does not fit.* shorter names"),
        ("puzzle = " + "lang " * 40, "does not fit on a line"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_phrase_gets_its_cause(make, text, message):
    with pytest.raises(pcg.InputError, match=message):
        make(text)


def test_another_scripts_windows_encoding_is_not_taken_for_accents(tmp_path):
    (tmp_path / "w.txt").write_bytes("title = Задачи".encode("cp1251"))
    assert read_phrases(tmp_path / "w.txt", ENGLISH) == {"title": "Задачи"}


def test_a_long_word_breaks_and_stays_within_the_margins(make):
    book = make("rule-one = " + "Donaudampfschiff" * 40, paper="a5")
    assert all(min(ink_margins(page)) >= 30 for page in open_pdf(book.pdf))
    assert "Donaudampfschiff" * 40 in "".join(texts(book.pdf)).replace(" ", "")


def test_a_font_brings_the_glyphs_that_ours_lack(make):
    title = "\u306e \u0531"  # only STIX has the first, and only DejaVu the second
    with pytest.raises(pcg.InputError, match=r"HIRAGANA LETTER NO.* --font"):
        make(title=title)
    book = make(title=title, font=FONTS / "STIXGeneral.ttf")
    assert texts(book.pdf)[0].startswith(title) and b"STIXGeneral" in book.pdf.read_bytes()
    assert pcg.layout(book.manifest).pdf.read_bytes().count(b"STIXGeneral")


@pytest.mark.parametrize("length", [0, 2000, 300_000])
def test_a_damaged_font_is_refused(make, tmp_path, length):
    (tmp_path / "f.ttf").write_bytes((FONTS / "DejaVuSans.ttf").read_bytes()[:length])
    with pytest.raises(pcg.InputError, match=r"f\.ttf cannot be used"):
        make(font=tmp_path / "f.ttf")


def test_leftward_writing_is_reversed_and_joined():
    def glyphs(text):
        return "".join(run.glyphs for run in Fonts().runs(text, "regular"))

    assert glyphs("\u05d0\u05d1 (12)") == "(12) \u05d1\u05d0"
    assert glyphs("\u0628\u0628\u0628") == "\ufe90\ufe92\ufe91"  # final, medial and initial forms
    mixed = directional_runs("Go \u05d0 1,000 \u05d1 now")
    assert [words for words, _ in mixed] == ["Go ", " \u05d1", "1,000", "\u05d0 ", " now"]


def test_pcg_phrases_never_replaces_a_translation(cli):
    assert cli("phrases", "-o", "w.txt").exit_code == 0
    assert Path("w.txt").read_text("utf-8") == cli("phrases").stdout
    assert "may hold a translation" in cli("phrases", "-o", "w.txt").stderr
