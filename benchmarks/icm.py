from collections.abc import Iterator
from functools import partial

import numpy as np
from pokerkit import calculate_icm

from benchmarks.site import browser, open_page
from benchmarks.timing import Case
from pokermath import icm_values
from pokermath.amounts import amounts_text
from pokermath.icm.lobby import typical_prizes

STACKS = [2400.0, 1900, 1400, 1100, 950, 800, 650, 500, 300]
PRIZES = [30.0, 20, 14, 10.5, 8, 6, 4.8, 3.7, 3]


def cases() -> Iterator[Case]:
    peer = partial(calculate_icm, PRIZES, STACKS)
    ours = partial(icm_values, STACKS, PRIZES)
    yield Case("Nine players, nine prizes", ours, "pokerkit", peer, times_peer=1000, rounds=3)
    field = np.random.default_rng(0).lognormal(10, 0.8, 1000).tolist()
    ladder = [place**-0.9 for place in range(1, 151)]
    yield Case("1,000 players, 150 paid", partial(icm_values, field, ladder), seconds=0.1)
    largest = np.random.default_rng(0).lognormal(10, 0.7, 20_000).tolist()
    valuing = partial(icm_values, largest, typical_prizes(20_000, 10))
    yield Case("20,000 different stacks, 3,000 paid", valuing, seconds=1, rounds=3)
    link = f"/icm/?stacks={amounts_text(STACKS)}&prizes={amounts_text(PRIZES)}&shover=1&caller=5&pot=100"
    yield Case(
        "The whole page for nine, with a call", partial(open_page, browser(), link), seconds=0.05
    )
