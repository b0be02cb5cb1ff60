"""A book's pages of words: copyright, contents, dividers, and those that its maker wrote."""

import re
from collections.abc import Iterator, Sequence

from pcg._base.errors import InputError
from pcg._booklets.printing.outline import OwnPages, Section
from pcg._booklets.printing.pages import Frame, Page
from pcg._booklets.printing.typesetting import SMALLEST_TYPE, Type
from pcg._drawing.blocks import scaled, stack
from pcg._drawing.canvas import FAINT, INK, MUTED, Box, Drawing, Placed, Shape, Text
from pcg._drawing.lettering import with_outlined_text
from pcg._drawing.shapes import line
from pcg._puzzles.forms.phrases import printable

_LEAST_DPI = 300


def prose(
    type: Type, text: str, width: float, colour: str = INK, *, centred: bool = False
) -> list[Drawing]:
    """Text as blocks of a line each, so that a page may end anywhere but after a heading."""
    blocks: list[Drawing] = []
    size, heading = type.body, None
    for mark, words in _paragraphs(text):
        if mark == "#":
            block = type.paragraph(words, width, 1.3 * size, "display", colour, centred=centred)
            heading = stack([heading or Drawing(0, size * bool(blocks)), block])
            continue
        indent = 1.3 * size * bool(mark)
        block = type.paragraph(words, width - indent, colour=colour, centred=centred)
        first, *rest = _lines(block, indent)
        if mark:
            first.add(Text(0, 1.05 * size, "•", size, colour=colour))
        gap = (0.3 if mark else 0.7) * size * bool(blocks or heading)
        blocks += [stack([heading or Drawing(0, 0), first], gap), *rest]
        heading = None
    return [*blocks, heading] if heading else blocks


def _paragraphs(text: str) -> list[tuple[str, str]]:
    """Each paragraph's mark and words. # marks a heading, and - an item of a list."""
    found: list[tuple[str, str]] = []
    is_open = False
    for words in map(printable, text.splitlines()):
        if marked := re.fullmatch(r"(#+|[-*•]) (.+)", words):
            found.append((marked[1][0], marked[2]))
        elif words and is_open:
            found[-1] = found[-1][0], f"{found[-1][1]} {words}"
        elif words:
            found.append(("", words))
        is_open = bool(words) and found[-1][0] != "#"
    return found


def _lines(paragraph: Drawing, indent: float) -> Iterator[Drawing]:
    height = paragraph.height / len(paragraph.items)
    for i, words in enumerate(paragraph.items):
        one = Placed(Drawing(0, 0, [words]), indent, -i * height)
        yield Drawing(paragraph.width + indent, height, [one])


def own_pages(frame: Frame, own: OwnPages, heading: str) -> list[Page]:
    type, (width, height) = frame.type, frame.body()
    blocks = [stack([type.heading(heading, width), Drawing(0, type.body)])] * bool(heading)
    blocks += prose(type._replace(body=max(type.body, 10)), own.text, width)
    if picture := own.picture:
        room = height - sum(block.height for block in blocks) - type.body
        room = room if room > height / 3 else height - type.body
        scale = min(width / picture.width, room / picture.height, 72 / _LEAST_DPI)
        blocks.append(stack([Drawing(width, type.body), scaled(picture, scale)]))
    pages = (
        frame.flow(heading if len(heading) < 40 else "", blocks, 0) if own.text or picture else []
    )
    return pages + [_whole_page(frame, page) for page in own.pdf]


def _whole_page(frame: Frame, source: Drawing) -> Page:
    """A page of the same size is taken as it is, and any other is fitted within the margins."""
    if abs(source.width - frame.paper.width) + abs(source.height - frame.paper.height) < 2:
        return Page("", source, style="whole")
    content = Drawing(*frame.body())
    content.fit(source, Box(0, 0, content.width, content.height))
    return Page("", content, style="numbered")


def copyright_page(frame: Frame, text: str, isbn: str) -> Page:
    type, (width, height) = frame.type, frame.body()
    small = type._replace(body=type.size(0.9 * type.body))
    lines = [frame.title, *text.splitlines(), *[type.say("isbn", number=isbn)] * bool(isbn)]
    words = stack(prose(small, "\n\n".join(lines), width))
    if words.height > height:
        raise InputError("The copyright does not fit on its page. Shorten it.")
    return Page("", Drawing(width, height, [Placed(words, 0, height - words.height)]), style="bare")


def contents_pages(frame: Frame, entries: Sequence[tuple[str, str, int]]) -> list[Page]:
    """Each entry is a title, a remark under it, and a page's number."""
    type, (width, _) = frame.type, frame.body()
    size, heading = type.size(1.15 * type.body), type.say("contents")
    room, blocks = width - 4 * size, [stack([type.heading(heading, width), Drawing(0, size / 2)])]
    for title, remark, number in entries:
        words = type.paragraph(title, room, size, "bold")
        under = type.paragraph(remark, room, colour=MUTED)
        entry = Drawing(width, words.height + under.height)
        entry.add(Placed(words, 0, 0), Placed(under, 0, words.height))
        start, baseline = type.fonts.width(title, "bold", size) + size / 2, 1.05 * size
        end = width - type.fonts.width(str(number), "regular", size) - size / 2
        if start < room and words.items[0].anchor == "start":  # type: ignore[union-attr]
            entry.add(Shape(line((start, baseline), (end, baseline)), None, FAINT, 0.8, 1.6))
        entry.add(Text(width, baseline, str(number), size, anchor="end"))
        blocks.append(entry)
    return frame.flow(heading, blocks, 0.8 * size)


def divider(frame: Frame, section: Section, summary: str, art: Drawing) -> Page:
    type, (width, height) = frame.type, frame.body()
    longest = max(type.fonts.width(word, "display", 1) for word in section.title.split())
    title = type.paragraph(
        section.title,
        width,
        width / max(9, min(longest, 14)),
        "display",
        type.theme.accent,
        centred=True,
    )
    size = type.size(1.2 * type.body)
    above = stack(
        [title, type.paragraph(summary, width, size, colour=MUTED, centred=True)], size / 2
    )
    below = stack([Drawing(0, 0), *prose(type, section.text, 0.85 * width, centred=True)])
    room = min(0.62 * width, 0.85 * height - above.height - below.height - 4 * size)
    if room < 0.1 * height:
        raise InputError(f"The words do not fit on the divider of {section.title!r}. Shorten them.")
    picture = Drawing(width, room)
    picture.fit(art, Box(0, 0, width, room))
    content = stack(
        [above, with_outlined_text(picture, SMALLEST_TYPE, type.fonts), below], 2 * size
    )
    return Page("", stack([Drawing(0, 0.4 * (height - content.height)), content]), style="numbered")
