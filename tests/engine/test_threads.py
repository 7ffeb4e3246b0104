import threading
from concurrent.futures import ThreadPoolExecutor

from pokermath.kernels.threads import in_order, using_threads


def test_each_calculation_has_threads_of_its_own():
    all_at_work = threading.Barrier(6, timeout=30)

    def calculate(_):
        with using_threads(lambda: 2):
            return list(in_order(lambda _: all_at_work.wait(), range(2)))

    with ThreadPoolExecutor(3) as jobs:
        arrivals = [place for places in jobs.map(calculate, range(3)) for place in places]
    assert sorted(arrivals) == list(range(6))


def test_they_end_with_it():
    with using_threads(lambda: 2):
        helpers = list(in_order(lambda _: threading.current_thread(), range(4)))
    assert not any(helper.is_alive() for helper in helpers)
