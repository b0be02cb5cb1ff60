"""Ask and tell for slow simulators: tickets, failures, and saved searches."""

import json
import subprocess
import sys
from random import Random
from types import SimpleNamespace

import numpy as np
import pytest

import pcg

SPACE = pcg.Space([pcg.Real(0, 1)] * 3 + [5, pcg.Permutation(3)])

pytestmark = pytest.mark.usefixtures("cli")


def score(genome):
    return (sum(genome[:3]) + genome[3] / 4) / 4


def step(search, rng):
    """One call of a pool of workers that finish in any order, and sometimes crash."""
    if not search.pending or (len(search.pending) < 9 and rng.random() < 0.6):
        search.ask_tickets(rng.randint(1, 3))
        return
    ticket = rng.choice(search.pending)
    if rng.random() < 0.1:
        search.fail(ticket)
    else:
        named = dict(zip("abc", ticket.genome[:3], strict=True))
        search.tell(ticket.number, score(ticket.genome), descriptors=named)


def members(search):
    return list(search.run().population)


@pytest.mark.parametrize(
    ("searcher", "noisy"),
    [("map-elites", True), *((name, False) for name in ("map-elites", "cma", "ucg-plus", "hc"))],
)
@pytest.mark.slow_unless("map-elites|cma")
def test_a_search_that_is_told_in_any_order_resumes_as_if_never_saved(searcher, noisy):
    options = {"budget": 600, "seed": 1, "noisy": noisy, "archive": pcg.Archive((4, 4, 4))}
    whole, parts = (pcg.AskTell(SPACE, searcher, **options) for _ in range(2))
    rng, calls = Random(1), 0
    while not whole.is_over:
        step(whole, rng)
    rng = Random(1)
    while not parts.is_over:
        step(parts, rng)
        if (calls := calls + 1) % 300 == 0:
            parts.save("search.run")
            before, parts = parts.pending, pcg.AskTell.load("search.run")
            assert parts.pending == before
    assert members(parts) == members(whole) and parts.failures == whole.failures != []
    assert (whole.run().evaluations, whole.run().ending, whole.pending) == (600, "budget", [])
    if not noisy:
        for member in members(whole):
            assert member.quality == score(SPACE.decode(member.genome))


@pytest.mark.parametrize("searcher", ["ucg", "ucg-plus", "ucg-set", "ga"])
@pytest.mark.slow_unless("^ucg$")
def test_a_search_with_many_pending_climbs_as_well_and_a_small_space_ends(searcher):
    for bits, budget in ((40, 6000), (4, 200)):
        search = pcg.AskTell(pcg.Space.of_bits(bits), searcher, budget=budget, seed=1)
        rng, most = Random(1), 0
        while not search.is_over:
            while len(search.pending) < 8 and search.ask_tickets():
                most = max(most, len(search.pending))
            if search.pending:
                ticket = rng.choice(search.pending)
                search.tell(ticket, ticket.genome.count() / bits)
        ones = SimpleNamespace(space=pcg.Space.of_bits(bits), evaluate=lambda g: g.count() / len(g))
        runs = search.run(), pcg.search(ones, searcher, budget=budget, seed=1)
        pooled, alone = (run.population.fitness.max() for run in runs)
        assert most == 8 and pooled >= alone - 0.05


def test_a_searcher_that_needs_a_score_gives_no_ticket_until_it_has_one():
    search = pcg.AskTell(SPACE, "hc", budget=9)
    [ticket] = search.ask_tickets()
    assert (ticket.number, search.ask_tickets(), search.is_over) == (1, [], False)
    search.fail(ticket)
    assert [ticket.number for ticket in search.ask_tickets()] == [2]
    assert (search.failures, len(search.run().population)) == ([ticket], 0)
    with pytest.raises(pcg.InputError, match="Ticket 1 is not waiting"):
        search.tell(ticket, 0.5)


def test_cma_hands_out_its_whole_generation():
    search = pcg.AskTell(SPACE, "cma:population=12", budget=36, seed=1)
    for _ in range(3):
        tickets = search.ask_tickets(99)
        assert (len(tickets), search.ask_tickets()) == (12, [])
        for ticket in reversed(tickets):
            search.tell(ticket, score(ticket.genome))

    class Domain:
        space, evaluate = SPACE, staticmethod(score)

    assert members(search) == list(
        pcg.search(Domain, "cma:population=12", budget=36, seed=1).population
    )


def test_another_process_resumes_with_the_starts_the_lock_and_the_scale():
    options = {"start": [[1, 0, 1, 1]], "lock": "0", "raw": pcg.Raw(worst=9, best=0)}
    search = pcg.AskTell(pcg.Space([2] * 4), "ga", budget=9, seed=1, constrained=True, **options)
    first, second, third = search.ask_tickets(3)
    search.tell(third, violations=2)
    search.tell(first, 4.5)
    search.save("search.run")
    program = (
        "import pcg; search = pcg.AskTell.load('search.run'); search.tell(2, 0)\n"
        "print([search.ask(2), search.run().table()['raw'].tolist()])"
    )
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, check=True)
    search.tell(second, 0)
    assert json.loads(done.stdout) == [search.ask(2), [4.5, 0]] and first.genome == [1, 0, 1, 1]


class Counter:
    def __init__(self, space, rng):
        self.space, self.rng = space, rng

    def ask(self):
        return self.space.sample(self.rng)

    def tell(self, genome, fitness):
        pass


def test_a_file_that_cannot_resume_is_refused_and_still_opens_as_a_run():
    search = pcg.AskTell(SPACE, Counter, budget=9, seed=1)
    search.tell(search.ask(), 0.5)
    search.save("search.run")
    search.run().save("plain.run")
    assert members(pcg.AskTell.load("search.run", Counter)) == members(search)
    assert list(pcg.load_run("search.run").population) == members(search)
    for arguments, message in [
        (["search.run"], "Give that searcher"),
        (["search.run", "mc"], "does not propose"),
        (["plain.run"], "is a run, and not a search"),
    ]:
        with pytest.raises(pcg.InputError, match=message):
            pcg.AskTell.load(*arguments)


@pytest.mark.parametrize("seed", range(30))
def test_a_damaged_list_of_calls_is_refused_or_opens(seed):
    search, rng = pcg.AskTell(SPACE, "map-elites", budget=50, seed=1), Random(seed)
    for _ in range(20):
        step(search, rng)
    search.save("search.run")
    arrays = dict(np.load("search.run"))
    arrays["calls"].flat[rng.randrange(16 * 8)] = rng.choice([-1, 0, 2, 7, 1e30, np.nan, np.inf])
    np.savez("damaged.npz", **arrays)
    try:
        assert len(pcg.AskTell.load("damaged.npz").pending) <= 50
    except pcg.PcgError as error:
        assert str(error)
