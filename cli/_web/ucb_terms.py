"""Splits a child's UCB1 into exploitation and exploration, with the searches' own functions."""

from typing import Any

from pcg._kernels import ucb


def ucb_terms(stats: ucb.Statistics, parent: int, child: int, c: float) -> dict[str, Any]:
    visits = int(stats[child]["visits"])
    if not visits:
        return {"id": child, "visits": 0}
    exploitation = float(stats[child]["value"])
    total = float(ucb.ucb1(stats, child, ucb.exploration_weight(c, stats[parent]["visits"])))
    return {
        "id": child,
        "visits": visits,
        "exploitation": exploitation,
        "exploration": total - exploitation,
        "total": total,
    }
