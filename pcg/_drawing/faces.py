"""The fonts that come with pcg's dependencies. All are under the SIL Open Font License or freer."""

from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

from pcg._drawing.canvas import Font


class Face(NamedTuple):
    package: str
    file: str
    scale: float = 1.0  # which makes its digits as tall as DejaVu's, for which grids are drawn

    @property
    def path(self) -> Path:
        return _folder(self.package) / f"{self.file}.ttf"


class Family(NamedTuple):
    """A face for each use, by the names of `Font`."""

    regular: Face
    bold: Face
    display: Face
    label: Face
    mono: Face
    css: str = "Helvetica, Arial, sans-serif"  # common fonts that are as wide, for an SVG

    def face(self, font: Font) -> Face:
        return getattr(self, font)  # type: ignore[no-any-return]


def _dejavu(name: str) -> Face:
    return Face("matplotlib", f"mpl-data/fonts/ttf/DejaVu{name}")


def _sans(weight: str) -> Face:
    return Face("font_source_sans_pro", f"files/SourceSansPro-{weight}", 1.1)


def _serif(weight: str) -> Face:
    return Face("font_source_serif_pro", f"files/SourceSerifPro-{weight}", 1.08)


def _atkinson(weight: str) -> Face:
    return Face("fontpkg_atkinson_hyperlegible", f"files/AtkinsonHyperlegible-{weight}", 1.06)


_FREDOKA, _MONO = Face("font_fredoka_one", "files/FredokaOne-Regular"), _dejavu("SansMono")

DEJAVU = Family(_dejavu("Sans"), _bold := _dejavu("Sans-Bold"), _dejavu("Serif-Bold"), _bold, _MONO)
SOURCE_SANS = Family(_sans("Regular"), _sans("Semibold"), _sans("Black"), _sans("Bold"), _MONO)
SOURCE_SERIF = Family(
    _serif("Regular"), _serif("Semibold"), _serif("Bold"), _serif("Bold"), _MONO, "Georgia, serif"
)
FREDOKA = Family(_sans("Regular"), _sans("Bold"), _FREDOKA, _FREDOKA, _MONO)
ATKINSON = Family(_atkinson("Regular"), _bold := _atkinson("Bold"), _bold, _bold, _MONO)


@cache
def _folder(package: str) -> Path:
    spec = find_spec(package)  # importing matplotlib would cost a quarter of a second
    assert spec is not None and spec.origin is not None
    return Path(spec.origin).parent
