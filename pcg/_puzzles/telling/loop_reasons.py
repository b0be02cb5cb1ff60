"""Why a step holds, for the techniques of a loop."""

from collections.abc import Iterable

from pcg._puzzles.modelling.graphs import squares_by
from pcg._puzzles.modelling.places import Cell, is_cell
from pcg._puzzles.telling.scene import Reason, Scene
from pcg._puzzles.telling.stepper import Move


def sides_beside(scene: Scene, sides: int, edges: Iterable[int]) -> dict[Cell, int]:
    """Tint the squares that known edges join to those by these edges, changing at each line.

    Where one is known to be outside, the outside has the tint 0.
    """
    scope, faces = scene.scope(sides), scene.model._constraints[sides].data
    near: dict[int, list[tuple[int, int]]] = {}
    for seat, number in enumerate(scope):
        if (domain := scene.domain(number)) != 3:
            for end in (2 * seat, 2 * seat + 1):
                near.setdefault(faces[end], []).append((faces[end ^ 1], domain >> 1))
    seat = scope.index(next(iter(edges)))
    reached = [max(faces[2 * seat : 2 * seat + 2], key=lambda face: len(near.get(face, ())))]
    tints = {reached[0]: 0}
    for face in reached:
        for other, is_line in near.get(face, ()):
            reached += [other] * (other not in tints)
            tints.setdefault(other, tints[face] ^ is_line)
    squares = (square for edge in scene.of(scope) for square in squares_by(edge))
    return {
        square: tints[face] ^ tints.get(0, 0)
        for square, face in zip(squares, faces, strict=True)
        if face and face in tints
    }


def short_loop(scene: Scene, move: Move) -> Reason:
    lines = [number for number in scene.scope(move.other) if scene.domain(number) == move.value]
    sentence = scene.about(move.rule, "short-loop")
    return Reason([sentence], scene.name(move.rule), [move.rule], None, lines)


def colours(scene: Scene, move: Move) -> Reason:
    """It names two of the count's edges that lie between the same squares, in effect."""
    edges, scope, words = scene.holders(move.rule, -1), scene.scope(move.other), scene.words
    faces, parents = scene.model._constraints[move.other].data, dict[int, tuple[int, int]]()

    def root(face: int) -> tuple[int, int]:
        colour = 0
        while face in parents:
            face, colour = parents[face][0], colour ^ parents[face][1]
        return face, colour

    def across(number: int) -> tuple[set[int], int]:
        (a, first), (b, second) = map(root, faces[2 * scope.index(number) :][:2])
        return {a, b}, first ^ second

    for number in (number for number in scope if scene.domain(number) != 3):
        classes, differ = across(number)
        if len(classes) == 2:
            parents[max(classes)] = min(classes), differ ^ scene.domain(number) >> 1
    pairs = [(a, b) for a in edges for b in edges if a < b and across(a)[0] == across(b)[0]]
    sentences = [words.sentence("sides-step")]
    for pair in pairs:
        phrase = "sides-alike" if across(pair[0]) == across(pair[1]) else "sides-unlike"
        sentences.append(words.sentence(phrase, cells=words.lettered(scene.of(pair))))
    sentences.append(scene.about(move.rule, "settles"))
    outer = {square for n in pairs[0] for square in squares_by(scene.variables[n])} if pairs else ()
    tints = max(
        (sides_beside(scene, move.other, [n]) for n in edges), key=lambda t: len(t.keys() & outer)
    )
    return Reason(sentences, scene.name(move.rule), [move.rule], None, scope, tints=tints)


def enclosure(scene: Scene, move: Move) -> Reason:
    scope, faces = scene.scope(move.rule), scene.model._constraints[move.rule].data
    end = faces.index(move.other)
    r, c = square = squares_by(scene.variables[scope[end // 2]])[end % 2]
    where = scene.words.place((int(r), int(c)))
    phrase = f"{('outside', 'inside')[move.value]}-{('apart', 'joined')[move.notes[0]]}"
    outermost = [number for seat, number in enumerate(scope) if 0 in faces[2 * seat : 2 * seat + 2]]
    known = [number for number in outermost if scene.domain(number) != 3]
    tints = sides_beside(scene, move.rule, known) if known else {}
    sentence = scene.words.sentence(phrase, cell=where)
    return Reason([sentence], where, (), (), scope, tints=tints, cells=[square] * is_cell(square))


def bottleneck(scene: Scene, move: Move) -> Reason:
    where = scene.words("bottleneck-at", cell=scene.place(move.removals[0][0]))
    return Reason([scene.words.sentence("bottleneck")], where, (), (), scene.scope(move.rule))
