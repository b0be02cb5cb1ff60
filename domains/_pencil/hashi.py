"""Hashi, also called Bridges."""

from collections.abc import Iterator, Mapping
from functools import lru_cache, partial
from itertools import combinations, pairwise
from random import Random
from typing import Any

import pcg
from pcg.domains._pencil.cuts import CUTS
from pcg.domains._pencil.rules.links import grid_of_lines, lines_in, link
from pcg.domains._pencil.rules.loop import Edge
from pcg.grids import WAYS, Cell, Clues, Grid, beside, entries, grid_of

_RADIUS, _SHARE = 0.46, 0.3  # of an island, and the least share of cells that have one
_LENGTHS = (2, 3, 4), (2, 3, 4), (3, 2, 4)  # of a bridge, in the order in which they are tried


def _read(end: int, name: tuple[Any, ...], links: Any) -> Iterator[Any]:
    """It is about an island whose number is the least, or the most, that its links allow."""
    if sum(bridges[end] for bridges in links) == name[1]:
        yield {place: [bridges[end]] for place, bridges in enumerate(links)}, {}


class Bridges(pcg.Rule):
    """A variable is the number of bridges between two islands that face each other."""

    fields = {"numbers": "grid"}
    techniques = [
        pcg.Technique("Finished island", "one-rule island", effort=1, read=partial(_read, 0)),
        pcg.Technique("Just enough", "one-rule island", effort=1.2, read=partial(_read, -1)),
        pcg.Technique("At least one", "one-rule island", effort=2),
        pcg.Technique("Only crossing", "one-rule joined", effort=6),
        pcg.Technique("Isolated pair", "implied pair", effort=7),
        pcg.Technique("Isolation", "ways island", effort=22),
    ]
    phrases = """
        rule-bridges = Join the islands with straight bridges, across or down. Two islands have at
            most two between them, and bridges never cross each other or an island.
        rule-numbers = A number counts the bridges that end at its island.
        rule-joined = The bridges join all the islands in one group.
        tip-large = Begin with large numbers that have few neighbours, such as a 4 in a corner.
        island = the {number} at {cell}
        finished-island-step = {name} has all its bridges.
        just-enough-step = {name} needs every bridge that it can still have.
        island-step = See how many bridges {name} can have on its other sides.
        one-way = All but one would cut some islands off, or leave a neighbour short.
        pair = the two {number}s {cell}
        pair-full = {name} may not use each other up, since they would then be cut off.
        crossing = the crossing of the bridge {cell}
        joined = one group of islands
        joined-step = Only the way {cell} can join two groups of islands.
        value-0 = no bridge
        value-1 = one bridge
        value-2 = two bridges
        holds = {value} {cells}
        keeps = {values} {cells}
        lacks = not {values} {cells}
        lacks-0 = at least one bridge {cells}
        lacks-2 = at most one bridge {cells}
        leaves = {value} {cell}
        ringed = on the marked ways
    """

    def constrain(self, model: pcg.Model, board: pcg.Board, clues: Clues) -> None:
        numbers = dict(entries(clues["numbers"]))
        if not (links := _links(islands := tuple(numbers))):
            raise pcg.InputError("numbers needs two islands that face each other.")
        model.add(
            {edge: range(min(2, numbers[a], numbers[b]) + 1) for edge, (a, b) in links.items()}
        )
        for cell, edges in _meeting(islands).items():
            model.part(_add_island, cell, numbers[cell], edges)
        for edge, (a, b) in links.items():
            if numbers[a] == numbers[b] <= 2 < len(numbers):
                model.count([edge], 0, ("pair", numbers[a]), value=numbers[a], implied=True)
        model.part(_add_network, islands)

    def draw(self, clues: Clues, sketch: pcg.Sketch) -> None:
        for (r, c), number in entries(clues["numbers"]):
            sketch.ring((r + 0.5, c + 0.5), _RADIUS, 0.06)
            sketch.write((r, c), number)


