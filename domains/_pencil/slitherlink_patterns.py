"""The patterns that solvers of Slitherlink know by sight."""

import pcg

PATTERNS = [
    pcg.Pattern(
        "Corner",
        """The loop cannot leave by one corner of the number at {cell}, so it takes both of the
        sides that meet there, or neither.""",
        ". x . / x + O / . O 3",
        ". x . / x + X / . X 1",
        ". x . x . / x + . + O / . . 2 . .",
        effort=3,
    ),
    pcg.Pattern(
        "Adjacent threes",
        "The loop must snake between and round the 3 at {cell} and the 3 beside it.",
        ". . X . . / + . + . + / O 3 . 3 O / + . + . + / . . X . .",
        effort=4,
    ),
    pcg.Pattern(
        "Between threes",
        "Without a line between them, the loop would close round the 3 at {cell} and the next.",
        "+ . + . + / . 3 O 3 . / + . + . +",
        effort=4,
        marked=7,
    ),
    pcg.Pattern(
        "Diagonal threes",
        """The 3 at {cell} and the next share a corner, where each can have only one line. So both
        have two at their far corners.""",
        "+ O + . + / O 3 . . . / + . + . + / . . . 3 O / + . + O +",
        effort=5,
    ),
    pcg.Pattern(
        "Line into a three",
        """A line reaches a corner of the 3 at {cell}. Only one side there can be on the loop, and
        one must be, so the far two are as well.""",
        ". o . . / X + . + / . . 3 O / . + O +",
        effort=6,
    ),
    pcg.Pattern(
        "Line into a one",
        "A line must go on along one of two sides of the 1 at {cell}, so the far two are empty.",
        ". o . . / x + . + / . . 1 X / . + X +",
        effort=7,
    ),
    pcg.Pattern(
        "Line into a two",
        """A line reaches a corner of the 2 at {cell}, and so leaves it just one side there. Its
        other line is at the far corner.""",
        ". o . . / X + . + / . . 2 x / . + O +",
        ". o . . . / x + . + . / . . 2 . . / . + . + x / . . . O .",
        ". o . . . / x + . + . / . . 2 . . / . + . + O / . . . x .",
        effort=9,
    ),
    pcg.Pattern(
        "Adjacent ones",
        """A line between the 1 at {cell} and the next would be all that both may have, and would
        find no way on at the end where there is a cross.""",
        ". . x . . / + . + . + / . 1 X 1 .",
        effort=10,
    ),
]
