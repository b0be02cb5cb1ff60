import math
import statistics

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numba import njit

from pcg._kernels import ucb

select, back_up_max, back_up_mean = map(njit, (ucb.select, ucb.back_up_max, ucb.back_up_mean))
rewards = st.lists(st.floats(-5, 5), min_size=1, max_size=9)


@given(rewards)
def test_backups_keep_the_best_or_the_mean(history):
    stats = ucb.statistics(2)
    for reward in history:
        back_up_max(stats, 0, reward)
        back_up_mean(stats, 1, reward)
    assert stats["value"].tolist() == pytest.approx([max(history), statistics.mean(history)])
    assert stats["visits"].tolist() == [len(history)] * 2


@given(st.lists(rewards, min_size=1, max_size=8), st.floats(0, 4))
def test_selection_maximises_the_textbook_formula(histories, c):
    stats = ucb.statistics(len(histories))
    for child, history in enumerate(histories):
        for reward in history:
            back_up_mean(stats, child, reward)
    n = sum(map(len, histories))
    scores = [statistics.mean(h) + c * math.sqrt(2 * math.log(n) / len(h)) for h in histories]
    chosen = select(stats, np.arange(len(histories), dtype=np.int32), n, c, 1)
    assert scores[chosen] == pytest.approx(max(scores))


def test_selection_passes_over_marked_children():
    stats, children = ucb.statistics(2), np.arange(2, dtype=np.int32)
    back_up_max(stats, 0, 0.9)
    back_up_max(stats, 1, 0.1)
    stats["mark"][0] = 5
    assert select(stats, children, 2, 0.1, 4) == 0
    assert select(stats, children, 2, 0.1, 5) == 1
    stats["mark"][1] = 5
    assert select(stats, children, 2, 0.1, 5) == ucb.NO_CHILD
