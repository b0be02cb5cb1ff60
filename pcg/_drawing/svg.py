"""A drawing as SVG. One unit is one point, and text stays text."""

from base64 import b64encode
from typing import TYPE_CHECKING
from xml.etree.ElementTree import Element, SubElement, tostring

from pcg._base.errors import InputError
from pcg._drawing.canvas import Contour, Drawing, PdfPage, Pixels, Shape, Text, lightness

if TYPE_CHECKING:
    from pcg._drawing.fonts import Fonts

_SANS = "'DejaVu Sans', Verdana, sans-serif"
_FONTS = {
    "regular": {"font-family": _SANS},
    "bold": {"font-family": _SANS, "font-weight": "bold"},
    "label": {"font-family": _SANS, "font-weight": "bold"},
    "display": {"font-family": "'DejaVu Serif', Georgia, serif", "font-weight": "bold"},
    "mono": {"font-family": "'DejaVu Sans Mono', Consolas, monospace"},
}
# Text is set at this size and scaled, since viewers mangle font sizes below one unit.
_TEXT_SIZE = 20


def to_svg(drawing: Drawing, *, is_grey: bool = False, fonts: "Fonts | None" = None) -> bytes:
    """With `fonts`, each line takes their width, whichever font the viewer has."""
    root = Element(
        "svg",
        {"stroke-linejoin": "round", "fill-rule": "evenodd"},
        xmlns="http://www.w3.org/2000/svg",
        width=f"{drawing.width:g}pt",
        height=f"{drawing.height:g}pt",
        viewBox=f"0 0 {drawing.width:g} {drawing.height:g}",
    )
    _draw(root, drawing, is_grey, fonts)
    for element in root.iter() if is_grey else ():
        for paint in ("fill", "stroke"):
            if (colour := element.get(paint, "none")) != "none":
                element.set(paint, "#" + 3 * f"{round(255 * lightness(colour)):02x}")
    document: bytes = tostring(root, encoding="utf-8", xml_declaration=True)
    return document


def _draw(parent: Element, drawing: Drawing, is_grey: bool, fonts: "Fonts | None") -> None:
    for item in drawing.items:
        if isinstance(item, Shape):
            if item.needs_colour and is_grey:
                continue
            pen = {"stroke": item.stroke, "stroke-width": f"{item.width:g}"} if item.stroke else {}
            pen |= {"stroke-dasharray": f"{item.dash:g}"} if item.dash else {}
            data = " ".join(map(_path_data, item.contours))
            SubElement(parent, "path", pen, d=data, fill=item.fill or "none")
        elif isinstance(item, Text):
            style = {**_FONTS[item.font], "font-size": str(_TEXT_SIZE), "text-anchor": item.anchor}
            if fonts and item.text[1:]:
                length = fonts.width(item.text, item.font, _TEXT_SIZE)
                style |= {"textLength": f"{length:.5g}", "lengthAdjust": "spacingAndGlyphs"}
            if fonts and item.font != "mono":
                style["font-family"] = fonts.family.css
            place = f"translate({item.x:g} {item.y:g}) scale({item.size / _TEXT_SIZE:g})"
            SubElement(parent, "text", style, transform=place, fill=item.colour).text = item.text
        elif isinstance(item, Pixels):
            source = f"data:image/png;base64,{b64encode(item.png).decode()}"
            width, height = f"{item.width:g}", f"{item.height:g}"
            SubElement(parent, "image", href=source, width=width, height=height)
        elif isinstance(item, PdfPage):
            raise InputError("An SVG cannot hold the page of a PDF. Ask for PNG pictures.")
        else:
            place = f"translate({item.x:g} {item.y:g}) scale({item.scale:g})"
            turn = f" rotate({item.degrees:g})" if item.degrees else ""
            _draw(SubElement(parent, "g", transform=place + turn), item.drawing, is_grey, fonts)


def _path_data(contour: Contour) -> str:
    segments = (("L" if len(points) == 1 else "C", points) for points in contour.segments)
    commands = [("M", (contour.start,)), *segments]
    data = "".join(verb + " ".join(f"{x:g},{y:g}" for x, y in points) for verb, points in commands)
    return data + "Z" * contour.closed
