"""What solvers call the engine's techniques, where several types share the names."""

SINGLES = {"only-place": "Hidden single", "only-value": "Naked single"}
SUBSETS = {
    f"{kind.lower()}-subset {size}": f"{kind} {word}"
    for size, word in enumerate(("pair", "triple", "quad"), 2)
    for kind in ("Naked", "Hidden")
}
FISH = {
    f"counting {size} {lines}": title
    for size, title in enumerate(("X-wing", "Swordfish", "Jellyfish"), 2)
    for lines in ("row column", "column row")
}
OVERLAP, COUNTING = {"overlap": "Overlap"}, {"counting": "Counting"}
NUMBERS = {"one-rule number full": "Finished number", "one-rule number needy": "Just enough room"}


def locked_in(unit: str) -> dict[str, str]:
    """A value's places in a box or a region all lie in one line, or the reverse."""
    pointing = {f"overlap {unit} {line}": "Pointing" for line in ("row", "column")}
    return pointing | {f"overlap {line} {unit}": "Claiming" for line in ("row", "column")}
