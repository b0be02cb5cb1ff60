"""What `pcg solve` prints of puzzles, in the reader's language."""

from collections.abc import Iterator
from typing import Any

import pcg
from pcg._puzzles.forms.phrases import Phrases
from pcg._puzzles.forms.text import grid_text


def report(solved: Any, say: Phrases) -> str:
    parts = _pencil_parts if isinstance(solved, pcg.PencilSolved) else _pentomino_parts
    return "\n\n".join(filter(None, [summary(solved, say), *parts(solved, say)]))


def summary(solved: Any, say: Phrases) -> str:
    if not solved.solutions:
        return f"{say('solve-none')} {getattr(solved, 'contradiction', '') or ''}".strip()
    slots = {"grade": _grade(solved.difficulty, say), "rating": f"{solved.rating or 0:.1f}"}
    if isinstance(solved, pcg.PencilSolved):
        name = "undeduced" if solved.rating is None else "deduced"
        return say("solve-several" if solved.solutions > 1 else f"solve-{name}", **slots)
    if solved.solutions > 1:
        name = "mirrored" if solved.difficulty else "counted"
    elif solved.id is None or solved.level is None:
        name = "unnamed" if solved.id is None else "past-level"
    else:
        name = "level" if solved.difficulty else "level-ungraded"
    return say(f"solve-{name}", **slots, count=_count(solved, say), level=solved.level)


def table_line(solved: Any, say: Phrases) -> str:
    parts = [f"{getattr(solved, 'type', 'pentominoes')}:", summary(solved, say)]
    if hardest := next(reversed(getattr(solved, "techniques", {})), None):
        parts.append(say("solve-hardest", name=hardest))
    if first := getattr(solved, "duplicate_of", None):
        parts.append(say("solve-duplicate", number=first))
    return " ".join(parts)


def hint_line(solved: Any, say: Phrases) -> str:
    is_pencil = isinstance(solved, pcg.PencilSolved)
    if solved.steps and (solved.solutions or not is_pencil):
        return _step_text(solved.steps[0], "")
    if is_pencil:
        return " ".join([say("solve-no-step")] * bool(solved.solutions) + [summary(solved, say)])
    causes = {
        "misplaced": not solved.solutions,
        "full": solved.solution == solved.grid,
        "hint-unnamed": solved.id is None,
        "hint-several": solved.solutions > 1,
    }
    name = next((name for name, holds in causes.items() if holds), "hint-stuck")
    return say(f"solve-{name}", count=_count(solved, say))


def _pencil_parts(solved: "pcg.PencilSolved", say: Phrases) -> Iterator[str]:
    if solved.solution:
        yield grid_text(solved.solution)
    if solved.other_solution:
        cells = ", ".join(say("step-cell", row=r, column=c) for r, c in solved.in_doubt)
        yield from (say("solve-other"), grid_text(solved.other_solution))
        yield say("solve-in-doubt", cells=cells)
    for name, clues in {"clash": solved.clash, "unneeded": solved.unneeded}.items():
        yield say(f"solve-{name}", names="; ".join(clues)) if clues else ""
    if solved.repairs:
        yield say("solve-repairs")
        for n, one in enumerate(solved.repairs, 1):
            then = say("solve-repaired", grade=_grade(one["difficulty"], say))
            yield f"{n}. {one['text']} {then}\n   {one['id']}"
    elif solved.repairs is not None:
        is_sound = solved.rating is not None and "trial" not in solved.techniques
        yield say("solve-sound" if is_sound else "solve-no-repair")
    else:
        yield _steps_text(solved.steps, 3)
    if solved.solutions == 1:
        address = [say("solve-address", address=solved.address)] * bool(solved.address)
        yield "\n".join([say("solve-id", id=solved.id), *address])


def _pentomino_parts(solved: "pcg.Solved", say: Phrases) -> Iterator[str]:
    rows = zip(solved.grid, solved.solution or (), strict=False)
    yield "\n".join(f"  {' '.join(before)}    {' '.join(after)}" for before, after in rows)
    yield _steps_text(solved.steps, 2)
    if (solved.solutions == 1 or solved.difficulty) and solved.id:
        yield say("solve-id", id=solved.id)


def _count(solved: Any, say: Phrases) -> str:
    """In the other languages, a comma would mark decimals."""
    return f"{solved.solutions:{'' if say.has_grammar else ','}}"


def _grade(name: str | None, say: Phrases) -> str:
    return say("solve-ungraded") if name in (None, "ungraded") else say(str(name)).lower()


def _steps_text(steps: "list[pcg.Step]", width: int) -> str:
    return "\n".join(_step_text(step, f"{n:{width}}. ") for n, step in enumerate(steps, 1))


def _step_text(step: "pcg.Step", label: str) -> str:
    return f"\n{' ' * len(label)}- ".join([label + step.text, *step.reasons])
