"""The moves of `ucg-plus:history=yes`, which are chosen by what each change did before.

A change gives one gene one value. What it did at one vertex is the best guess at what it will do at
the next, which matters most while a search has had only a few evaluations for each gene.
"""

from typing import Any, NamedTuple

import numpy as np

from pcg._kernels.bits import Floats, Integers, Words, copy_words
from pcg._kernels.jit import generic, inlined
from pcg._kernels.random import below, uniform
from pcg._search.spaces.genes import Genes, decode, encode
from pcg._search.spaces.space import Space
from pcg.searchers._move_memory import FRESH, NO_KIND, TRADE

MAX_CHANGES = 10_000  # since each move looks through them all

_OPENING = 6  # evaluations for each gene, after which the other moves climb further
_TRIED, _STALE = 0.02, 0.5  # the freshness of a change just tried, and the least worth trying
_RENEWAL, _TRADE_RENEWAL = 0.1, 0.55  # the share of lost freshness that a gain gives back
_LEARNING_RATE, _LEAST_PROMISE, _JITTER = 0.3, 0.05, 0.3
_WIDEN, _NARROW, _WIDEST = 1.0, 0.25, 6.0  # in genes a move: after a tie, after a loss, at most


class NoHistory(NamedTuple):
    """Leaves every move to the caller."""

    nothing: int = 0


class History(NamedTuple):
    genes: Genes
    options: Integers  # gene -> how many values it has
    freshness: Floats  # gene, value -> 1 if untried, and nearly 0 if just tried
    promise: Floats  # value -> how often giving it to any gene has gained of late
    width: Floats  # one element: the mean number of genes in a move
    parent: Integers
    child: Integers

    def suggest_move(self, genome: Words, spent: int, rng: Words) -> int:
        if spent > _OPENING * len(self.options):
            return NO_KIND
        decode(self.genes, genome, self.parent)
        copy_words(self.child, self.parent)
        kind = int(TRADE)
        for _ in range(int(self.width[0] + uniform(rng))):
            if _make_fresh_change(self, rng):
                kind = FRESH
            else:
                _trade(self, rng)
        encode(self.genes, self.child, genome)
        return kind

    def note_move(self, parent: Words, child: Words, kind: int, gain: float) -> None:
        decode(self.genes, parent, self.parent)
        decode(self.genes, child, self.child)
        if gain <= 0:  # a tie teaches nothing, so the next move changes more
            width = self.width[0] + (_WIDEN if gain == 0 else -_NARROW)
            self.width[0] = min(max(width, 1.0), _WIDEST)
        renewal = _TRADE_RENEWAL if kind == TRADE else _RENEWAL
        for gene in range(len(self.options)):
            old, new, freshness = self.parent[gene], self.child[gene], self.freshness[gene]
            if old != new and kind == FRESH:
                reward = (gain > 0) + _LEAST_PROMISE
                self.promise[new] += _LEARNING_RATE * (reward - self.promise[new])
                if gain >= 0:  # so as not to go straight back
                    freshness[old] = _TRIED
            if gain > 0:
                for value in range(self.options[gene]):
                    freshness[value] += renewal * (1 - freshness[value])


def history_for(space: Space) -> History | NoHistory:
    """Only a space of independent choices, and not too many, has a history."""
    genes = space._genes
    is_flat = space._is_plain and not len(genes.arities) and (genes.layout["parent"] < 0).all()
    count, most = len(genes.layout), int(genes.sizes.max())
    if not is_flat or count * most > MAX_CHANGES:
        return NoHistory()
    options, rows = genes.sizes[genes.layout["first_size"]], np.zeros((2, count), np.int64)
    return History(genes, options, np.ones((count, most)), np.full(most, 0.5), np.ones(1), *rows)


@generic
def suggest_move(history: Any, genome: Words, spent: int, rng: Words) -> int:
    """Change the genome, and return the kind of move. With NO_KIND it is left as it was."""
    return NO_KIND


@generic
def note_move(history: Any, parent: Words, child: Words, kind: int, gain: float) -> None:
    """Learn from a move of any kind."""


@inlined
def _make_fresh_change(history: History, rng: Words) -> bool:
    """Make the most promising change to a gene that the move has left alone, unless it is stale."""
    best, best_gene, best_value = 0.0, 0, 0
    for gene in range(len(history.options)):
        old = history.parent[gene]
        if history.child[gene] != old:
            continue
        for value in range(history.options[gene]):
            score = history.freshness[gene, value] * history.promise[value] * (value != old)
            score *= 1 + _JITTER * uniform(rng)
            if score > best:
                best, best_gene, best_value = score, gene, value
    if not best or history.freshness[best_gene, best_value] < _STALE:
        return False
    history.child[best_gene], history.freshness[best_gene, best_value] = best_value, _TRIED
    return True


@inlined
def _trade(history: History, rng: Words) -> None:
    """At a peak, change a random gene, and give its old value to another that can take it."""
    child, count = history.child, len(history.options)
    gene = below(rng, count)
    old, options = child[gene], history.options[gene]
    child[gene] = (old + 1 + below(rng, max(1, options - 1))) % options
    for _ in range(count):
        other = below(rng, count)
        if other != gene and child[other] != old < history.options[other]:
            child[other] = old
            break
