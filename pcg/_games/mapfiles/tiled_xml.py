"""Turns a map in Tiled's XML into the fields that its JSON has, and back."""

from copy import deepcopy
from typing import Any
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from pcg._games.vgdl.tileset import tileset_fields

_KINDS = {
    "layer": "tilelayer",
    "objectgroup": "objectgroup",
    "imagelayer": "imagelayer",
    "group": "group",
}
_CHANGED = "width", "height", "nextobjectid", "id", "x", "y", "source"


def fields_of(element: Element) -> dict[str, Any]:
    """Each record keeps its element, so that all which pcg does not know is written back."""
    fields: dict[str, Any] = {**element.attrib, "element": element}
    if element.tag == "tileset":
        return tileset_fields(element) | fields
    if element.tag in _KINDS:
        fields["type"] = _KINDS[element.tag]
    if (data := element.find("data")) is not None:
        tiles = [tile.get("gid", 0) for tile in data.findall("tile")]
        text = (data.text or "").strip()
        fields |= data.attrib | {
            "data": tiles or (text.split(",") if data.get("encoding") == "csv" else text)
        }
    fields["layers"] = [fields_of(child) for child in element if child.tag in _KINDS]
    fields["tilesets"] = [*map(fields_of, element.findall("tileset"))]
    fields["objects"] = [*map(fields_of, element.findall("object"))]
    return fields


def xml_of(fields: dict[str, Any], rebased: Any) -> bytes:
    """`rebased` gives the new form of a link to another file."""
    root = _element(fields)
    for element in root.iter():
        for name in ("source", "template") if element.tag != "property" else ():
            if name in element.attrib:
                element.set(name, rebased(element.get(name)))
    indent(root, " ")
    return bytes(tostring(root, "UTF-8", xml_declaration=True)) + b"\n"


def _element(fields: dict[str, Any]) -> Element:
    old = fields["element"]
    if old.tag == "tileset":
        return deepcopy(old)  # type: ignore[no-any-return]
    new = Element(
        old.tag, old.attrib | {key: str(fields[key]) for key in _CHANGED if key in fields}
    )
    new.extend(deepcopy(c) for c in old if c.tag not in (*_KINDS, "tileset", "object", "data"))
    new.extend(map(_element, [*fields["tilesets"], *fields["layers"], *fields["objects"]]))
    if "data" in fields:
        gids, width = [*map(str, fields["data"])], fields["width"]
        rows = (",".join(gids[start : start + width]) for start in range(0, len(gids), width))
        SubElement(new, "data", encoding="csv").text = "\n" + ",\n".join(rows) + "\n"
    return new