class Hashi(pcg.PuzzleType, rules=[Bridges()]):
    """Hashi: bridges join all the islands, and a number counts those of its island."""

    sizes, usual_size, is_square, blank, hides_clues = range(5, 20), 11, False, 0, False
    cuts = CUTS["hashi"]
    grades = {
        "easy": pcg.Grade(allows="at-least-one"),
        "medium": pcg.Grade(allows="isolated-pair"),
        "hard": pcg.Grade("isolated-pair", "isolation"),
        "expert": pcg.Grade("isolation", "chain"),
    }
    phrases = """
        title = Hashi
        short-rules = Join all the islands with straight bridges that never cross. Two islands have
            at most two between them. A number says how many bridges its island has.
    """

    def encoding(self, rng: Random) -> pcg.Encoding | None:
        """A gene is a link's bridges. Those of a tree that joins the islands have at least one."""
        islands, tree = _random_tree(self.rows, self.columns, rng)
        rows, columns = ({cell[side] for cell in islands} for side in (0, 1))
        is_full = rows >= {0, self.rows - 1} and columns >= {0, self.columns - 1}
        if len(islands) < _SHARE * self.rows * self.columns or not is_full:
            return None
        links, used = _links(tuple(islands)), list(tree)
        for edge in rng.sample([*links], len(links)):
            used += [edge] * (edge not in used and not any(_cross(edge, other) for other in used))

        spans = [(*links[edge], edge in tree) for edge in used]

        def clues(genes: list[int]) -> Clues:
            numbers = dict.fromkeys(islands, 0)
            for (a, b, least), gene in zip(spans, genes, strict=True):
                numbers[a] += least + gene
                numbers[b] += least + gene
            return {"numbers": grid_of(numbers, self.rows, self.columns)}

        sizes, start = (
            [3 - (edge in tree) for edge in used],
            [int(rng.random() < 0.25) for _ in used],
        )
        return pcg.Encoding(sizes, clues, start=start)

    def solution(self, clues: Clues, values: Mapping[Edge, int]) -> Grid:
        return grid_of_lines(values, *self.shape(clues))

    def entered(self, clues: Clues, grid: Grid) -> dict[Edge, int]:
        return lines_in(grid, _links(tuple(cell for cell, _ in entries(clues["numbers"]))))

    def mark(self, variable: Edge, value: int, sketch: pcg.Sketch) -> None:
        first, last = (complex(*point) for point in variable)
        way = (last - first) / abs(last - first)
        for side in [0] if value == 1 else [0.13j, -0.13j]:
            ends = first + way * (_RADIUS + side), last - way * (_RADIUS - side)
            sketch.line([(end.real, end.imag) for end in ends], 0.08)


@lru_cache(16)
def _links(islands: tuple[Cell, ...]) -> dict[Edge, tuple[Cell, Cell]]:
    orders = sorted(islands), sorted(islands, key=lambda cell: cell[::-1])
    pairs = (
        p for side, order in enumerate(orders) for p in pairwise(order) if p[0][side] == p[1][side]
    )
    return {link(*pair): pair for pair in sorted(pairs)}


@lru_cache(16)
def _meeting(islands: tuple[Cell, ...]) -> dict[Cell, tuple[Edge, ...]]:
    meeting: dict[Cell, tuple[Edge, ...]] = dict.fromkeys(islands, ())
    for edge, pair in _links(islands).items():
        meeting |= {cell: (*meeting[cell], edge) for cell in pair}
    return meeting


def _add_island(model: pcg.Model, cell: Cell, number: int, edges: tuple[Edge, ...]) -> None:
    model.sum(edges, number, ("island", number, cell), effort=0.8)


def _add_network(model: pcg.Model, islands: tuple[Cell, ...]) -> None:
    for pair in _crossings(tuple(links := _links(islands))):
        model.count(pair, (0, 1), "crossing", value=(1, 2), effort=0)
    ends = [(edge, cell) for edge, pair in links.items() for cell in pair]
    model.connected(links, "joined", value=(1, 2), links=ends + [(c, c) for c in islands], effort=6)


@lru_cache(16)
def _crossings(edges: tuple[Edge, ...]) -> list[tuple[Edge, Edge]]:
    return [pair for pair in combinations(edges, 2) if _cross(*pair)]


def _cross(first: Edge, second: Edge) -> bool:
    ((top, left), (bottom, right)), ((r, c), (s, d)) = first, second
    return top < s and r < bottom and left < d and c < right


def _random_tree(rows: int, columns: int, rng: Random) -> tuple[list[Cell], list[Edge]]:
    """Islands that never share a side, each of which is joined to an earlier one."""
    islands, tree, spanned = [(rng.randrange(rows), rng.randrange(columns))], [], set[Cell]()
    untried = [(islands[0], way) for way in WAYS]
    while untried:
        (r, c), (down, across) = untried.pop(rng.randrange(len(untried)))
        for length in rng.choice(_LENGTHS):
            *way, (s, d) = cells = [(r + down * n, c + across * n) for n in range(1, length + 1)]
            is_free = 0 <= s < rows and 0 <= d < columns and spanned.isdisjoint(cells)
            if is_free and {*cells, *beside((s, d))}.isdisjoint(islands):
                islands.append((s, d))
                tree.append(link((r, c), (s, d)))
                spanned.update(way)
                untried += [((s, d), onward) for onward in WAYS]
                break
    return islands, tree
