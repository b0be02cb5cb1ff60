"""Jigsaw Sudoku, whose regions have any shape."""

import pcg
from pcg.domains._pencil.cuts import CUTS
from pcg.domains._pencil.rules.givens import Givens
from pcg.domains._pencil.rules.latin import Latin, Regions
from pcg.domains._pencil.sudoku import Sudoku


class Jigsaw(pcg.PuzzleType, rules=[Latin(), Givens(), Regions()]):
    """Jigsaw Sudoku: each digit once in every row, column and region."""

    sizes, usual_size, example_size = range(4, 11), 9, 5
    cuts, grades = CUTS["jigsaw"], Sudoku.grades
    phrases = """
        title = Jigsaw Sudoku
        short-rules = Write 1 to {size} in the empty squares. Use each number once in every row,
            every column and every shape with a thick edge.
    """
