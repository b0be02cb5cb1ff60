"""Tasks in this process, in other processes and on a cluster."""

import os
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from distributed import LocalCluster

import pcg
from pcg._workers.workers import Workers


def test_one_worker_leaves_the_process_as_it_is():
    seen = Workers(1).in_processes(lambda _: (os.getpid(), sys.stdout), [1, 2])
    assert list(seen) == [(os.getpid(), sys.stdout)] * 2


@pytest.mark.slow
def test_workers_outlive_the_thread_that_started_them():
    def doubled():
        return sorted(Workers(2).in_processes(lambda n: 2 * n, [1, 2, 3]))

    for _ in range(2):
        with ThreadPoolExecutor(1) as thread:
            assert thread.submit(doubled).result() == [2, 4, 6]
    assert doubled() == [2, 4, 6]


@pytest.mark.slow
def test_a_tasks_own_os_error_is_not_taken_for_a_lost_scheduler():
    where = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    with LocalCluster(n_workers=1, threads_per_worker=1, **where) as cluster:
        workers = Workers(None, cluster.scheduler_address)
        with pytest.raises(pcg.PcgError, match=r"could not do a run: FileNotFoundError.*absent"):
            list(workers.in_processes(os.stat, ["absent"]))
