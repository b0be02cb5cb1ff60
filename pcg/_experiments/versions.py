"""What a report says when its results are not all from the code that is here now."""

from collections import Counter
from collections.abc import Iterable

# Where a result is from.
PRESENT, EARLY, CHANGED = "present", "early", "changed"


def version_caveats(origins: Iterable[tuple[str, str]], things: str) -> list[str]:
    """The caveats for results that are given as (label, origin). `things` names them: "runs"."""
    counts = Counter(origins)
    totals = Counter(label for label, _ in counts.elements())

    def shares(origin: str) -> str:
        some = [label for label in totals if counts[label, origin]]
        return ", ".join(f"{s} ({counts[s, origin]:,} of {totals[s]:,})" for s in some)

    caveats = []
    if early := shares(EARLY):
        is_mixed = any(origin != EARLY for _, origin in counts)
        caveats.append(
            f"An earlier pcg, which did not record the version of its code, stored these {things}: "
            f"{early}. "
            + ("The rest are by this pcg, so the figures may mix two versions. " * is_mixed)
            + "To have them all done by this one, name a new folder."
        )
    if changed := shares(CHANGED):
        caveats.append(
            f"These {things} used other code or data than the experiment began with, so the "
            f"figures may mix two versions: {changed}. Was a file edited, or has a worker another "
            f"pcg?"
        )
    return caveats
