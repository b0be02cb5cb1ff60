"""`pcg.Pattern`: a technique that is a small picture, which is also turned and mirrored."""

from typing import NamedTuple

from pcg._base.errors import InputError
from pcg._puzzles.forms.techniques import Technique

CLUE, KNOWN, MARKED, GIVES = range(4)  # the roles of terms, in the order in which they are tested
MOST_SIDE = 11  # of a picture, in signs

_ROLES = {"x": (KNOWN, 0), "o": (KNOWN, 1), "X": (GIVES, 0), "O": (GIVES, 1)}


class Term(NamedTuple):
    """Its offset is from the first term, in halves of a cell."""

    role: int
    number: int
    down: int
    across: int


class Pattern(Technique):
    """In a picture, a digit is a clue, x and o are a known 0 and 1, and X and O are what follows.

    A dot is anything. A picture that has + at a corner of a cell shows the edges, too. With
    `marked`, it holds only once the board has so many 1s.
    """

    def __init__(
        self, title: str, reason: str, *pictures: str, effort: float = 5.0, marked: int = 0
    ) -> None:
        super().__init__(title, "pattern", effort=effort)
        if not (pictures and all(isinstance(text, str) for text in (reason, *pictures))):
            raise InputError(f"The pattern {title} needs a sentence, and then its pictures.")
        self.phrases[f"{self.name}-step"] = " ".join(reason.split())
        self.forms = sorted({f for text in pictures for f in _forms(_terms(title, text, marked))})


def _terms(title: str, picture: str, marked: int) -> list[Term]:
    rows = ["".join(row.split()) for row in picture.replace("/", "\n").splitlines() if row.strip()]
    if len(set(map(len, rows))) != 1 or max(len(rows), len(rows[0])) > MOST_SIDE:
        raise InputError(
            f"A picture of {title} must have equal rows, and at most {MOST_SIDE} a side."
        )
    signs = {(r, c): sign for r, row in enumerate(rows) for c, sign in enumerate(row)}
    if strange := set(signs.values()) - {*_ROLES, *"0123456789.+"}:
        raise InputError(f"A picture of {title} has {min(strange)!r}. Use digits and . + x o X O.")
    scale = 1 if "+" in picture else 2
    terms = [
        Term(*(_ROLES.get(sign) or (CLUE, int(sign))), scale * r, scale * c)
        for (r, c), sign in signs.items()
        if sign not in ".+"
    ]
    roles = {term.role for term in terms}
    if GIVES not in roles or (CLUE not in roles and (scale == 1 or KNOWN not in roles)):
        raise InputError(f"A picture of {title} needs an X or an O, and a clue or a known cell.")
    return terms + [min(terms)._replace(role=MARKED, number=marked)] * bool(marked)


def _forms(terms: list[Term]) -> list[tuple[Term, ...]]:
    """Each turn and mirror image. The first term is the largest clue, as it is usually rare."""
    forms = []
    for turn in range(8):
        terms = [t._replace(down=t.across, across=-t.down) for t in terms]
        image = [t._replace(across=-t.across) for t in terms] if turn > 3 else terms
        image = sorted(image, key=lambda t: (t.role, -t.number, t.down, t.across))
        _, _, down, across = image[0]
        forms.append(tuple(t._replace(down=t.down - down, across=t.across - across) for t in image))
    return forms
