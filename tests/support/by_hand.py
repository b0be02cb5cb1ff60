"""The techniques and grades as the docs state them, done naively and with no code of the product.

A move is a frozenset of a letter and five cells. What is left to do is a frozenset of both kinds.
"""

from functools import cache
from statistics import harmonic_mean

import oracle

LIMITS = {"easy": (0, 0), "medium": (3, 1), "hard": (5, 3), "expert": (8, 5)}


def move_of(fields):
    return frozenset({fields["piece"], *cells_of(fields["cells"])})


def cells_of(pairs):
    return {(r - 1, c - 1) for r, c in pairs}


def variable_of(fields):
    return fields.get("piece") or (fields["cell"][0] - 1, fields["cell"][1] - 1)


def letter_of(move):
    return next(item for item in move if isinstance(item, str))


class Person:
    def __init__(self, grid, pieces=oracle.ALL):
        self.start = oracle.variables(grid, pieces)
        self._moves = oracle.options(grid, pieces)
        self._shaped = {move - {letter_of(move)}: letter_of(move) for move in self._moves}
        self.sound = cache(self._sound)

    def fitting(self, left):
        return [move for move in self._moves if move <= left]

    def dead_pockets(self, left):
        cells = {item for item in left if not isinstance(item, str)}
        while cells:
            area = [cells.pop()]
            for r, c in area:
                for near in ((r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)):
                    if near in cells:
                        cells.remove(near)
                        area.append(near)
            if len(area) % 5 or (len(area) == 5 and self._shaped.get(frozenset(area)) not in left):
                yield set(area)

    def _sound(self, left):
        return [move for move in self.fitting(left) if not any(self.dead_pockets(left - move))]

    def unclaimed(self, left, layers=9999):
        moves = self.sound(left)
        for _ in range(layers):
            owned = [
                ways for v, ways in ways_of(left, moves).items() if isinstance(v, str) and ways
            ]
            claims = [(ways, frozenset.intersection(*ways)) for ways in owned]
            kept = [m for m in moves if all(m in ways or not m & shared for ways, shared in claims)]
            if kept == moves:
                break
            moves = kept
        return moves

    def fails(self, left, longest):
        """Whether some chain of at most so many forced moves reaches a dead end."""
        ways = ways_of(left, self.sound(left)).values()
        if not all(ways):
            return True
        return longest > 0 and any(self.fails(left - move, longest - 1) for move in singles(ways))

    def next_move(self, left, grade):
        widest, longest = LIMITS[grade]
        for move in singles(ways_of(left, self.unclaimed(left)).values()):
            return move
        for cases in sorted(ways_of(left, self.sound(left)).values(), key=len):
            if len(cases) <= widest:
                alive = [case for case in cases if not self.fails(left - case, longest)]
                if len(alive) == 1:
                    return alive[0]
        return None

    def grade(self):
        """The lowest whose techniques solve it from the start."""
        for grade in LIMITS:
            left = self.start
            while left and (move := self.next_move(left, grade)):
                left -= move
            if not left:
                return grade
        return None

    def rating(self, solution):
        """Rounds of every step within twice the least effort, each weighed by what is left."""
        rights = {p: frozenset({p, *oracle.cells(solution, p)}) for p in oracle.ALL}
        left, total = self.start, 0
        while left:
            efforts = {m: self._effort(left, m) for p, m in rights.items() if p in left}
            waiting = [rights[p] for p in "UX" if p in left]
            if len(waiting) == 1 and any(
                len(beside({cell}) & rights["U"]) == 3 for cell in rights["X"] - {"X"}
            ):
                efforts[waiting[0]] = min(2, efforts[waiting[0]])
            taken = {m: e for m, e in efforts.items() if e <= 2 * min(efforts.values())}
            total += len(efforts) / 12 * harmonic_mean([*taken.values()])
            left = left.difference(*taken)
        return total * (1 if self._can_be_guessed(set(rights.values())) else 2)

    def _can_be_guessed(self, rights):
        left, lucky = self.start, True
        while left and lucky:
            ways = ways_of(left, self.sound(left)).values()
            slack = {move: len(beside(move) & left) for move in self.sound(left)}
            fewest = [moves for moves in ways if len(moves) == min(map(len, ways))]
            lucky = rights & {m for ms in fewest for m in ms if slack[m] == min(map(slack.get, ms))}
            left = left.difference(*lucky)
        return not left

    def _effort(self, left, right):
        def cost(way):
            if way not in self.sound(left):
                return 1
            if len(beside(way) & left) > len(beside(right) & left):
                return 2
            return next((4 * (1 + n) for n in range(6) if self.fails(left - way, n)), 40)

        costs = {way: cost(way) for way in self.fitting(left) if way & right and way != right}
        return 1 + min(sum(c for way, c in costs.items() if v in way) for v in right)

    def wrong_guesses(self):
        """The pieces taken back by one who tries the snuggest fit where there are fewest ways."""
        tried = []

        def finishes(left):
            ways = ways_of(left, self.sound(left))
            fewest = min(
                (ways[variable] for variable in sorted(left, key=str)), key=len, default=[]
            )
            order = sorted(fewest, key=lambda m: (len(beside(m) & left), sorted(map(str, m))))
            return not left or any(tried.append(move) or finishes(left - move) for move in order)

        finishes(self.start)
        return len(tried) - len(self.start) // 6

    def tree_size(self, left=None, moves=None):
        """The nodes of a whole backtracking search that branches on the fewest candidates."""
        if left is None:
            left, moves = self.start, self._moves
        ways = ways_of(left, moves)
        fewest = min((ways[variable] for variable in sorted(left, key=str)), key=len, default=[])
        return 1 + sum(self.tree_size(left - m, [o for o in moves if not o & m]) for m in fewest)


def ways_of(left, moves):
    ways = {variable: [] for variable in left}
    for move in moves:
        for variable in move:
            ways[variable].append(move)
    return ways


def beside(items):
    cells = {item for item in items if not isinstance(item, str)}
    steps = ((-1, 0), (1, 0), (0, -1), (0, 1))
    return {(r + down, c + across) for r, c in cells for down, across in steps} - cells


def grade_of(rating, size):
    return list(LIMITS)[sum(rating >= cut * size / 12 for cut in (6, 16, 32))]


def liveliness(grid, grade):
    """That of a creature, which loses some if it has too few placements for the grade."""
    cells = oracle.cells(grid, oracle.ALL + ".")
    board = ["".join(".#"[mark == "#"] for mark in row) for row in grid]
    bare = [len(beside({cell}) - cells) for cell in cells]
    side, perimeter, tips = len(cells) ** 0.5, sum(bare), bare.count(3)
    bays = perimeter // 2 - len(grid) - len(grid[0]) - 2 * len(holes_of(grid))
    terms = 1 - 4 * side / perimeter + tips / (tips + side / 2) + bays / (bays + side)
    room = dict(zip(LIMITS, (100, 200, 320, 410), strict=True))[grade] + 14 * (len(cells) - 30)
    return min(1, len(oracle.options(board)) / room) ** 2 * terms / 3


def holes_of(grid):
    gaps, holes = oracle.cells(grid, "#"), []
    inside = oracle.cells(grid, oracle.ALL + ".#")
    while gaps:
        area = {min(gaps)}
        while grown := beside(area) & gaps:
            area |= grown
        gaps -= area
        holes += [area] * (beside(area) <= inside)
    return holes


def singles(ways):
    return {moves[0] for moves in ways if len(moves) == 1}
