"""Kakuro: a crossword of sums."""

from collections.abc import Collection, Iterator
from random import Random

import pcg
from pcg.domains._pencil import puzzlink
from pcg.domains._pencil.grids import Cell, Clues, beside, cells_of, entries, grid_of, is_connected

WAYS = {"across": (0, 1), "down": (1, 0)}

_BLOCK, _LONGEST, _OPEN_SHARE = "#d5dae4", 5, 0.6
_DIGITS = (1, 2, 3, 7, 8, 9)  # a digit that is taken gives way to the next toward the middle


class Kakuro(pcg.PuzzleType):
    """Kakuro: each run of cells adds up to its total, with no digit twice."""

    fields = {"open": "full grid", "across": "grid", "down": "grid"}
    sizes, usual_size, is_square = range(5, 17), 10, False
    cuts = {10: (20, 32, 55, 200)}
    phrases = """
        title = Kakuro
        rule-fill = Write a digit from 1 to 9 in each white cell.
        rule-runs = Each run of white cells adds up to the total at its left or above it, and has no
            digit twice.
        tip-totals = Some totals can be made in only one way: 3 in two cells is 1 and 2, and 24 in
            three is 7, 8 and 9.
        tip-crossing = Where two runs cross, the digit must suit both.
        across = the {number} across at {cell}
        down = the {number} down at {cell}
    """

    def model(self, clues: Clues) -> pcg.Model:
        if not (cells := [cell for cell, is_open in entries(clues["open"]) if is_open]):
            raise pcg.InputError("open has no open cell.")
        model, totals = pcg.Model(cells, range(1, 10)), {w: dict(entries(clues[w])) for w in WAYS}
        for way, block, run in _runs(cells):
            if (total := totals[way].pop(block, None)) is None:
                model.all_different(run, "region")
            else:
                model.sum(run, total, (way, total), distinct=True, effort=1)
        for way, (r, c) in ((way, block) for way in WAYS for block in totals[way]):
            raise pcg.InputError(f"{way}, row {r + 1}, column {c + 1}, has a total but no run.")
        return model

    def encoding(self, rng: Random) -> pcg.Encoding | None:
        """A gene picks a digit, among those that the earlier cells of its runs leave."""
        if not (cells := _random_layout(self.rows, self.columns, rng)):
            return None
        shape, runs = (self.rows, self.columns), list(_runs(cells))
        earlier = {c: [e for *_, run in runs if c in run for e in run if e < c] for c in cells}
        layout = grid_of({cell: int(cell in earlier) for cell in cells_of(*shape)}, *shape)

        def clues(genes: list[int]) -> Clues:
            digits: dict[Cell, int] = {}
            for cell, gene in zip(cells, genes, strict=True):
                taken, digit = [digits[other] for other in earlier[cell]], _DIGITS[gene]
                while digit in taken:
                    digit = (digit - 2 * (_DIGITS[gene] > 5)) % 9 + 1
                digits[cell] = digit
            made = {"open": layout} | {way: grid_of({}, *shape) for way in WAYS}
            for way, (r, c), run in runs:
                made[way][r][c] = sum(digits[cell] for cell in run)
            return made

        # Patches of low digits and of high ones give totals that can be made in few ways.
        shift = rng.randrange(6)
        start = [-((r // 3 + (c + shift) // 3) % 2) % len(_DIGITS) for r, c in cells]
        return pcg.Encoding([len(_DIGITS)] * len(cells), clues, start=start)

    def draw(self, clues: Clues, sketch: pcg.Sketch) -> None:
        sketch.shade((cell for cell, is_open in entries(clues["open"]) if not is_open), _BLOCK)
        sketch.grid()
        for r, c in sketch.cells:
            if clues["across"][r][c] is not None or clues["down"][r][c] is not None:
                sketch.line([(r, c), (r + 1, c + 1)])
            sketch.text((r + 0.27, c + 0.72), clues["across"][r][c], 0.38)
            sketch.text((r + 0.75, c + 0.29), clues["down"][r][c], 0.38)

    def address(self, clues: Clues) -> str | None:
        (rows, columns), is_open = self.shape(clues), clues["open"]
        if any(is_open[0]) or any(row[0] for row in is_open):
            return None

        def total(way: str, r: int, c: int) -> str:
            return (puzzlink.BASE_36[:20] + "ABCDEFGHIJKLMNOPQRSTUVWXYZ")[
                min(clues[way][r][c] or 0, 45)
            ]

        inner = [(r, c) for r, c in cells_of(rows, columns) if r and c]
        blocks = (
            None if is_open[r][c] else total("down", r, c) + total("across", r, c) for r, c in inner
        )
        text = puzzlink.with_gaps(("." if block == "00" else block for block in blocks), "k")
        text += "".join(total("down", 0, c) for c in range(1, columns) if is_open[1][c])
        text += "".join(total("across", r, 0) for r in range(1, rows) if is_open[r][1])
        return puzzlink.address("kakuro", rows - 1, columns - 1, text)


def _runs(cells: Collection[Cell]) -> Iterator[tuple[str, Cell, list[Cell]]]:
    """Each run's direction, the block before it, and its cells."""
    is_open = set(cells)
    for way, (down, across) in WAYS.items():
        for r, c in cells:
            if (r - down, c - across) not in is_open:
                run = [(r, c)]
                while (cell := (run[-1][0] + down, run[-1][1] + across)) in is_open:
                    run.append(cell)
                yield way, (r - down, c - across), run


def _random_layout(rows: int, columns: int, rng: Random) -> list[Cell]:
    """Symmetric open cells, in runs of 2 to `_LONGEST`, or none if this try fails."""
    cells = {(r, c) for r, c in cells_of(rows, columns) if r and c}
    inner, longest = len(cells), min(_LONGEST, max(rows, columns) - 2)
    for _ in range(inner):
        if not (long := [run for *_, run in _runs(sorted(cells)) if len(run) > longest]):
            is_full = {r for r, _ in cells} >= {1} and {c for _, c in cells} >= {1}
            return sorted(cells) if is_full else []
        trial, blocks = set(cells), [rng.choice(rng.choice(long))]
        for r, c in blocks:
            for block in {(r, c), (rows - r, columns - c)} & trial:
                trial.remove(block)
                for near in (near for near in beside(block) if near in trial):
                    up, left, right, down = (cell in trial for cell in beside(near))
                    blocks += [near] * (not (up or down) or not (left or right))
        if len(trial) >= _OPEN_SHARE * inner and is_connected(trial):
            cells = trial
    return []
