import threading
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import cycle

import numpy as np
import pytest

from pokermath.kernels.threads import Spaces, in_order, using_threads


def test_each_calculation_has_threads_of_its_own():
    all_at_work = threading.Barrier(6, timeout=30)

    def calculate(_):
        with using_threads(lambda: 2):
            return list(in_order(lambda _: all_at_work.wait(), range(2)))

    with ThreadPoolExecutor(3) as jobs:
        arrivals = [place for places in jobs.map(calculate, range(3)) for place in places]
    assert sorted(arrivals) == list(range(6))


def test_they_end_with_it():
    both_at_work = threading.Barrier(2, timeout=30)

    def work(_):
        both_at_work.wait()
        return threading.current_thread()

    with using_threads(lambda: 2):
        (helper,) = set(in_order(work, range(2))) - {threading.current_thread()}
    assert not helper.is_alive()


@pytest.mark.parametrize("counts", [[2], [3], [1, 2, 2, 4, 3, 1, 1]])
def test_each_chunk_is_worked_on_once_and_comes_back_in_order(counts):
    naps, done, asked = np.random.default_rng(0).random(200) ** 8 / 500, [], cycle(counts)

    def work(chunk):
        time.sleep(naps[chunk])
        done.append(chunk)
        return chunk

    with using_threads(lambda: next(asked)):
        assert list(in_order(work, range(200))) == list(range(200))
    assert sorted(done) == list(range(200))


def test_no_more_threads_work_than_were_given_even_if_a_chunk_has_chunks():
    def work(_):
        return set(in_order(lambda _: time.sleep(0.001) or threading.get_ident(), range(4)))

    with using_threads(lambda: 3):
        by_chunk = list(in_order(work, range(30)))
    assert {len(each) for each in by_chunk} == {1}
    assert len(set.union(*by_chunk)) <= 3


def test_an_error_in_a_chunk_reaches_the_caller_and_nothing_runs_on():
    running = set()

    def work(chunk):
        share = 1 / (chunk - 5)
        running.add(chunk)
        time.sleep(0.005)
        running.remove(chunk)
        return share

    with using_threads(lambda: 3):
        with pytest.raises(ZeroDivisionError):
            list(in_order(work, range(50)))
        assert not running


def test_work_that_moves_from_thread_to_thread_keeps_its_one_space():
    spaces = Spaces()

    def borrowed():
        with spaces.borrow(object) as space:
            return space

    first = borrowed()
    with ThreadPoolExecutor(1) as other:
        assert other.submit(borrowed).result() is first
        with spaces.borrow(object) as held:
            second = other.submit(borrowed).result()
        assert (held, second is first) == (first, False)
        assert (other.submit(borrowed).result(), borrowed()) == (second, first)
