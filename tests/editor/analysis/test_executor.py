"""Local workers that die, and work that is stopped. The work is built-in functions, which a worker can import."""

import itertools
import multiprocessing
import operator
import os
import time

import pytest

from editor.analysis.executor import JOBS_PER_WORKER, Executor
from game.loading.problems import BadInput


def test_a_lost_workers_jobs_are_done_again():
    results = Executor(1).map(abs, range(0, -30, -1))
    first = next(results)
    (worker,) = multiprocessing.active_children()
    worker.kill()
    assert [first, *results] == [*range(30)]


def test_a_job_that_kills_every_worker_is_given_up():
    with pytest.raises(BadInput, match="Workers were lost"):
        list(Executor(1).map(os._exit, [1]))


def test_stopping_does_not_wait_for_a_job_and_few_are_ever_held():
    executor = Executor(1)
    taken = itertools.count()
    results = executor.map(time.sleep, (3600 if index else 0 for index in taken))
    next(results)
    executor.stop.set()
    assert [*results] == [] and not multiprocessing.active_children() and next(taken) == JOBS_PER_WORKER


def test_workers_are_kept_from_one_map_to_the_next():
    with Executor(1) as executor:
        assert [*executor.map(operator.call, [os.getpid])] == [*executor.map(operator.call, [os.getpid])]
    assert not multiprocessing.active_children()


def test_a_map_that_is_left_unfinished_does_not_hold_up_the_next():
    with Executor(1) as executor:
        results = executor.map(time.sleep, [0, 3600])
        next(results)
        results.close()
        assert [*executor.map(abs, [-1])] == [1]
